"""A round in the common formats."""

from collections.abc import Iterator, Sequence

from rollorstop.exact.round import RoundResult, SeatResult
from rollorstop.game.rules import checked_rules, scoring_of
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


def _blocks(seats: Sequence[SeatResult], show: NumberFormat, nobody: str = "") -> Iterator[Block]:
    rules, all_play_best = checked_rules(seats[0].rules), seats[0].all_play_best
    scoring = scoring_of(rules)
    yield Heading("One round, under best play" if all_play_best else "One round, with given strategies")
    yield game_words(rules)
    columns = {"Seat": [str(seat.seat) for seat in seats]}
    if not all_play_best:
        columns["Strategy"] = [seat.strategy for seat in seats]
    labels = len(columns)
    for heading, name in zip(("Point", "Alone", "Tied", "Out"), CHANCES, strict=True):
        columns[heading] = [show.chance(getattr(seat, name)) for seat in seats]
    columns["Mean"] = [show.amount(seat.mean) for seat in seats]
    legend = "Point: the chance to take the round. Alone, tied: to end with the best total alone, or with others."
    if scoring.bonus:
        columns["Score"] = [show.aim(seat.score, scoring) for seat in seats]
        legend += " Score: what the seat scores on average, with the bonus."
    if not all_play_best:
        columns["Gain"] = [show.gain(seat.gain, scoring) for seat in seats]
        aim = "score" if scoring.bonus else "point" if scoring.by_round else "mean"
        legend += f" Gain: the change in {aim} from a round in which all play best."
    yield Table(list(columns), list(zip(*columns.values(), strict=True)), labels)
    yield legend + (nobody if scoring.by_round else " Taking the round scores nothing here: only the totals count.")
    yield "How each turn ends:"
    yield Table(
        ["Total", *(f"Seat {seat.seat}" for seat in seats)],
        [
            [ending_name(final), *(show.chance(s.finals[final]) if final in s.finals else "" for s in seats)]
            for final in _finals(seats)
        ],
    )


def _finals(seats: Sequence[SeatResult]) -> list[int]:
    return sorted({final for seat in seats for final in seat.finals})


def _figures(seat: SeatResult) -> dict[str, object]:
    return fields_of(seat, "seat", "strategy", *CHANCES, "mean") | ({} if seat.all_play_best else {"gain": seat.gain})


def _records(seats: Sequence[SeatResult], **of_the_round: object) -> Iterator[Record]:
    finals = _finals(seats)
    for seat in seats:
        ends = {f"final_{ending_name(final)}": seat.finals.get(final, 0) for final in finals}
        yield rule_columns(checked_rules(seat.rules)) | _figures(seat) | of_the_round | ends | {"score": seat.score}


def _seat_data(seat: SeatResult) -> Record:
    return _figures(seat) | {"finals": by_ending(seat.finals), "score": seat.score}


VIEW: View[RoundResult] = View(
    lambda played, show: _blocks(played.seats, show, f" Nobody scores in {show.chance(played.nobody)} of rounds."),
    lambda played: _records(played.seats, nobody=played.nobody),
    lambda played: {"rules": played.rules, "seats": list(map(_seat_data, played.seats)), "nobody": played.nobody},
)
SEAT_VIEW: View[SeatResult] = View(lambda seat, show: _blocks([seat], show), lambda seat: _records([seat]), _seat_data)
