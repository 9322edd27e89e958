"""Where the worth of stopping comes from, for the totals that are worked through."""

from collections.abc import Iterator

from rollorstop.game.rules import scoring_of, ties_of
from rollorstop.questions.explain.answer import Explanation, StandingFirm
from rollorstop.show.document import Block, Table
from rollorstop.show.numbers import NumberFormat

GIVEN = 'Take these chances as given; "rollorstop chain" works out how a turn ends.'


def stopping(why: Explanation, show: NumberFormat) -> Iterator[Block]:
    """Yield how each total fares against the later seats, and the sum that makes its worth of that."""
    worked = {total: firm for total, firm in why.worked.items() if why.totals[total - 1].stop is not None}
    leading = {total: firm for total, firm in worked.items() if firm}
    ties = ties_of(why.rules)
    is_drawn = ties.drawn and any(set(firm.by_leaders) - {1} for firm in leading.values())
    if is_drawn:
        yield f"A stop takes the round if nobody beats it, and you win the draw among the leaders. {GIVEN}"
        yield _by_leaders(leading, show)
    elif leading and why.seat < why.rules.players:
        yield f"A stop takes the round if all later seats fail to {'beat' if ties.keeps else 'match'} it. {GIVEN}"
        yield _by_seat(why, leading, show)
    if worked:
        sums = " ".join(_worth_words(why, total, is_drawn, show) for total in worked)
        yield sums + " Rounding may shift a last digit." * (" = " in sums and not show.exact)


def _by_leaders(leading: dict[int, StandingFirm], show: NumberFormat) -> Table:
    """Return the chance that nobody beats a total, by how many hold it in the end."""
    rows = [
        [str(total), str(leaders), show.chance(chance)]
        for total, firm in leading.items()
        for leaders, chance in firm.by_leaders.items()
    ]
    return Table(["Stop on", "Leaders", "Chance"], rows, labels=2)


def _by_seat(why: Explanation, leading: dict[int, StandingFirm], show: NumberFormat) -> Table:
    """Return the two ways in which each later seat can fail against a total, and their sum."""
    rows = [
        [str(total), str(seat), *map(show.chance, (rival.bust, rival.fails - rival.bust, rival.fails))]
        for total, firm in leading.items()
        for seat, rival in enumerate(firm.by_seat, why.seat + 1)
    ]
    staying_in = "Ends no higher" if ties_of(why.rules).keeps else "Ends lower"
    return Table(["Stop on", "Seat", "Goes out", staying_in, "So it fails"], rows, labels=2, whole=True)


def _worth_words(why: Explanation, total: int, is_drawn: bool, show: NumberFormat) -> str:
    """Return what a stop on a total is worth, with its sum or its reason."""
    scoring = scoring_of(why.rules)
    opening = f"A stop on {total} is worth"
    worth = show.aim(why.totals[total - 1].stop, scoring)
    firm = why.worked[total]
    if not firm:
        return f"{opening} {worth}: {_why_no_round(why, total)}."
    if is_drawn:
        terms = [[show.chance(chance), f"1/{leaders}"] for leaders, chance in firm.by_leaders.items()]
    elif firm.by_seat:
        terms = [[show.chance(rival.fails) for rival in firm.by_seat]]
    else:
        return f"{opening} {worth}: it takes the round, since nobody rolls after you."
    points = [str(scoring.for_round(total))] if scoring.for_round(total) > 1 else []
    working = " + ".join(" x ".join([*factors, *points]) for factors in terms)
    bonus = f", as a round taken on it scores {points[0]}" if points else ""
    return f"{opening} {working} = {worth}{bonus}." if " x " in working else f"{opening} {worth}."


def _why_no_round(why: Explanation, total: int) -> str:
    """Return why a stop takes no round that scores."""
    scoring = scoring_of(why.rules)
    if not scoring.by_round:
        return "you score your total" + " and any bonus" * bool(scoring.bonus)
    if total < max(why.before):
        return f"somebody already has {max(why.before)}"
    return f"you only match the best so far, and {ties_of(why.rules).words}"
