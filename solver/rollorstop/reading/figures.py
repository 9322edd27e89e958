"""A simulator's output as claims: from a file, or from lists of wins and busts."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from numbers import Integral, Rational, Real

from rollorstop.errors import BadFileError, BadValueError
from rollorstop.game.checks import several
from rollorstop.montecarlo.claims import BUSTS, WINS, Claims
from rollorstop.reading.facts import Fact, heading_of, sentence_facts, table_facts
from rollorstop.reading.labels import Label
from rollorstop.reading.layout import log_layout
from rollorstop.reading.lines import Sentence
from rollorstop.reading.log import LogReader
from rollorstop.reading.numbers import read_figure
from rollorstop.reading.pieces import pieces
from rollorstop.reading.seats import Stated, check_players
from rollorstop.reading.source import File, opened
from rollorstop.reading.summary import summary_claims
from rollorstop.text import listing, shown

MOST_FACTS = 200_000


def file_claims(file: File, stated: Stated) -> Claims:
    """The claims of a log if the file has one, and else those of its summary."""
    facts: list[Fact] = []
    log, heading, forms = None, Label(), {}
    with opened(file) as source:
        for piece in pieces(source):
            if isinstance(piece, Sentence):
                facts += sentence_facts(piece, heading)
                heading = heading_of(piece, heading)
                continue
            forms[piece.form] = True
            if layout := log_layout(piece, stated):
                log = log or LogReader(layout, stated)
                log.read(piece, layout)
            elif log and len(rows := piece.peek()) > stated.rules.players + 30:
                raise BadFileError(f"{piece.page}, row {rows[0][0]}: these rows do not continue the log above them")
            else:
                facts += table_facts(piece, heading)
            if len(facts) > MOST_FACTS:
                raise BadFileError(f"{source.name} has too many figures for a summary: write a log as CSV")
    claims = log.claims(source.name) if log else summary_claims(source.name, facts, stated)
    claims.reading.insert(0, f"Read as {source.form}, with {listing(forms or ['sentences'])}.")
    return claims


def listed_claims(wins: Iterable[object] | None, busts: Iterable[object] | None, stated: Stated) -> Claims:
    if stated.match and busts is not None:
        raise BadValueError("`busts` cannot be checked in a match: leave it out, or leave out `rounds`")
    given = {name: list(_facts(name, values)) for name, values in ((WINS, wins), (BUSTS, busts)) if values is not None}
    for name, facts in given.items():
        check_players(f"`{name}`", len(facts), stated.players)
    if len({len(facts) for facts in given.values()}) > 1 or not all(given.values()):
        raise BadValueError("`wins` and `busts` take one value for each seat")
    return summary_claims(f"`{next(iter(given))}`", [fact for facts in given.values() for fact in facts], stated)


def _facts(name: str, values: object) -> Iterator[Fact]:
    for seat, value in zip(range(1, 100), several(name, values), strict=False):
        text = _text(value)
        if not read_figure(text):
            raise BadValueError(f"`{name}` takes counts, rates or percentages, one for each seat, not {shown(value)}")
        yield Fact(f"`{name}`", Label(name, seat=seat), text, grouped=False)


def _text(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, bool) or not isinstance(value, Real | Decimal) or not abs(value) < 10**30:  # type: ignore[operator]
        return ""
    return str(value) if isinstance(value, Integral) or not isinstance(value, Rational) else repr(float(value))
