"""A room for each question: its function, its result, and the views that show that."""
