"""A round in the common formats."""

from collections.abc import Iterator

from rollorstop.answers.gains import PricedRound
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

CHANCES = ("point", "alone", "tied", "bust")


def _blocks(priced: PricedRound, show: NumberFormat) -> Iterator[Block]:
    result, seats, scoring = priced.played, priced.played.seats, priced.played.rules.scoring
    yield Heading("One round, under best play" if priced.gains is None else "One round, with given strategies")
    yield game_words(result.rules)
    rows = [[str(s.seat), *(show.chance(getattr(s, name)) for name in CHANCES), show.amount(s.mean)] for s in seats]
    header = ["Seat", "Point", "Alone", "Tied", "Out", "Mean"]
    legend = "Point: the chance to take the round. Alone, tied: to end with the best total alone, or with others."
    if priced.gains is None:
        yield Table(header, rows)
    else:
        for row, seat, gain in zip(rows, seats, priced.gains, strict=True):
            row[1:] = [seat.strategy, *row[1:], show.gain(gain, scoring)]
        yield Table([header[0], "Strategy", *header[1:], "Gain"], rows, labels=2)
        legend += (
            f" Gain: the change in {'point' if scoring == 'wins' else 'mean'} from a round in which all play best."
        )
    yield f"{legend} Nobody scores in {show.chance(result.nobody)} of rounds."
    yield "How each turn ends:"
    yield Table(
        ["Total", *(f"Seat {seat.seat}" for seat in seats)],
        [
            [ending_name(final), *(show.chance(s.finals[final]) if final in s.finals else "" for s in seats)]
            for final in sorted({final for seat in seats for final in seat.finals})
        ],
    )


def _seats(priced: PricedRound) -> Iterator[dict[str, object]]:
    for index, seat in enumerate(priced.played.seats):
        gain = {} if priced.gains is None else {"gain": priced.gains[index]}
        yield fields_of(seat, "seat", "strategy", *CHANCES, "mean") | gain


def _records(priced: PricedRound) -> Iterator[Record]:
    result = priced.played
    finals = sorted({final for seat in result.seats for final in seat.finals})
    for record, seat in zip(_seats(priced), result.seats, strict=True):
        ends = {f"final_{ending_name(final)}": seat.finals.get(final, 0) for final in finals}
        yield rule_columns(result.rules) | record | {"nobody": result.nobody} | ends


def _data(priced: PricedRound) -> Record:
    result = priced.played
    seats = [r | {"finals": by_ending(s.finals)} for r, s in zip(_seats(priced), result.seats, strict=True)]
    return {"rules": result.rules, "seats": seats, "nobody": result.nobody}


VIEW = View(_blocks, _records, _data)
