"""A run's counts, rates, percentages and means become claims here: ranges of sums over the games."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil, floor

from more_itertools import map_reduce

from rollorstop.errors import BadFileError
from rollorstop.evidence.claims import ALONE, BUSTS, FINAL, LOSSES, OF_A_TURN, OF_THE_TABLE, SHARE, TIES, WINS, Claim
from rollorstop.evidence.run import Run, Study
from rollorstop.game.limits import within_limit
from rollorstop.game.turn import OUT
from rollorstop.reading.asking import asking
from rollorstop.reading.figure import ALL_SEATS, SUM_OF_SEATS, Figure
from rollorstop.reading.given import OptionError, final_of
from rollorstop.reading.numerals import Number, read_whole
from rollorstop.reading.seating import Seating
from rollorstop.reading.summaries.units import COUNTS, MEANS, PERCENTAGES
from rollorstop.text import shown

LARGEST = Fraction(10**15)  # a larger figure counts as this, which a float still holds


def add_claims(run: Run, found: Sequence[Figure], seating: Seating, study: Study) -> None:
    """Add the claims of a run's figures to it."""
    _check_repeats(found)
    figures = [figure for figure in found if not _is_a_sum(figure, found, study)]
    by_measure = map_reduce(figures, lambda figure: figure.measure)
    for measure in {WINS, SHARE} & by_measure.keys():  # a Counter leaves out a seat that never went out, but not wins
        missing = [seat for seat in seating.order if seat not in (figure.seat for figure in by_measure[measure])]
        if 0 < len(missing) < len(seating.order) - 1:
            raise figures[0].place.fault(f"there are no wins for seat {shown(missing[0])}: give all")
    matches = _sum_of_counts(by_measure.get(SHARE, [])) if len(seating.order) > 1 else None
    for seat, own in map_reduce(figures, lambda figure: figure.seat).items():
        index = seating.order.get(seat)
        listed = _histogram_games(run, own, turns=seating.players if index is None else 1)
        outcomes = [figure for figure in own if figure.measure in (WINS, TIES, LOSSES)]
        exhausted = _sum_of_counts(outcomes) if len({figure.measure for figure in outcomes}) == 3 else None
        games = own[0].games or listed or matches or exhausted or run.games
        if listed == games:
            run.complete[index] = games
        for series in map_reduce(own, lambda figure: figure.series).values():
            claims = [_claim(run, figure, index, figure.games or games, study) for figure in series]
            run.claims += _with_outs_merged(claims)
        run.games = max(run.games, games)
    _mark_wins(run, study)


def _mark_wins(run: Run, study: Study) -> None:
    """Mark a run's wins as split if any are, and as sole wins if they stand beside ties."""
    measures = {claim.measure for claim in run.claims}
    is_split = run.setup.match is not None or any(claim.split for claim in run.claims)
    are_sole = WINS in measures and ALONE not in measures and _are_sole(run, study)
    may_be_sole = are_sole or (LOSSES in measures and ALONE not in measures)
    for index, claim in enumerate(run.claims):
        if claim.measure in (WINS, SHARE):
            measure = ALONE if are_sole else claim.measure
            run.claims[index] = claim._replace(measure=measure, called_wins=may_be_sole, split=is_split)
    if are_sole:
        study.note("Beside ties, wins are sole wins.")


def _are_sole(run: Run, study: Study) -> bool:
    """Return whether a run's wins are sole wins: they are if ties are given too and the sum fits the games.

    A count with no known label is taken for ties if it makes the wins up to the games.
    """
    rest = run.games - sum({claim.seat: claim.low for claim in run.claims if claim.measure == WINS}.values())
    if ties := [claim for claim in run.claims if claim.measure == TIES]:
        return rest >= 0 or any(claim.seat is not None for claim in ties)
    return rest > 0 and run.setup.rules.ties == "all" and any(read_whole(each.text) == rest for each in study.unchecked)


def _check_repeats(figures: Sequence[Figure]) -> None:
    """Refuse two figures of one series for the same thing: they are of two runs, which nothing tells apart."""
    firsts: dict[object, Figure] = {}
    for figure in figures:
        is_unsure = isinstance(figure.seat, str) and not figure.column  # other words may then hide another name
        earlier = firsts.setdefault((figure.about, figure.unit if is_unsure else (figure.series, figure.words)), figure)
        if earlier.text != figure.text:
            second = f"{figure.text} is a second figure for the same thing, after {earlier.text} in row"
            raise BadFileError(asking(figure.place, f"{second} {earlier.place.row}, and nothing tells them apart"))


def _is_a_sum(figure: Figure, figures: Sequence[Figure], study: Study) -> bool:
    """Return whether a figure only adds up the seats. If so, it is checked against them here, or listed."""
    is_for_all = figure.seat == ALL_SEATS
    if not (figure.seat == SUM_OF_SEATS or (is_for_all and figure.measure not in (TIES, *OF_A_TURN, *OF_THE_TABLE))):
        return False
    parts = [
        each for each in figures if each.series == figure.series and each.seat not in (None, SUM_OF_SEATS, ALL_SEATS)
    ]
    actual = _sum_of_counts([part for part in parts if part.total == figure.total])
    if actual is not None and abs(figure.numeral.large.value - actual) < 1:
        return True
    if actual is not None and not is_for_all:
        raise figure.place.fault(f"the row of sums has {figure.text}, but the rows add up to {actual:,}")
    figure.seat = None
    study.unchecked.append(figure.unchecked("a sum or an average of the seats"))
    return True


def _number(figure: Figure, most: int) -> Number:
    """Return a figure's number. 21.465 is a count of over twenty thousand, unless the `most` that it can be is less."""
    large, small, _, denominator, _ = figure.numeral
    if denominator and figure.unit == MEANS:
        return Number(large.value / denominator, Fraction(1, most * denominator))
    if denominator and figure.games != denominator < most:  # it is reduced
        return large._replace(value=large.value * most / denominator)
    return large if figure.unit == COUNTS and not large.value > most > 0 else small


def _sum_of_counts(figures: Sequence[Figure]) -> int | None:
    """Return the sum of the first count for each thing, or None unless each has one."""
    counts = {each.about: _number(each, each.games).value for each in reversed(figures) if each.unit == COUNTS}
    return round(sum(counts.values())) if figures and all(each.about in counts for each in figures) else None


def _histogram_games(run: Run, figures: Sequence[Figure], turns: int) -> int | None:
    """Return the games in a seat's histogram, if it has one in counts. A game has so many `turns` in it."""
    finals = [figure for figure in figures if figure.measure == FINAL]
    has_outs = any(_final(run, figure) == OUT for figure in finals)
    busts = [figure for figure in figures if figure.measure == BUSTS and finals and not has_outs]
    listed = _sum_of_counts(finals + busts)
    games = figures[0].games
    if games and listed is not None and (listed > games * turns or (listed < games * turns and (has_outs or busts))):
        raise finals[-1].place.fault(f"the counts add up to {listed:,}, but there are {games:,} games")
    return listed and within_limit("games", listed // turns)


def _final(run: Run, figure: Figure) -> int:
    """Return the final that a figure of a histogram counts."""
    return final_of(run.setup.rules, max(figure.total or OUT, OUT))


def _with_outs_merged(series: list[Claim]) -> list[Claim]:
    """Return a series with one claim of busts in place of those for each total that went over."""
    outs = [claim for claim in series if claim.measure == FINAL and not claim.total]
    if not outs:
        return series
    low, high, number = map(sum, zip(*((claim.low, claim.high, claim.number) for claim in outs), strict=True))
    text = f"{low:,.0f}" if outs[0].is_count else " + ".join(claim.text for claim in outs)
    high = high if outs[0].seat is None else min(high, outs[0].games)
    busts = outs[0]._replace(measure=BUSTS, low=min(low, high), high=high, text=text, number=number)
    return [*(claim for claim in series if claim.total), busts]


def _claim(run: Run, figure: Figure, seat: int | None, games: int, study: Study) -> Claim:
    """Return what a figure claims about a seat, or with None about the whole table, over so many games."""
    unit = figure.unit
    if not games:
        raise OptionError(f"{figure.place}: {unit} such as {figure.text} need the number of games: give `games`")
    turns = within_limit("games", games) * (
        run.setup.rules.players if seat is None and figure.measure in OF_A_TURN else 1
    )
    value, step = _number(figure, turns)
    whole = {COUNTS: turns, PERCENTAGES: 100}.get(unit, 1)
    is_split = unit == COUNTS and value.denominator > 1
    if value > whole and unit != MEANS:
        most = f"there are only {games:,} games" if unit == COUNTS else f"{unit} go up to {whole}"
        fault = figure.place.fault(f"{figure.text} cannot be, as {most}")
        if not run.settings:
            raise fault
        study.doubt = study.doubt or str(fault)  # in a sweep, a counter that was not reset would explain it
    if is_split and figure.measure not in (WINS, SHARE):
        raise figure.place.fault(f"{figure.text} cannot be, as counts are whole")
    value = min(value, LARGEST)
    low, high = (value, value) if unit == COUNTS and not is_split else _sums_for(value, step, turns, whole, unit)
    return Claim(
        figure.measure,
        seat,
        float(low),
        float(high),
        games,
        figure.text,
        number=float(value / 100 if unit == PERCENTAGES else value),
        place=str(figure.place),
        total=_final(run, figure) or None,
        is_count=unit == COUNTS,
        split=is_split,
        may_be_rate=unit == PERCENTAGES and not figure.numeral.percent,
    )


def _sums_for(value: Fraction, step: Fraction, turns: int, whole: int, unit: str) -> tuple[Fraction | int, ...]:
    """Return the least and the most that a figure's sum over so many turns can be.

    Rounding puts a figure up to half a step above the truth, and truncation up to a step below it.
    """
    most = 10**30 if unit == MEANS or value > whole else turns
    below = (value - step / 2) * turns / whole
    above = (value + min(step, LARGEST)) * turns / whole
    if unit == COUNTS:  # of split ties
        return max(below, Fraction(0)), min(above, Fraction(most))
    first = max(ceil(below), 0)
    last = min(ceil(above) - 1, most)
    if first > last:  # more digits than so few games can give: take the sums on either side
        return max(floor(below), min(1, most - 1)), min(ceil(above), max(most - 1, 1))
    return first, last
