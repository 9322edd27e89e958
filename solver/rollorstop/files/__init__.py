"""Files, and rows in memory, become lines and tables here. Nothing in this folder knows the game."""
