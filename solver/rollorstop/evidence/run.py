"""The claims of an input are held in runs, one for each game that it played, and the runs in a study."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from more_itertools import map_reduce

from rollorstop.evidence.claims import Claim
from rollorstop.evidence.setup import Setup
from rollorstop.evidence.tally import Tally

FILE = "file"  # the setting that numbers the files, where there are several


@dataclass
class Run:
    """The figures of one setup. A sweep has several runs, told apart by their `settings`."""

    setup: Setup
    games: int
    claims: list[Claim]
    settings: dict[str, int] = field(default_factory=dict)
    complete: dict[int | None, int] = field(default_factory=dict)  # the games of each seat whose finals are all listed
    log: Tally | None = None
    rotates: bool = False  # whether the input is by player, with the start going round. A log has been put in its seats
    is_sheet: bool = False  # whether the log is a scoresheet's
    runs_pooled: int = 0  # how many runs its figures are the sums of, if of more than one
    seats_pooled: bool = False  # whether they are sums over the seats

    @classmethod
    def of_log(cls, log: Tally, settings: dict[str, int], rotates: bool = False) -> "Run":
        """Return the run whose claims are a log's counts so far."""
        return cls(log.setup, log.games, log.claims(), settings, log.complete(), log, rotates)

    def with_log(self, log: Tally) -> "Run":
        """Return the run of a log that was counted again. Of a summary beside it, only what goes beyond it stays."""
        assert self.log
        beyond = [claim for claim in self.claims if claim.games > self.log.rounds]
        return replace(self, games=log.games, claims=log.claims() + beyond, complete=log.complete(), log=log)

    @property
    def by_player(self) -> bool:
        """Whether the seat of a claim is a player, who takes every seat in turn."""
        return self.rotates and not self.log

    @property
    def is_pool(self) -> bool:
        """Whether its figures are sums of the input's."""
        return bool(self.runs_pooled or self.seats_pooled)


def by_file(runs: Iterable[Run]) -> list[list[Run]]:
    """Return the runs of each file. A pool of several files is a file of its own."""
    return list(map_reduce(runs, lambda run: run.settings.get(FILE)).values())


@dataclass(frozen=True)
class Unchecked:
    """A figure that was not checked: its `label`, its `place`, its `text`, and `why` not."""

    label: str
    place: str
    text: str
    why: str


@dataclass(frozen=True)
class Contradiction:
    """A finding that some figures cannot all be true, whatever the game."""

    place: str
    what: str


@dataclass
class Study:
    """All that an input says."""

    name: str = ""  # of the input
    runs: list[Run] = field(default_factory=list)
    reading: list[str] = field(default_factory=list)  # how the figures were read, in sentences
    unchecked: list[Unchecked] = field(default_factory=list)
    contradictions: list[Contradiction] = field(default_factory=list)
    refusal: str = ""  # why it has no runs

    def note(self, sentence: str) -> None:
        """Add a sentence on how something was read, unless it is there already."""
        if sentence not in self.reading:
            self.reading.append(sentence)
