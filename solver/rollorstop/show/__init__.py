"""The tools for showing an answer: numbers, words, tables, files, charts and paper. They know no question."""
