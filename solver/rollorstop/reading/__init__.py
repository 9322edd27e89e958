"""From the files that people have, to claims and scoresheets."""
