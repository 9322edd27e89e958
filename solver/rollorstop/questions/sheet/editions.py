"""A solved poster as a PDF, and a solved sheet as the page."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rollorstop.questions.sheet.poster import Poster
from rollorstop.questions.sheet.poster_words import card_part, content_of

if TYPE_CHECKING:
    from rollorstop.questions.sheet.playbook import PlayableSheet


def pdf_of(poster: Poster, title: str | None, paper: str, scorepad: bool) -> bytes:
    """Return the PDF of a poster."""
    from rollorstop.show.pdf.layout import pdf  # each edition loads only its own library

    return pdf(content_of(poster, title, scorepad), paper)


def page_of(sheet: PlayableSheet, title: str | None) -> str:
    """Return the page to play with."""
    from rollorstop.page.html import page_html

    content = content_of(sheet.poster, title)
    return page_html(content, card_part(sheet.cards) if sheet.cards else None, sheet.playbook)
