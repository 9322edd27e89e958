"""The page to play with: one file, with the printed sheet, the solver's answers and the script that keeps a match."""

from typing import NamedTuple

from rollorstop.game.rules import scoring_of
from rollorstop.page.playbook import Playbook, playbook_data
from rollorstop.page.script import joined_script
from rollorstop.show.document import Table, column_runs
from rollorstop.show.printed import Content, Die, Part
from rollorstop.show.templating import filled

WIDTHS = {"phone": 28, "paper": 70}  # in digits of a table, beside its labels


class Page(NamedTuple):
    """What a page holds. `card` has the score cards that its advice follows and its printed `content` lacks."""

    content: Content
    card: Part | None
    playbook: Playbook


class AppLinks(NamedTuple):
    """The names of the files beside the page that make it an app."""

    manifest: str
    icon: str
    worker: str


def page_html(page: Page, app: AppLinks | None = None) -> str:
    """Return the page, which stands alone unless it is part of an `app`."""
    content, card, playbook = page
    return filled(
        "page/templates/page.html",
        content=content,
        card=card,
        app=app,
        column_runs=_column_runs,
        targets=sorted({rules.target for rules in playbook.games}),
        scorings={game.rules.scoring: scoring_of(game.rules).by_round for game in playbook.calls},
        faces=[Die(face) for face in sorted(set(playbook.usual.faces))],
        playbook=playbook_data(playbook),
        script=joined_script("main.js"),
    )


def _column_runs(table: Table, medium: str) -> list[list[int]]:
    """Return the columns of each part into which a table is split, to fit a phone or paper."""
    _, *columns = zip(table.header, *table.rows, strict=True)
    widths = [2 + max(map(len, column)) for column in columns]
    return list(column_runs([0, *widths], 1, WIDTHS[medium]))
