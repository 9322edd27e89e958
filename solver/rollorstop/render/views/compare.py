"""House rules in the common formats."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from rollorstop.answers.compare import Rating, Ratings
from rollorstop.answers.fairness import counts_bonus
from rollorstop.answers.house_rule import HouseRule
from rollorstop.game.rules import Rules, scoring_of
from rollorstop.render.document import Block, Heading, Record, Table, View, fields_of, rule_columns
from rollorstop.render.numbers import NumberFormat
from rollorstop.render.views.compare_verdict import Comparison, verdict, why
from rollorstop.render.views.fairness import TOO_LARGE_NOTE, or_too_large
from rollorstop.render.words import game_words

if TYPE_CHECKING:
    from sympy import Rational

FIGURES = ("spread", "skill", "bust", "tie", "rolls", "choices")
HEADER = ["Spread", "Skill", "Out", "Tie", "Throws"]
LEGEND = (
    "Spread: the best seat's chance of a point less the worst seat's. Skill: the chance of a point lost by never "
    "risking a throw. Out, throws: in one turn. Tie: the best total is shared."
)
BONUS_LEGEND = (
    "With a bonus, spread and skill are no chances but expected points (pt), of which more are at stake. "
    "Where they are ranked with chances, 10% counts as 0.100 pt."
)


def _blocks(ratings: Ratings, show: NumberFormat) -> Iterator[Block]:
    comparison = Comparison(ratings)
    house_rules, header = comparison.house_rules, ["Match", *HEADER] if comparison.match else HEADER
    yield Heading("Which house rules work best?")
    yield from filter(None, [verdict(comparison, show), ratings.skipped])
    averaged = len(house_rules) > 1 and comparison.is_averaged
    if averaged:
        yield "Each house rule, averaged over its games, fairest first:"
        rows = [[comparison.name_of(each), *_figures(each, comparison, show)] for each in house_rules]
        yield Table(["House rule", *header], rows)
        yield from _reasons(comparison, show)
    yield "Each game, fairest first:"
    varied = ["target", "players"] if len(comparison.sizes) > 1 else ["target"]
    rows = []
    for game in ratings:
        sizes = [str(getattr(game.rules, name)) for name in varied]
        rows.append([comparison.name_of_game(game.rules), *sizes, *_figures(game, comparison, show)])
    yield Table(["House rule", *map(str.capitalize, varied), *header], rows, labels=1 + len(varied))
    yield from _legend(comparison)
    if not averaged:
        yield from _reasons(comparison, show)
    yield comparison.table_words


def _figures(rated: Rating | HouseRule, comparison: Comparison, show: NumberFormat) -> list[str]:
    short = NumberFormat(show.exact, digits=1)
    match = [or_too_large(rated.match_spread, show.chance)] if comparison.match else []
    differences = [_difference(value, rated.rules, show) for value in (rated.spread, rated.skill)]
    return [*match, *differences, short.chance(rated.bust), short.chance(rated.tie), short.amount(rated.rolls)]


def _difference(value: Rational, rules: Rules, show: NumberFormat) -> str:
    """Under totals, a timid player can take more rounds than one who plays for the total: skill is then below 0."""
    if counts_bonus(rules):
        return f"{show.aim(value, scoring_of(rules))} pt"
    return NumberFormat(show.exact, digits=1).gain(value).removeprefix("+")


def _legend(comparison: Comparison) -> Iterator[Block]:
    legend = [LEGEND, BONUS_LEGEND] if comparison.has_bonus else [LEGEND]
    if comparison.match:
        legend.insert(0, f"Match: the highest chance to win less the lowest, in {comparison.match_words}.")
    yield " ".join(legend)
    if any(game.match and not game.match.shares for game in comparison.games):
        yield TOO_LARGE_NOTE


def _reasons(comparison: Comparison, show: NumberFormat) -> Iterator[Block]:
    if plain := [game.plain.rules for game in comparison.games if game.plain]:
        yield f"What each changes in a round, against the plain game ({game_words(*plain).lower().rstrip('.')}):"
        changed = (each for each in comparison.house_rules if not each.is_plain)
        yield from (f"{comparison.quoted(each)} {why(each, show)}" for each in changed)


def _match_fields(game: Rating) -> dict[str, object]:
    return fields_of(game, "match_spread") | fields_of(game.match, "rounds", "first_to") if game.match else {}


def _records(ratings: Ratings) -> Iterator[Record]:
    return (rule_columns(game.rules) | fields_of(game, *FIGURES) | _match_fields(game) for game in ratings)


def _data(ratings: Ratings) -> Record:
    comparison = Comparison(ratings)
    changed = (each for each in comparison.house_rules if not each.is_plain)
    return {
        "games": [fields_of(game, "rules", *FIGURES) | _match_fields(game) for game in ratings],
        "why": [f"{comparison.quoted(each)} {why(each, NumberFormat())}" for each in changed],
    } | ({"skipped": ratings.skipped} if ratings.skipped else {})


VIEW = View(_blocks, _records, _data)
