"""The working of a turn in the common formats: the reason, both choices on every total, and where they come from."""

from collections.abc import Iterator
from heapq import nsmallest
from itertools import groupby

from rollorstop.game.rules import scoring_of, turn_of
from rollorstop.questions.explain.answer import MOST_WORKED, Explanation, Working, check_every_throw_fits
from rollorstop.questions.explain.reason import reasons
from rollorstop.questions.explain.stopping import stopping
from rollorstop.show.data import Record, ending_name, fields_of
from rollorstop.show.document import Block, Heading, Table
from rollorstop.show.numbers import NumberFormat
from rollorstop.show.words import game_words, span
from rollorstop.text import counted, listing

MOST_ROWS = 26  # the highest target that families use, with two dice
EITHER = {"roll": "roll (or stop)", "stop": "stop (or roll)"}  # where both are worth the same


def title(why: Explanation) -> str:
    """Return the heading, which names a number if one says when to stop."""
    if len(why.crossings) == 1:
        below, above = (why.totals[total - 1] for total in why.crossings[0])
        if below.action == "roll" and (below.stop != below.roll or above.stop != above.roll):
            return f"Why stop from {above.total}?"
    return "Roll or stop, total by total"


def position_words(why: Explanation) -> str:
    """Return the rules, the seat, how the earlier seats ended, and the throws made."""
    turn = turn_of(why.rules)
    words = f"{game_words(why.rules)} You are in seat {why.seat}."
    if why.before:
        words += f" Earlier totals: {listing(map(ending_name, why.before))}."
    if why.rolls and turn.counted(why.rolls + 1) == turn.counted(why.rolls):
        words += f" You have made at least {counted(turn.min_rolls, 'throw')}."
    elif why.rolls:
        words += f" You have made {counted(why.rolls, 'throw')}."
    return words


def _verdict_words(why: Explanation) -> str:
    """Return what to do on the totals that can occur, lowest first."""
    sentences = []
    for best, alike in groupby((each for each in why.totals if each.can_occur), _best):
        totals = [each.total for each in alike]
        sentences.append(f"{best.capitalize()} on {span(totals[0], totals[-1])}.")
    return " ".join(sentences) or "Nobody is still in after so many throws."


def near_the_crossings(why: Explanation) -> list[Working]:
    """Return as many totals as a table shows, rising: those nearest to the ones that are worked by hand."""
    return sorted(nsmallest(MOST_ROWS, why.totals, key=lambda each: min(abs(each.total - at) for at in why.worked)))


def _best(working: Working) -> str:
    """Return the best action on a total, and whether the other is forbidden or as good."""
    if None in (working.stop, working.roll):
        return f"you must {working.action}"
    return EITHER[working.action] if working.stop == working.roll else working.action


def blocks(why: Explanation, show: NumberFormat) -> Iterator[Block]:
    """Yield the verdict and its reason, both choices on the totals near the crossings, and the sums for stopping."""
    yield Heading(title(why))
    yield _verdict_words(why)
    yield from reasons(why, show)
    if len(why.crossings) > MOST_WORKED:
        yield f"Only the first {MOST_WORKED} crossings are worked out."
    yield f"Your {scoring_of(why.rules).aim}, with best play. A total is worth its higher figure."
    rows = [_row(why, working, show) for working in near_the_crossings(why)]
    yield Table(["Total", "If you stop", "If you roll", "Best"], rows, notes=1, whole=True)
    if len(why.totals) > MOST_ROWS:
        yield f"These are the {MOST_ROWS} totals nearest to those that are worked out. --format csv has them all."
    yield from stopping(why, show)
    yield position_words(why)


def _row(why: Explanation, working: Working, show: NumberFormat) -> list[str]:
    """Return a total's row of the table."""
    values = ["-" if each is None else show.aim(each, scoring_of(why.rules)) for each in (working.stop, working.roll)]
    best = _best(working) if working.can_occur else f"{_best(working)} (cannot occur)"
    if any(above == working.total for _, above in why.crossings):
        best += "  <- crossing"
    return [str(working.total), *values, best]


def records(why: Explanation) -> Iterator[Record]:
    """Return a row of the CSV for every total."""
    position = {"rules": why.rules, "seat": why.seat, "before": tuple(map(ending_name, why.before)), "rolls": why.rolls}
    return (position | fields_of(working, without=["throws"]) for working in why.totals)


def data(why: Explanation) -> Record:
    """Return the JSON, with every throw from every total."""
    check_every_throw_fits(why.rules, why.before, why.rolls)
    totals = [
        fields_of(working) | {"throws": [fields_of(each, "throw", "p", "value") for each in working.throws]}
        for working in why.totals
    ]
    return fields_of(why, without=["worked"]) | {"totals": totals}
