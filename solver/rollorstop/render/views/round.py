"""A round in the common formats."""

from collections.abc import Iterator

from rollorstop.answers.gains import PricedRound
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

CHANCES = ("point", "alone", "tied", "bust")


def _blocks(priced: PricedRound, show: NumberFormat) -> Iterator[Block]:
    result, seats, scoring = priced.played, priced.played.seats, scoring_of(priced.played.rules)
    yield Heading("One round, under best play" if priced.gains is None else "One round, with given strategies")
    yield game_words(result.rules)
    columns = {"Seat": [str(seat.seat) for seat in seats]}
    if priced.gains is not None:
        columns["Strategy"] = [seat.strategy for seat in seats]
    labels = len(columns)
    for heading, name in zip(("Point", "Alone", "Tied", "Out"), CHANCES, strict=True):
        columns[heading] = [show.chance(getattr(seat, name)) for seat in seats]
    columns["Mean"] = [show.amount(seat.mean) for seat in seats]
    legend = "Point: the chance to take the round. Alone, tied: to end with the best total alone, or with others."
    if scoring.bonus:
        columns["Score"] = [show.aim(seat.score, scoring) for seat in seats]
        legend += " Score: what the seat scores on average, with the bonus."
    if priced.gains is not None:
        columns["Gain"] = [show.gain(gain, scoring) for gain in priced.gains]
        aim = "score" if scoring.bonus else "point" if scoring.by_round else "mean"
        legend += f" Gain: the change in {aim} from a round in which all play best."
    yield Table(list(columns), list(zip(*columns.values(), strict=True)), labels)
    if scoring.by_round:
        yield f"{legend} Nobody scores in {show.chance(result.nobody)} of rounds."
    else:
        yield f"{legend} Taking the round scores nothing here: only the totals count."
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
        yield rule_columns(result.rules) | record | {"nobody": result.nobody} | ends | {"score": seat.score}


def _data(priced: PricedRound) -> Record:
    result = priced.played
    seats = [
        r | {"finals": by_ending(s.finals), "score": s.score} for r, s in zip(_seats(priced), result.seats, strict=True)
    ]
    return {"rules": result.rules, "seats": seats, "nobody": result.nobody}


VIEW = View(_blocks, _records, _data)
