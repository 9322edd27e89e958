"""Asking a user's function. It is asked ahead of play, so a random answer would pass for a certain one."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, NoReturn, TypeVar

from rollorstop.errors import BadValueError, TooLargeError

Answer = TypeVar("Answer")

REPEATS = 8  # of a question that is asked closely. A coin passes once in 256 times
FIRST_QUESTIONS = 16  # that are asked closely
FIRST_CHANGES = 512  # of the answer, on both sides of which the questions are asked closely


class Asker(Generic[Answer]):
    """A function that refuses to answer one question in two ways. Errors give its `name`, and end in its `place`.

    To keep the check cheap, it asks again only at first, and where the answer changes from one question to the next.
    That is where a random slip shows, and where a tie would be broken by lot.
    """

    def __init__(self, name: str, function: Callable[..., Answer], place: str = "") -> None:
        self._name = name
        self._place = place
        self._function = function
        self._questions = 0
        self._changes = 0
        self._last: tuple[tuple[Any, ...], Answer] | None = None

    def __call__(self, *question: Any) -> Answer:
        """Return the function's answer to these arguments, or raise BadValueError if it gives another too."""
        answer = self._function(*question)
        self._questions += 1
        if self._questions <= FIRST_QUESTIONS:
            self._confirm(question, answer, REPEATS)
        elif self._last and answer != self._last[1]:
            self._changes += 1
            if self._changes <= FIRST_CHANGES:
                self._confirm(*self._last, REPEATS)
                self._confirm(question, answer, REPEATS)
            else:
                self._confirm(question, answer, 1)
        self._last = question, answer
        return answer

    def _confirm(self, question: tuple[Any, ...], answer: Answer, times: int) -> None:
        if any(self._function(*question) != answer for _ in range(times)):
            raise BadValueError(
                f"{self._name} gave two different answers for {', '.join(map(repr, question))}: "
                f"it must not be random or keep a state{self._place}"
            )


def unless_it_looks(function: Callable[[Any], Answer]) -> Answer | None:
    """Return the answer of a function that never looks at its argument, and so holds for any; or else None.

    It may pass the argument on. A fault gives None too, and shows again when the function gets a real argument.

    >>> unless_it_looks(lambda before: [before].count(before)), unless_it_looks(len)
    (1, None)
    """
    looks = []

    def look(*_: object) -> NoReturn:
        looks.append(True)  # in case the function catches the error
        raise LookupError

    # Any other use of it is a TypeError.
    uses = ("getattribute", "bool", "len", "iter", "getitem", "contains", "eq", "ne", "hash", "repr", "format")
    sealed = type("Sealed", (Sequence,), {f"__{use}__": look for use in uses})()
    try:
        answer = function(sealed)
    except TooLargeError:
        raise
    except Exception:
        return None
    return None if looks else answer
