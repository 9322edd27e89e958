"""The cheat sheet to print and to play with."""
