"""Is it fair? The answer in words, for games that differ only in target and players."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from rollorstop.answers.fairness import FIXED, ROTATING, TO_THE_SCORE, Fairness, MatchFairness, counts_bonus
from rollorstop.game.rules import Rules, house_rule_of, scoring_of
from rollorstop.render.numbers import NumberFormat
from rollorstop.render.words import spans, those_with

if TYPE_CHECKING:
    from sympy import Rational


def by_house_rule(games: Sequence[Fairness]) -> list[list[Fairness]]:
    alike = defaultdict(list)
    for game in games:
        alike[house_rule_of(game.rules)].append(game)
    return list(alike.values())


def verdict(games: Sequence[Fairness], show: NumberFormat) -> str:
    sentences = [_round_verdict(games, show)]
    if games[0].matches:
        sentences += [_rotation_verdict(games, show), _tactical_verdict(games, show), _length_verdict(games, show)]
    return " ".join(filter(None, sentences))


def spread_words(spread: Rational, rules: Rules, show: NumberFormat) -> str:
    """A difference between seats in one round, with its unit."""
    return f"{show.aim(spread, scoring_of(rules))} expected points" if counts_bonus(rules) else show.points(spread)


def starts_once_each(games: Sequence[Fairness]) -> bool:
    """Do the matches differ in length, because each has a round for each player?"""
    lengths = [(match.rounds, game.rules.players) for game in games for match in game.matches]
    return len(set(lengths)) > 1 and all(rounds == players for rounds, players in lengths)


def _between(values: Sequence[Rational], words: Callable[[Rational], str]) -> str:
    """The range of some values, with their unit said once."""
    low, high = words(min(values)), words(max(values))
    return high if low == high else f"{low.split()[0]} to {high}"


def _round_verdict(games: Sequence[Fairness], show: NumberFormat) -> str:
    rules = games[0].rules
    if not scoring_of(rules).by_round:
        return "In one round, no seat is better off: each plays for its own total, and all expect the same score."
    if not any(game.spread for game in games):
        same = "expect exactly the same score" if counts_bonus(rules) else "have exactly the same chance to take it"
        return f"In one round, no seat is better off: all {same}."
    if len(games) == 1:
        return _favoured_seat(games[0], show)
    sides = {
        "the last seat is better off than the first": [game.edge for game in games if game.edge > 0],
        "the first seat is better off than the last": [-game.edge for game in games if game.edge < 0],
    }
    said = [
        f"{claim} in {'all' if len(edges) == len(games) else f'{len(edges)} of'} {len(games)} games, "
        f"by {_between(edges, lambda edge: spread_words(edge, rules, show))}"
        for claim, edges in sides.items()
        if edges
    ]
    return f"In one round, {'; '.join(said) or 'the first and the last seat are level, but not all others'}."


def _favoured_seat(game: Fairness, show: NumberFormat) -> str:
    scores, scoring = game.scores, scoring_of(game.rules)
    ends = {f"seat {len(scores)}": "the last seat", "seat 1": "the first seat"}
    best, worst = (those_with(scores, score, "seat") for score in (max(scores), min(scores)))
    measure = "an expected score" if counts_bonus(game.rules) else "a chance"
    return (
        f"One round favours {ends.get(best, best)}, with {measure} of {show.aim(max(scores), scoring)} against "
        f"{show.aim(min(scores), scoring)} for {ends.get(worst, worst)}: "
        f"{spread_words(game.spread, game.rules, show)} more."
    )


def _gaps(matches: Sequence[MatchFairness]) -> list[Rational]:
    return [match.spread for match in matches if match.spread is not None]


def _if_partly_solved(matches: Sequence[MatchFairness]) -> str:
    """What a claim about these matches must add."""
    solved = len(_gaps(matches))
    return (
        "" if solved == len(matches) else f" (in {solved} of {len(matches)} matches; the rest are too large to solve)"
    )


def _over(games: Sequence[Fairness]) -> str:
    first_to = games[0].matches[0].first_to
    lengths = {match.rounds for game in games for match in game.matches if match.rounds}
    rounds = f"{spans(lengths)} round{'' if lengths == {1} else 's'}" if lengths else ""
    if first_to:
        return f"In a match first to {first_to:,}" + (f", or {rounds} at most" if rounds else "")
    return "Over one round for each player" if starts_once_each(games) else f"Over {rounds}"


def _rotation_verdict(games: Sequence[Fairness], show: NumberFormat) -> str:
    fixed, rotating = ([match for game in games for match in game.played(way)] for way in (FIXED, ROTATING))
    over, gaps, partly = _over(games), _gaps(rotating), _if_partly_solved(rotating)
    if not gaps:
        return f"{over}, rotation on the cheat sheet is too large to solve."
    if any(gaps) and rotating[0].first_to:
        sentence = (
            f"{over}, rotating the start leaves a gap of {_between(gaps, show.points)} on the cheat sheet{partly}, "
            "as the match can end before everyone has started equally often."
        )
        if without := _gaps(fixed):
            sentence += f" A fixed start leaves {_between(without, show.points)}{_if_partly_solved(fixed)}."
        return sentence
    if any(gaps):
        return (
            f"{over}, rotating the start leaves a gap of up to {show.points(max(gaps))} on the cheat sheet{partly}; "
            "it closes when everyone starts equally often."
        )
    if _is_fair_whoever_starts(games):
        return f"{over}, the match is exactly fair while everyone follows the cheat sheet, whoever starts."
    return f"{over}, rotating the start makes the match exactly fair while everyone follows the cheat sheet{partly}."


def _is_fair_whoever_starts(games: Sequence[Fairness]) -> bool:
    return all(match.spread == 0 for game in games for way in (FIXED, ROTATING) for match in game.played(way))


def _tactical_verdict(games: Sequence[Fairness], show: NumberFormat) -> str:
    matches = [match for game in games for match in game.played(TO_THE_SCORE)]
    if not matches:
        return ""
    if not (gaps := _gaps(matches)):
        return "Play to the score is too large to solve."
    when = f"When {'the start rotates and ' if _is_fair_whoever_starts(games) else ''}everyone plays to the score"
    if not any(gaps):
        return f"{when}, it is exactly fair{_if_partly_solved(matches)}."
    if len(matches) == 1 and (shares := matches[0].shares):
        return f"{when}, it favours {those_with(shares, max(shares), 'player')}, by {show.points(gaps[0])}."
    return f"{when}, a gap of {_between(gaps, show.points)} remains{_if_partly_solved(matches)}."


def _length_verdict(games: Sequence[Fairness], show: NumberFormat) -> str:
    matches = [match for game in games for match in game.played(ROTATING)]
    if not (lengths := [match.length for match in matches if match.length is not None]):
        return ""
    rounds = _between(lengths, show.amount)
    return f"With rotation on the cheat sheet, it takes {rounds} rounds on average{_if_partly_solved(matches)}."
