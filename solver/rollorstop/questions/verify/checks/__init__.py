"""The exact value of each claim, and its statistical test."""
