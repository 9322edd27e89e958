"""Asking a user's function. It is asked ahead of play, so a random answer would pass for a certain one."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from rollorstop.errors import BadValueError

Answer = TypeVar("Answer")

FIRST_QUESTIONS = 16  # that are each asked so many more times


class Asker(Generic[Answer]):
    """A function that refuses to answer one question in two ways. Errors call it by its `name`.

    The first questions are asked many times. A later one is asked again if its answer differs from the one before,
    as a random slip does, so the check costs little.
    """

    def __init__(self, name: str, function: Callable[..., Answer]) -> None:
        self._name = name
        self._function = function
        self._questions = 0
        self._last_answer: Answer | None = None

    def __call__(self, *question: Any) -> Answer:
        """Return the function's answer to these arguments, or raise BadValueError if it gives another too."""
        answer = self._function(*question)
        self._questions += 1
        if self._questions <= FIRST_QUESTIONS:
            self._confirm(question, answer, times=FIRST_QUESTIONS)
        elif answer != self._last_answer:
            self._confirm(question, answer, times=1)
        self._last_answer = answer
        return answer

    def _confirm(self, question: tuple[Any, ...], answer: Answer, times: int) -> None:
        if any(self._function(*question) != answer for _ in range(times)):
            raise BadValueError(
                f"{self._name} gave two different answers for {', '.join(map(repr, question))}: "
                "it must not be random or keep a state"
            )
