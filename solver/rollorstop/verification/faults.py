"""The usual faults of a simulator, each as a change to the stated model, with what to look for in the code."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from rollorstop.game.match import Match
from rollorstop.game.strategy import THRESHOLDS
from rollorstop.game.ties import TIES
from rollorstop.verification.model import Model

TIE_HINTS = {
    "all": "Look for a loop that credits every total equal to the maximum.",
    "first": "Look for `index(max(totals))`, `argmax`, or `>` where the best is updated: each picks the first.",
    "last": "Look for `>=` where the best is updated, or `max` over (total, seat) pairs: each picks the last.",
    "none": "Look for a test that the best total is unique.",
    "playoff": "Look for a random choice among the leaders, a replayed round, or a point that is divided.",
}
STOPS_WHEN = {"stop": "", "match": " and at least the best", "beat": " and above the best"}


class Fault(NamedTuple):
    id: str
    behaviour: str  # completes "It behaves as if"
    hint: str
    model: Model


def faults(stated: Model) -> Iterator[Fault]:
    yield from _of_the_turn(stated)
    blind = "Check that each player is given the best total so far, and that it is updated after every turn."
    yield Fault("ignores-best", "players decided as though nobody were standing", blind, replace(stated, blind=True))
    for name, ties in TIES.items():
        if ties != stated.ties:
            yield Fault(f"ties-{name}", f'the rule were "{ties.words}"', TIE_HINTS[name], replace(stated, ties=ties))
    order = "Check the order of the loop over players, and whether an index counts from the last seat."
    yield Fault("seats-reversed", "the seats were listed backwards", order, replace(stated, backwards=True))
    yield from _of_the_match(stated, stated.match) if stated.match else _of_a_round_without_leaders(stated)


def _of_the_turn(stated: Model) -> Iterator[Fault]:
    turn, top = stated.turn, max(stated.turn.faces)
    if shorter := tuple(face for face in turn.faces if face != top):
        hint = f"Look for an upper bound that is left out: `randrange(1, {top})` and NumPy's `randint(1, {top})` "
        model = replace(stated, turn=replace(turn, faces=shorter))
        yield Fault("die-short", f"your die never showed a {top}", f"{hint}never give {top}.", model)
    yield Fault(
        "die-long",
        f"your die had one more face, a {top + 1}",
        f"Look for an upper bound that is included: `random.randint(1, {top + 1})` can give {top + 1}.",
        replace(stated, turn=replace(turn, faces=(*turn.faces, top + 1))),
    )
    yield Fault(
        "bust-at-target",
        "hitting the target were out",
        "Look for `total >= target` in the test for going out: it should be `>`.",
        replace(stated, turn=replace(turn, target=turn.target - 1)),
    )
    yield Fault(
        "stops-late",
        "players decided on a total one lower, and so stopped late",
        "Look for `while total <= limit`, or `total > limit` to stop: a player stops on reaching the number.",
        replace(stated, misread=lambda totals: totals << 1 & turn.from_total(1)),
    )
    yield Fault(
        "stops-early",
        "players decided on a total one higher, and so stopped early",
        "Look for a limit that is one too low, or a table of decisions that is indexed from the wrong start.",
        replace(stated, misread=lambda totals: totals >> 1 | totals & 1 << turn.target),
    )


def _of_a_round_without_leaders(stated: Model) -> Iterator[Fault]:
    if not stated.all_out:
        return
    behaviour, hint = "a round in which all are out counted as a tie", "Check that the best total is above 0."
    yield Fault("out-scores", behaviour, hint, replace(stated, out_leads=True))
    if stated.ties != TIES["first"]:
        model = replace(stated, out_leads=True, ties=TIES["first"])
        behaviour = "ties went to the earlier seat, even when all are out"
        yield Fault("first-maximum", behaviour, f"{TIE_HINTS['first']} {hint}", model)


def _of_the_match(stated: Model, match: Match) -> Iterator[Fault]:
    by_round = replace(stated, match=replace(match, plays=("round",)), plan=None)
    if stated.plan:
        hint = "If that is what you meant, verify it with --play round."
        yield Fault("ignores-score", "players followed the cheat sheet whatever the score", hint, by_round)
    if match.rotate:
        fixed = replace(by_round, match=replace(match, plays=("round",), rotate=False))
        behaviour = "player 1 started every round" + ", and all followed the cheat sheet" * bool(stated.plan)
        yield Fault("no-rotation", behaviour, "Check that the start moves on by one player each round.", fixed)


def other_strategies(stated: Model) -> Iterator[Fault]:
    """Each plain strategy in every seat, the highest numbers first."""
    match = stated.match and replace(stated.match, plays=("round",))
    for number in range(stated.rules.target, 0, -1):
        for kind in THRESHOLDS:
            name = f"{kind}:{number}"
            yield Fault(
                name,
                f"everyone stopped at a total of at least {number}{STOPS_WHEN[kind]}",
                f"If that is what you meant, verify it with --strategy {name}.",
                replace(stated, strategies=[name] * stated.rules.players, match=match, plan=None),
            )
