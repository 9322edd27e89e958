"""Where no suspect fits, the figures still give a lead: what differs most, and what to print next."""

from collections.abc import Collection, Iterator, Sequence
from itertools import permutations

from more_itertools import map_reduce

from rollorstop.evidence.claims import AMOUNTS, BUSTS, FINAL, FIRST_THROW, OF_A_TURN
from rollorstop.evidence.events import SeenThrow
from rollorstop.evidence.run import FILE
from rollorstop.questions.verify.verdict import Check, Verification
from rollorstop.show.numbers import nearest_float


def where_to_look(found: Verification, files: Collection[int]) -> Iterator[str]:
    """Yield the lead that these files give, or with none all. Only a program can be asked to print more."""
    checks = [check for check in (*found.checks, *found.pooled) if not files or check.run.get(FILE) in files]
    if failed := [check for check in checks if not check.consistent]:
        worst = max(failed, key=lambda check: abs(_excess(check)))
        steps = [] if found.scoresheet else _next_steps(checks, found)
        yield " ".join([_difference(failed, worst, found.rules.target), *steps])


def _excess(check: Check) -> float:
    """Return how far a figure is too high: as a chance, or as a part of an amount."""
    exact = nearest_float(check.exact)
    return (check.rate - exact) / (max(exact, 1) if check.measure in AMOUNTS else 1)


def _difference(failed: Sequence[Check], worst: Check, target: int) -> str:
    """Return which figure differs most, and in which direction. For a way to end a turn, say which it stands in for."""
    endings = [c for c in failed if c.measure in (BUSTS, FINAL) and (c.seat, c.run) == (worst.seat, worst.run)]
    often, seldom = (pick(endings or [worst], key=_excess) for pick in (max, min))
    if worst not in endings or not _excess(often) > 0 > _excess(seldom):
        return f'What differs most is "{worst.subject}", which is too {"high" if _excess(worst) > 0 else "low"}.'
    is_low = often.total and (not seldom.total or often.total < seldom.total)
    is_saved = not seldom.total and often.total == target
    how = "go out too seldom" if is_saved else "end too low" if is_low else "end too high"
    return f'Turns {how}: "{often.subject}" is too common, and "{seldom.subject}" too rare.'


def _seats_hardly_differ(checks: Sequence[Check]) -> bool:
    """Return whether the seats should differ in a figure, and yet might be alike in every one."""
    figures = map_reduce((c for c in checks if c.seat), lambda c: (c.measure, c.total, *c.run.items())).values()
    pairs = [pair for seats in figures for pair in permutations(seats, 2)]
    should_differ = any(not (one.consistent or one.exact == other.exact) for one, other in pairs)
    return should_differ and all(one.interval[0] <= other.interval[1] for one, other in pairs)


def _next_steps(checks: Sequence[Check], found: Verification) -> Iterator[str]:
    """Yield the sentences that ask for the option and the figure which would narrow the search."""
    if not (found.match or found.by_player) and _seats_hardly_differ(checks):
        yield "Your seats hardly differ: if the start goes round, add --by-player."
    measures = {check.measure for check in checks}
    if FINAL not in measures:
        yield f"Next, print how often each seat ends on each total{', in single rounds' if found.match else ''}."
    elif all(check.consistent for check in checks if check.measure in OF_A_TURN):
        shown = "" if found.impossible else ": log each round's totals and its winners"
        yield f"The final totals agree, so look at who gets the point{shown}."
    elif not (FIRST_THROW in measures or found.variant or any(isinstance(e.seen, SeenThrow) for e in found.impossible)):
        yield "Next, log the throws of each turn, as in 4+3+5."
