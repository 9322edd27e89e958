"""Every rule of the game, as a transition: throw, turn, round, match. No probability theory."""
