"""Where no suspect fits, the figures still give a lead: what differs most, and what to print next."""

from collections.abc import Collection, Iterator, Sequence
from itertools import permutations

from more_itertools import all_equal

from rollorstop.evidence.claims import AMOUNTS, BUSTS, FINAL, FIRST_THROW, OF_A_TURN
from rollorstop.evidence.run import FILE
from rollorstop.questions.verify.verdict import Check, Verification
from rollorstop.show.numbers import nearest_float


def where_to_look(found: Verification, files: Collection[int]) -> Iterator[str]:
    """Yield the lead that these files give, or with none all. Only a program can be asked to print more."""
    checks = [check for check in (*found.checks, *found.pooled) if not files or check.run.get(FILE) in files]
    if failed := [check for check in checks if not check.consistent]:
        worst = max(failed, key=lambda check: abs(_excess(check)))
        steps = [] if found.scoresheet else _next_steps(checks, worst, found)
        yield " ".join([_difference(failed, worst), *steps])


def _excess(check: Check) -> float:
    """Return how far a figure is too high: as a chance, or as a part of an amount."""
    exact = nearest_float(check.exact)
    return (check.rate - exact) / (max(exact, 1) if check.measure in AMOUNTS else 1)


def _difference(failed: Sequence[Check], worst: Check) -> str:
    """Return which figure differs most, and in which direction. For a way to end a turn, say which it stands in for."""
    endings = [c for c in failed if c.measure in (BUSTS, FINAL) and (c.seat, c.run) == (worst.seat, worst.run)]
    often, seldom = (pick(endings or [worst], key=_excess) for pick in (max, min))
    if worst not in endings or not _excess(often) > 0 > _excess(seldom):
        return f'What differs most is "{worst.subject}", which is too {"high" if _excess(worst) > 0 else "low"}.'
    is_low = often.total and (not seldom.total or often.total < seldom.total)
    too = "low" if is_low else "high"
    return f'Turns end too {too}: "{often.subject}" is too common, and "{seldom.subject}" too rare.'


def _next_steps(checks: Sequence[Check], worst: Check, found: Verification) -> Iterator[str]:
    """Yield the sentences that ask for the option and the figure which would narrow the search."""
    seats = [c for c in checks if c.seat and (c.measure, c.total, c.run) == (worst.measure, worst.total, worst.run)]
    are_alike = all(one.interval[0] <= other.interval[1] for one, other in permutations(seats, 2))
    if are_alike and not (all_equal(check.exact for check in seats) or found.match or worst.by_player):
        yield "Your seats hardly differ: if the start goes round, add --by-player."
    measures = {check.measure for check in checks}
    if FINAL not in measures:
        yield f"Next, print how often each seat ends on each total{', in single rounds' if found.match else ''}."
    elif all(check.consistent for check in checks if check.measure in OF_A_TURN):
        shown = "" if found.impossible else ": log each round's totals and its winners"
        yield f"The final totals agree, so look at who gets the point{shown}."
    elif not (FIRST_THROW in measures or found.variant):
        yield "Next, log the throws of each turn, as in 4+3+5."
