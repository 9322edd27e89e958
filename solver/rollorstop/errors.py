"""The errors that rollorstop raises.

A message names an argument in backticks, like `min_rolls`; the command line respells it as --min-rolls.
"""


class RollOrStopError(Exception):
    """The root of every error that rollorstop raises."""


class BadValueError(RollOrStopError, ValueError):
    """A rule, strategy, position or figure that cannot be."""


class BadFileError(BadValueError):
    """A file that cannot be read without guessing, or cannot be written."""


class TooLargeError(RollOrStopError, ValueError):
    """A valid job that is past a limit of size, time or memory."""
