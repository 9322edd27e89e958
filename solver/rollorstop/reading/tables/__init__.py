"""From lines to grids of cells, in whatever way they were written."""
