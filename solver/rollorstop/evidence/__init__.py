"""What a simulator reports is held here, in a form that no longer depends on how it was written."""
