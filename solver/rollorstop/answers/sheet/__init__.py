"""The cheat sheet: whole policies, their digest for people, and what goes around it."""
