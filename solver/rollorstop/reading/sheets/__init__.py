"""A family's scoresheet is read here, in whichever shape it was kept."""
