"""House rules as a chart of fairness against skill."""

from collections import defaultdict

from rollorstop.answers.compare import Rating, Ratings
from rollorstop.answers.fairness import counts_bonus
from rollorstop.answers.house_rule import HouseRule
from rollorstop.exact.results import nearest_float
from rollorstop.game.rules import scoring_of
from rollorstop.render.charts.plot import Axis, Panel, Point, Series, chart
from rollorstop.render.numbers import NumberFormat
from rollorstop.render.views.compare_verdict import Comparison, verdict
from rollorstop.render.words import spans
from rollorstop.text import counted

MOST_NAMED = 24
USUAL, NO_CHOICES, BONUS, TOTALS = KINDS = (
    "a point a round",
    "no choices",
    "a bonus: more is at stake",
    "totals: taking a round scores nothing",
)


def compare_chart(ratings: Ratings) -> str:
    comparison = Comparison(ratings)
    named = _named(comparison)
    points: dict[str, list[Point]] = defaultdict(list)
    drawn = 0
    for name, rated in named:
        gap = rated.match_spread if comparison.match else rated.spread
        if gap is not None:
            drawn += 1
            label = name if drawn <= MOST_NAMED else ""
            points[_kind(rated)].append(Point(nearest_float(rated.skill), nearest_float(gap), label=label))
    notes = ["Lower is fairer. Further right, a player loses more by never risking a throw."]
    if drawn > MOST_NAMED:
        notes.append("Only the fairest are named.")
    if drawn < len(named):
        notes.append(f"{len(named) - drawn} of {len(named)} are left out, as their matches are too large to solve.")
    title = f"In {comparison.match_words}" if comparison.match else "In one round"
    series = [Series(kind, points[kind], joined=False) for kind in KINDS]
    panel = Panel(title, *_axes(comparison), series, note=" ".join(notes))
    caption = " ".join(filter(None, [comparison.table_words, _targets_words(comparison), ratings.skipped]))
    return chart("Fairness against skill", caption, f"{verdict(comparison, NumberFormat())} {caption}".strip(), [panel])


def _named(comparison: Comparison) -> list[tuple[str, Rating | HouseRule]]:
    """The house rules, or the games of a single one."""
    if len(comparison.house_rules) > 1:
        return [(comparison.name_of(each), each) for each in comparison.house_rules]
    if len(comparison.sizes) == 1:
        return [(f"target {game.rules.target}", game) for game in comparison.games]
    return [(f"{game.rules.target} for {counted(game.rules.players, 'player')}", game) for game in comparison.games]


def _kind(rated: Rating | HouseRule) -> str:
    if not scoring_of(rated.rules).by_round:
        return TOTALS
    if not rated.choices:
        return NO_CHOICES
    return BONUS if counts_bonus(rated.rules) else USUAL


def _axes(comparison: Comparison) -> tuple[Axis, Axis]:
    """Without a bonus, a chance of a point is also the points to expect, so both kinds fit an axis of points."""
    unit, chances = ("in expected points", False) if comparison.has_bonus else ("in chance of a point", True)
    skill = Axis(f"Skill in a round, {unit}", percent=chances, from_zero=True)
    if comparison.match:
        return skill, Axis("Best share less the worst", percent=True, from_zero=True)
    return skill, Axis(f"Best seat less the worst, {unit}", percent=chances, from_zero=True)


def _targets_words(comparison: Comparison) -> str:
    targets = {game.rules.target for game in comparison.games}
    words = f"Target{'s' if len(targets) > 1 else ''} {spans(targets)}"
    if len(comparison.house_rules) == 1:
        return f"{words}; {comparison.name_of(comparison.house_rules[0])}."
    return f"{words}; each house rule is averaged over its games." if comparison.is_averaged else f"{words}."
