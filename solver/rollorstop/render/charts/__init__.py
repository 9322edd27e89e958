"""The charts. Each module's `draw` returns the figure of one kind of answer. Importing one loads matplotlib."""
