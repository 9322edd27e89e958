"""Results as text, tables, JSON, PDF, page and charts. Nothing is solved here."""
