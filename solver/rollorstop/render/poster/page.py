"""The page to play with: one file, with every call worked out in advance."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import asdict
from itertools import groupby

from rollorstop.answers.sheet.playbook import Call, Calls
from rollorstop.answers.sheet.poster import Poster, by_typicality
from rollorstop.game.rules import Rules, scoring_of, ties_of, turn_of
from rollorstop.game.scoring import Scoring
from rollorstop.render.document import Table, column_runs
from rollorstop.render.numbers import NumberFormat, Ratio, in_ways
from rollorstop.render.poster.content import content_of
from rollorstop.render.poster.printed import Die
from rollorstop.render.templating import filled

PHONE_WIDTH = 28  # in digits of the table, beside its labels


class _Pool(dict[Hashable, int]):
    """Numbers each different value, so that the page holds it once."""

    def __missing__(self, value: Hashable) -> int:
        self[value] = len(self)
        return self[value]


def page(poster: Poster, playbook: Iterable[tuple[int, Iterator[Calls]]], title: str | None) -> str:
    sheet, rules = poster.sheet, poster.sheet.rules
    calls, rows = _Pool(), _Pool()
    turns = {
        target: {
            f"{t.followers} {t.best} {t.leaders}": [rows[_row(row, rules, calls)] for row in t.by_rolls] for t in each
        }
        for target, each in playbook
    }
    turn = turn_of(max(sheet.seats, key=lambda game: game.target))
    game = {
        "rules": asdict(rules) | {"ties": asdict(ties_of(rules))},
        "risks": [in_ways(*turn.risk(total)) for total in range(turn.target, -1, -1)][: turn.top_throw],
        "turns": turns,
        "rows": list(rows),
        "calls": list(calls),
    }
    return filled(
        "page.html",
        content=content_of(poster, title),
        poster=poster,
        first=by_typicality(sheet)[0],
        faces=[Die(face) for face in sorted(set(rules.faces))],
        game=game,
        column_runs=_column_runs,
    )


def _row(row: list[Call], rules: Rules, calls: _Pool) -> tuple[int, ...]:
    """Pairs of a total and the call that holds from there up."""
    runs = groupby(row, lambda call: calls[_words(call, scoring_of(rules))])
    return tuple(number for index, run in runs for number in (next(run).total, index))


def _words(call: Call, scoring: Scoring) -> tuple[object, ...]:
    """Whether to stop, both values, and whether they are exactly equal."""
    values = (
        None if weight is None else NumberFormat().aim(Ratio(weight, call.scale), scoring) for weight in call[2:4]
    )
    return int(call.stops), *values, int(call.stop == call.roll)


def _column_runs(table: Table) -> Iterator[list[int]]:
    widths = [2 + max(len(row[column]) for row in (table.header, *table.rows)) for column in range(len(table.header))]
    return column_runs([0, *widths[1:]], 1, PHONE_WIDTH)
