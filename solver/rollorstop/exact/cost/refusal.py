"""Refusing a match that is too large, with what would answer in its place."""

from collections.abc import Callable, Iterator
from dataclasses import fields, replace

from rollorstop.exact.cost.match import match_work
from rollorstop.exact.cost.round import round_work
from rollorstop.exact.cost.simulation import DEFAULT_GAMES, game_seconds
from rollorstop.exact.cost.work import Work, afford
from rollorstop.exact.match.theorems import is_even
from rollorstop.game.match import Match
from rollorstop.game.rules import scoring_of
from rollorstop.game.strategy import CARD, MATCH, ROUND
from rollorstop.text import listing

SIMULATION_SECONDS = 30  # of estimated work, for the one that a refusal names
Estimate = Callable[[Match], Work]


def afford_match(match: Match, estimate: Estimate = match_work, job: str = "this match") -> None:
    if not (work := estimate(match)).affordable:
        afford(work, job, "try " + listing(_what_would_answer(match, estimate), "or"))


def most_rounds(match: Match, estimate: Estimate = match_work) -> int:
    """The longest shorter match that can be afforded, or 0. None gets credit for symmetry."""
    assert match.rounds
    low, high = match.played, match.rounds
    while high - low > 1:
        middle = (low + high) // 2
        shorter = replace(match, rounds=middle)
        fits = estimate(replace(shorter, rotate=False) if is_even(shorter) else shorter).affordable
        low, high = (middle, high) if fits else (low, middle)
    return low if low > match.played else 0


def _what_would_answer(match: Match, estimate: Estimate) -> Iterator[str]:
    if not round_work(match.rules).times(2).affordable:
        yield "a lower `target`"
        return
    if match.rounds is None:
        yield "a lower `first_to`"
    else:
        yield f"`rounds` up to {rounds}" if (rounds := most_rounds(match, estimate)) else "fewer `players`"
    if estimate(replace(match, plays=(ROUND,))).affordable:
        yield "`play` round"
    if estimate is match_work and not any(map(callable, match.plays)):  # a simulation gives shares, and no advice
        yield from _simulation(match)


def _simulation(match: Match) -> Iterator[str]:
    """The same match as a whole command, with a table in place of best play."""
    rules, stand_in = match.rules, ROUND if scoring_of(match.rules).by_round else CARD
    match = replace(match, plays=tuple(stand_in if play == MATCH else play for play in match.plays))
    rounds = match.rounds or (match.first_to or 1) * rules.players
    games = min(DEFAULT_GAMES, int(SIMULATION_SECONDS / game_seconds(match, rounds)))
    if games < 100 or rounds * rules.players > 10**5:
        return
    options = {field.name: getattr(rules, field.name) for field in fields(rules)}
    options = {field.name: options[field.name] for field in fields(rules) if options[field.name] != field.default}
    options |= {"rounds": match.rounds, "first_to": match.first_to, "scores": match.scores}
    options["round"] = match.played + 1 if match.played else None
    options |= {"games": games if games < DEFAULT_GAMES else None, "play": match.play}
    words = [f"`{name}` {_typed(value)}" for name, value in options.items() if value]
    yield " ".join(["estimate it with: rollorstop simulate", *words, *([] if match.rotate else ["`no_rotate`"])])


def _typed(value: object) -> str:
    return ",".join(map(str, value)) if isinstance(value, tuple) else str(value)
