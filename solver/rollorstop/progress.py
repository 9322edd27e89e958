"""Long loops pass through `tracked`, so that the command line can show progress and the library stays silent."""

from collections.abc import Callable, Iterable
from contextvars import ContextVar
from typing import Any, TypeVar

Step = TypeVar("Step")
Watcher = Callable[[Iterable[Any], str], Iterable[Any]]

watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


def tracked(steps: Iterable[Step], label: str) -> Iterable[Step]:
    """The same steps, seen by the watcher if there is one."""
    watch = watcher.get()
    return watch(steps, label) if watch else steps
