"""The renderers of each kind of result. A result imports its own from here when it is first shown.

Each function loads only its own views, so that no answer waits for another's libraries.
"""

from collections.abc import Callable
from functools import partial
from importlib import import_module

from rollorstop.render.formats import CHART_FORMATS, Formats


def _chart_formats(module: str) -> dict[str, Callable[[object], bytes]]:
    """Return a renderer for each format of the chart in this module of `charts`. Only a call loads matplotlib."""

    def render(format: str, answer: object, /) -> bytes:
        from rollorstop.render.charts.look import picture

        return picture(import_module(f"rollorstop.render.charts.{module}").draw, answer, format)

    return {format: partial(render, format) for format in CHART_FORMATS}


def for_advice() -> Formats:
    from rollorstop.render.views.advice import VIEW

    return Formats(VIEW)


def for_bust_tables() -> Formats:
    from rollorstop.render.views.bust import VIEW

    return Formats(VIEW, _chart_formats("bust"), many=True)


def for_chain() -> Formats:
    from rollorstop.render.views.chain import VIEW, graphml, mermaid

    return Formats(VIEW, {"graphml": graphml, "mermaid": mermaid})


def for_cheat_sheet() -> Formats:
    from rollorstop.render.poster.editions import as_page, as_pdf
    from rollorstop.render.views.sheet import sheet_view

    return Formats(sheet_view, {"pdf": as_pdf, "html": as_page})


def for_explanation() -> Formats:
    from rollorstop.render.views.explanation import VIEW

    return Formats(VIEW, _chart_formats("explanation"))


def for_fairness() -> Formats:
    from rollorstop.render.views.fairness import VIEW

    return Formats(VIEW, _chart_formats("fairness"), many=True)


def for_hidden_turns() -> Formats:
    from rollorstop.render.views.hidden import VIEW

    return Formats(VIEW, many=True)


def for_match() -> Formats:
    from rollorstop.render.views.match import VIEW

    return Formats(VIEW)


def for_patterns() -> Formats:
    from rollorstop.render.views.pattern import VIEW

    return Formats(VIEW, many=True)


def for_ratings() -> Formats:
    from rollorstop.render.views.compare import VIEW

    return Formats(VIEW, _chart_formats("compare"), many=True)


def for_review() -> Formats:
    from rollorstop.render.views.review import VIEW

    return Formats(VIEW, _chart_formats("review"))


def for_round() -> Formats:
    from rollorstop.render.views.round import VIEW

    return Formats(VIEW)


def for_seat() -> Formats:
    from rollorstop.render.views.round import SEAT_VIEW

    return Formats(SEAT_VIEW)


def for_simulation() -> Formats:
    from rollorstop.render.views.simulation import VIEW

    return Formats(VIEW)


def for_variant() -> Formats:
    from rollorstop.render.views.variant import VIEW

    return Formats(VIEW)


def for_verification() -> Formats:
    from rollorstop.render.views.verification import VIEW

    return Formats(VIEW, _chart_formats("verification"))
