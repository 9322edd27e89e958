"""A summary's labelled lines and tables become runs of claims here."""
