"""The usual faults of a simulator, each as a change to a model, with what to look for in the code."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations
from typing import NamedTuple

from rollorstop.game.match import Match
from rollorstop.game.strategy import CARD, MATCH, ROUND, THRESHOLDS, Strategy
from rollorstop.game.ties import TIES
from rollorstop.verification.model import Model

TIE_HINTS = {
    "all": "Look for a loop that credits every total equal to the maximum.",
    "first": "Look for `index(max(totals))`, `argmax`, or `>` where the best is updated: each picks the first.",
    "last": "Look for `>=` where the best is updated, or `max` over (total, seat) pairs: each picks the last.",
    "none": "Look for a test that the best total is unique.",
    "playoff": "Look for a random choice among the leaders, a replayed round, or a point that is divided.",
}
ANY_TIE_HINT = "Check who is given a round whose best total is shared."
STOPS_WHEN = {"stop": "", "match": " and at least the best", "beat": " and above the best"}


class Fault(NamedTuple):
    id: str
    part: str  # of the simulator; two faults of one part make no pair
    behaviour: str  # completes "It behaves as if"
    hint: str
    change: Callable[[Model], Model]


def faults(stated: Model, ties_apart: bool) -> Iterator[Fault]:
    """Where ties are counted apart from the wins, it is a fault if they also score, even by the stated rule."""
    yield from _of_the_die(stated.turn.faces)
    yield from _of_the_turn()
    for name, ties in TIES.items():
        if ties != stated.ties or ties_apart:
            behaviour = f'the rule were "{ties.words}"' if ties != stated.ties else "ties were counted as wins too"
            hint = TIE_HINTS.get(name, ANY_TIE_HINT)
            yield Fault(f"ties-{name}", "ties", behaviour, hint, partial(replace, ties=ties, ties_score=True))
    order = "Check the order of the loop over players, and whether an index counts from the last seat."
    yield Fault("seats-reversed", "order", "the seats were listed backwards", order, partial(replace, backwards=True))
    yield from _of_the_match(stated.match) if stated.match else _of_the_award(stated)


def _of_the_die(faces: tuple[int, ...]) -> Iterator[Fault]:
    def showing(*others: int) -> Callable[[Model], Model]:
        return lambda model: replace(model, turn=replace(model.turn, faces=others))

    low, top = min(faces), max(faces)
    if shorter := [face for face in faces if face != top]:
        hint = f"Look for an upper bound that is left out: `randrange(1, {top})` and NumPy's `randint(1, {top})` "
        yield Fault("die-short", "die", f"your die never showed a {top}", f"{hint}never give {top}.", showing(*shorter))
    hint = f"Look for an upper bound that is included: `random.randint(1, {top + 1})` can give {top + 1}."
    yield Fault("die-long", "die", f"your die had one more face, a {top + 1}", hint, showing(*faces, top + 1))
    if inner := [face for face in faces if low < face < top]:
        behaviour = f"your die showed {low} and {top} half as often as the other faces"
        hint = f"Look for `round(uniform({low}, {top}))` or `Math.round`: a random fraction must be rounded down."
        yield Fault("die-rounded", "die", behaviour, hint, showing(*faces, *inner))


def _of_the_turn() -> Iterator[Fault]:
    yield Fault(
        "bust-at-target",
        "target",
        "hitting the target were out",
        "Look for `total >= target` in the test for going out: it should be `>`.",
        lambda model: replace(model, turn=replace(model.turn, target=model.rules.target - 1)),
    )
    yield Fault(
        "stops-late",
        "stops",
        "players decided on a total one lower, and so stopped late",
        "Look for `while total <= limit`, or `total > limit` to stop: a player stops on reaching the number.",
        lambda model: replace(model, misread=lambda totals: totals << 1 & (2 << model.rules.target) - 2),
    )
    yield Fault(
        "stops-early",
        "stops",
        "players decided on a total one higher, and so stopped early",
        "Look for a limit that is one too low, or a table of decisions that is indexed from the wrong start.",
        lambda model: replace(model, misread=lambda totals: totals >> 1 | totals & 1 << model.rules.target),
    )
    yield Fault(
        "ignores-best",
        "sight",
        "players decided as though nobody were standing",
        "Check that each player is given the best total so far, and that it is updated after every turn.",
        partial(replace, blind=True),
    )


def _of_the_award(stated: Model) -> Iterator[Fault]:
    behaviour, hint = "a round in which all are out counted as a tie", "Check that the best total is above 0."
    level = partial(replace, out_leads=True, ties_score=True)
    if stated.all_out:
        yield Fault("out-scores", "ties", behaviour, hint, partial(replace, out_leads=True))
    if stated.all_out and stated.ties != TIES["first"]:
        behaviour, hint = "ties went to the earlier seat, even when all are out", f"{TIE_HINTS['first']} {hint}"
        yield Fault("first-maximum", "ties", behaviour, hint, partial(level, ties=TIES["first"]))
    behaviour = "ties went to the later seat, even when all are out"
    hint = "Look for `if a > b ... else`: the `else` also takes the ties, and the rounds in which all are out."
    yield Fault("last-maximum", "ties", behaviour, hint, partial(level, ties=TIES["last"]))
    behaviour = "the highest total took the round, also one that went over"
    hint = "Check that a total over the target is set to 0 before the totals are compared."
    yield Fault("bust-can-win", "award", behaviour, hint, partial(replace, over_leads=True))


def _of_the_match(match: Match) -> Iterator[Fault]:
    plays = tuple(ROUND if play in (MATCH, CARD) else play for play in match.plays)

    def unplanned(rotate: bool) -> Callable[[Model], Model]:
        return lambda model: replace(
            model, plan=None, match=model.match and replace(model.match, plays=plays, rotate=rotate)
        )

    if watched := plays != match.plays:
        hint = f"If that is what you meant, verify it with --play {replace(match, plays=plays).play}."
        behaviour = "players followed the cheat sheet whatever the score"
        yield Fault("ignores-score", "match", behaviour, hint, unplanned(match.rotate))
    if match.rotate:
        also = ", and all followed the cheat sheet" if set(plays) == {ROUND} else ", and nobody watched the score"
        behaviour = f"player 1 started every round{also if watched else ''}"
        hint = "Check that the start moves on by one player each round."
        yield Fault("no-rotation", "match", behaviour, hint, unplanned(rotate=False))


def pairs(singles: Sequence[Fault]) -> Iterator[Fault]:
    def paired(one: Fault, other: Fault) -> Fault:
        behaviour, hint = f"{one.behaviour}, and {other.behaviour}", f"{one.hint} {other.hint}"
        return Fault(f"{one.id}+{other.id}", "two", behaviour, hint, lambda model: other.change(one.change(model)))

    return (paired(one, other) for one, other in combinations(singles, 2) if one.part != other.part)


def other_strategies(target: int, swept: bool) -> Iterator[Fault]:
    """Each habit in every seat, the highest numbers first. If thresholds are `swept`, each seat keeps its number."""

    def playing(kind: str, number: int | None) -> Callable[[Model], Model]:
        def habit(stated: Strategy) -> Strategy:
            own = number or (stated.partition(":")[2] if isinstance(stated, str) else "")
            return f"{kind}:{own}" if own else stated

        def change(model: Model) -> Model:
            match = model.match and replace(model.match, plays=(ROUND,))
            return replace(model, strategies=tuple(map(habit, model.strategies)), match=match, plan=None)

        return change

    for number in [None] if swept else range(target, 0, -1):
        for kind in THRESHOLDS:
            name = f"{kind}:{number or 'K'}"
            behaviour = f"everyone stopped at a total of at least {number or 'their threshold'}{STOPS_WHEN[kind]}"
            hint = f"If that is what you meant, verify it with --strategy {name}."
            yield Fault(name, "strategy", behaviour, hint, playing(kind, number))
