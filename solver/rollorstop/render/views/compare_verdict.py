"""House rules in words: their names, which is fairest, and what each changes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from rollorstop.answers.compare import Rating
from rollorstop.answers.fairness import counts_bonus
from rollorstop.answers.house_rule import HouseRule, SeatGain, house_rules_among
from rollorstop.game.rules import PLAIN_DIE, Rules, scoring_of
from rollorstop.game.strategy import WATCH
from rollorstop.render.numbers import NumberFormat
from rollorstop.render.views.fairness_verdict import spread_words
from rollorstop.render.words import dice_words, house_rule_words, length_words, spans
from rollorstop.text import counted, listing

if TYPE_CHECKING:
    from sympy import Rational

ROUNDED = NumberFormat(digits=1)


class Comparison:
    """Rated games, as the table and the chart tell them."""

    def __init__(self, games: Sequence[Rating]) -> None:
        self.games, self.house_rules, self.match = games, house_rules_among(games), games[0].match
        self.sizes = sorted({game.rules.players for game in games})
        self.dice_differ = len({game.rules.faces for game in games}) > 1

    @property
    def is_averaged(self) -> bool:
        return len(self.house_rules) < len(self.games)

    @cached_property
    def has_bonus(self) -> bool:
        """Are some spreads and skills in expected points?"""
        return any(counts_bonus(each.rules) for each in self.house_rules)

    @cached_property
    def has_totals(self) -> bool:
        return not all(scoring_of(each.rules).by_round for each in self.house_rules)

    def name_of_game(self, rules: Rules) -> str:
        changes = house_rule_words(rules)
        if not self.dice_differ or rules.faces == PLAIN_DIE:
            return changes
        die = dice_words(replace(rules, dice=1, one_die_from=None)).removeprefix("one die with ")
        return die if changes == "plain" else f"{die}, {changes}"

    def name_of(self, house_rule: HouseRule) -> str:
        name, below = self.name_of_game(house_rule.rules), house_rule.one_die_below
        if below is None:
            return name
        where = f"target-{below}" if below else "the target"
        return name.replace(f"one die from {house_rule.rules.one_die_from}", f"one die from {where}")

    def quoted(self, house_rule: HouseRule) -> str:
        return f'"{self.name_of(house_rule)}"'

    @property
    def match_words(self) -> str:
        assert self.match
        how = "played to the score" if self.match.play == WATCH else "on the cheat sheet"
        return f"a rotating match {how} ({length_words(self.match.rounds, self.match.first_to).lower()})"

    @property
    def table_words(self) -> str:
        """What all the games have in common."""
        plainest = min((game.rules for game in self.games), key=lambda rules: rules.dice)
        dice = dice_words(replace(plainest, faces=PLAIN_DIE) if self.dice_differ else plainest)
        players = f"{spans(self.sizes)} player{'' if self.sizes == [1] else 's'}"
        return f"For {players} under best play, with {dice} unless it says otherwise."


def verdict(comparison: Comparison, show: NumberFormat) -> str:
    """Empty where there is nothing to choose between, and nothing to warn of."""
    sentences = []
    if len(comparison.house_rules) > 1 or not comparison.house_rules[0].choices:
        sentences += [*_fairest(comparison, show), *_most_skill(comparison)]
    if comparison.has_totals:
        sentences.append(
            "Under totals every seat expects the same score in a round, and nobody scores for taking it, "
            "so spread and skill say little there."
        )
    if sentences and not comparison.match and comparison.sizes != [1]:
        sentences.append(f"A whole match can come out otherwise: add --rounds {comparison.sizes[-1]} to rate one.")
    return " ".join(sentences)


def _fairest(comparison: Comparison, show: NumberFormat) -> Iterator[str]:
    def gap(each: HouseRule) -> Rational:
        return each.match_spread if comparison.match else each.spread

    def gap_words(each: HouseRule) -> str:
        return show.points(gap(each)) if comparison.match else spread_words(gap(each), each.rules, show)

    every, named = comparison.house_rules, comparison.quoted
    if comparison.match:
        ranked = [each for each in every if each.match_spread is not None]
        scope, measure = f"In {comparison.match_words}", "gap"
    else:
        ranked = [each for each in every if scoring_of(each.rules).by_round]
        scope, measure = "In one round" if len(ranked) == len(every) else "In one round for points", "spread"
    if comparison.is_averaged:
        scope += ", on average"
    if len(ranked) == 1:
        yield f"{scope}, {named(ranked[0])} has a {measure} of {gap_words(ranked[0])}."
    elif ranked:
        level = sum(gap(each) == gap(ranked[0]) for each in ranked) - 1
        shared = f", level with {counted(level, 'other')}" if level else ""
        yield f"{scope}, the fairest is {named(ranked[0])}, with a {measure} of {gap_words(ranked[0])}{shared}."
    if idle := [each for each in ranked if not each.choices and gap(each) == 0]:
        verb = "is fair only because it leaves" if len(idle) == 1 else "are fair only because they leave"
        yield f"{'' if ranked[0].choices else 'But '}{listing(map(named, idle))} {verb} no choices."
        if not ranked[0].choices and (real := next((each for each in ranked if each.choices), None)):
            yield f"The fairest with choices is {named(real)}, at {gap_words(real)}."
    if comparison.match and len(ranked) < len(every):
        left_out = counted(len(every) - len(ranked), "house rule")
        yield f"{left_out} of the {len(every)} could not be ranked, for matches that are too large to solve."


def _most_skill(comparison: Comparison) -> Iterator[str]:
    """Expected points and chances are not ranked together here: a bonus puts more at stake, whatever the skill."""
    for_points = [each for each in comparison.house_rules if scoring_of(each.rules).by_round]
    by_chance = [each for each in for_points if not counts_bonus(each.rules)]
    rivals = by_chance or for_points
    if len(rivals) > 1 and (most := max(rivals, key=lambda each: each.skill)).skill > 0:
        claim = "Skill matters most" if by_chance else "Skill is worth the most points"
        if len(rivals) < len(for_points):
            claim = "Without a bonus, skill matters most"
        yield f"{claim} under {comparison.quoted(most)}."


def why(house_rule: HouseRule, show: NumberFormat) -> str:
    """What changes against the plain game, and which seat gains: the rest of a sentence that opens with its name."""
    short = NumberFormat(show.exact, digits=1)
    changes = _changes(house_rule, short)
    does = f"brings {listing(changes)}" if changes else "changes the busts and the throws little or not at all"
    if not house_rule.choices:
        does = f"leaves no choices, and {does}"
    return "; ".join([does, *_who_gains(house_rule, show)]) + "."


def _changes(house_rule: HouseRule, show: NumberFormat) -> list[str]:
    """The two that are largest in proportion, of those that show after rounding."""
    plain = house_rule.plain()
    figures = [
        ("busts", house_rule.bust, plain.bust, NumberFormat.chance),
        ("throws", house_rule.rolls, plain.rolls, NumberFormat.amount),
    ]
    if scoring_of(house_rule.rules).by_round:
        figures.append(("ties", house_rule.tie, plain.tie, NumberFormat.chance))
    changes = [
        (
            min(now, old) / max(now, old),
            f"{'more' if now > old else 'fewer'} {noun}",
            words(show, now),
            words(show, old),
        )
        for noun, now, old, words in figures
        if words(ROUNDED, now) != words(ROUNDED, old)
    ]
    return [f"{change} ({now} against {old})" for _, change, now, old in sorted(changes)[:2]]


def _who_gains(house_rule: HouseRule, show: NumberFormat) -> Iterator[str]:
    if not any(score for game in house_rule.games for score in game.scores):
        yield "nobody ever scores"
        return
    gains, sizes = house_rule.seat_gains(), defaultdict(list)
    for players, gain in gains.items():
        sizes[_gainer(gain, players)].append(players)
    if len({game.rules.players for game in house_rule.games}) > 1:
        if sizes:
            yield ", ".join(f"{claim} with {spans(players)} players" for claim, players in sizes.items())
        return
    for players, gain in gains.items():
        if not gain.seats:
            yield _gainer(gain, players)
            continue
        if ROUNDED.chance(gain.plain) != ROUNDED.chance(gain.now):
            show = NumberFormat(show.exact, digits=1)
        parts = f", from {show.chance(gain.plain)} to {show.chance(gain.now)} of all that is scored"
        yield _gainer(gain, players) + (parts if len(gain.seats) == 1 else "")


def _gainer(gain: SeatGain, players: int) -> str:
    if len(gain.seats) != 1:
        return f"seats {spans(gain.seats)} gain most" if gain.seats else "no seat gains"
    ends = {1: "the first seat", players: "the last seat"}
    return f"{ends.get(gain.seats[0], f'seat {gain.seats[0]}')} gains most"
