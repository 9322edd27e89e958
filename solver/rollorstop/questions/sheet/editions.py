"""A solved poster as a PDF, and a solved sheet as the page or the app."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rollorstop.questions.sheet.poster import Poster
from rollorstop.questions.sheet.poster_words import card_part, content_of

if TYPE_CHECKING:
    from rollorstop.page.html import Page
    from rollorstop.questions.sheet.playbook import PlayableSheet
    from rollorstop.show.files import Folder


def pdf_of(poster: Poster, title: str | None, paper: str, scorepad: bool) -> bytes:
    """Return the PDF of a poster."""
    from rollorstop.show.pdf.layout import pdf  # each edition loads only its own library

    return pdf(content_of(poster, title, scorepad), paper)


def page_of(sheet: PlayableSheet, title: str | None) -> str:
    """Return the page to play with, as one file."""
    from rollorstop.page.html import page_html

    return page_html(_page(sheet, title))


def app_of(sheet: PlayableSheet, title: str | None) -> Folder:
    """Return the same page as a web app."""
    from rollorstop.page.app import app_folder

    return app_folder(_page(sheet, title))


def _page(sheet: PlayableSheet, title: str | None) -> Page:
    from rollorstop.page.html import Page

    return Page(content_of(sheet.poster, title), card_part(sheet.cards) if sheet.cards else None, sheet.playbook)
