"""Answers to the questions that players ask, built from the solvers."""
