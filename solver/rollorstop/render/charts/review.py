"""How a match went, round by round: the shares if it was reviewed by the match, and the scores."""

from collections.abc import Sequence

from rollorstop.answers.review import Review
from rollorstop.answers.thinning import evenly
from rollorstop.exact.results import nearest_float
from rollorstop.game.rules import scoring_of
from rollorstop.render.charts.panels import COLOURS
from rollorstop.render.charts.plot import MOST_SERIES, Axis, Mark, Panel, Point, Series, chart
from rollorstop.render.numbers import NumberFormat, percent
from rollorstop.render.views.review import outcome_words, review_rules_words, worst_words
from rollorstop.text import listing

ROUNDS = Axis("Rounds played")
MOST_ROUNDS = 500  # that are drawn


def review_chart(review: Review) -> str:
    caption = f"{outcome_words(review)} {review_rules_words(review)}"
    if len(review.players) > MOST_SERIES:
        caption += f" The {MOST_SERIES} players with the highest scores are drawn."
    if not review.shares:
        scores = Axis("Points" if scoring_of(review.rules).by_round else "Total", from_zero=True)
        lines = _lines(review, [(0,) * len(review.players), *review.scores])
        ends = listing(
            f"{player.name} {score}" for player, score in zip(review.players, review.scores[-1], strict=True)
        )
        return chart("How the match went", caption, f"{caption} {ends}.", [Panel("The score", ROUNDS, scores, lines)])
    shares = [list(map(nearest_float, each)) for each in (review.opening_shares, *review.shares)]
    worst, note = review.worst, worst_words(review, NumberFormat())
    panel = Panel(
        "Each player's chance to win, if all play to the score from there",
        ROUNDS,
        Axis("Share of the match", percent=True, from_zero=True),
        _lines(review, shares),
        marks=[Mark(worst.round - 0.5, "the worst decision")] if worst else [],
        note=note,
    )
    swings = " ".join(
        f"{player.name}: {', '.join(percent(each[index], 1) for each in evenly(shares, 13))}."
        for index, player in enumerate(review.players)
    )
    return chart("How the match went", caption, f"{caption} {note} {swings}", [panel])


def _lines(review: Review, by_round: Sequence[Sequence[float]]) -> list[Series]:
    """A line for each player, from a value for each at the start and after each round."""
    highest = sorted(range(len(review.players)), key=lambda player: -review.scores[-1][player])[:MOST_SERIES]
    rounds = evenly(range(len(by_round)), MOST_ROUNDS)
    lines = [
        Series(review.players[player].name, [Point(round, by_round[round][player]) for round in rounds])
        for player in sorted(highest)
    ]
    if len({line.name.lower() for line in lines} & set(COLOURS)) == len(lines):  # Red should not be drawn in blue
        return [line._replace(look=COLOURS.index(line.name.lower())) for line in lines]
    return lines
