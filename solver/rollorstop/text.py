"""Small pieces of wording that messages and answers share."""

import re
import reprlib
from collections.abc import Iterable

WIDTH = 80  # of text in a file, and in any terminal that is not narrower
# Control characters, halves of surrogate pairs, and the marks that reorder or break a line.
_HARMFUL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def harmless(text: str) -> str:
    r"""Text with its control characters spelled out, so that they cannot act on a terminal.

    >>> print(harmless("Zoë\x1b[2J"))
    Zoë\x1b[2J
    """
    return _HARMFUL.sub(lambda found: ascii(found[0])[1:-1], text)


def shown(value: object) -> str:
    """A value as an error message quotes it: short, whatever its size."""
    if isinstance(value, int) and abs(value) > 10**30:
        return "a number of over 30 digits"
    return reprlib.repr(value)


def listing(items: Iterable[object], last: str = "and") -> str:
    """Items as a sentence lists them.

    >>> listing([1, 2, 3], "or")
    '1, 2 or 3'
    """
    *most, final = map(str, items)
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """A count with its noun.

    >>> counted(1, "seat"), counted(2000, "match", "matches")
    ('1 seat', '2,000 matches')
    """
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def with_flags(message: str) -> str:
    """Return a message of the library, with its arguments spelled as the command line's options."""
    return re.sub(r"`([a-z_]+)`", lambda name: "--" + name[1].replace("_", "-"), message)
