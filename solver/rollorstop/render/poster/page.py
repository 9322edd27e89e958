"""The page to play with: one file, with the printed sheet, the solver's answers and the script that keeps a match."""

from collections.abc import Iterable

from rollorstop.answers.sheet.playbook import GameCalls
from rollorstop.answers.sheet.poster import Poster
from rollorstop.answers.sheet.score_card import ScoreCards
from rollorstop.game.rules import scoring_of
from rollorstop.render.document import Table, column_runs
from rollorstop.render.poster.content import card_part, content_of
from rollorstop.render.poster.page_data import page_data
from rollorstop.render.poster.printed import Die
from rollorstop.render.templating import filled, joined_script

WIDTHS = {"phone": 28, "paper": 70}  # in digits of a table, beside its labels


def page(poster: Poster, playbook: Iterable[GameCalls], cards: ScoreCards | None, title: str | None) -> str:
    """Return the page. `cards` are those that its advice follows and its printed sheet lacks."""
    sheet = poster.sheet
    games = list(playbook)
    return filled(
        "page/page.html",
        content=content_of(poster, title),
        card=cards and card_part(cards),
        column_runs=_column_runs,
        targets=sheet.targets,
        scorings={game.rules.scoring: scoring_of(game.rules).by_round for game in games},
        faces=[Die(face) for face in sorted(set(sheet.rules.faces))],
        playbook=page_data(sheet, games),
        script=joined_script("page/main.js"),
    )


def _column_runs(table: Table, medium: str) -> list[list[int]]:
    """Return the columns of each part into which a table is split, to fit a phone or paper."""
    _, *columns = zip(table.header, *table.rows, strict=True)
    widths = [2 + max(map(len, column)) for column in columns]
    return list(column_runs([0, *widths], 1, WIDTHS[medium]))
