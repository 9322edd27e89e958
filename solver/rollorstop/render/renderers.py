"""The renderers of each kind of result. A result imports its own from here when it is first shown.

Each function loads only its own views, so that no answer waits for another's libraries.
"""

from rollorstop.render.formats import Formats


def for_advice() -> Formats:
    from rollorstop.render.views.advice import VIEW

    return Formats(VIEW)


def for_bust_tables() -> Formats:
    from rollorstop.render.charts.bust import bust_chart
    from rollorstop.render.views.bust import VIEW

    return Formats(VIEW, {"svg": bust_chart}, many=True)


def for_chain() -> Formats:
    from rollorstop.render.views.chain import VIEW, graphml, mermaid

    return Formats(VIEW, {"graphml": graphml, "mermaid": mermaid})


def for_cheat_sheet() -> Formats:
    from rollorstop.render.poster.editions import as_page, as_pdf
    from rollorstop.render.views.sheet import sheet_view

    return Formats(sheet_view, {"pdf": as_pdf, "html": as_page})


def for_explanation() -> Formats:
    from rollorstop.render.charts.explanation import explanation_chart
    from rollorstop.render.views.explanation import VIEW

    return Formats(VIEW, {"svg": explanation_chart})


def for_fairness() -> Formats:
    from rollorstop.render.charts.fairness import fairness_chart
    from rollorstop.render.views.fairness import VIEW

    return Formats(VIEW, {"svg": fairness_chart}, many=True)


def for_match() -> Formats:
    from rollorstop.render.views.match import VIEW

    return Formats(VIEW)


def for_ratings() -> Formats:
    from rollorstop.render.charts.compare import compare_chart
    from rollorstop.render.views.compare import VIEW

    return Formats(VIEW, {"svg": compare_chart}, many=True)


def for_review() -> Formats:
    from rollorstop.render.charts.review import review_chart
    from rollorstop.render.views.review import VIEW

    return Formats(VIEW, {"svg": review_chart})


def for_round() -> Formats:
    from rollorstop.render.views.round import VIEW

    return Formats(VIEW)


def for_seat() -> Formats:
    from rollorstop.render.views.round import SEAT_VIEW

    return Formats(SEAT_VIEW)


def for_simulation() -> Formats:
    from rollorstop.render.views.simulation import VIEW

    return Formats(VIEW)


def for_verification() -> Formats:
    from rollorstop.render.charts.verification import verification_chart
    from rollorstop.render.views.verification import VIEW

    return Formats(VIEW, {"svg": verification_chart})
