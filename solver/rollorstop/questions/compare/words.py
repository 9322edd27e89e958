"""House rules in words: their names, and what the names leave unsaid."""

from collections.abc import Sequence

from more_itertools import all_equal, map_reduce

from rollorstop.game.rules import Rules, house_rule_of, scoring_of
from rollorstop.questions.compare.answer import Rating, usual_faces
from rollorstop.questions.compare.house_rule import HouseRule, house_rules_among
from rollorstop.questions.fairness.answer import counts_bonus
from rollorstop.show.words import dice_words, game_words, house_rule_words, length_words, play_words, spans
from rollorstop.text import counted


def named_house_rules(games: Sequence[Rating]) -> list[tuple[str, HouseRule]]:
    """Return each house rule of the games with its name, fairest first."""
    faces = usual_faces(game.rules for game in games)
    return [(_name(house_rule, faces), house_rule) for house_rule in house_rules_among(games)]


def named_rows(games: Sequence[Rating]) -> list[tuple[str, HouseRule]]:
    """Return what is compared, with its name: the house rules, or each game if they all have the same."""
    if not _have_one_house_rule(games):
        return named_house_rules(games)
    return [
        (f"target {game.rules.target}, {counted(game.rules.players, 'player')}", HouseRule.of([game])) for game in games
    ]


def _have_one_house_rule(games: Sequence[Rating]) -> bool:
    return all_equal(house_rule_of(game.rules) for game in games)


def _name(house_rule: HouseRule, plain_faces: Sequence[int]) -> str:
    rules = house_rule.rules
    name = house_rule_words(rules)
    if (below := house_rule.one_die_below) is not None:
        name = name.replace(f"from {rules.one_die_from}", f"from target-{below}" if below else "from the target")
    if rules.faces == plain_faces:
        return name
    die = dice_words(Rules(1, faces=rules.faces)).removeprefix("one die with ")
    return f"{die}, {name}".removesuffix(", plain")


def setting_words(games: Sequence[Rating], is_averaged: bool) -> str:
    """Return what the names of the rows leave unsaid: the rules that they start from, their units, and any match."""
    by_dice = map_reduce(games, lambda game: game.rules.dice, lambda game: game.rules)
    fewest, *more = sorted(by_dice)
    if _have_one_house_rule(games):
        said = [game_words(*by_dice[fewest])]
    else:
        faces = usual_faces(game.rules for game in games)
        plain = (Rules(rules.target, rules.players, faces, fewest) for rules in by_dice[fewest])
        said = [f"Unless a row says otherwise: {game_words(*plain).lower()}"]
    said += [f"With {dice} dice: target {spans(rules.target for rules in by_dice[dice])}." for dice in more]
    if is_averaged:
        said.append("Each row is a mean over its games, which the CSV lists.")
    if any(counts_bonus(game.rules) for game in games):
        said.append("A bonus turns chances into points (pt): 0.100 pt ranks with 10%.")
    if not all(scoring_of(game.rules).by_round for game in games):
        said.append("Under totals a round gives no point, so its spread and skill say little.")
    if match := games[0].match:
        length = length_words(match.rounds, match.first_to).lower()
        said.append(f"The match: {length}; the start rotates; {play_words([match.play])}.")
    return " ".join(said)
