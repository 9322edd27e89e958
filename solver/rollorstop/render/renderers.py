"""The renderers of each kind of result. A result imports its own from here when it is first shown.

Each function loads only its own views, so that no answer waits for another's libraries.
"""

from rollorstop.render.formats import Renderers


def for_advice() -> Renderers:
    from rollorstop.render.views.advice import VIEW

    return Renderers(VIEW)


def for_bust_tables() -> Renderers:
    from rollorstop.render.charts.bust import bust_chart
    from rollorstop.render.views.bust import VIEW

    return Renderers(VIEW, {"svg": bust_chart}, many=True)


def for_chain() -> Renderers:
    from rollorstop.render.views.chain import VIEW, graphml, mermaid

    return Renderers(VIEW, {"graphml": graphml, "mermaid": mermaid})


def for_cheat_sheet() -> Renderers:
    from rollorstop.render.poster.editions import as_page, as_pdf
    from rollorstop.render.views.sheet import sheet_view

    return Renderers(sheet_view, {"pdf": as_pdf, "html": as_page})


def for_explanation() -> Renderers:
    from rollorstop.render.charts.explanation import explanation_chart
    from rollorstop.render.views.explanation import VIEW

    return Renderers(VIEW, {"svg": explanation_chart})


def for_fairness() -> Renderers:
    from rollorstop.render.charts.fairness import fairness_chart
    from rollorstop.render.views.fairness import VIEW

    return Renderers(VIEW, {"svg": fairness_chart}, many=True)


def for_match() -> Renderers:
    from rollorstop.render.views.match import VIEW

    return Renderers(VIEW)


def for_ratings() -> Renderers:
    from rollorstop.render.charts.compare import compare_chart
    from rollorstop.render.views.compare import VIEW

    return Renderers(VIEW, {"svg": compare_chart}, many=True)


def for_review() -> Renderers:
    from rollorstop.render.charts.review import review_chart
    from rollorstop.render.views.review import VIEW

    return Renderers(VIEW, {"svg": review_chart})


def for_round() -> Renderers:
    from rollorstop.render.views.round import VIEW

    return Renderers(VIEW)


def for_seat() -> Renderers:
    from rollorstop.render.views.round import SEAT_VIEW

    return Renderers(SEAT_VIEW)


def for_simulation() -> Renderers:
    from rollorstop.render.views.simulation import VIEW

    return Renderers(VIEW)


def for_verification() -> Renderers:
    from rollorstop.render.charts.verification import verification_chart
    from rollorstop.render.views.verification import VIEW

    return Renderers(VIEW, {"svg": verification_chart})
