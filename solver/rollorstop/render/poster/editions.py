"""The cheat sheet as a PDF and as a page, from a solved sheet or from its games.

Both hold more than a `CheatSheet` does. The command gives the games, so that too large a job is refused unsolved.
"""

from collections.abc import Sequence

from rollorstop.answers.sheet.cheat_sheet import CheatSheet
from rollorstop.exact.size import smaller_games
from rollorstop.game.checks import checked_choice, checked_flag, checked_heading
from rollorstop.game.rules import Rules
from rollorstop.meter import metered

Sheet = CheatSheet | Sequence[Rules]


def as_pdf(sheet: Sheet, title: str | None = None, paper: str = "a4", scorepad: bool = False) -> bytes:
    """Return the sheet as a PDF."""
    from rollorstop.answers.sheet.poster import poster  # each edition loads only what it needs
    from rollorstop.render.poster.content import content_of
    from rollorstop.render.poster.pdf import PAPERS, pdf

    title = checked_heading("title", title)
    paper = checked_choice("paper", paper, PAPERS)
    return pdf(content_of(poster(_games(sheet)), title, checked_flag("scorepad", scorepad)), paper)


def as_page(sheet: Sheet, title: str | None = None) -> str:
    """Return the sheet as a page to play with."""
    from rollorstop.answers.sheet.playbook import playbook, playbook_size, unprinted_cards
    from rollorstop.answers.sheet.poster import poster
    from rollorstop.render.poster.page import page

    title = checked_heading("title", title)
    games = _games(sheet)
    with metered("this page", playbook_size(games), lambda: f"a PDF, {smaller_games(games)}"):
        return page(poster(games), playbook(games), unprinted_cards(games), title)


def _games(sheet: Sheet) -> list[Rules]:
    """Return the games of a sheet, solved or not."""
    return list(sheet.seats if isinstance(sheet, CheatSheet) else sheet)
