"""The risk of going out, as a chart."""

from collections.abc import Sequence

from rollorstop.answers.bust import BustTable
from rollorstop.answers.thinning import evenly
from rollorstop.exact.results import nearest_float
from rollorstop.render.charts.plot import MOST_SERIES, Axis, Panel, Point, Series, chart
from rollorstop.render.numbers import percent
from rollorstop.render.views.bust import by_house_rule
from rollorstop.render.words import game_words
from rollorstop.text import listing

RISK = Axis("Chance to go out", percent=True, from_zero=True)


def bust_chart(tables: Sequence[BustTable]) -> str:
    every, *others = by_house_rule(tables)
    every.sort(key=lambda table: table.rules.target)
    drawn = evenly(every, MOST_SERIES)
    # Far below the lowest target nothing can go out, and the lines would lie flat.
    first = max(0, next(total for total, risk in enumerate(drawn[0].next_roll) if risk) - 3)
    by_total, by_threshold = [], []
    for table in drawn:
        name = f"target {table.rules.target}" if table is drawn[0] else str(table.rules.target)
        risks = [Point(total, nearest_float(risk)) for total, risk in enumerate(table.next_roll) if total >= first]
        rows = [row for row in table.thresholds if row.stop_at >= first or row.bust] or table.thresholds
        by_total.append(Series(name, risks))
        by_threshold.append(Series(name, [Point(row.stop_at, nearest_float(row.bust)) for row in rows]))
    panels = [
        Panel("On the next throw", Axis("Your total"), RISK, by_total),
        Panel("Over a whole turn", Axis("The total from which you stop"), RISK, by_threshold),
    ]
    caption = game_words(*(table.rules for table in every), turn_only=True)
    if len(drawn) < len(every):
        caption += f" {len(drawn)} of the targets are drawn."
    if others:
        caption += " Games under other rules are not drawn."
    return chart("The chance of going out", caption, f"{caption} {_bust_summary(drawn[len(drawn) // 2])}", panels)


def _bust_summary(table: BustTable) -> str:
    totals = evenly([(total, risk) for total, risk in enumerate(table.next_roll) if risk], MOST_SERIES)
    rows = evenly([row for row in table.thresholds if row.bust] or table.thresholds, MOST_SERIES)
    return (
        f"At target {table.rules.target}, the next throw goes out with a chance of "
        f"{listing(f'{percent(risk, 1)} from {total}' for total, risk in totals)}. A whole turn goes out with "
        f"{listing(f'{percent(row.bust, 1)} when stopping from {row.stop_at}' for row in rows)}."
    )
