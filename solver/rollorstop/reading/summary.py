"""Claims from the figures of a summary: wins and busts by seat, histograms of final totals, or match wins."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rollorstop.errors import BadFileError
from rollorstop.game.limits import within_limit
from rollorstop.game.turn import OUT
from rollorstop.reading.counts import COUNTS, count_range, figure_of, games_by_seat, kind_of, number_of
from rollorstop.reading.facts import ALL_SEATS, Fact
from rollorstop.reading.labels import PERCENT
from rollorstop.reading.measures import by_measure
from rollorstop.reading.seats import Seat, Stated, seat_order
from rollorstop.text import listing, shown
from rollorstop.verification.claims import BUSTS, FINAL, SHARE, WINS, Claim, Claims

WORDS = {WINS: "wins", BUSTS: "busts", FINAL: "final totals", SHARE: "match wins"}


class _Read(NamedTuple):
    """A figure, once it is known to be a count, a rate or a percentage."""

    measure: str
    fact: Fact
    kind: str


def summary_claims(name: str, facts: Sequence[Fact], stated: Stated) -> Claims:
    measured, notes = by_measure(name, facts, stated)
    every = [fact for each in measured.values() for fact in each]
    seats, seating = seat_order(name, _seats(name, every), stated.players)
    games = games_by_seat(facts, every, seats, stated)
    hundreds = any(fact.label.unit == PERCENT and figure_of(fact).number.value > 1 for fact in every)
    reads: dict[Seat, list[_Read]] = {seat: [] for seat in seats}
    for measure, each in measured.items():
        chosen = list(_chosen(measure, [fact for fact in each if fact.label.seat in reads], games[seats[0]], hundreds))
        _check_every_seat(name, chosen, seats)
        _check_sums([fact for fact in each if fact.label.seat == ALL_SEATS], chosen)
        for read in chosen:
            reads[read.fact.label.seat].append(read)
        notes += [_described(chosen)] if chosen else []

    all_matches = _sum_of_counts([read for each in reads.values() for read in each]) if stated.match else None
    claims, complete = [], {}
    for index, seat in enumerate(seats):
        listed = _histogram_games(reads[seat], games[seat], stated)
        count = games[seat] or listed or all_matches
        if listed == count and count:
            complete[index] = count
        claims += _seat_claims(index, reads[seat], count, stated)
    if stated.match or any(claim.split for claim in claims):
        claims = [claim._replace(split=claim.measure in (WINS, SHARE)) for claim in claims]
    return Claims(len(seats), max(claim.games for claim in claims), claims, [seating, *notes], complete)


def _seats(name: str, facts: Sequence[Fact]) -> list[Seat]:
    """Where some seats are numbered or named, figures for nobody in particular are left out."""
    found = [seat for seat in dict.fromkeys(fact.label.seat for fact in facts) if seat != ALL_SEATS]
    if not found:
        raise BadFileError(f"{name} has only sums: give the figures for each seat")
    return [s for s in found if isinstance(s, int)] or [s for s in found if s is not None] or found


def _chosen(measure: str, facts: Sequence[Fact], games: int | None, hundreds: bool) -> Iterator[_Read]:
    """One figure for each seat and total: a count, where a rate is given as well."""
    series: dict[object, list[Fact]] = defaultdict(list)  # figures that were written alike, such as a column
    in_row = Counter[object]()
    for fact in facts:
        style = fact.label.unit, figure_of(fact).percent
        in_row[place := (fact.where, fact.label.seat, fact.label.number, style)] += 1
        series[style, in_row[place]].append(fact)
    kinds = [(kind_of(each, games, measure == SHARE, hundreds), each) for each in series.values()]
    given = set()
    for kind, each in sorted(kinds, key=lambda pair: pair[0] != COUNTS):
        for about, fact in _without_repeats(each).items():
            if about not in given:
                given.add(about)
                yield _Read(measure, fact, kind)


def _without_repeats(facts: Sequence[Fact]) -> dict[object, Fact]:
    found: dict[object, Fact] = {}
    for fact in facts:
        earlier = found.setdefault((fact.label.seat, fact.label.number), fact)
        if earlier.text != fact.text:
            raise BadFileError(
                f"{fact.where}: {fact.text} is a second figure for the same thing, after {earlier.text} in "
                f"{earlier.where.rpartition(', ')[2]}: keep one run in the file, with a header"
            )
    return found


def _check_every_seat(name: str, reads: Sequence[_Read], seats: Sequence[Seat]) -> None:
    """A Counter leaves out a seat that never went out, but wins must be there for all."""
    missing = [seat for seat in seats if all(read.fact.label.seat != seat for read in reads)]
    if reads and missing and reads[0].measure in (WINS, SHARE):
        raise BadFileError(f"{name} has no {WORDS[reads[0].measure]} for seat {shown(missing[0])}: give them for all")


def _sum_of_counts(reads: Sequence[_Read], games: int | None = None) -> int | None:
    if not reads or any(read.kind != COUNTS for read in reads):
        return None
    return round(sum(number_of(figure_of(read.fact), COUNTS, games).value for read in reads))


def _check_sums(sums: Sequence[Fact], reads: Sequence[_Read]) -> None:
    actual = _sum_of_counts(reads)
    for fact in sums:
        same = reads and (fact.column, fact.label.number) == (reads[0].fact.column, None)
        if same and actual is not None and abs(figure_of(fact).number.value - actual) >= 1:
            raise BadFileError(f"{fact.where}: the row of sums has {fact.text}, but the rows add up to {actual:,}")


def _histogram_games(reads: Sequence[_Read], games: int | None, stated: Stated) -> int | None:
    """The games in a seat's histogram, if it has one in counts."""
    finals = [read for read in reads if read.measure == FINAL]
    outs = [read for read in finals if _total(read, stated) == OUT]
    busts = [] if outs or not finals else [read for read in reads if read.measure == BUSTS]
    listed = _sum_of_counts(finals + busts, games)
    if games and listed is not None and (listed > games or (listed < games and (outs or busts))):
        raise BadFileError(f"{finals[-1].fact.where}: the counts add up to {listed:,}, but there are {games:,} games")
    return listed and within_limit("games", listed)


def _total(read: _Read, stated: Stated) -> int:
    return stated.final(read.fact.label.number or OUT)


def _seat_claims(seat: int, reads: Sequence[_Read], games: int | None, stated: Stated) -> list[Claim]:
    claims: list[Claim] = []
    outs: list[Claim] = []
    for read in reads:
        measure, fact, kind = read
        if not games:
            raise BadFileError(f"{fact.where}: {kind} such as {fact.text} need the number of games: give `games`")
        low, high, split = count_range(fact, kind, within_limit("games", games), may_split=measure in (WINS, SHARE))
        claim = Claim(measure, seat, low, high, games, fact.text, _total(read, stated) or None, kind == COUNTS, split)
        (outs if measure == FINAL and not claim.total else claims).append(claim)
    if outs:  # a histogram may list each total that went over
        low, high = (min(sum(getattr(claim, end) for claim in outs), games or 0) for end in ("low", "high"))
        text = f"{low:,.0f}" if low == high else " + ".join(claim.text for claim in outs)
        claims.append(outs[0]._replace(measure=BUSTS, low=low, high=high, text=text))
    return claims


def _described(reads: Sequence[_Read]) -> str:
    columns = list(dict.fromkeys(read.fact.column for read in reads if read.fact.column))
    source = f", from {listing(map(shown, columns))}" if 0 < len(columns) <= 3 else ""
    return f"{WORDS[reads[0].measure].capitalize()} as {listing(dict.fromkeys(read.kind for read in reads))}{source}."
