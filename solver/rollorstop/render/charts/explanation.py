"""Stopping against rolling, as two curves."""

from rollorstop.answers.explanation import MOST_WORKED, Explanation
from rollorstop.exact.results import nearest_float
from rollorstop.game.rules import scoring_of
from rollorstop.render.charts.plot import Axis, Mark, Panel, Point, Series, chart
from rollorstop.render.views.explanation import position_words, title, verdict_words


def explanation_chart(why: Explanation) -> str:
    scoring = scoring_of(why.rules)
    drawn = [each for each in why.totals if each.can_occur] or why.totals
    stop = [Point(each.total, nearest_float(each.stop)) for each in drawn if each.stop is not None]
    roll = [Point(each.total, nearest_float(each.roll)) for each in drawn if each.roll is not None]
    curves = [Series(name, points) for name, points in (("if you stop", stop), ("if you roll", roll)) if points]
    marks = [
        Mark((below + above) / 2, f"{why.totals[above - 1].action} from {above}")
        for below, above in why.crossings[:MOST_WORKED]
    ]
    worth = Axis(scoring.aim.capitalize(), percent=scoring.aim_is_chance, from_zero=True)
    panel = Panel("What each total is worth", Axis("Your total"), worth, curves, marks)
    caption = f"{position_words(why)} {verdict_words(why)}"
    return chart(title(why), caption, f"Your {scoring.aim} if you stop and if you roll. {caption}", [panel])
