"""House rules in the common formats: one sentence and one table."""

from collections.abc import Iterator

from rollorstop.game.rules import scoring_of
from rollorstop.questions.compare.answer import Rating, Ratings
from rollorstop.questions.compare.house_rule import HouseRule
from rollorstop.questions.compare.words import few_words, named_house_rules, named_rows, setting_words, why
from rollorstop.questions.fairness.answer import counts_bonus
from rollorstop.questions.fairness.report import TOO_LARGE_NOTE, or_too_large
from rollorstop.show.data import Record, fields_of
from rollorstop.show.document import Block, Heading, Table
from rollorstop.show.numbers import NumberFormat

COLUMNS = {"match_spread": "Match", "spread": "Spread", "skill": "Skill", "bust": "Out", "tie": "Tie"}
MATCH_LEGEND = "Match: the highest chance to win it less the lowest."
LEGEND = (
    "Spread: the best seat's chance of a point less the worst seat's. Skill: what a player loses by never risking "
    "a throw. Out: turns that go over. Tie: rounds with a shared best. "
    "Helps: whose part of all points grows most. "
)


def blocks(games: Ratings, show: NumberFormat) -> Iterator[Block]:
    named = named_rows(games)
    is_averaged = len(named) < len(games)
    columns = [figure for figure in COLUMNS if games[0].match or figure != "match_spread"]
    rows = [
        [name, *(figure_cell(rated, figure, show) for figure in columns), few_words(rated)] for name, rated in named
    ]
    yield Heading("Which house rules work best?")
    yield from filter(None, [_verdict(named, is_averaged), games.skipped])
    yield Table(["House rule", *map(COLUMNS.__getitem__, columns), "Against the plain game"], rows, notes=1)
    yield LEGEND + (MATCH_LEGEND if games[0].match else "To rate a whole match, add --rounds.")
    if games[0].match and any(game.match_spread is None for game in games):
        yield TOO_LARGE_NOTE
    yield setting_words(games, is_averaged)


def figure_cell(rated: HouseRule, figure: str, show: NumberFormat) -> str:
    """Return one of a house rule's figures as text. Under totals, skill can be below 0."""
    value = getattr(rated, figure)
    if figure == "match_spread":
        return or_too_large(value, show.chance)
    if figure in ("spread", "skill") and counts_bonus(rated.rules):
        return f"{show.aim(value, scoring_of(rated.rules))} pt"
    return NumberFormat(show.exact, digits=1).gain(value).removeprefix("+")


def _verdict(named: list[tuple[str, HouseRule]], is_averaged: bool) -> str:
    """Return which row is fairest, of those that leave a choice and have a figure that means something."""
    if named[0][1].games[0].match:
        scope = "In this match" + ", as far as it is solved" * any(rated.match_spread is None for _, rated in named)
        ranked = {name: rated.match_spread for name, rated in named if rated.match_spread is not None and rated.choices}
    else:
        scope = "In one round" + " for a point" * any(not _is_for_points(rated) for _, rated in named)
        ranked = {name: rated.spread for name, rated in named if _is_for_points(rated) and rated.choices}
    if len(named) == 1 or not ranked:
        return ""
    fairest, *level = (name for name, spread in ranked.items() if spread == min(ranked.values()))
    return (
        f'{scope}{", on average" * is_averaged}, the fairest that leaves a choice is "{fairest}"'
        f"{', among others' * bool(level)}."
    )


def _is_for_points(rated: HouseRule) -> bool:
    return scoring_of(rated.rules).by_round


def data(game: Rating) -> Record:
    """Return the JSON of one game, which is also its row of the CSV."""
    match = fields_of(game, "match_spread") | fields_of(game.match, "rounds", "first_to") if game.match else {}
    return fields_of(game, without=["scores", "match", "plain"]) | match


def overall(games: Ratings) -> Record:
    """Return the sentences that the JSON has beside the games."""
    reasons = [why(name, house_rule) for name, house_rule in named_house_rules(games) if not house_rule.is_plain]
    return {"why": reasons, "skipped": games.skipped} if games.skipped else {"why": reasons}
