"""Printed pieces, drawn as a PDF. Importing a module here loads reportlab."""
