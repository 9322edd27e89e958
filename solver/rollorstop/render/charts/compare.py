"""The chart of house rules, as bars with the fairest on top."""

from collections.abc import Sequence
from dataclasses import replace
from textwrap import fill

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from rollorstop.answers.compare import Ratings
from rollorstop.answers.fairness import counts_bonus
from rollorstop.answers.house_rule import HouseRule, house_rules_among
from rollorstop.game.rules import PLAIN_DIE, Rules, scoring_of
from rollorstop.render.charts.look import COLOURS, LINE_HEIGHT, new_figure
from rollorstop.render.charts.selection import length_words, part_words
from rollorstop.render.numbers import percent
from rollorstop.render.words import game_words, house_rule_words
from rollorstop.text import counted

MOST_BARS = 30
NAME_LETTERS = 36  # in a line of a name
TITLES = {
    "spread": "Spread in a round:\nthe best seat less the worst",
    "match_spread": "Spread in the match:\nthe best share less the worst",
    "skill": "Skill in a round:\nwhat a timid player loses",
}


def draw(ratings: Ratings) -> Figure:
    """Return the spread and the skill of each house rule, or of each game if all have the same house rule."""
    every = house_rules_among(ratings)
    if len(every) == 1:
        every = [HouseRule.of([game]) for game in ratings]
        names = [f"target {game.rules.target}, {counted(game.rules.players, 'player')}" for game in ratings]
        caption = game_words(*(game.rules for game in ratings))
    else:
        faces = ratings[0].rules.faces if len({game.rules.faces for game in ratings}) == 1 else PLAIN_DIE
        names = [_name(rule, faces) for rule in every]
        caption = game_words(*(Rules(game.rules.target, game.rules.players, faces) for game in ratings))
        caption += " Each name says what is changed, and its bars are means over its games."
    drawn = every[:MOST_BARS]
    names = [
        fill(name if rule.choices else f"{name} (no choices)", NAME_LETTERS)
        for name, rule in zip(names, drawn, strict=False)
    ]
    if match := ratings[0].match:
        how = "watch the score" if match.rounds else "follow the cheat sheet"
        caption += f" The match: {length_words(match)}; the start rotates, and all {how}."
    if not all(scoring_of(rule.rules).by_round for rule in drawn):
        caption += " Under totals, taking a round scores nothing."
    caption += f"{part_words(drawn, every, 'rows, the fairest')} {ratings.skipped}"
    row_height = LINE_HEIGHT * (1.6 + max(name.count("\n") for name in names))
    figure = new_figure("Which rules are fairest?", caption, height=1.7 + row_height * len(drawn))
    spread, skill = figure.subplots(ncols=2, sharey=True)
    _draw_bars(spread, drawn, "match_spread" if match else "spread", "red")
    _draw_bars(skill, drawn, "skill", "blue")
    spread.set_yticks(range(len(names)), names)
    spread.set_ylim(len(names) - 0.5, -0.5)
    return figure


def _name(rule: HouseRule, usual_faces: Sequence[int]) -> str:
    """Return what a house rule changes."""
    name = house_rule_words(rule.rules)
    if rule.one_die_below is not None:
        name = f"{house_rule_words(replace(rule.rules, one_die_from=None))}, one die from target-{rule.one_die_below}"
    faces = rule.rules.faces
    if faces == usual_faces:
        return name
    return f"{len(faces)} sides, {name}" if faces == tuple(range(1, len(faces) + 1)) else f"faces {faces}, {name}"


def _draw_bars(axes: Axes, house_rules: list[HouseRule], measure: str, colour: str) -> None:
    """Draw a bar for each house rule. The values stand at the ends of the bars, in place of a scale."""
    values = [getattr(rule, measure) for rule in house_rules]
    labels = []
    for rule, value in zip(house_rules, values, strict=True):
        if value is None:
            labels.append("too large to solve")
        elif counts_bonus(rule.rules) and measure != "match_spread":
            labels.append(f"{float(value):.3g} points")
        else:
            labels.append(percent(value, 1))
    bars = axes.barh(range(len(values)), [float(value or 0) for value in values], color=COLOURS[colour])
    axes.bar_label(bars, labels, padding=3)
    axes.margins(x=0.6)  # room for the value of the longest bar
    axes.set(title=TITLES[measure], xticks=[], xlim=0)
    axes.spines.bottom.set_visible(False)
