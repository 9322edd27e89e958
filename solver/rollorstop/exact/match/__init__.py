"""A match: its scoreboards and steps, one backward walk, one forward walk, and the theorems that spare them."""
