"""Asking a user's function. It is asked ahead of play, so a random answer would pass for a certain one."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from rollorstop.errors import BadValueError

Answer = TypeVar("Answer")

REPEATS = 8  # of a question that is asked closely. A coin passes once in 256 times
FIRST_QUESTIONS = 16  # that are asked closely
FIRST_CHANGES = 512  # of the answer, on both sides of which the questions are asked closely


class Asker(Generic[Answer]):
    """A function that refuses to answer one question in two ways. Errors call it by its `name`.

    To keep the check cheap, it asks again only at first, and where the answer changes from one question to the next.
    That is where a random slip shows, and where a tie would be broken by lot.
    """

    def __init__(self, name: str, function: Callable[..., Answer]) -> None:
        self._name = name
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
                "it must not be random or keep a state"
            )
