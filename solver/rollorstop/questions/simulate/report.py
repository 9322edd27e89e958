"""A simulation in the common formats. `verify` reads each of them back."""

from collections.abc import Iterable, Iterator, Sequence

from rollorstop.questions.simulate.answer import CONFIDENCE, Estimate, Simulation
from rollorstop.show.data import Record, fields_of
from rollorstop.show.document import Block, Heading, Table
from rollorstop.show.numbers import NumberFormat, count, percent
from rollorstop.show.words import game_words, match_words, play_words

FIRST_TO = ("first_to", "length", "exact_length")


def _table(heads: Sequence[str], counts: Iterable[tuple[float, Estimate]], show: NumberFormat) -> Table:
    """Return a row for each count, with the estimate that it gives."""
    rows = [
        [
            str(number),
            count(counted),
            percent(estimate.rate),
            f"{percent(estimate.low)} to {percent(estimate.high)}",
            "too large" if estimate.exact is None else show.chance(estimate.exact),
        ]
        for number, (counted, estimate) in enumerate(counts, 1)
    ]
    return Table([*heads, f"{CONFIDENCE:.0%} interval", "Exact"], rows, whole=True)


def blocks(run: Simulation, show: NumberFormat) -> Iterator[Block]:
    """Yield the estimates beside the exact values, and what was played."""
    seats = run.seats
    strategies = [seat.strategy for seat in seats]
    yield Heading("Simulated play")
    yield f"Games: {run.games:,}. Seed: {run.seed}."
    if run.shares:
        yield _table(["Player", "Match wins", "Share"], zip(run.match_wins, run.shares, strict=True), show)
        if run.length is not None:
            exact = "" if run.exact_length is None else f", where {show.amount(run.exact_length)} is exact"
            yield f"Mean length: {run.length:.2f} rounds{exact}."
        yield f"{game_words(run.rules)} {match_words(run, strategies)}"
    else:
        yield _table(["Seat", "Wins", "Win rate"], [(seat.wins, seat.point) for seat in seats if seat.point], show)
        yield _table(["Seat", "Busts", "Bust rate"], [(seat.busts, seat.bust) for seat in seats if seat.bust], show)
        yield f"{game_words(run.rules)} In each round, {play_words(strategies)}."


def _columns(name: str, estimate: Estimate | None) -> Record:
    """Return the parts of an estimate, as in "win_rate" and "win_low"."""
    return {f"{name}_{part}": value for part, value in fields_of(estimate).items()} if estimate else {}


def _seats(run: Simulation) -> list[dict[str, object]]:
    """Return what CSV and JSON both hold of each seat."""
    return [
        {**fields_of(s, "seat", "strategy", "wins", "busts"), **_columns("win", s.point), **_columns("bust", s.bust)}
        for s in run.seats
    ]


def records(run: Simulation) -> Iterator[Record]:
    """Yield a row of the CSV for each seat, or in a match for each player."""
    shared = fields_of(run, "rules", "games", "seed")
    if not run.shares:
        yield from (shared | seat for seat in _seats(run))
    length = fields_of(run, *FIRST_TO) if run.first_to else {}
    for player, (won, share) in enumerate(zip(run.match_wins, run.shares, strict=True), 1):
        own = {"player": player, "match_wins": round(won, 2), **_columns("share", share)}
        yield shared | fields_of(run, "rounds", "play", "rotate") | own | length


def data(run: Simulation) -> Record:
    """Return the JSON."""
    held = fields_of(run, "rules", "games", "seed") | {"seats": _seats(run)}
    if run.shares:
        held |= fields_of(run, "rounds", "play", "rotate", "match_wins", "round", "scores")
        held |= fields_of(run, *FIRST_TO) if run.first_to else {"first_to": None}
        held["shares"] = [share.rate for share in run.shares]
        held["share_intervals"] = [{"low": share.low, "high": share.high} for share in run.shares]
        held["exact_shares"] = None if run.shares[0].exact is None else [share.exact for share in run.shares]
    return held
