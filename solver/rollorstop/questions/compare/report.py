"""House rules in the common formats: one sentence and one table."""

from collections.abc import Iterator

from rollorstop.game.rules import scoring_of
from rollorstop.questions.compare.answer import Rating, Ratings
from rollorstop.questions.compare.house_rule import HouseRule
from rollorstop.questions.compare.words import named_house_rules, named_rows, setting_words
from rollorstop.questions.fairness.answer import counts_bonus
from rollorstop.questions.fairness.report import TOO_LARGE_NOTE, or_too_large
from rollorstop.show.data import Record, fields_of
from rollorstop.show.document import Block, Heading, Table
from rollorstop.show.numbers import NumberFormat
from rollorstop.show.words import spans
from rollorstop.text import listing

ROUND_COLUMNS = {"spread": "Spread", "skill": "Skill", "bust": "Out", "tie": "Tie"}
MATCH_LEGEND = "Match: the highest chance to win it less the lowest."
LEGEND = (
    "Spread: the best seat's chance of a point less the worst seat's. Skill: what a player loses by never risking "
    "going out. Out: turns that go over. Tie: rounds with a shared best. "
)


def blocks(games: Ratings, show: NumberFormat) -> Iterator[Block]:
    """Yield which row is fairest and at what price, and the table."""
    named = named_rows(games)
    is_averaged = len(named) < len(games)
    columns = ({"match_spread": "Match"} if games[0].match else {}) | ROUND_COLUMNS
    rows = [
        [row_label(name, rated), *(figure_cell(rated, figure, show) for figure in columns), _best_seat(rated)]
        for name, rated in named
    ]
    yield Heading("Which house rules work best?")
    yield from filter(None, [_verdict(dict(named), is_averaged, show), games.skipped])
    yield Table(["House rule", *columns.values(), "Best seat"], rows, notes=1)
    yield LEGEND + (MATCH_LEGEND if games[0].match else "To rate a whole match, add --rounds.")
    if games[0].match and any(game.match_spread is None for game in games):
        yield TOO_LARGE_NOTE
    yield setting_words(games, is_averaged)


def row_label(name: str, rated: HouseRule) -> str:
    """Return a row's name, with a warning if its fairness comes from having nothing to decide."""
    return name if rated.choices else f"{name} (no choices)"


def figure_cell(rated: HouseRule, figure: str, show: NumberFormat) -> str:
    """Return one of a house rule's figures as text. Under totals, skill can be below 0."""
    value = getattr(rated, figure)
    if figure == "match_spread":
        return or_too_large(value, show.chance)
    if figure in ("spread", "skill") and counts_bonus(rated.rules):
        return f"{show.aim(value, scoring_of(rated.rules))} pt"
    return NumberFormat(show.exact, digits=1).gain(value).removeprefix("+")


def _best_seat(rated: HouseRule) -> str:
    """Return the seat that is best off in one round, if it is the same in all the row's games."""
    if not _is_for_points(rated):
        return "no points"
    best, *others = set(map(_best_seat_of, rated.games))
    return "varies" if others else best


def _best_seat_of(game: Rating) -> str:
    seats = tuple(seat for seat, figure in enumerate(game.scores, 1) if figure == max(game.scores))
    ends: dict[tuple[int, ...], str] = {(1,): "first", (game.rules.players,): "last"}
    return ends.get(seats, spans(seats)) if game.spread else "none"


def _verdict(named: dict[str, HouseRule], is_averaged: bool, show: NumberFormat) -> str:
    """Return which row is fairest, of those that leave a choice and have a figure that means something."""
    rows = named.values()
    if any(rated.games[0].match for rated in rows):
        scope = "In this match" + ", as far as it is solved" * any(rated.match_spread is None for rated in rows)
        spreads = {name: rated.match_spread for name, rated in named.items() if rated.match_spread is not None}
    else:
        scope = "In one round" + " for a point" * any(not _is_for_points(rated) for rated in rows)
        spreads = {name: rated.spread for name, rated in named.items() if _is_for_points(rated)}
    ranked = {name: spread for name, spread in spreads.items() if named[name].choices}
    if len(named) == 1 or not ranked:
        return ""
    fairest, *level = (name for name, spread in ranked.items() if spread == min(ranked.values()))
    return (
        f'{scope}{", on average" * is_averaged}, the fairest that leaves a choice is "{fairest}"'
        f"{', among others' * bool(level)}.{_price(named[fairest], show)}"
    )


def _price(rated: HouseRule, show: NumberFormat) -> str:
    """Return the sentence on each figure that is visibly worse than in the plain game, which itself needs none."""
    if rated.is_plain:
        return ""
    plain = rated.plain()
    costs = {
        "spread": ("a single round is less fair", rated.spread > plain.spread),
        "skill": ("skill counts for less", rated.skill < plain.skill),
        "bust": ("more turns go out", rated.bust > plain.bust),
    }
    prices = [
        f"{words} ({_against(rated, figure, show)})"
        for figure, (words, is_worse) in costs.items()
        if is_worse and figure_cell(rated, figure, show) != figure_cell(plain, figure, show)
    ]
    if not prices:
        return " Beside the plain game, it costs no skill, and no more turns go out."
    return f" Its price, beside the plain game: {listing(prices)}."


def _against(rated: HouseRule, figure: str, show: NumberFormat) -> str:
    """Return one of a house rule's figures beside that of the plain game."""
    return f"{figure_cell(rated, figure, show)} against {figure_cell(rated.plain(), figure, show)}"


def _is_for_points(rated: HouseRule) -> bool:
    return scoring_of(rated.rules).by_round


def data(game: Rating) -> Record:
    """Return the JSON of one game, which is also its row of the CSV."""
    match = fields_of(game, "match_spread") | fields_of(game.match, "rounds", "first_to") if game.match else {}
    return fields_of(game, without=["scores", "match", "plain"]) | match


def overall(games: Ratings) -> Record:
    """Return the sentences that the JSON has beside the games."""
    reasons = [_why(name, house_rule) for name, house_rule in named_house_rules(games) if not house_rule.is_plain]
    return {"why": reasons, "skipped": games.skipped} if games.skipped else {"why": reasons}


def _why(name: str, rated: HouseRule) -> str:
    """Return a house rule's figures beside those of the plain game, as a sentence."""
    figures = [f"{label.lower()} {_against(rated, figure, NumberFormat())}" for figure, label in ROUND_COLUMNS.items()]
    return f'"{row_label(name, rated)}" beside the plain game: {listing(figures)}.'
