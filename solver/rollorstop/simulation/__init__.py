"""Play with random throws."""
