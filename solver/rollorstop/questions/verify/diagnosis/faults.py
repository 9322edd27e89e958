"""The usual faults in a simulator's game are listed here, each as a flaw with its words."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations, product, starmap
from typing import NamedTuple

from more_itertools import all_equal

from rollorstop.evidence.run import Run
from rollorstop.evidence.setup import Setup, strategy_names
from rollorstop.exact.match.theorems import are_independent
from rollorstop.game.limits import LIMITS
from rollorstop.game.match import Match
from rollorstop.game.strategy import SHEET, THRESHOLDS, WATCH, Strategy, is_solved, name_of
from rollorstop.game.ties import TIES
from rollorstop.game.turn import Turn
from rollorstop.questions.verify.checks.flaw import Flaw, Load, flattened
from rollorstop.questions.verify.checks.model import Model

NO_ROTATION = "no-rotation"
MEANT = "If that is your rule,"  # opens the hint for a way in which people mean to play
DIE_SHORT = "die-short"
OTHER_GAME = "game"  # the part of a fault that is a variant
TIE_HINTS = {
    "all": "look for a loop that credits every total equal to the maximum.",
    "first": "look for `index(max(totals))`, `argmax`, or `>` where the best is updated: each picks the first.",
    "last": "look for `>=` where the best is updated, or `max` over (total, seat) pairs: each picks the last.",
    "none": "look for a test that the best total is unique.",
    "playoff": "look for a random choice among the leaders, or a point that is divided.",
}
ANY_TIE_HINT = "check who is given a round whose best total is shared."
ALL_OUT_HINT = "Check that the best total is above 0."
STOPS_WHEN = {"stop": "", "match": " and at least the best", "beat": " and above the best"}
WEIGHTS = 30  # that figures can usually tell apart, as a count of the loads that one face may have


class Fault(NamedTuple):
    """A way in which a simulator may differ: the `flaw` in its game, or a `mend` that gives other runs, or both."""

    id: str
    part: str  # of the simulator; two faults of one part make no pair
    behaviour: str  # completes "It behaves as if"
    hint: str  # what to look for in the code, or the option that states it
    flaw: Flaw = Flaw()
    mend: Callable[[], list[Run]] | None = None
    among: int = 1  # so many faults of its kind are tried, and the best of many fits a little too well
    fewest_figures: int = 0  # with different values, that it must fit to be listed

    @property
    def load(self) -> Load | None:
        """The load on the die, if that is the fault."""
        return self.flaw.alteration if isinstance(self.flaw.alteration, Load) else None

    @property
    def is_pair(self) -> bool:
        """Whether it is two faults together."""
        return "+" in self.id

    @property
    def changes_figures(self) -> bool:
        """Whether it is tested on other figures than the input's, so that its fit says little beside another's."""
        return bool(self.mend) and self.part != OTHER_GAME

    def together_with(self, other: "Fault") -> "Fault":
        """Return the two faults as one."""
        return Fault(
            id=f"{self.id}+{other.id}",
            part="two",
            behaviour=f"{self.behaviour}, and {other.behaviour}",
            hint=f"{self.hint} {other.hint}",
            flaw=self.flaw.together_with(other.flaw),
            mend=self.mend or other.mend,
            among=self.among * other.among,
        )


def pairs(singles: Sequence[Fault]) -> list[Fault]:
    """Return every two faults of different parts of the simulator, each pair as one fault."""
    return as_one_kind([one.together_with(other) for one, other in combinations(singles, 2) if one.part != other.part])


def as_one_kind(tried: Sequence[Fault]) -> list[Fault]:
    """Return the faults, each marked as one among all of these."""
    return [fault._replace(among=len(tried)) for fault in tried]


def other_rule(option: str, stated: Setup) -> str:
    """Return the hint for a rule that a simulator may mean to play."""
    has_sheet = any(map(is_solved, stated.strategies))
    return f"{MEANT} {option}{', under which best play may differ' if has_sheet else ''}."


def strategy_option(strategies: Iterable[Strategy]) -> str:
    """Return the seats' strategies as the option takes them."""
    names = list(map(name_of, strategies))
    return names[0] if all_equal(names) else ",".join(names)


def table_faults(stated: Model, ties_apart: bool) -> Iterator[Fault]:
    """Yield the faults of the game that hold for all seats alike.

    Where ties are counted apart from the wins, it is a fault if they also score, even by the stated rule.
    """
    yield from _die_faults(stated.turn)
    yield from _play_faults(seat=None)
    yield Fault(
        id="bust-ignored",
        part="target",
        behaviour="a throw that goes over were not counted, and ended the turn",
        hint="Look for a `break` before the throw is added, as in `if total + roll > target: break`.",
        flaw=Flaw(forgives=True),
    )
    for name, ties in TIES.items():
        hint = f"{other_rule(f'add --ties {name}', stated.setup)} If not, {TIE_HINTS.get(name, ANY_TIE_HINT)}"
        if ties != stated.ties:
            yield Fault(f"ties-{name}", "ties", f'the rule were "{ties.words}"', hint, Flaw(ties=ties))
        elif ties_apart:
            hint = "Check that a round which counts as a tie is no win as well."
            yield Fault(f"ties-{name}", "ties", "ties were counted as wins too", hint, Flaw(ties=ties))
    yield Fault(
        id="seats-reversed",
        part="order",
        behaviour="the seats were listed backwards",
        hint="Check the order of the loop over players, and whether an index counts from the last seat.",
        flaw=Flaw(backwards=True),
    )
    yield from _match_faults(stated.match) if stated.match else _award_faults(stated)


def seat_faults(setup: Setup) -> Iterator[Fault]:
    """Yield each fault of play for each seat alone, and a bust that is overlooked in that seat."""
    rules, _, match, _ = setup
    if match and are_independent(match):  # its solver takes the seats to be alike, unless their habits differ
        return
    for seat in range(rules.players):
        faults = [*_play_faults(seat), *([] if match else [_bust_can_win(seat)])]
        for fault in faults:
            if not (fault.flaw.target_is_out and rules.max_rolls):  # it is modelled by one more throw
                yield fault


def _die_faults(turn: Turn) -> Iterator[Fault]:
    """Yield the faults that give the dice other chances."""
    faces = turn.faces
    low = min(faces)
    top = max(faces)
    if low < top:
        yield Fault(
            id=DIE_SHORT,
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
    if turn.dice > 1 and turn.top_throw <= LIMITS["target"]:  # a throw lists no sums beyond that
        yield Fault(
            id="dice-flat",
            part="die",
            behaviour=f"every sum of your {turn.dice} dice were equally likely",
            hint=f"Look for `randint({low * turn.dice}, {top * turn.dice})`: throw each die by itself, and add them.",
            flaw=Flaw(alteration=flattened),
        )


def loaded_die(faces: Sequence[int], face: int, weight: float) -> Fault:
    """Return the fault of a die on which one face has this weight."""
    rounded = round(Fraction(weight), 5)  # which is finer than the most games can show
    others = "each other face" if len(set(faces)) == len(faces) else "it should, against the other faces"
    return Fault(
        id="die-loaded",
        part="die",
        behaviour=f"the face {face} came up about {float(rounded):.3g} times as often as {others}"
        if rounded
        else f"your die never showed a {face}",
        hint="Count the faces in many throws. Look for a list of faces or weights with a slip in it, or for a `%` "
        "or a `min` that folds other numbers onto one face.",
        flaw=Flaw(alteration=Load(face, rounded)),
        among=len(set(faces)) * WEIGHTS,
    )


def _play_faults(seat: int | None) -> Iterator[Fault]:
    """Yield the faults in when a player goes out or stops, for one seat or for all."""
    who = "players" if seat is None else f"seat {seat + 1}"
    yield Fault(
        id="bust-at-target",
        part="target",
        behaviour="hitting the target were out" + ("" if seat is None else f" for {who}"),
        hint="Look for `total >= target` in the test for going out: it should be `>`.",
        flaw=Flaw(target_is_out=True, seat=seat),
    )
    yield Fault(
        id="stops-late",
        part="stops",
        behaviour=f"{who} decided on a total one lower, and so stopped late",
        hint="Look for `while total <= limit`, or `total > limit` to stop: a player stops on reaching the number.",
        flaw=Flaw(shift=-1, seat=seat),
    )
    yield Fault(
        id="stops-early",
        part="stops",
        behaviour=f"{who} decided on a total one higher, and so stopped early",
        hint="Look for a limit that is one too low, or a table of decisions that is indexed from the wrong start.",
        flaw=Flaw(shift=1, seat=seat),
    )
    yield Fault(
        id="ignores-best",
        part="sight",
        behaviour=f"{who} decided as though nobody were standing",
        hint="Check that each player is given the best total so far, and that it is updated after every turn.",
        flaw=Flaw(blind=True, seat=seat),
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
    if stated.all_out and stated.rules.players > 1:
        yield Fault(
            id="out-to-last",
            part="ties",
            behaviour="a round in which all are out went to the last seat",
            hint="Look for a test that gives the round away as soon as an earlier player is out, as to a dealer.",
            flaw=Flaw(last_leads=True),
        )
    if stated.all_out and stated.ties != TIES["first"]:
        yield Fault(
            id="first-maximum",
            part="ties",
            behaviour="ties went to the earlier seat, even when all are out",
            hint=f"{ALL_OUT_HINT} Then {TIE_HINTS['first']}",
            flaw=Flaw(ties=TIES["first"], out_leads=True),
        )
    yield Fault(
        id="last-maximum",
        part="ties",
        behaviour="ties went to the later seat, even when all are out",
        hint="Look for `if a > b ... else`: the `else` also takes the ties, and the rounds in which all are out.",
        flaw=Flaw(ties=TIES["last"], out_leads=True),
    )
    yield _bust_can_win(seat=None)


def _bust_can_win(seat: int | None) -> Fault:
    """Return the fault of comparing a total that went over, for one seat or for all."""
    return Fault(
        id="bust-can-win",
        part="award",
        behaviour="the highest total took the round, also one that went over"
        if seat is None
        else f"seat {seat + 1} took the round with a total that went over",
        hint="Check that a total over the target is set to 0 before the totals are compared.",
        flaw=Flaw(over_leads=True, seat=seat),
    )


def _match_faults(match: Match) -> Iterator[Fault]:
    """Yield the faults of a match: nobody looks at the score, or the start does not rotate."""
    ignoring = Flaw(ignores_score=True).match(match)
    also = ""
    if ignoring != match:
        yield Fault(
            id="ignores-score",
            part="match",
            behaviour="players followed the cheat sheet whatever the score",
            hint=f"{MEANT} add --play {ignoring.play}.",
            flaw=Flaw(ignores_score=True),
        )
        follow_the_sheet = all(play == SHEET for play in ignoring.plays)
        also = ", and all followed the cheat sheet" if follow_the_sheet else ", and nobody watched the score"
    if match.rotate:
        yield Fault(
            id=NO_ROTATION,
            part="match",
            behaviour=f"player 1 started every round{also}",
            hint=f"{MEANT} add --no-rotate. If not, check that the start moves on by one player each round.",
            flaw=Flaw(ignores_score=True, fixed_start=True),
        )


def other_habits(setups: Sequence[Setup], seat: int | None) -> list[Fault]:
    """Return a fault for each habit that one seat, or all, might keep instead, the highest numbers first.

    Where a sweep changes their numbers, they keep those, and only the kind of habit changes.
    """
    match = setups[0].match
    if seat is not None and not setups[0].by_seat:
        return []
    names = strategy_names(setup.by_seat or setup.strategies for setup in setups)
    no_play = " and no --play" if match and any(play not in (SHEET, WATCH) for play in match.plays) else ""
    stated = [name.partition(":")[2] for index, name in enumerate(names) if seat in (None, index)]
    # Of habits that play alike only the first is listed, so a seat's stated number leads.
    highest_first = map(str, range(max(setup.rules.target for setup in setups), 0, -1))
    numbers = (
        ["K"] if "K" in stated else dict.fromkeys([*([] if seat is None else filter(None, stated)), *highest_first])
    )

    def fault(number: str, kind: str) -> Fault:
        flaw = Flaw(habit=f"{kind}:{number}", seat=seat)
        option = strategy_option(flaw.of_seat(index).strategy(name) for index, name in enumerate(names))
        who = "everyone" if seat is None else f"seat {seat + 1}"
        least = "the stated threshold" if number == "K" else number
        return Fault(
            id=flaw.habit,
            part="strategy",
            behaviour=f"{who} stopped at a total of at least {least}{STOPS_WHEN[kind]}",
            hint=f"{MEANT} add --strategy {option}{no_play}.",
            flaw=flaw,
        )

    return as_one_kind(list(starmap(fault, product(numbers, THRESHOLDS))))
