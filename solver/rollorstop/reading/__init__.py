"""Read what people and programs write: bytes to lines, lines to grids, a role for each column, and then claims."""
