"""The labelled figures in a summary table or in a sentence."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rollorstop.montecarlo.claims import BUSTS, SHARE, WINS
from rollorstop.reading.cells import counts_up, is_value
from rollorstop.reading.labels import (
    COUNT,
    GAMES,
    INDEX,
    MATCH_WINS,
    OTHER,
    ROUNDS,
    SEAT,
    SEAT_MENTION,
    TOTAL,
    WINNER,
    Label,
    label_of,
)
from rollorstop.reading.lines import Row, Sentence, Table, at, fault

MEASURED = (WINS, BUSTS, SHARE, MATCH_WINS)
ALL_SEATS = "all seats"  # as the seat of a row of sums
MOST_ROWS = 40_000
_SUMS = re.compile(r"(totals?|sums?|all|overall|σ|summe|gesamt|grand total):?", re.IGNORECASE)
_DIGITS = r"(?:\d{1,3}(?:[,.'’_ ]\d{3})+(?![\d%.,]\d|[\d%])|\d*[.,]?\d+)(?:[.,]\d+)?(?:e[-+]?\d+)?"
_FIGURE = re.compile(rf"(?<![\w.]){_DIGITS}(?: ?%|\s*(?:/|(?:out )?of )\s*{_DIGITS})?", re.IGNORECASE)
_KEY = re.compile(
    r"\s*(?:(?:final )?(?:total|score|sum|final|ending|ended on)[ =:]*(\d+)\b(?=\W.*\d)|(-?\d+|none|x)\s*(?::|=|->|→|\|))",
    re.IGNORECASE,
)
_NOISE = re.compile(r"(?:±|\+/?-)\s*[\d.]+ ?%?|\[[^\]]*\]|\d+[-/.]\d+[-/.]\d{4}|\d{4}-\d\d-\d\d|\b\d\d?:\d\d:\d\d")
_NAME = re.compile(r"\s*([^\W\d][\w'. -]{0,30}?)\s*(?::|\b(?=wins?\b|won\b))")


class Fact(NamedTuple):
    where: str
    label: Label
    text: str
    column: str = ""  # its heading in a table
    grouped: bool = True  # whether 21.465 may be a count


def is_sums_label(cell: str) -> bool:
    return bool(_SUMS.fullmatch(cell))


def table_facts(table: Table, heading: Label) -> Iterator[Fact]:
    rows = table.peek(MOST_ROWS + 1)
    if len(rows) > MOST_ROWS:
        raise fault(table.page, rows[0][0], "this is too long for a summary, and no log: name columns p1, p2, ...")
    outer = _context(label_of(table.title)).within(heading)
    yield from sentence_facts(Sentence(table.page, rows[0][0], table.title), Label(OTHER), only_games=True)
    labels = list(map(label_of, table.header))
    if len(labels) > 2 and labels[0].topic in (SEAT, TOTAL) and labels[1].number is not None and not labels[1].topic:
        labels[1:] = [label_of(f"{table.header[0]} {cell}") for cell in table.header[1:]]
        labels[0] = Label()
    keys = _key_columns(labels, rows)
    for place, (number, cells) in enumerate(rows, 1):
        row = Label(seat=place) if not keys and len(rows) > 1 else Label()
        for column in keys:
            row = _key(labels[column], cells[column], table.page, number).within(row)
        for column, label in enumerate(labels):
            if column not in keys and label.topic not in (SEAT, INDEX):
                yield Fact(at(table.page, number), _seated(label, row, outer), cells[column], table.header[column])


def _context(label: Label) -> Label:
    """What a title says about the figures under it."""
    topic = WINS if label.topic == WINNER else label.topic
    seat = label.name if label.seat is None else label.seat
    if label.number is not None and topic in (SEAT, TOTAL):
        return Label(None if topic == SEAT else topic, label.unit, label.number)
    return Label(
        topic if topic in (*MEASURED, TOTAL, OTHER) else None, label.unit, label.seat, name=seat and label.name
    )  # type: ignore[arg-type]


def _key_columns(labels: list[Label], rows: list[Row]) -> list[int]:
    """The columns that say what each row is about."""

    def first(topic: str) -> list[int]:
        return [i for i, each in enumerate(labels) if each == Label(topic)][:1]

    measured = any(label.topic in MEASURED for label in labels)
    seats = first(SEAT)
    if len(seats) and len(candidates := [i for i, each in enumerate(labels) if each == Label(SEAT)]) > 1:
        # Beside `players`, which counts them, or a `name`, the seats are the column that counts up.
        seats = [max(candidates, key=lambda i: counts_up([cells[i] for _, cells in rows]))]
    elif len(rows) == 1 and seats and rows[0][1][seats[0]] not in ("0", "1") and not measured:
        return []
    totals = first(TOTAL) if len(labels) > 1 + len(seats) and not measured else []
    if seats or totals:
        return seats + totals
    column = [cells[0] for _, cells in rows]
    if len(labels) < 2 or labels[0].seat is not None or labels[0].number is not None:
        return []
    if not all(map(is_value, column)) and not labels[0].topic in (*MEASURED, GAMES):  # noqa: E713
        return [0] if len(rows) > 1 or not labels[0].topic else []
    return [0] if len(rows) > 1 and labels[0].topic in (None, INDEX) and not labels[0].unit else []


def _key(column: Label, cell: str, page: str, row: int) -> Label:
    if not cell:
        raise fault(page, row, "a cell is missing: say which seat or total the row is for")
    label = label_of(cell)
    if is_sums_label(cell):
        return Label(GAMES) if column.topic == TOTAL else Label(seat=ALL_SEATS)
    if column.topic == TOTAL:
        return label.within(Label(TOTAL))
    if label.name or (column.topic == SEAT and label.seat is None and label.number is None and label.topic != OTHER):
        return Label(seat=cell) if label.topic not in (*MEASURED, GAMES, ROUNDS) else label
    if column.topic == SEAT and label.seat is None:
        return label._replace(seat=label.number, number=None)
    return label.within(Label(column.topic if column.topic in MEASURED else None))


def _seated(label: Label, row: Label, outer: Label) -> Label:
    """A cell's whole label. An unknown word is a player's name where nothing else gives the seat."""
    if row.topic == OTHER or outer.topic == OTHER and not (label.topic or row.topic):  # noqa: RUF021
        return Label(OTHER)
    if label.topic == COUNT and row.seat is not None and row.topic is None and outer.topic is None and not label.unit:
        label = label._replace(name=COUNT)
    whole = label.within(row).within(outer)
    if label.name not in (None, COUNT) and (whole.seat is not None or whole.topic is None and row.number is not None):  # noqa: RUF021
        return Label(OTHER)
    if whole.seat is None and label.topic != GAMES:
        return whole._replace(seat=label.name or (outer.name if label.topic in MEASURED else None))
    return whole


def heading_of(sentence: Sentence, earlier: Label) -> Label:
    """What a line without figures of its own says about the lines that follow."""
    label = label_of(re.sub(r"\b(?:after|over|in|of|from|for) [\d,._]+ \w+", "", sentence.text))
    if _FIGURE.search(SEAT_MENTION.sub("", sentence.text)) and not sentence.text.rstrip().endswith(":"):
        return earlier
    if label.seat is not None:
        return _context(label).within(earlier._replace(topic=earlier.topic if earlier.topic == TOTAL else None))
    if label.topic == OTHER and len(sentence.text.split()) > 4:  # a title that happens to hold such a word
        return Label()
    return _context(label._replace(number=None, name=None))


def sentence_facts(sentence: Sentence, heading: Label, only_games: bool = False) -> Iterator[Fact]:
    where, text = at(sentence.page, sentence.number), _NOISE.sub(" ", sentence.text).replace("\t", "  ")
    mentions = list(SEAT_MENTION.finditer(text))
    ends = [mention.start() for mention in mentions] + [len(text)]
    lead = label_of(text[: ends[0]]) if mentions and not _FIGURE.search(text[: ends[0]]) else Label()
    parts = [(text[: ends[0]], Label())]
    parts += [(text[m.end() : end], label_of(m[0])) for m, end in zip(mentions, ends[1:], strict=True)]
    for part, own in parts:
        for label, figure in _part_facts(part, own.within(_context(lead._replace(name=None))), heading):
            if label.topic in (GAMES, ROUNDS) or not only_games:
                yield Fact(where, label, figure)


def _part_facts(text: str, own: Label, heading: Label) -> Iterator[tuple[Label, str]]:
    if key := _KEY.match(text):
        own, text = label_of(f"total {key[1]}" if key[1] else key[2]).within(own), text[key.end() :]
    elif own.seat is None and (name := _NAME.match(text)) and label_of(name[1]).name:
        own, text = own._replace(seat=name[1]), text[name.end() :]
    figures = list(_labelled(text))
    topics = {label.topic for label, _ in figures}
    listed = len(figures) > 1 and own.seat is None and own.number is None and len(topics) == 1
    listed = listed and len({"%" in figure for _, figure in figures}) == 1 and "(" not in text
    for place, (label, figure) in enumerate(figures, 1):
        if label.topic in (GAMES, ROUNDS) and own.seat is None and own.number is None:
            yield label, figure
        elif label.topic in MEASURED or own.seat is not None or own.number is not None:
            whole = label.within(own._replace(seat=place) if listed else own).within(heading)
            if whole.topic is not None or not isinstance(own.seat, str) or "%" in figure:
                yield whole, figure


def _labelled(text: str) -> Iterator[tuple[Label, str]]:
    """Each figure, with the words before it ("wins: 7"), or else after it ("7 wins"), or else the last one's."""
    figures, words = _FIGURE.findall(text), _FIGURE.split(text)
    last, taken = Label(), False
    for index, figure in enumerate(figures):
        clauses = re.split(r"[,;|(]| and | - ", words[index])
        before = "" if taken and len(clauses) == 1 and not re.search("[:=]", clauses[0]) else clauses[-1]
        before = before if index or before.strip() else words[0]
        after = re.split(r"[,;|().]| and | - ", words[index + 1])[0]
        ahead, behind = label_of(before), label_of(re.sub(r"of the time|\w+\s*[:=].*", "", after))
        counts_games = label_of("".join(after.split()[:1])).topic in (GAMES, ROUNDS) and "%" not in figure
        if counts_games and (ahead.topic not in MEASURED or re.search(r"\b(after|over|in|of|from|for)\s*$", before)):
            label, taken = label_of(after.split()[0]), True
        elif ahead.topic not in (None, SEAT, INDEX) or (ahead.unit and behind.topic is None):
            label, taken = ahead.within(Label(last.topic)), False
        elif behind.topic is not None:
            label, taken = behind, True
        else:
            label, taken = Label(last.topic if last.topic not in (GAMES, ROUNDS) else None, behind.unit), False
        last = Label(GAMES) if before.strip(" :=").lower() == "n" else label._replace(number=None, name=None)
        yield last, figure
