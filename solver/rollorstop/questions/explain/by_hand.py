"""One total of an explanation, in words and sums that a pupil can redo."""

from collections.abc import Iterator

from rollorstop.game.rules import scoring_of, ties_of, turn_of
from rollorstop.questions.explain.answer import Explanation, StandingFirm, Working
from rollorstop.show.document import Block, Heading, Table
from rollorstop.show.numbers import NumberFormat
from rollorstop.text import counted

EQUAL = "The two are exactly equal. The cheat sheet then rolls if the throw cannot go out, and otherwise stops."


def worked_by_hand(why: Explanation, working: Working, show: NumberFormat) -> Iterator[Block]:
    """Yield the sum for each choice that the rules allow on this total, and which is better."""
    yield Heading(f"On {working.total}: {working.action}")
    if working.stop is not None:
        yield from _stopping(why, working, show)
    if working.roll is not None:
        yield from _rolling(why, working, show)
    if None not in (working.stop, working.roll):
        yield EQUAL if working.stop == working.roll else f"So it is better to {working.action}."


def _stopping(why: Explanation, working: Working, show: NumberFormat) -> Iterator[Block]:
    """Yield what stopping is worth, and why."""
    scoring = scoring_of(why.rules)
    worth = show.aim(working.stop, scoring)
    if firm := why.worked[working.total]:
        yield from _taking_the_round(why, working.total, firm, worth, show)
    elif not scoring.by_round:
        yield f"Stopping is worth {worth}: you score your total{' and any bonus' if scoring.bonus else ''}."
    elif working.total < max(why.before):
        yield f"Stopping is worth {worth}: somebody already has {max(why.before)}."
    else:
        yield f"Stopping is worth {worth}: you only match the best so far, and {ties_of(why.rules).words}."


def _taking_the_round(
    why: Explanation, total: int, firm: StandingFirm, worth: str, show: NumberFormat
) -> Iterator[Block]:
    """Yield the chances that a total which leads takes the round, and the sum that makes its `worth` of them."""
    ties = ties_of(why.rules)
    if ties.drawn and set(firm.by_leaders) - {1}:
        yield f"If you stop, you take the round if nobody beats {total} and you win the draw among those who have it."
        rows = [
            [f"The round ends with {counted(leaders, 'leader')} on {total}", show.chance(p)]
            for leaders, p in firm.by_leaders.items()
        ]
        terms = [[show.chance(p), f"1/{leaders}"] for leaders, p in firm.by_leaders.items()]
    else:
        beat = "beat" if ties.keeps else "match or beat"
        reason = f"if every later seat fails to {beat} {total}" if firm.by_seat else "since nobody rolls after you"
        yield f"If you stop, you take the round {reason}."
        chances = list(map(show.chance, firm.by_seat))
        rows = [[f"Seat {seat} fails to {beat} {total}", p] for seat, p in enumerate(chances, why.seat + 1)]
        terms = [chances]
    if rows:
        yield Table(["If all play best", "Chance"], rows)
    if why.rules.hit_bonus:
        points = scoring_of(why.rules).for_round(total)
        yield f"A round taken on {total} gives {counted(points, 'point')}."
        terms = [[*factors, str(points)] for factors in terms]
    working = " + ".join(map(" x ".join, terms))
    yield f"Stopping is worth {working} = {worth}." if " x " in working else f"Stopping is worth {worth}."


def _rolling(why: Explanation, working: Working, show: NumberFormat) -> Iterator[Block]:
    """Yield where the next throw can lead, and the average of what that is worth."""
    scoring = scoring_of(why.rules)
    turn = turn_of(why.rules)
    throw = turn.throw_at(working.total)
    ways = len(throw.faces) ** throw.dice  # as a pupil counts them, with repeated faces apart
    rows = [
        [str(each.throw), str(each.p * ways), str(each.leads_to), show.aim(each.value, scoring), each.action]
        for each in working.throws
        if each.action
    ]
    if working.bust:
        lowest = working.throws[len(rows)]
        rows.append([f"{lowest.throw} or more", str(working.bust * ways), "out", show.aim(lowest.value, scoring), ""])
    yield f"If you roll, the throw can fall in {counted(ways, 'way')}:"
    yield Table(["Throw", "Ways", "Leads to", "Worth", "Then you"], rows, notes=1, whole=True)
    if why.rolls and turn.counted(why.rolls + 1) != turn.counted(why.rolls):
        yield f"--rolls {why.rolls + 1} explains what a total is worth after that throw."
    terms = " + ".join(worth if count == "1" else f"{count} x {worth}" for _, count, _, worth, _ in rows)
    yield f"Rolling is worth the average: ({terms}) / {ways} = {show.aim(working.roll, scoring)}."
