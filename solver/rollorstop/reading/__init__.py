"""What people and programs write is read here: bytes, lines, tables, a role for each column, and then figures."""
