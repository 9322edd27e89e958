"""House rules in the common formats."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rollorstop.answers.compare import MEASURES, Rating
from rollorstop.render.document import Block, Heading, Record, Table, View, fields_of, rule_columns
from rollorstop.render.numbers import NumberFormat
from rollorstop.render.words import dice_words, house_rule_words, spans
from rollorstop.text import listing

HEADER = ["Spread", "Skill", "Out", "Tie", "Throws"]
LEGEND = (
    "Spread: the best seat's chance of a point less the worst seat's. Skill: the chance of a point lost by never "
    "risking a throw. Out, throws: in one turn. Tie: the best total is shared."
)


@dataclass(frozen=True)
class Ranking:
    games: Sequence[Rating]
    house_rules: Sequence[Rating]  # each averaged over its games


def _figures(rating: Rating, show: NumberFormat) -> list[str]:
    chances = (rating.spread, rating.skill, rating.bust, rating.tie)
    return [
        *map(NumberFormat(show.exact, digits=1).chance, chances),
        NumberFormat(show.exact, digits=1).amount(rating.rolls),
    ]


def _verdict(ranked: Sequence[Rating], show: NumberFormat) -> Iterator[str]:
    def named(rating: Rating) -> str:
        return f'"{house_rule_words(rating.rules)}"'

    yield f"The fairest is {named(ranked[0])}, with a spread of {show.points(ranked[0].spread)}."
    if idle := [rating for rating in ranked if not rating.choices and rating.spread == 0]:
        verb = "is fair only because it leaves" if len(idle) == 1 else "are fair only because they leave"
        yield f"{'But ' * (ranked[0] in idle)}{listing(map(named, idle))} {verb} no choices."
        real = next((rating for rating in ranked if rating.choices), None)
        if real and ranked[0] in idle:
            yield f"The fairest with choices is {named(real)}, at {show.points(real.spread)}."
    skilled = max(ranked, key=lambda rating: rating.skill)
    if len(ranked) > 1 and skilled.skill > 0:
        yield f"Skill matters most under {named(skilled)}."


def _blocks(ranking: Ranking, show: NumberFormat) -> Iterator[Block]:
    games, house_rules = ranking.games, ranking.house_rules
    sizes = {rating.rules.players for rating in games}
    yield Heading("Which house rules work best?")
    if len(house_rules) > 1 or not house_rules[0].choices:
        yield " ".join(_verdict(house_rules, show))
    if 1 < len(house_rules) < len(games):
        yield "Each house rule, averaged over its games, fairest first:"
        yield Table(["House rule", *HEADER], [[house_rule_words(r.rules), *_figures(r, show)] for r in house_rules])
    yield "Each game, fairest first:"
    varied = ["target", "players"] if len(sizes) > 1 else ["target"]
    rows = [
        [house_rule_words(r.rules), *(str(getattr(r.rules, name)) for name in varied), *_figures(r, show)]
        for r in games
    ]
    yield Table(["House rule", *map(str.capitalize, varied), *HEADER], rows)
    yield LEGEND
    die = dice_words(min((rating.rules for rating in games), key=lambda rules: rules.dice))
    yield f"For {spans(sizes)} player{'s' * (sizes != {1})} under best play, with {die} unless it says otherwise."


def _records(ranking: Ranking) -> Iterator[Record]:
    return (rule_columns(rating.rules) | fields_of(rating, *MEASURES, "choices") for rating in ranking.games)


def _data(ranking: Ranking) -> Record:
    return {"games": [fields_of(rating, "rules", *MEASURES, "choices") for rating in ranking.games]}


VIEW = View(_blocks, _records, _data)
