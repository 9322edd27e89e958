"""The digest of a variant's best play: its tables, the rules that hold beside them, and what it leaves out.

A variant may change anything, so no rule of the plain sheet is assumed. Each is tested against every decision.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from rollorstop.game.rules import Rules
from rollorstop.game.stop_rule import StopRule
from rollorstop.game.variant import STOP
from rollorstop.questions.sheet.stop_lines import UNKNOWN, StopLine, lines_of
from rollorstop.questions.sheet.variant.seats import (
    AHEAD,
    BEHIND,
    CROWDED,
    LEVEL,
    PICKS,
    ROLL,
    Best,
    Choice,
    SeatPlay,
    Topic,
)

Answers = Mapping[Choice, str]
Advice = Literal["as usual", "roll", "look up"]


class Seat(NamedTuple):
    """A seat of one game, by the players who follow it."""

    target: int
    players: int
    followers: int


class Picks(NamedTuple):
    """What to pick on one topic: each option on the totals in its `lines`, and `otherwise` the one that is left."""

    topic: Topic
    lines: dict[str, list[StopLine]]
    otherwise: str


@dataclass(frozen=True)
class VariantDigest:
    """Best play as the tables of a printed sheet.

    A line has a cell for each target. It is keyed by the followers, and its `leaders` are the sizes of table.

    Attributes:
        lines: where to stop as usual.
        behind, level: what to do when a seat stands so. To look up is to use the `tie_lines`.
        left_out: for each part of best play, the seats for which the sheet does not always give it.
        most_rolls: the count of throws that stands for all from there up, or None.
    """

    lines: list[StopLine]
    behind: Advice
    level: Advice
    tie_lines: list[StopLine]
    picks: list[Picks]
    left_out: dict[str, list[Seat]]
    gives_up: bool
    totals_fall: bool
    most_rolls: int | None


def digest_of(games: Mapping[Rules, list[SeatPlay]], targets: Sequence[int]) -> VariantDigest:
    """Return the digest of the games that were solved, with a column for each of these targets."""
    table = _Seats(games, targets)
    usual = {seat: play.usual() for seat, play in table.plays.items()}
    when_level = {seat: first_of(play.parts[LEVEL]) for seat, play in table.plays.items()}
    advice: dict[Advice, Callable[[Seat, Choice], str | None]] = {
        "as usual": lambda seat, choice: usual[seat].get(choice),
        "roll": lambda seat, choice: ROLL,
        "look up": lambda seat, choice: when_level[seat].get(choice),
    }

    def failing(part: str, name: Advice) -> list[Seat]:
        return [
            seat
            for seat, play in table.plays.items()
            if any(advice[name](seat, choice) not in best for choice, best in play.parts[part].items())
        ]

    # Of those that fail in the fewest seats, the first is the simplest. A table for ties must never fail.
    simple: list[Advice] = ["as usual", "roll"]
    behind = min(simple, key=lambda name: len(failing(BEHIND, name)))
    level = min(simple, key=lambda name: len(failing(LEVEL, name)))
    if failing(LEVEL, level) and not failing(LEVEL, "look up"):
        level = "look up"
    given: dict[str, Advice] = {AHEAD: "as usual", LEVEL: level, CROWDED: level, BEHIND: behind, PICKS: "as usual"}
    return VariantDigest(
        lines=table.lines(usual),
        behind=behind,
        level=level,
        tie_lines=table.lines(when_level) if level == "look up" else [],
        picks=list(table.picks(usual)),
        left_out={part: seats for part, name in given.items() if (seats := failing(part, name))},
        gives_up=any(play.gives_up for play in table.plays.values()),
        totals_fall=any(play.totals_fall for play in table.plays.values()),
        most_rolls=None if table.counts_all else max(play.most_rolls for play in table.plays.values()),
    )


def first_of(best: Best) -> Answers:
    """Return the first answer to each choice that has one."""
    return {choice: answers[0] for choice, answers in best.items() if answers}


def stop_rule(answers: Answers, topic: Topic = STOP, option: str = STOP, rolls: int | None = None) -> StopRule:
    """Return the totals on which one option of a topic is taken, and those on which another is, after these throws."""
    rule = StopRule()
    for choice, answer in answers.items():
        if choice.topic == topic and rolls in (None, choice.rolls):
            total = 1 << choice.total
            rule = rule.union(StopRule(stop=total) if answer == option else StopRule(roll=total))
    return rule


class _Seats:
    """The `plays` of all seats of some games, whose answers are laid out as lines with a cell for each target."""

    def __init__(self, games: Mapping[Rules, list[SeatPlay]], targets: Sequence[int]) -> None:
        self.plays = {
            Seat(rules.target, rules.players, followers): play
            for rules, by_seat in games.items()
            for followers, play in enumerate(reversed(by_seat))
        }
        self.counts_all = any(rules.max_rolls for rules in games)
        self._targets = targets
        self._sizes = sorted({rules.players for rules in games})

    def lines(self, answers: Mapping[Seat, Answers], topic: Topic = STOP, option: str = STOP) -> list[StopLine]:
        """Return the lines that say on which totals the seats take one option of a topic."""

        def cell(seat: Seat, rolls: int) -> StopRule:
            if seat not in self.plays:
                return UNKNOWN
            counted = rolls if self.counts_all else min(rolls, self.plays[seat].most_rolls)
            return stop_rule(answers[seat], topic, option, counted)

        return lines_of(
            keys=range(self._sizes[-1]),
            leaders=lambda followers: [players for players in self._sizes if players > followers],
            rolls=sorted({choice.rolls for own in answers.values() for choice in own if choice.topic == topic}),
            cells=lambda after, players, rolls: tuple(cell(Seat(at, players, after), rolls) for at in self._targets),
        )

    def picks(self, answers: Mapping[Seat, Answers]) -> Iterator[Picks]:
        """Yield what to pick on each topic but stopping: the throw first, and then by the pips."""
        options = Counter((choice.topic, answer) for own in answers.values() for choice, answer in own.items())
        for topic in sorted({topic for topic, _ in options} - {STOP}, key=lambda each: (isinstance(each, int), each)):
            commonest, *others = (option for (of, option), _ in options.most_common() if of == topic)
            yield Picks(topic, {option: self.lines(answers, topic, option) for option in others}, otherwise=commonest)
