"""Rules and matches, in words."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from rollorstop.game.rules import PLAIN_DIE, Rules, scoring_of, ties_of
from rollorstop.game.strategy import CARD, OPTIMAL, SHEET, WATCH
from rollorstop.text import counted, listing

PLAY_WORDS = {WATCH: "plays to the score", SHEET: "follows the cheat sheet", CARD: "follows the score card"}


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
    return [*([f"one die from {rules.one_die_from}"] if rules.one_die_from else []), *_rolls_words(rules)]


def _rolls_words(rules: Rules) -> list[str]:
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
    parts += [] if turn_only else scoring_words(rules)
    return "; ".join(parts) + "."


def scoring_words(rules: Rules) -> list[str]:
    bonus = rules.hit_bonus
    if scoring_of(rules).by_round:
        return [
            ties_of(rules).words,
            *([f"a round taken on the target is worth {1 + bonus:,} points"] if bonus else []),
        ]
    idle = "" if rules.ties == "all" else ", so the tie rule gives no points"
    return [f"totals are added up{idle}", *([f"the target itself scores {bonus:,} more"] if bonus else [])]


def house_rule_words(rules: Rules) -> str:
    """What sets a game apart from the plain one, beside its faces."""
    changes = [f"{rules.dice} dice"] * (rules.dice > 1) + throws_words(rules)
    changes += [f"ties: {rules.ties}"] * (rules.ties != "all") + ["totals"] * (not scoring_of(rules).by_round)
    changes += [f"hit bonus {rules.hit_bonus}"] if rules.hit_bonus else []
    return ", ".join(changes) or "plain"


def start_words(rotate: bool) -> str:
    return "the start rotates" if rotate else "player 1 always starts"


def play_words(play: str | None, strategies: Sequence[str] = (OPTIMAL,)) -> str:
    """How everybody plays, from a match's plays with commas, or None for single rounds, and the seats' strategies."""
    plays = (play or SHEET).split(",")
    if len(set(plays)) > 1:
        doing = {each: PLAY_WORDS.get(each, f"plays {each}") for each in plays}
        return "; ".join(f"{_each_with(plays, each)} {words}" for each, words in doing.items())
    if len(set(strategies)) > 1:
        staying = ", and these strategies stay with the seats, not with the players" if play else ""
        return f"the seats play {listing(strategies)}{staying}"
    alike = plays[0] if strategies[0] == OPTIMAL else strategies[0]
    return f"everyone {PLAY_WORDS.get(alike, f'plays {alike}')}"


def _each_with(plays: Sequence[str], play: str) -> str:
    return ("each of " if plays.count(play) > 1 else "") + those_with(plays, play, "player")


def length_words(rounds: int | None, first_to: int | None) -> str:
    """How long a match is.

    >>> length_words(6, None), length_words(None, 3), length_words(6, 3)
    ('6 rounds', 'First to 3', 'First to 3, or 6 rounds at most')
    """
    if not first_to:
        return counted(rounds or 0, "round")
    return f"First to {first_to:,}" + (f", or {counted(rounds, 'round')} at most" if rounds else "")


def match_words(rounds: int | None, rotate: bool, how: str, first_to: int | None = None) -> str:
    return f"{length_words(rounds, first_to)}; {start_words(rotate)}; {how}."


def those_with(values: Sequence[object], value: object, noun: str) -> str:
    """Who has this value, counted from 1.

    >>> those_with([3, 5, 5], 5, "seat")
    'seats 2 and 3'
    """
    numbers = [number for number, each in enumerate(values, 1) if each == value]
    return f"{noun}{'s' * (len(numbers) > 1)} {spans(numbers)}"
