"""Lines and tables get their meaning here: from a closed list of labels, or from the user, and never by a guess."""
