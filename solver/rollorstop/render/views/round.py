"""A round in the common formats."""

from collections.abc import Iterator, Sequence

from rollorstop.exact.round import RoundResult, SeatResult
from rollorstop.game.rules import scoring_of
from rollorstop.render.document import (
    Block,
    Heading,
    Record,
    Table,
    View,
    by_ending,
    ending_name,
    fields_of,
    rule_columns,
)
from rollorstop.render.numbers import NumberFormat
from rollorstop.render.words import game_words

CHANCES = {"point": "Point", "alone": "Alone", "tied": "Tied", "bust": "Out"}  # with their headings
LEGEND = (
    "Point: the chance to take the round. Alone, tied: to have the best total alone, or with others. "
    "Mean: the average total, with out as 0."
)


def _blocks(seats: Sequence[SeatResult], show: NumberFormat, nobody: str = "") -> Iterator[Block]:
    """Yield each seat's chances, and how its turn ends. `nobody` is the sentence on rounds without a point."""
    rules = seats[0].rules
    scoring = scoring_of(rules)
    all_play_best = seats[0].all_play_best
    yield Heading("One round, under best play" if all_play_best else "One round, with given strategies")
    yield game_words(rules)
    columns = {"Seat": [str(seat.seat) for seat in seats]}
    if not all_play_best:
        columns["Strategy"] = [seat.strategy for seat in seats]
    labels = len(columns)
    for name, heading in CHANCES.items():
        columns[heading] = [show.chance(getattr(seat, name)) for seat in seats]
    columns["Mean"] = [show.amount(seat.mean) for seat in seats]
    legend = LEGEND
    if scoring.bonus:
        columns["Score"] = [show.aim(seat.score, scoring) for seat in seats]
        legend += " Score: the expected score, with the bonus."
    if not all_play_best:
        columns["Gain"] = [show.gain(seat.gain, scoring) for seat in seats]
        legend += f" Gain: the change in the {scoring.aim} from a round in which all play best."
    yield Table(list(columns), list(zip(*columns.values(), strict=True)), labels)
    yield legend + (nobody if scoring.by_round else " Here only the totals score, not the round.")
    yield "How each turn ends:"
    rows = [
        [ending_name(final), *(show.chance(seat.finals[final]) if final in seat.finals else "" for seat in seats)]
        for final in _finals(seats)
    ]
    yield Table(["Total", *(f"Seat {seat.seat}" for seat in seats)], rows)


def _finals(seats: Sequence[SeatResult]) -> list[int]:
    """Return the ways in which any seat's turn can end."""
    return sorted({final for seat in seats for final in seat.finals})


def _figures(seat: SeatResult) -> dict[str, object]:
    """Return what CSV and JSON both hold of a seat."""
    return fields_of(seat, "seat", "strategy", *CHANCES, "mean", "score") | (
        {} if seat.all_play_best else {"gain": seat.gain}
    )


def _records(seats: Sequence[SeatResult], **of_the_round: object) -> Iterator[Record]:
    """Yield a row of the CSV for each seat."""
    finals = _finals(seats)
    for seat in seats:
        ends = {f"final_{ending_name(final)}": seat.finals.get(final, 0) for final in finals}
        yield rule_columns(seat.rules) | _figures(seat) | of_the_round | ends


def _seat_data(seat: SeatResult) -> Record:
    """Return the JSON of a seat."""
    return _figures(seat) | {"finals": by_ending(seat.finals)}


VIEW: View[RoundResult] = View(
    lambda played, show: _blocks(played.seats, show, f" Chance that nobody scores: {show.chance(played.nobody)}."),
    lambda played: _records(played.seats, nobody=played.nobody),
    lambda played: {"rules": played.rules, "seats": list(map(_seat_data, played.seats)), "nobody": played.nobody},
)
SEAT_VIEW: View[SeatResult] = View(lambda seat, show: _blocks([seat], show), lambda seat: _records([seat]), _seat_data)
