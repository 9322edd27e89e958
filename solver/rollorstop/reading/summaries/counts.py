"""A run's counts, rates, percentages and means become claims here: ranges of sums over the games."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import ceil, floor

from more_itertools import map_reduce

from rollorstop.errors import BadFileError
from rollorstop.evidence.claims import (
    ALONE,
    BUSTS,
    FINAL,
    LOSSES,
    MEAN,
    MEASURES,
    NOBODY,
    SHARE,
    TIES,
    WINS,
    Claim,
    Subject,
)
from rollorstop.evidence.run import Run, Study, Unchecked
from rollorstop.game.limits import HIGHEST_TOTAL, within_limit
from rollorstop.game.rules import ties_of, turn_of
from rollorstop.game.turn import OUT
from rollorstop.reading.cells import read_numeral
from rollorstop.reading.figure import Figure
from rollorstop.reading.labels import COUNT, GAMES, PERCENT
from rollorstop.reading.options import final_of
from rollorstop.reading.refusals import NoMeaningError, asking_for_games
from rollorstop.reading.summaries.units import AMOUNT

NEARLY = 0.9  # ties may leave out the rounds with everyone out, and may be rounded
LARGEST = Fraction(10**15)  # a larger figure counts as this, which a float still holds


def add_claims(run: Run, figures: Sequence[Figure], study: Study) -> None:
    """Add the claims of a run's figures to it. Each has its measure, its unit, and its seat from 0."""
    players = run.setup.rules.players
    shares = _counts(figures, SHARE)
    stated = max((figure.games for figure in figures), default=0) or (len(shares) == players) * round(sum(shares))
    for seat, own in map_reduce(figures, lambda figure: figure.label.seat).items():
        games, listed = _games_and_histogram(run, own, stated, turns=players if seat is None else 1)
        if listed is None:
            study.unchecked += [each.unchecked("a histogram of only some turns") for each in own if each.total]
        elif listed:
            run.complete[seat] = games
        kept = (figure for figure in own if listed is not None or not figure.total)
        for series in map_reduce(kept, lambda figure: figure.label).values():
            run.claims += _with_outs_merged([_claim(run, figure, figure.games or games) for figure in series])
        run.games = max(run.games, games)
    for measure in (WINS, BUSTS):
        run.claims = list(_without_shares(run, measure, study))
    _mark_wins(run, study)
    for measure, _, unit in (figure.label for figure in figures if figure.label.unit != AMOUNT):
        study.note(f"{'Final totals' if measure == FINAL else MEASURES[measure].capitalize()} as {unit}s.")


def _counts(figures: Sequence[Figure], measure: str) -> list[Fraction]:
    """Return the counts of a measure among some figures."""
    return [each.number for each in figures if (each.label.topic, each.label.unit) == (measure, COUNT)]


def _games_and_histogram(run: Run, figures: Sequence[Figure], games: int, turns: int) -> tuple[int, bool | None]:
    """Return the games of a seat's figures, and whether its histogram lists all turns, of which a game has so many.

    That is None for a histogram of all seats that leaves out some turns, as one of the winning totals does.
    """
    rules = run.setup.rules
    finals = [final_of(run.setup, each.total or OUT) for each in figures if each.label.topic == FINAL]
    busts = [] if OUT in finals else _counts(figures, BUSTS)
    listed = round(sum(counts + busts)) if (counts := _counts(figures, FINAL)) else 0
    has_outs = OUT in finals or bool(busts)
    variant = run.setup.variant
    is_safe = not variant and min(finals, default=0) - 1 + turn_of(rules).top_throw <= rules.target
    may_lack_turns = variant and not variant.keeps("is_over")
    games = games or listed * (turns == 1 and (has_outs or is_safe) and not may_lack_turns)
    if games and listed and (listed > games * turns or (listed < games * turns and has_outs and not may_lack_turns)):
        raise NoMeaningError(figures[-1].place, f"the counts add up to {listed:,}, not to {games * turns:,}")
    is_whole = listed == games * turns > 0
    return games, None if turns > 1 and not (has_outs or is_whole) else is_whole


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


def _claim(run: Run, figure: Figure, games: int) -> Claim:
    """Return what a figure claims over so many games."""
    measure, seat, unit = figure.label
    assert not isinstance(seat, str)
    if not games:
        raise asking_for_games(figure.place, f"nothing says of how many games {figure.text} is")
    rules = run.setup.rules
    final = final_of(run.setup, figure.total or OUT) if measure == FINAL else OUT
    claim = Claim.never(Subject(measure, seat, final or None), within_limit(GAMES, games))
    turns = claim.turns(rules.players)
    value = min(figure.number, LARGEST)
    whole = {COUNT: turns, PERCENT: 100}.get(unit, 1)
    is_split = unit == COUNT and value.denominator > 1
    is_swept = bool(run.settings.keys() - {GAMES})  # where a counter may not have been reset
    if value > whole and unit != AMOUNT and not is_swept:
        raise figure.place.fault(f"{figure.text} cannot be, as a {unit} goes up to {whole:,} here")
    highest = HIGHEST_TOTAL if run.setup.variant else rules.target + turn_of(rules).top_throw
    if measure == MEAN and value > highest and not is_swept:
        raise figure.place.fault(f"{figure.text} cannot be a mean total, as no total is over {highest:,} here")
    if is_split and measure not in (WINS, SHARE):
        raise figure.place.fault(f"{figure.text} cannot be, as counts are whole")
    is_exact = unit == COUNT and not is_split
    low, high = (value, value) if is_exact else _sums_for(value, figure.step, turns, whole, unit)
    return claim._replace(
        low=float(low),
        high=float(high),
        text=figure.text,
        number=float(value / 100 if unit == PERCENT else value),
        place=str(figure.place),
        is_count=unit == COUNT,
        split=is_split,
        may_be_rate=unit == PERCENT and not figure.numeral.percent,
    )


def _sums_for(value: Fraction, step: Fraction, turns: int, whole: int, unit: str) -> tuple[Fraction | int, ...]:
    """Return the least and the most that a figure's sum over so many turns can be.

    Rounding puts a figure up to half a step above the truth, and truncation up to a step below it.
    """
    most = 10**30 if unit == AMOUNT or value > whole else turns
    below = (value - step / 2) * turns / whole
    above = (value + min(step, LARGEST)) * turns / whole
    if unit == COUNT:  # of split ties
        return max(below, Fraction(0)), min(above, Fraction(most))
    first = max(ceil(below), 0)
    last = min(ceil(above) - 1, most)
    if first > last:  # more digits than so few games can give: take the sums on either side
        return max(floor(below), min(1, most - 1)), min(ceil(above), max(most - 1, 1))
    return first, last


def _without_shares(run: Run, measure: str, study: Study) -> Iterator[Claim]:
    """Yield a run's claims, and list the rates that are parts of all seats' counts together, and not of the games."""
    own = [claim for claim in run.claims if claim.measure == measure and claim.seat is not None]
    counts = {claim.seat: claim.number for claim in own if claim.is_count}
    rates = [claim for claim in own if not claim.is_count and claim.seat in counts]
    scale = run.games / (sum(counts.values()) or 1)
    are_of_games = all(claim.low - 1 < counts[claim.seat] < claim.high + 1 for claim in rates)
    are_shares = not are_of_games and all(each.low - 1 < counts[each.seat] * scale < each.high + 1 for each in rates)
    for claim in run.claims:
        if are_shares and claim in rates:
            study.unchecked.append(Unchecked(measure, claim.place, claim.text, f"a share of all {measure}"))
        else:
            yield claim


def _mark_wins(run: Run, study: Study) -> None:
    """Mark a run's wins as split if any are, and as sole wins if they leave room for the ties beside them."""
    rules = run.setup.rules
    measures = {claim.measure for claim in run.claims}
    wins = {claim.seat: claim.low for claim in run.claims if claim.measure in (WINS, SHARE)}
    rest = round(run.games - sum(wins.values()))
    ties = {claim.seat: claim.low for claim in run.claims if claim.measure == TIES}
    if (
        len(wins) == rules.players > 1
        and rest > run.games / 20
        and not ties
        and not (run.setup.variant and run.setup.variant.about.has_own_points)
        and (rules.ties == "all" or SHARE in measures)
    ):
        nobody = [Unchecked("", claim.place, claim.text, "") for claim in run.claims if claim.measure == NOBODY]
        _check_for_unknown_ties(study.unchecked + nobody, rest, run.games)
    is_settled = ties_of(rules).settles  # so a tie may be counted as one, and as a win too
    has_room = rest >= ties.get(None, 0) * is_settled
    may_be_sole = ALONE not in measures and has_room and bool(measures & {TIES, LOSSES})
    are_sole = may_be_sole and bool(wins and ties) and not is_settled
    is_split = run.setup.match is not None or any(claim.split for claim in run.claims)
    for index, claim in enumerate(run.claims):
        if claim.measure in (WINS, SHARE):
            measure = ALONE if are_sole else claim.measure
            run.claims[index] = claim._replace(measure=measure, called_wins=may_be_sole, split=is_split)
    if are_sole:
        study.note("Beside ties, wins are sole wins.")


def _check_for_unknown_ties(unchecked: Sequence[Unchecked], rest: int, games: int) -> None:
    """Refuse a figure that is not read, and is about as large as the `rest` of the games that no seat won."""
    for figure in unchecked:
        numerals = filter(None, map(read_numeral, figure.text.split()))
        sizes = (
            size for each in numerals for size in (each.whole or 0, each.value * games / (100 if each.percent else 1))
        )
        if any(NEARLY * rest <= size <= rest / NEARLY for size in sizes):
            raise BadFileError(
                f"{figure.place}: {figure.text} about makes the wins up to the games, so it may count the ties. "
                "If so, call it ties, or for a match split them among the wins"
            )
