"""When should I stop? The cheat sheet, the poster that adds to it, and the playbook for the page.

A poster and a page hold more than a `CheatSheet`, so saving one as either asks that larger question first. The plain
sheet loads neither.
"""

from rollorstop.game.checks import checked_choice, checked_flag, checked_heading
from rollorstop.questions.sheet import report
from rollorstop.questions.sheet.answer import CheatSheet
from rollorstop.show.files import Folder
from rollorstop.show.view import View


def _saved_as_pdf(sheet: CheatSheet, title: str | None = None, paper: str = "a4", scorepad: bool = False) -> bytes:
    from rollorstop.questions.sheet.editions import pdf_of
    from rollorstop.questions.sheet.poster import poster
    from rollorstop.show.pdf.layout import PAPERS

    title = checked_heading("title", title)
    paper = checked_choice("paper", paper, PAPERS)
    scorepad = checked_flag("scorepad", scorepad)
    return pdf_of(poster(list(sheet.seats)), title, paper, scorepad)


def _saved_as_page(sheet: CheatSheet, title: str | None = None) -> str:
    from rollorstop.questions.sheet.editions import page_of
    from rollorstop.questions.sheet.playbook import playable_sheet

    title = checked_heading("title", title)
    return page_of(playable_sheet(list(sheet.seats)), title)


def _saved_as_app(sheet: CheatSheet, title: str | None = None) -> Folder:
    from rollorstop.questions.sheet.editions import app_of
    from rollorstop.questions.sheet.playbook import playable_sheet

    title = checked_heading("title", title)
    return app_of(playable_sheet(list(sheet.seats)), title)


CheatSheet.view = View(
    report.blocks,
    report.data,
    report.records,
    further={"pdf": _saved_as_pdf, "html": _saved_as_page, "app": _saved_as_app},
)
