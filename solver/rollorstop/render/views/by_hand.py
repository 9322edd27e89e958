"""One total of an explanation, in words and sums that a pupil can redo."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from rollorstop.answers.explanation import Explanation, StandingFirm, Working
from rollorstop.game.rules import scoring_of, ties_of, turn_of
from rollorstop.game.turn import OUT
from rollorstop.render.document import Block, Heading, Table
from rollorstop.render.numbers import NumberFormat
from rollorstop.text import counted, listing

if TYPE_CHECKING:
    from sympy import Rational


def worked_by_hand(why: Explanation, working: Working, show: NumberFormat) -> Iterator[Block]:
    yield Heading(f"On {working.total}: {working.action}")
    if working.stop is not None:
        yield _stopping(why, working, show)
    if working.roll is not None:
        yield from _rolling(why, working, show)
    if working.stop is not None and working.roll is not None:
        yield _conclusion(why, working, show)


def _stopping(why: Explanation, working: Working, show: NumberFormat) -> str:
    scoring, ties, total, firm = scoring_of(why.rules), ties_of(why.rules), working.total, why.worked[working.total]
    worth = f"Stopping is worth {show.aim(working.stop, scoring)}"
    if not scoring.by_round:
        bonus = scoring.for_turn(total) - total
        return f"{worth}: you score your total" + (f" and the bonus, {total} + {bonus}." if bonus else ".")
    if firm is None:
        best = max(why.before)
        if total < best:
            return f"{worth}: somebody already has {best}."
        return f"{worth}: you only match the best so far, and {ties.words}."

    if why.seat == why.rules.players:
        reason, chance = _as_last_seat(why, firm)
    else:
        reason, chance = (_with_a_draw if ties.drawn else _against_later_seats)(why, total, firm, show)
    if scoring.aim_is_chance:
        return f"{worth}. {reason}" + (f": {chance} = {show.chance(working.stop)}." if chance else ".")
    points = scoring.for_round(total)
    return (
        f"{worth}: the {counted(points, 'point')} for a round taken on {total}, times the chance to take it. {reason}"
        + (f": ({chance}) x {points} = {show.aim(working.stop, scoring)}." if chance else ".")
    )


def _as_last_seat(why: Explanation, firm: StandingFirm) -> tuple[str, str]:
    [leaders] = firm.by_leaders
    if leaders > 1 and ties_of(why.rules).drawn:
        return f"Nobody rolls after you, and a fair draw picks one of the {leaders} who lead", f"1/{leaders}"
    return "Nobody rolls after you, so you are sure to take the round", ""


def _against_later_seats(why: Explanation, total: int, firm: StandingFirm, show: NumberFormat) -> tuple[str, str]:
    """The reason for the chance to take the round, and the sum for it if there is one."""
    feat = "beats" if ties_of(why.rules).keeps else "matches or beats"
    chances = [show.chance(chance) for chance in firm.by_seat]
    by_seat = listing((f"{chance} for seat {seat}" for seat, chance in enumerate(chances, why.seat + 1)), "and then")
    reason = f"You take the round if nobody after you {feat} {total}. With best play, the chance of not doing so is "
    return reason + by_seat, " x ".join(chances) if len(chances) > 1 or not scoring_of(why.rules).aim_is_chance else ""


def _with_a_draw(why: Explanation, total: int, firm: StandingFirm, show: NumberFormat) -> tuple[str, str]:
    reason = f"You take the round if nobody after you beats {total}, and you win any draw among those who have it"
    if not firm.by_leaders:
        return f"{reason}. Playing best, somebody is sure to beat it", ""
    chances = {leaders: show.chance(chance) for leaders, chance in firm.by_leaders.items()}
    ends = [
        f"{chance} that {f'{leaders} share' if leaders > 1 else 'you alone have'} the lead"
        for leaders, chance in chances.items()
    ]
    terms = [chance if leaders == 1 else f"{chance} x 1/{leaders}" for leaders, chance in chances.items()]
    reason += f". If all play best, the chance is {listing(ends)} with {total} in the end"
    return reason, "" if list(chances) == [1] and scoring_of(why.rules).aim_is_chance else " + ".join(terms)


def _rolling(why: Explanation, working: Working, show: NumberFormat) -> Iterator[Block]:
    scoring, turn = scoring_of(why.rules), turn_of(why.rules)
    throw = turn.throw_at(working.total)
    outcomes = len(throw.faces) ** throw.dice  # as a pupil counts them, with repeated faces apart

    def ways(chance: Rational) -> int:
        return int(chance * outcomes)

    out = [each for each in working.throws if each.leads_to == OUT]
    cases = [
        (str(each.throw), ways(each.p), str(each.leads_to), str(each.action), show.aim(each.value, scoring))
        for each in working.throws
        if each.leads_to != OUT
    ]
    if out:
        lowest = f"{out[0].throw} or more" if len(out) > 1 else str(out[0].throw)
        cases.append((lowest, ways(working.bust), "out", "", show.aim(out[0].value, scoring)))

    dice = "one die" if throw.dice == 1 else f"{throw.dice} dice"
    falling = f"If you roll, you throw {dice}, which can fall in {counted(outcomes, 'way')}"
    yield f"{falling}. You go out in {ways(working.bust):,} of them." if out else f"{falling}. You cannot go out."
    rows = [[pips, f"{count:,}", total, worth, action] for pips, count, total, action, worth in cases]
    yield Table(["Throw", "Ways", "Leads to", "Worth", "There you"], rows, notes=1, whole=True)
    terms = " + ".join(worth if count == 1 else f"{count} x {worth}" for _, count, _, _, worth in cases)
    source = _source_of_worths(why) if len(out) < len(working.throws) else ""
    yield f"{source}Rolling is worth the average: ({terms}) / {outcomes} = {show.aim(working.roll, scoring)}."


def _source_of_worths(why: Explanation) -> str:
    turn, rolls = turn_of(why.rules), why.rolls or 1
    if turn.counted(rolls + 1) == turn.counted(rolls):
        return "A total is worth the higher of its two figures in the first table. "
    return f"These are the worths after one more throw, which --rolls {rolls + 1} explains. "


def _conclusion(why: Explanation, working: Working, show: NumberFormat) -> str:
    if working.stop == working.roll:
        risk = "could go out" if working.bust else "cannot go out"
        return f"The two are exactly equal. The throw {risk}, so the cheat sheet says {working.action}."
    scoring = scoring_of(why.rules)
    low, high = (show.aim(value, scoring) for value in sorted([working.stop or 0, working.roll or 0]))
    if low == high:
        return f"Both round to {high}, but the exact figures differ: {working.action}."
    return f"{high} is more than {low}, so {working.action}."
