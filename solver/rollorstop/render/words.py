"""Rules and matches, in words."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from rollorstop.game.rules import PLAIN_DIE, Rules, ties_of
from rollorstop.game.strategy import OPTIMAL
from rollorstop.text import counted, listing


def span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low} to {high}"


def spans(numbers: Iterable[int]) -> str:
    """Numbers, with runs drawn together.

    >>> spans([9, 10, 11, 15, 20, 21])
    '9 to 11, 15, 20 and 21'
    """
    runs = [[n for _, n in run] for _, run in groupby(enumerate(sorted(set(numbers))), lambda p: p[1] - p[0])]
    return listing(part for run in runs for part in ([span(run[0], run[-1])] if len(run) > 2 else run))


def dice_words(rules: Rules) -> str:
    dice = "one die" if rules.dice == 1 else f"{rules.dice} dice"
    if sorted(rules.faces) == list(PLAIN_DIE):
        return dice
    if sorted(rules.faces) == list(range(1, len(rules.faces) + 1)):
        return f"{dice} with {counted(len(rules.faces), 'side')}"
    return f"{dice} with faces {', '.join(map(str, rules.faces))}"


def throws_words(rules: Rules) -> list[str]:
    if rules.max_rolls is None:
        return [f"at least {rules.min_rolls} throws"] * (rules.min_rolls > 1)
    if rules.min_rolls == rules.max_rolls:
        return [f"exactly {counted(rules.max_rolls, 'throw')}"]
    return [
        f"at most {rules.max_rolls} throws"
        if rules.min_rolls == 1
        else f"{rules.min_rolls} to {rules.max_rolls} throws"
    ]


def game_words(*games: Rules, turn_only: bool = False) -> str:
    """The rules of games that differ only in target and players."""
    rules, targets, players = games[0], {g.target for g in games}, {g.players for g in games}
    parts = [f"Target{'s' * (len(targets) > 1)} {spans(targets)}"]
    parts += [] if turn_only else [f"{spans(players)} player{'s' * (players != {1})}"]
    parts += [dice_words(rules), *throws_words(rules)]
    parts += [] if turn_only else [ties_of(rules).words if rules.scoring == "wins" else "totals are added up"]
    return "; ".join(parts) + "."


def house_rule_words(rules: Rules) -> str:
    """What sets a game apart from the plain one, beside its faces."""
    changes = [f"{rules.dice} dice"] * (rules.dice > 1) + throws_words(rules)
    changes += [f"ties: {rules.ties}"] * (rules.ties != "all") + ["totals"] * (rules.scoring == "totals")
    return ", ".join(changes) or "plain"


def start_words(rotate: bool) -> str:
    return "the start rotates" if rotate else "player 1 always starts"


def play_words(play: str | None, strategies: Sequence[str] = (OPTIMAL,)) -> str:
    if play == "match":
        return "everyone plays to the score"
    if len(set(strategies)) > 1:
        return f"the seats play {listing(strategies)}"
    return "everyone follows the cheat sheet" if strategies[0] == OPTIMAL else f"everyone plays {strategies[0]}"


def match_words(rounds: int, rotate: bool, how: str) -> str:
    return f"{counted(rounds, 'round')}; {start_words(rotate)}; {how}."


def those_with(values: Sequence[object], value: object, noun: str) -> str:
    """Who has this value, counted from 1.

    >>> those_with([3, 5, 5], 5, "seat")
    'seats 2 and 3'
    """
    numbers = [number for number, each in enumerate(values, 1) if each == value]
    return f"{noun}{'s' * (len(numbers) > 1)} {spans(numbers)}"
