"""The cheat sheet is made here: whole policies, their digest for people, and what is printed around it."""
