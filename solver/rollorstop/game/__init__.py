"""Every rule of the game, as a transition: throw, turn, standing, scoring, match. No probability theory."""
