"""A page is cut into tables and sentences here, by its layout and without the vocabulary."""
