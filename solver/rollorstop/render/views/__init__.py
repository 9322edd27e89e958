"""Each command's answer as blocks for people, records for a spreadsheet and data for a program."""
