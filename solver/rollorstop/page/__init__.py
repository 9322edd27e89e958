"""The page for a phone: its templates, styles and scripts, and a server for it. It is handed plain data."""
