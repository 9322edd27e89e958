"""The verdict says whether a simulator's figures agree with the exact answer, and if not, what would explain them."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from rollorstop.evidence.claims import subject_of
from rollorstop.evidence.run import Contradiction, Unchecked
from rollorstop.game.match import Match
from rollorstop.game.rules import Rules
from rollorstop.game.variant_class import About
from rollorstop.questions.verify.checks.repeats import Repeat
from rollorstop.questions.verify.checks.sweep import BestThreshold
from rollorstop.questions.verify.checks.trial import Impossible
from rollorstop.questions.verify.diagnosis.suspects import Decider, Suspect
from rollorstop.show.result import Brief, Result

if TYPE_CHECKING:
    from sympy import Rational

CONSISTENT = "consistent"
INCONSISTENT = "inconsistent"
REFUSED = "refused"


@dataclass(frozen=True, repr=False)
class Check(Brief):
    """One figure beside its exact value.

    Attributes:
        measure: "wins", "alone" (sole wins), "ties", "losses", "best" (has the best total), "nobody" (scores),
            "all_out", "busts", "final" (ends on `total`), "mean" (total), "throws", "first_throw" (is `total`),
            "share" or "length".
        seat: the seat, or for a share the player; None for the whole table.
        claimed: the figure as it was written, at `place`. `number` is how it was read: 0.425 for 42.5%.
        is_count: whether that is a count, rather than a rate, a percentage or a mean.
        low, high: the sums between which a right simulator lands in so many `games`.
        turns: of each game, that such a sum is over: 1, or for a figure over all seats the players.
        interval: the exact values under which the figure would pass.
        run: in a sweep, the settings of its run, such as {"threshold": 9}. Among several files, they include
            the number of its own, from 1.
        runs_pooled: how many runs the figure is summed over, or 0 if it is of one.
        by_player: whether its `seat` is a player, who takes every seat in turn.
    """

    measure: str
    seat: int | None
    total: int | None
    claimed: str
    is_count: bool = field(repr=False)
    games: int = field(repr=False)
    exact: Rational
    low: float = field(repr=False)
    high: float = field(repr=False)
    p_value: float = field(repr=False)
    consistent: bool
    number: float = field(repr=False)
    place: str = field(repr=False)
    turns: int = field(repr=False)
    interval: tuple[float, float] = field(repr=False)
    run: dict[str, int] = field(repr=False)
    runs_pooled: int = field(repr=False)
    by_player: bool = field(repr=False)

    @property
    def subject(self) -> str:
        """What the figure is about, in words."""
        return subject_of(self.measure, self.seat, self.total, self.by_player)

    @property
    def rate(self) -> float:
        """The figure in the terms of `exact`: as a chance or a mean, never as a count."""
        return self.number / (self.games * self.turns) if self.is_count else self.number


@dataclass(frozen=True, repr=False)
class FileVerdict(Brief):
    """The `verdict` on one of several files by itself, with its `name` and its `games`. It is true if consistent.

    That of a scoresheet may be "refused", and the `refusal` then says why.
    """

    name: str
    games: int
    verdict: str
    refusal: str = field(repr=False)

    def __bool__(self) -> bool:
        return self.verdict == CONSISTENT


@dataclass(frozen=True, repr=False)
class Verification(Result):
    """The `verdict` on a simulator's figures: "consistent" or "inconsistent". Only a consistent one is true.

    Attributes:
        checks: of the input's own figures. Those of their sums over runs and seats are `pooled`.
        suspects: if inconsistent, the explanations that fit, best first.
        deciders: where those are several causes, the figure that would tell them apart.
        repeats: where a log plays a long stretch of games again.
        files: if there are several, the verdict on each.
        scoresheet: whether the input was read as that, and so was played by people.
        by_player: whether the input was read as by player, with the start going round.
        untried: how many explanations were too large to work out, or need the plain game and not a `variant`.
        unchecked: every figure of the input that the verdict does not cover.
        contradictions: figures that cannot both be true.
        margin, mean_margin: the largest error in a chance, and in a mean, that the figures leave room for.
        margin_games: the games that these are for: all, or of scoresheets those of the commonest number of players.
        too_few: whether the figures agree, but within a margin too wide to mean much.
        reading: how the figures were read.
        runs: the settings of each run of a sweep. `games` are then of all runs; the rest is of the first.
        best: for a sweep of thresholds, which are truly best.
    """

    verdict: str
    games: int
    margin: float
    checks: tuple[Check, ...]
    suspects: tuple[Suspect, ...]
    impossible: tuple[Impossible, ...] = field(repr=False)
    untried: int = field(repr=False)
    too_few: bool = field(repr=False)
    alpha: float = field(repr=False)
    reading: tuple[str, ...] = field(repr=False)
    rules: Rules = field(repr=False)
    strategies: tuple[str, ...] = field(repr=False)
    match: Match | None = field(repr=False)
    variant: About | None = field(repr=False)
    unchecked: tuple[Unchecked, ...] = field(repr=False)
    contradictions: tuple[Contradiction, ...] = field(repr=False)
    mean_margin: float = field(repr=False)
    margin_games: int = field(repr=False)
    runs: tuple[dict[str, int], ...] = field(repr=False)
    best: tuple[BestThreshold, ...] = field(repr=False)
    pooled: tuple[Check, ...] = field(repr=False)
    repeats: tuple[Repeat, ...] = field(repr=False)
    deciders: tuple[Decider, ...] = field(repr=False)
    files: tuple[FileVerdict, ...] = field(repr=False)
    scoresheet: bool = field(repr=False)
    by_player: bool = field(repr=False)

    def __bool__(self) -> bool:
        return self.verdict == CONSISTENT
