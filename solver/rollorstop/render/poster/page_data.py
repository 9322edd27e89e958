"""The rules and the solver's answers as the page's script reads them."""

from collections.abc import Hashable, Iterable
from hashlib import sha256

from rollorstop.answers.sheet.cheat_sheet import CheatSheet
from rollorstop.answers.sheet.playbook import GameCalls, TurnCalls
from rollorstop.answers.sheet.poster import by_typicality
from rollorstop.game.card import Card
from rollorstop.game.limits import LIMITS
from rollorstop.game.rules import Rules, scoring_of, ties_of, turn_of
from rollorstop.game.turn import OUT
from rollorstop.render.words import dice_words, scoring_words, throws_words

Data = dict[str, object]


class _Pool(dict[Hashable, int]):
    """Numbers each different value, so that the page holds it once."""

    def __missing__(self, value: Hashable) -> int:
        self[value] = len(self)
        return self[value]


def page_data(sheet: CheatSheet, playbook: Iterable[GameCalls]) -> Data:
    """Return all that the script looks up, ready for JSON."""
    calls = _Pool()
    usual = by_typicality(sheet)[0]
    games = {
        f"{rules.scoring} {rules.target}": _rules(rules) | {"turns": _turns(turns, calls), "card": card and _card(card)}
        for rules, turns, card in playbook
    }
    return {
        "fingerprint": _fingerprint(sheet),
        "usual": {"target": usual.target, "scoring": usual.scoring, "players": usual.players},
        "fewestPlayers": min(2, sheet.players[0]),
        "mostPlayers": sheet.players[-1],
        "longest": {"rounds": LIMITS["rounds"], "firstTo": LIMITS["first_to"]},
        "games": games,
        "calls": list(calls),
    }


def _fingerprint(sheet: CheatSheet) -> str:
    """The same for every file made for these games. The repr of rules leaves out defaults, and so any later rule."""
    games = sorted(map(repr, sheet.seats))
    return sha256(" ".join(games).encode()).hexdigest()[:16]


def _rules(rules: Rules) -> Data:
    """What a rule makes of each total is listed, so that the script need not know the rule."""
    turn = turn_of(rules)
    scoring = scoring_of(rules)
    ties = ties_of(rules)
    totals = range(rules.target + 1)
    return {
        "target": rules.target,
        "words": "; ".join([dice_words(rules), *throws_words(rules), *scoring_words(rules)]).capitalize() + ".",
        "faces": rules.faces,
        "minRolls": rules.min_rolls,
        "maxRolls": rules.max_rolls,
        "ties": {"keeps": ties.keeps, "joins": ties.joins, "drawn": ties.drawn},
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


def _card(card: Card) -> Data:
    rows = [{"left": row.left, "after": row.after, "lead": row.lead, "stopAt": row.stop_at} for row in card.rows]
    return {"credit": card.credit, "rows": rows}


def _turns(turns: Iterable[TurnCalls], calls: _Pool) -> dict[str, int]:
    """Return the number of each turn's calls, under its followers, best and leaders."""
    return {f"{turn.followers} {turn.best} {turn.leaders}": calls[turn.by_rolls] for turn in turns}
