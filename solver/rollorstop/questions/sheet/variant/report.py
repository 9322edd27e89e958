"""A variant's cheat sheet in words and tables, for the terminal and the PDF, and as data."""

from collections.abc import Iterator, Sequence
from functools import partial

from more_itertools import consecutive_groups

from rollorstop.game.checks import checked_choice, checked_heading
from rollorstop.game.stop_rule import StopRule
from rollorstop.game.ties import members
from rollorstop.questions.sheet.stop_lines import UNKNOWN, StopLine
from rollorstop.questions.sheet.tables import (
    STOP_WHEN_TIED,
    TITLE,
    counted_span,
    followers_text,
    notes,
    roll_until,
    said,
    short_span,
    stop_table,
)
from rollorstop.questions.sheet.variant.answer import VariantSheet
from rollorstop.questions.sheet.variant.digest import Picks, Seat
from rollorstop.questions.sheet.variant.seats import AHEAD, BEHIND, CROWDED, LEVEL, PICKS, THROW
from rollorstop.show.data import Record, fields_of
from rollorstop.show.document import Block, Heading, Table
from rollorstop.show.numbers import NumberFormat
from rollorstop.show.printed import Content, Grid, Part, Piece, Section, Text, as_blocks
from rollorstop.show.words import ON_TRUST, span, spans, too_large_words, variant_words
from rollorstop.text import listing

MOST_LINES = 34  # of tables on a printed page, beside its sentences
LETTERS = 56  # in one line of a table's cells
PARTS = {
    AHEAD: "your number when you are ahead",
    LEVEL: "whether to stop when you are tied with one player",
    CROWDED: "whether to stop when you are tied with several",
    BEHIND: "whether to stop when you are behind",
    PICKS: "the best choice of throw or total",
}


def blocks(sheet: VariantSheet, numbers: NumberFormat, title: str | None = None) -> Iterator[Block]:
    """Yield the sheet as text."""
    yield Heading(_title(sheet, title))
    for heading, pieces in _sections(sheet, on_one_page=False):
        yield from [Heading(heading)] if heading else []
        yield from as_blocks(pieces)


def pdf(sheet: VariantSheet, title: str | None = None, paper: str = "a4") -> bytes:
    """Return the sheet as a PDF."""
    from rollorstop.show.pdf import layout
    from rollorstop.show.pdf.ink import check_printable

    options = [option for picks in sheet.digest.picks for option in (*picks.lines, picks.otherwise)]
    part = Part(_title(sheet, title), list(_sections(sheet, on_one_page=True)))
    check_printable(" ".join([part.title, sheet.about.description, *options]), "the sheet", instead="it as text")
    return layout.pdf(
        Content([part], variant_words(sheet.about, *sheet.seats)), checked_choice("paper", paper, layout.PAPERS)
    )


def _title(sheet: VariantSheet, title: str | None) -> str:
    return checked_heading("title", title) or f"{TITLE}: {sheet.variant}"


def _sections(sheet: VariantSheet, on_one_page: bool) -> Iterator[Section]:
    """Yield the rule, the numbers, what to pick, and what the sheet leaves out."""
    digest = sheet.digest
    header = ["Target", *sheet.targets]
    label = partial(_label, sheet)
    rule = [Text(f"The rule: {sheet.about.description}", "strong")] if sheet.about.description else []
    when_hopeless = "" if digest.totals_fall else " as soon as a throw could go out"
    numbers = [
        *stop_table(header, digest.lines, label, style="large"),
        *stop_table(header, digest.tie_lines, label, "The table for ties with the best total:"),
        *notes({f"If nothing can change your points any more, stop{when_hopeless}.": digest.gives_up}),
    ]
    picks = [piece for each in digest.picks for piece in _picks(sheet, each)]
    has_room = not on_one_page or _lines([*numbers, *picks]) <= MOST_LINES
    yield Section("", [*rule, Text(_motto(sheet), "motto")])
    if digest.lines:
        yield Section("Find your number", numbers)
    if picks and has_room:
        yield Section("When you have a choice", picks)
    unsolved = [rules for rules, seats in sheet.seats.items() if seats is None]
    left_out = {
        _left_out(sheet): digest.left_out,
        "The tables for what to choose do not fit on this page: the sheet as text has them.": picks and not has_room,
        too_large_words(unsolved): unsolved,
        '"?" stands for a game that was not solved.': any(UNKNOWN in line.cells for line in digest.lines),
    }
    if any(left_out.values()):
        yield Section("What this sheet leaves out", notes(left_out))
    footer = {
        "This is best play, exactly.": not any(left_out.values()),
        "Behind means that an earlier player is nearer to the target; tied, that the nearest is just as near.": (
            digest.left_out or {digest.behind, digest.level} != {"as usual"}
        ),
        ON_TRUST: sheet.about.own_summary,
        f"Made for these rules: {variant_words(sheet.about, *filter(sheet.seats.get, sheet.seats))}": True,
    }
    yield Section("", [Text(said(footer), "small")])


def _motto(sheet: VariantSheet) -> str:
    """Return the rule to remember."""
    digest = sheet.digest
    if not digest.lines:
        return "You never decide when to stop under these rules."
    rolling = [stands for stands, rule in (("behind", digest.behind), ("tied", digest.level)) if rule == "roll"]
    ties_are_exact = not {LEVEL, CROWDED} & digest.left_out.keys()
    return said(
        {
            roll_until(digest.lines): True,
            f"{' or '.join(rolling).capitalize()} in this round? Keep rolling.": rolling,
            STOP_WHEN_TIED: rolling == ["behind"] and digest.level == "as usual" and ties_are_exact,
            "Tied? Use the table for ties.": digest.level == "look up",
            "Behind in this round? Then that may not be best.": BEHIND in digest.left_out and digest.behind != "roll",
        }
    )


def _label(sheet: VariantSheet, line: StopLine) -> str:
    """Return whose a line is, and after how many throws it holds."""
    words = followers_text(line.keys) if line.keys != (0, sheet.players[-1] - 1) else "Any seat"
    if line.leaders:
        words += f", table of {span(*line.leaders)}"
    if line.rolls and line.rolls[1] == sheet.digest.most_rolls:
        return f"{words}, after {line.rolls[0]} or more throws"
    return f"{words}, after {counted_span(line.rolls, 'throw')}" if line.rolls else words


def _picks(sheet: VariantSheet, picks: Picks) -> Iterator[Piece]:
    """Yield what to pick on one topic, with a table for each option but the commonest."""
    if picks.topic == THROW:
        when, pick, limit = "When you throw", 'choose "{}"'.format, "if it is on offer"
    else:
        when, pick, limit = f"When you have thrown {picks.topic}", "{}".format, "if you can without going out"
    for option, lines in picks.lines.items():
        rows = [[_label(sheet, line), *map(_totals_text, line.cells)] for line in lines]
        caption = f"{when}, {pick(option)} if your total before the throw is one of these:"
        yield Grid(Table(["Target", *map(str, sheet.targets)], rows), caption)
    yield Text(f"{'Otherwise' if picks.lines else f'{when},'} {pick(picks.otherwise)}, {limit}.")


def _totals_text(rule: StopRule) -> str:
    """Return the totals on which an option is taken."""
    if rule == UNKNOWN:
        return "?"
    runs = map(list, consecutive_groups(members(rule.stop)))
    return ", ".join(short_span((run[0], run[-1])) for run in runs) or "never"


def _lines(pieces: Sequence[Piece]) -> int:
    """Return about how many lines some pieces take on a printed page."""
    rows = [row for piece in pieces if isinstance(piece, Grid) for row in (piece.table.header, *piece.table.rows)]
    return len(pieces) + sum(1 + max(map(len, row[1:])) * len(row[1:]) // LETTERS for row in rows)


def _left_out(sheet: VariantSheet) -> str:
    """Return which parts of best play the sheet does not give, and for whom."""

    def whose(seats: list[Seat]) -> str:
        solved = {rules.players for rules, numbers in sheet.seats.items() if numbers}
        sizes = {seat.players for seat in seats}
        followers = {seat.followers for seat in seats}
        limits = [f"at a table of {spans(sizes, 'or')}"] * (sizes != solved)
        if len(followers) < max(sizes) - 1:  # the first seat never meets a total
            limits.append("when you roll last" if followers == {0} else f"with {spans(followers, 'or')} after you")
        return f" ({', '.join(limits)})" if limits else ""

    parts = [PARTS[part] + whose(seats) for part, seats in sheet.digest.left_out.items()]
    return (
        f"It is best play when all before you are out. But the earlier totals can change {listing(parts or [''])}. "
        'The command "variant" gives best play after any totals.'
    )


def data(sheet: VariantSheet) -> Record:
    """Return the JSON: each game's numbers."""
    about = {"variant": sheet.variant, "own_summary": sheet.about.own_summary}
    return {"games": [{"rules": rules, **about, "seats": seats} for rules, seats in sheet.seats.items()]}


def records(sheet: VariantSheet) -> Iterator[Record]:
    """Yield a record for each seat of each game that was solved."""
    for rules, seats in sheet.seats.items():
        yield from ({"rules": rules, "variant": sheet.variant} | fields_of(seat) for seat in seats or ())
