"""Each usual fault of a simulator is listed here as a flaw, with what to look for in the code."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from rollorstop.game.match import Match
from rollorstop.game.strategy import ROUND, THRESHOLDS
from rollorstop.game.ties import TIES
from rollorstop.verification.flaw import Flaw
from rollorstop.verification.model import Model

TIE_HINTS = {
    "all": "Look for a loop that credits every total equal to the maximum.",
    "first": "Look for `index(max(totals))`, `argmax`, or `>` where the best is updated: each picks the first.",
    "last": "Look for `>=` where the best is updated, or `max` over (total, seat) pairs: each picks the last.",
    "none": "Look for a test that the best total is unique.",
    "playoff": "Look for a random choice among the leaders, a replayed round, or a point that is divided.",
}
ANY_TIE_HINT = "Check who is given a round whose best total is shared."
ALL_OUT_HINT = "Check that the best total is above 0."
STOPS_WHEN = {"stop": "", "match": " and at least the best", "beat": " and above the best"}


class Fault(NamedTuple):
    """A way in which a simulator may be wrong, and the `flaw` of a model that behaves so."""

    id: str
    part: str  # of the simulator; two faults of one part make no pair
    behaviour: str  # completes "It behaves as if"
    hint: str  # what to look for in the code
    flaw: Flaw


def faults(stated: Model, ties_apart: bool) -> Iterator[Fault]:
    """Yield the single faults to try against a simulator of the stated model.

    Where ties are counted apart from the wins, it is a fault if they also score, even by the stated rule.
    """
    yield from _die_faults(stated.turn.faces)
    yield from _turn_faults()
    for name, ties in TIES.items():
        if ties != stated.ties or ties_apart:
            yield Fault(
                id=f"ties-{name}",
                part="ties",
                behaviour=f'the rule were "{ties.words}"' if ties != stated.ties else "ties were counted as wins too",
                hint=TIE_HINTS.get(name, ANY_TIE_HINT),
                flaw=Flaw(ties=ties),
            )
    yield Fault(
        id="seats-reversed",
        part="order",
        behaviour="the seats were listed backwards",
        hint="Check the order of the loop over players, and whether an index counts from the last seat.",
        flaw=Flaw(backwards=True),
    )
    yield from _match_faults(stated.match) if stated.match else _award_faults(stated)


def _die_faults(faces: tuple[int, ...]) -> Iterator[Fault]:
    """Yield the faults that give the die other faces."""
    low = min(faces)
    top = max(faces)
    if low < top:
        yield Fault(
            id="die-short",
            part="die",
            behaviour=f"your die never showed a {top}",
            hint=f"Look for an upper bound that is left out: `randrange(1, {top})` and NumPy's `randint(1, {top})` "
            f"never give {top}.",
            flaw=Flaw(faces=tuple(face for face in faces if face != top)),
        )
    yield Fault(
        id="die-long",
        part="die",
        behaviour=f"your die had one more face, a {top + 1}",
        hint=f"Look for an upper bound that is included: `random.randint(1, {top + 1})` can give {top + 1}.",
        flaw=Flaw(faces=(*faces, top + 1)),
    )
    inner_faces = [face for face in faces if low < face < top]
    if inner_faces:
        yield Fault(
            id="die-rounded",
            part="die",
            behaviour=f"your die showed {low} and {top} half as often as the other faces",
            hint=f"Look for `round(uniform({low}, {top}))` or `Math.round`: a random fraction must be rounded down.",
            flaw=Flaw(faces=(*faces, *inner_faces)),
        )


def _turn_faults() -> Iterator[Fault]:
    """Yield the faults in when a player goes out or stops."""
    yield Fault(
        id="bust-at-target",
        part="target",
        behaviour="hitting the target were out",
        hint="Look for `total >= target` in the test for going out: it should be `>`.",
        flaw=Flaw(target_is_out=True),
    )
    yield Fault(
        id="stops-late",
        part="stops",
        behaviour="players decided on a total one lower, and so stopped late",
        hint="Look for `while total <= limit`, or `total > limit` to stop: a player stops on reaching the number.",
        flaw=Flaw(shift=-1),
    )
    yield Fault(
        id="stops-early",
        part="stops",
        behaviour="players decided on a total one higher, and so stopped early",
        hint="Look for a limit that is one too low, or a table of decisions that is indexed from the wrong start.",
        flaw=Flaw(shift=1),
    )
    yield Fault(
        id="ignores-best",
        part="sight",
        behaviour="players decided as though nobody were standing",
        hint="Check that each player is given the best total so far, and that it is updated after every turn.",
        flaw=Flaw(blind=True),
    )


def _award_faults(stated: Model) -> Iterator[Fault]:
    """Yield the faults that let a player who is out take the round."""
    if stated.all_out:
        yield Fault(
            id="out-scores",
            part="ties",
            behaviour="a round in which all are out counted as a tie",
            hint=ALL_OUT_HINT,
            flaw=Flaw(out_leads=True),
        )
    if stated.all_out and stated.ties != TIES["first"]:
        yield Fault(
            id="first-maximum",
            part="ties",
            behaviour="ties went to the earlier seat, even when all are out",
            hint=f"{TIE_HINTS['first']} {ALL_OUT_HINT}",
            flaw=Flaw(ties=TIES["first"], out_leads=True),
        )
    yield Fault(
        id="last-maximum",
        part="ties",
        behaviour="ties went to the later seat, even when all are out",
        hint="Look for `if a > b ... else`: the `else` also takes the ties, and the rounds in which all are out.",
        flaw=Flaw(ties=TIES["last"], out_leads=True),
    )
    yield Fault(
        id="bust-can-win",
        part="award",
        behaviour="the highest total took the round, also one that went over",
        hint="Check that a total over the target is set to 0 before the totals are compared.",
        flaw=Flaw(over_leads=True),
    )


def _match_faults(match: Match) -> Iterator[Fault]:
    """Yield the faults of a match: nobody looks at the score, or the start does not rotate."""
    plays = Flaw(ignores_score=True).match(match).plays
    also = ""
    if plays != match.plays:  # somebody was meant to look at the score
        yield Fault(
            id="ignores-score",
            part="match",
            behaviour="players followed the cheat sheet whatever the score",
            hint=f"If that is what you meant, verify it with --play {replace(match, plays=plays).play}.",
            flaw=Flaw(ignores_score=True),
        )
        also = ", and all followed the cheat sheet" if set(plays) == {ROUND} else ", and nobody watched the score"
    if match.rotate:
        yield Fault(
            id="no-rotation",
            part="match",
            behaviour=f"player 1 started every round{also}",
            hint="Check that the start moves on by one player each round.",
            flaw=Flaw(ignores_score=True, fixed_start=True),
        )


def pairs(singles: Sequence[Fault]) -> Iterator[Fault]:
    """Yield every two faults of different parts of the simulator, each pair as one fault."""

    def paired(first: Fault, second: Fault) -> Fault:
        return Fault(
            id=f"{first.id}+{second.id}",
            part="two",
            behaviour=f"{first.behaviour}, and {second.behaviour}",
            hint=f"{first.hint} {second.hint}",
            flaw=first.flaw.together_with(second.flaw),
        )

    return (paired(first, second) for first, second in combinations(singles, 2) if first.part != second.part)


def other_strategies(target: int, swept: bool) -> Iterator[Fault]:
    """Yield a fault for each habit that all seats might keep instead, the highest numbers first.

    If thresholds are `swept`, only the kind of habit changes, and each seat keeps its number.
    """
    for number in [None] if swept else range(target, 0, -1):
        for kind in THRESHOLDS:
            name = f"{kind}:{number or 'K'}"
            yield Fault(
                id=name,
                part="strategy",
                behaviour=f"everyone stopped at a total of at least {number or 'their threshold'}{STOPS_WHEN[kind]}",
                hint=f"If that is what you meant, verify it with --strategy {name}.",
                flaw=Flaw(habit=name),
            )
