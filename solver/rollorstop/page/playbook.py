"""The playbook: the rules and the solver's answers, as the page's script looks them up."""

from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from rollorstop.game.card import Card
from rollorstop.game.limits import LIMITS
from rollorstop.game.rules import Rules, house_changes, scoring_of, ties_of, turn_of
from rollorstop.game.turn import OUT
from rollorstop.page.keys import former_fingerprints, house_key
from rollorstop.show.data import fields_of, json_data
from rollorstop.show.words import dice_words, scoring_words, throws_words

Data = dict[str, object]
Numbering = dict[Hashable, int]  # of the different values, so that the page holds each once


class Call(NamedTuple):
    """The best choice from this `total` up to that of the next call. Both choices may be exactly `equal`."""

    total: int
    stops: bool
    equal: bool


class TurnCalls(NamedTuple):
    """One turn's calls, for each of `Turn.choice_rolls`."""

    followers: int
    best: int
    leaders: int
    by_rolls: tuple[tuple[Call, ...], ...]


class GameCalls(NamedTuple):
    """The calls for one target and scoring. The turns of the largest table hold those of all smaller ones."""

    rules: Rules
    turns: Sequence[TurnCalls]
    card: Card | None


class Playbook(NamedTuple):
    """All that the page looks up: the `games` of its sheet, the `usual` one to offer first, and their `calls`."""

    games: Sequence[Rules]
    usual: Rules
    calls: Sequence[GameCalls]


def playbook_data(playbook: Playbook) -> Data:
    """Return the playbook as the script reads it, ready for JSON."""
    calls: Numbering = {}
    players = [rules.players for rules in playbook.games]
    games = {}
    for rules, turns, card in playbook.calls:
        games[f"{rules.scoring} {rules.target}"] = _rules(rules) | {
            "turns": _turns(turns, calls),
            "card": json_data(card),
        }
    return {
        "houseRules": house_key(playbook.usual),
        "fingerprints": former_fingerprints(playbook.games),
        "usual": fields_of(playbook.usual, "target", "scoring", "players"),
        "fewestPlayers": min(2, *players),
        "mostPlayers": max(players),
        "longest": {"rounds": LIMITS["rounds"], "firstTo": LIMITS["first_to"]},
        "games": games,
        "calls": list(calls),
    }


def _rules(rules: Rules) -> Data:
    """Return the rules as lists by total, so that the script need not know them."""
    turn = turn_of(rules)
    scoring = scoring_of(rules)
    totals = range(rules.target + 1)
    return {
        "target": rules.target,
        "words": "; ".join([dice_words(rules), *throws_words(rules), *scoring_words(rules)]).capitalize() + ".",
        "stated": _stated(rules),
        "faces": rules.faces,
        "minRolls": rules.min_rolls,
        "maxRolls": rules.max_rolls,
        "ties": fields_of(ties_of(rules), "keeps", "joins", "drawn"),
        "byRound": scoring.by_round,
        "dice": [throw.dice for throw in turn.throw_by_total],
        "throws": {
            throw.dice: [(pips, throw.ways[pips]) for pips in totals if pips in throw.ways] for throw in turn.throws
        },
        "busts": turn.busts,
        "outcomes": [throw.outcomes for throw in turn.throw_by_total],
        "forTurn": [scoring.for_turn(final) for final in totals],
        "forRound": [0 if best == OUT else scoring.for_round(best) for best in totals],
    }


def _stated(rules: Rules) -> str:
    """Return the rules for the title of a saved scoresheet, which no delimiter may split. The page adds the players."""
    values = {"target": rules.target, **house_changes(rules)}
    if "faces" in values:
        values["faces"] = "/".join(map(str, rules.faces))
    return " ".join(f"{name}={value}" for name, value in values.items())


def _turns(turns: Iterable[TurnCalls], calls: Numbering) -> dict[str, int]:
    """Return the number of each turn's calls, under its followers, best and leaders. New calls get a number."""
    return {
        f"{turn.followers} {turn.best} {turn.leaders}": calls.setdefault(turn.by_rolls, len(calls)) for turn in turns
    }
