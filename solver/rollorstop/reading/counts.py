"""Counts, rates, percentages and means, all as ranges of sums over the games."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from rollorstop.errors import BadFileError
from rollorstop.game.limits import within_limit
from rollorstop.game.turn import OUT
from rollorstop.reading.figures import Figure
from rollorstop.reading.given import LAYOUT, final_of
from rollorstop.reading.numerals import Number, Numeral, read_numeral, read_whole
from rollorstop.reading.row_labels import ALL_SEATS, SUM_OF_SEATS
from rollorstop.reading.vocabulary import Seat
from rollorstop.text import listing, shown
from rollorstop.verification import claims
from rollorstop.verification.claims import ALONE, BUSTS, FINAL, LOSSES, SHARE, TIES, WINS, Claim, Run, Study

COUNTS, RATES, PERCENTAGES, MEANS = "counts", "rates", "percentages", "means"


class Read(NamedTuple):
    """A figure, once it is known what it measures. Its `series` are those written alike, such as a column."""

    measure: str
    figure: Figure
    numeral: Numeral
    games: int | None = None
    kind: str = COUNTS
    series: tuple[object, int] = (None, 1)  # and which of those in its row it is

    @property
    def about(self) -> tuple[str, Seat, int | None]:
        return self.measure, self.figure.label.seat, self.figure.label.number

    @property
    def number(self) -> Number:
        """21.465 is a count of over twenty thousand, unless there were not so many games."""
        number, decimal, *_ = self.numeral
        fits = self.kind == COUNTS and (self.games is None or number.value <= self.games)
        return number if fits or not decimal or self.figure.label.seat == SUM_OF_SEATS else decimal


def numeral_of(figure: Figure) -> Numeral:
    if numeral := read_numeral(figure.text):
        return numeral if figure.grouped else numeral._replace(number=numeral.decimal or numeral.number, decimal=None)
    under = f" under {shown(figure.heading)}" if figure.heading else ""
    if not figure.text:
        raise BadFileError(f"{figure.place}: the cell{under} is empty: give a count, a rate or a percentage")
    raise BadFileError(f"{figure.place}: {shown(figure.text)}{under} is not a count, a rate or a percentage")


def kinds_of(reads: Sequence[Read], study: Study) -> list[Read]:
    """The same, each with its series, and with the kind that the series' label and size show."""
    in_row, series, keys = Counter[object](), defaultdict[tuple[object, int], list[Read]](list), []
    for read in reads:
        style = read.measure, read.figure.label.ideas & {"rate", "%", "mean", "share"}, read.numeral.percent
        in_row[place := (read.figure.place, *read.figure.settings.values(), read.about, style)] += 1
        keys.append((style, in_row[place]))
        series[keys[-1]].append(read)
    hundreds = any("%" in read.figure.label.ideas and read.numeral.number.value > 1 for read in reads)
    kinds = {key: _kind(each, hundreds) for key, each in series.items()}
    reads = [read._replace(kind=kinds[key], series=key) for read, key in zip(reads, keys, strict=True)]
    for measure in dict.fromkeys(read.measure for read in reads if read.kind != MEANS):
        own = [read for read in reads if read.measure == measure]
        columns = list(dict.fromkeys(read.figure.column for read in own if read.figure.column))
        source = f", from {listing(map(shown, columns))}" if 0 < len(columns) <= 3 else ""
        what = "final totals" if measure == FINAL else claims.MEASURES[measure]
        study.reading.append(f"{what.capitalize()} as {listing(dict.fromkeys(read.kind for read in own))}{source}.")
    return reads


def _kind(series: Sequence[Read], hundreds: bool) -> str:
    """`hundreds` says that the file's headings with % hold figures above 1."""
    first, numerals = (
        series[0],
        [read.numeral for read in series if read.figure.label.seat != SUM_OF_SEATS] or [series[0].numeral],
    )
    unit, games = first.figure.label.ideas & {"rate", "%", "mean", "share"}, first.games
    if first.measure in claims.AMOUNTS:
        return MEANS
    if numerals[0].percent:
        return PERCENTAGES
    if any(numeral.games for numeral in numerals):
        return COUNTS
    small = [(numeral.decimal or numeral.number).value for numeral in numerals]
    large = [numeral.number for numeral in numerals]
    if max(small) <= 1 and (
        unit or not all(number.is_whole for number in large) or (max(small) == 1 and large[0].step < 1)
    ):
        return PERCENTAGES if "%" in unit and hundreds else RATES  # a spreadsheet holds 42% as 0.42
    if unit - {"mean"} and min(small) <= 100:
        return PERCENTAGES
    if first.measure == SHARE and not games and all(numeral.decimal for numeral in numerals):
        raise BadFileError(f"{first.figure.place}: {first.figure.text} may or may not have decimals: give `games`")
    if max(small) > 100:
        return COUNTS
    if first.measure == SHARE and games:  # they add up to the whole
        small_sum, large_sum = float(sum(small)), float(sum(number.value for number in large))
        off_games = min(abs(small_sum / games - 1), abs(large_sum / games - 1))
        return COUNTS if off_games <= abs(small_sum / 100 - 1) else PERCENTAGES
    too_many = games and any(numeral.decimal and numeral.number.value > games for numeral in numerals)
    return COUNTS if all(number.is_whole for number in large) and not too_many else PERCENTAGES


def add_claims(run: Run, reads: Sequence[Read], places: Mapping[Seat, int], study: Study) -> None:
    _check_repeats(reads)
    reads = [read for read in reads if not _is_a_sum(read, reads, study)]
    measures = {read.measure for read in reads}
    for measure in measures & {WINS, SHARE}:  # a Counter leaves out a seat that never went out, but wins must be there
        missing = [seat for seat in places if all(read.about[:2] != (measure, seat) for read in reads)]
        if missing and len(missing) < len(places) - 1:
            raise BadFileError(f"{reads[0].figure.place}: there are no wins for seat {shown(missing[0])}: give all")
    matches = _sum_of_counts([read for read in reads if read.measure == SHARE]) if len(places) > 1 else None
    for seat in dict.fromkeys(read.figure.label.seat for read in reads):
        own, index = [read for read in reads if read.figure.label.seat == seat], places.get(seat)
        turns = run.setup.rules.players if index is None else 1
        listed = _histogram_games(run, own, turns)
        ways = [[read for read in own if read.measure == measure] for measure in (WINS, TIES, LOSSES)]
        exhausted = _sum_of_counts([each[0] for each in ways]) if all(ways) else None
        games = own[0].games or listed or matches or exhausted or run.games
        if listed and listed == games:
            run.complete[index] = games
        run.claims += _merged_outs([_claim(run, read._replace(games=read.games or games), index) for read in own])
        run.games = max(run.games, games)
    split = run.setup.match is not None or any(claim.split for claim in run.claims)
    are_sole = WINS in measures and ALONE not in measures and _are_sole(run, study)
    for index, claim in enumerate(run.claims):
        beside = claim.measure == WINS and ALONE not in measures and (are_sole or LOSSES in measures)
        measure = ALONE if beside and are_sole else claim.measure
        run.claims[index] = claim._replace(
            measure=measure, called_wins=beside, split=split and claim.measure in (WINS, SHARE)
        )
    if are_sole:
        study.note("Beside ties, wins are sole wins.")


def _are_sole(run: Run, study: Study) -> bool:
    """Wins beside ties are, unless they outnumber the games. A count that makes them up to the games is of ties."""
    rest = run.games - sum({claim.seat: claim.low for claim in run.claims if claim.measure == WINS}.values())
    if ties := [claim for claim in run.claims if claim.measure == TIES]:
        return rest >= 0 or any(claim.seat is not None for claim in ties)
    return rest > 0 and run.setup.rules.ties == "all" and any(read_whole(e.text) == rest for e in study.unchecked)


def _check_repeats(reads: Sequence[Read]) -> None:
    """Two different figures of one series for the same thing are of two runs, which nothing tells apart."""
    found: dict[object, Figure] = {}
    for read in reads:
        figure, earlier = read.figure, found.setdefault((read.about, read.series, read.figure.heading), read.figure)
        if earlier.text != figure.text:
            raise BadFileError(
                f"{figure.place}: {figure.text} is a second figure for the same thing, after {earlier.text} in "
                f"{earlier.place.rpartition(', ')[2]}: keep one run, or add a column run, threshold or target"
            )
    for read in reads:
        if read.figure.label.is_vague and not read.figure.column and read.series[1] > 1 and read.kind == COUNTS:
            raise BadFileError(f"{read.figure.place}: nothing says what these counts are. {LAYOUT}")


def _is_a_sum(read: Read, reads: Sequence[Read], study: Study) -> bool:
    """Checks a figure that adds up the seats, or lists it. Only a turn's measures and ties are claims for all."""
    figure, seat = read.figure, read.figure.label.seat
    if seat not in (SUM_OF_SEATS, ALL_SEATS) or (
        seat == ALL_SEATS and read.measure in (TIES, *claims.OF_A_TURN, *claims.OF_THE_TABLE)
    ):
        return False
    parts = [
        each for each in reads if each.series == read.series and each.figure.label.seat not in (SUM_OF_SEATS, ALL_SEATS)
    ]
    actual = _sum_of_counts([part for part in parts if part.figure.label.number == figure.label.number])
    is_nobodys = (
        seat == ALL_SEATS and not figure.label.ideas & {"all", "mean"} and "total" not in figure.heading.lower()
    )
    if is_nobodys and any(isinstance(part.figure.label.seat, str) for part in parts) and not figure.column:
        raise BadFileError(f"{figure.place}: nothing says whose {figure.text} is: number the seats. {LAYOUT}")
    if actual is None or (seat == ALL_SEATS and abs(read.numeral.number.value - actual) >= 1):
        study.unchecked.append(figure.unchecked("a sum or an average of the seats"))
    elif abs(read.number.value - actual) >= 1:
        raise BadFileError(f"{figure.place}: the row of sums has {figure.text}, but the rows add up to {actual:,}")
    return True


def _sum_of_counts(reads: Sequence[Read]) -> int | None:
    """Of the first count for each thing, if each has one."""
    counts = {read.about: read.number.value for read in reversed(reads) if read.kind == COUNTS}
    return round(sum(counts.values())) if reads and all(read.about in counts for read in reads) else None


def _histogram_games(run: Run, reads: Sequence[Read], turns: int) -> int | None:
    """The games in a seat's histogram, if it has one in counts."""
    finals, games = [read for read in reads if read.measure == FINAL], reads[0].games
    outs = [read for read in finals if _total(run, read) == OUT]
    busts = [] if outs or not finals else [read for read in reads if read.measure == BUSTS]
    listed = _sum_of_counts(finals + busts)
    if games and listed is not None and (listed > games * turns or (listed < games * turns and (outs or busts))):
        raise BadFileError(f"{finals[-1].figure.place}: the counts add up to {listed:,}, but there are {games:,} games")
    return listed and within_limit("games", listed // turns)


def _total(run: Run, read: Read) -> int:
    return final_of(run.setup.rules, max(read.figure.label.number or OUT, OUT))


def _merged_outs(found: list[tuple[Claim, object]]) -> list[Claim]:
    """A histogram may list each total that went over."""
    outs = defaultdict[object, list[Claim]](list)
    for claim, series in found:
        if claim.measure == FINAL and not claim.total:
            outs[series].append(claim)
    merged = [claim for claim, _ in found if claim.measure != FINAL or claim.total]
    for each in outs.values():
        low, high = sum(claim.low for claim in each), sum(claim.high for claim in each)
        text = f"{low:,.0f}" if low == high and each[0].is_count else " + ".join(claim.text for claim in each)
        high = high if each[0].seat is None else min(high, each[0].games)
        merged.append(
            each[0]._replace(
                measure=BUSTS, low=min(low, high), high=high, text=text, number=sum(c.number for c in each)
            )
        )
    return merged


def _claim(run: Run, read: Read, seat: int | None) -> tuple[Claim, object]:
    measure, figure, _, games, kind, _ = read
    if not games:
        raise BadFileError(f"{figure.place}: {kind} such as {figure.text} need the number of games: give `games`")
    turns = within_limit("games", games) * (
        run.setup.rules.players if seat is None and measure in claims.OF_A_TURN else 1
    )
    value, step = read._replace(games=turns).number
    whole = {COUNTS: turns, PERCENTAGES: 100}.get(kind, 1)
    split = kind == COUNTS and value.denominator > 1
    if (value > whole and kind != MEANS) or (split and measure not in (WINS, SHARE)):
        most = f"there are only {games:,} games" if kind == COUNTS else f"{kind} go up to {whole}"
        raise BadFileError(
            f"{figure.place}: {figure.text} cannot be, as {most if value > whole else 'counts are whole'}"
        )
    value = min(value, Fraction(10**15))
    low, high = (value, value) if kind == COUNTS and not split else _sums_for(Number(value, step), turns, whole, kind)
    number, total = float(value / 100 if kind == PERCENTAGES else value), _total(run, read) or None
    claim = Claim(measure, seat, float(low), float(high), games, figure.text, number, figure.place, total)
    return claim._replace(is_count=kind == COUNTS, split=split), read.series


def _sums_for(number: Number, turns: int, whole: int, kind: str) -> tuple[Fraction | int, Fraction | int]:
    """Rounding puts a figure up to half a step above the truth, and truncation up to a step below it."""
    step, most = min(number.step, Fraction(10**15)), 10**30 if kind == MEANS else turns
    below, above = (Fraction(turns, whole) * end for end in (number.value - step / 2, number.value + step))
    if kind == COUNTS:  # of split ties
        return max(below, Fraction(0)), min(above, Fraction(most))
    first, last = max(ceil(below), 0), min(ceil(above) - 1, most)
    if first > last:  # more digits than so few games can give: take the sums on either side
        return max(floor(below), min(1, most - 1)), min(ceil(above), max(most - 1, 1))
    return first, last
