"""A simulator's output as claims: from a file, or from lists of wins and busts."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from numbers import Integral, Rational, Real

from rollorstop.errors import BadFileError, BadValueError
from rollorstop.game.checks import checked_list
from rollorstop.reading.facts import Fact, table_facts
from rollorstop.reading.labels import GAMES, OTHER, ROUNDS, TOTAL, Label
from rollorstop.reading.layout import log_layout
from rollorstop.reading.lines import Sentence, Table
from rollorstop.reading.log import LogReader
from rollorstop.reading.numbers import read_figure
from rollorstop.reading.pieces import pieces
from rollorstop.reading.seats import Stated, check_players
from rollorstop.reading.sentences import heading_of, sentence_facts
from rollorstop.reading.source import File, opened
from rollorstop.reading.summary import summary_claims
from rollorstop.reading.winners import lists_only_winners, winner_facts
from rollorstop.text import listing, shown
from rollorstop.verification.claims import BUSTS, WINS, Claims

MOST_FACTS = 200_000


def file_claims(file: File, stated: Stated) -> Claims:
    """The claims of a file's log, or of its summary if there is no log or the summary covers more games."""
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
            else:
                facts += _summary_facts(piece, heading, stated, after_log=bool(log))
            if len(facts) > MOST_FACTS:
                raise BadFileError(f"{source.name} has too many figures for a summary: write a log as CSV")
    if log:
        claims = _log_or_summary(source.name, log.claims(), facts, stated)
    else:
        claims = summary_claims(source.name, facts, stated)
    claims.reading.insert(0, f"Read as {source.form}, with {listing(forms or ['sentences'])}.")
    return claims


def _log_or_summary(name: str, claims: Claims, facts: list[Fact], stated: Stated) -> Claims:
    with suppress(BadFileError):  # the notes around a log need not make a summary
        claims = max(claims, summary_claims(name, facts, stated), key=lambda each: each.games)
    if stated.games not in (None, claims.games):
        raise BadFileError(f"{name} has {claims.games:,} games, but `games` says {stated.games:,}")
    return claims


def _summary_facts(table: Table, heading: Label, stated: Stated, after_log: bool) -> list[Fact]:
    if lists_only_winners(table):
        return list(winner_facts(table, stated))
    facts = list(table_facts(table, heading))
    for fact in facts:
        label = fact.label
        if after_log and label.topic in (None, TOTAL) and label == Label(label.topic, seat=label.seat or 0):
            raise BadFileError(f"{fact.where}: a cell is missing or extra: this does not continue the log above it")
        if table.form == "a Python Counter" and isinstance(label.seat, str):
            raise BadFileError(f"{fact.where}: a Counter of names hides the order of the seats: number them")
    title = sentence_facts(Sentence(table.page, table.peek(1)[0][0], table.title), Label(OTHER)) if table.title else ()
    return facts + [fact for fact in title if fact.label.topic in (GAMES, ROUNDS)]


def listed_claims(wins: Iterable[object] | None, busts: Iterable[object] | None, stated: Stated) -> Claims:
    if stated.match and busts is not None:
        raise BadValueError("`busts` cannot be checked in a match: leave it out, or leave out `rounds`")
    given = {name: list(_facts(name, values)) for name, values in ((WINS, wins), (BUSTS, busts)) if values is not None}
    if len({len(facts) for facts in given.values()}) > 1 or not all(given.values()):
        raise BadValueError("`wins` and `busts` take one value for each seat")
    name, first = next(iter(given.items()))
    check_players(f"`{name}`", len(first), stated.players)
    return summary_claims(f"`{name}`", [fact for facts in given.values() for fact in facts], stated)


def _facts(name: str, values: object) -> Iterator[Fact]:
    for seat, value in zip(range(1, 100), checked_list(name, values), strict=False):
        text = _text(value)
        if not read_figure(text):
            raise BadValueError(f"`{name}` takes counts, rates or percentages, one for each seat, not {shown(value)}")
        yield Fact(f"`{name}`", Label(name, seat=seat), text, grouped=False)


def _text(value: object) -> str:
    """A number as Python prints it, and a fraction in all the digits of a float."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool) or not isinstance(value, Real) or value < 0 or not value < 10**30:
        return ""
    return f"{float(value):.15f}" if isinstance(value, Rational) and not isinstance(value, Integral) else str(value)
