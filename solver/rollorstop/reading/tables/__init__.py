"""A page is cut into tables and sentences here, by its layout alone. Nothing in this folder looks a word up."""
