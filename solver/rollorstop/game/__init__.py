"""The rules, who leads and scores, and the named strategies. No probability theory."""
