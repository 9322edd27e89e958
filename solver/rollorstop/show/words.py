"""Rules and matches, in words."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Protocol

from more_itertools import consecutive_groups, map_reduce

from rollorstop.game.rules import PLAIN_DIE, Rules, house_changes, scoring_of, ties_of
from rollorstop.text import counted, listing

if TYPE_CHECKING:
    from rollorstop.game.variant_class import About

PLAY_WORDS = {"watch": "watches the score", "sheet": "follows the cheat sheet", "card": "follows the score card"}
ON_TRUST = (
    "These figures rest on your own summary(). It passed a spot check, which is no proof: they are right only if it "
    "leaves out nothing that matters."
)


class StatedMatch(Protocol):
    """A match, or a result that has the fields which state one."""

    @property
    def rounds(self) -> int | None: ...
    @property
    def first_to(self) -> int | None: ...
    @property
    def play(self) -> str | None: ...
    @property
    def rotate(self) -> bool: ...
    @property
    def scores(self) -> Sequence[int]: ...
    @property
    def round(self) -> int: ...


def span(low: int, high: int) -> str:
    """Return a range of numbers, as in "9 to 15"."""
    return str(low) if low == high else f"{low} to {high}"


def spans(numbers: Iterable[int], last: str = "and") -> str:
    """Return a list of numbers, with runs drawn together.

    >>> spans([9, 10, 11, 15, 20, 21])
    '9 to 11, 15, 20 and 21'
    """
    runs = map(list, consecutive_groups(sorted(set(numbers))))
    return listing((part for run in runs for part in ([span(run[0], run[-1])] if len(run) > 2 else run)), last)


def dice_words(rules: Rules) -> str:
    """Return what is thrown, as in "2 dice with 8 sides"."""
    dice = "one die" if rules.dice == 1 else f"{rules.dice} dice"
    if sorted(rules.faces) == list(PLAIN_DIE):
        return dice
    if sorted(rules.faces) == list(range(1, len(rules.faces) + 1)):
        return f"{dice} with {counted(len(rules.faces), 'side')}"
    return f"{dice} with faces {', '.join(map(str, rules.faces))}"


def throws_words(rules: Rules) -> list[str]:
    """Return a phrase for each rule that limits the throws."""
    one_die = [f"one die from {rules.one_die_from}"] if rules.one_die_from else []
    return one_die + _rolls_words(rules)


def _rolls_words(rules: Rules) -> list[str]:
    """Return a phrase for the number of throws, if the rules count them."""
    if rules.max_rolls is None:
        return [f"at least {rules.min_rolls} throws"] * (rules.min_rolls > 1)
    if rules.min_rolls == rules.max_rolls:
        return [f"exactly {counted(rules.max_rolls, 'throw')}"]
    least = "at most" if rules.min_rolls == 1 else f"{rules.min_rolls} to"
    return [f"{least} {rules.max_rolls} throws"]


def game_words(*games: Rules, turn_only: bool = False) -> str:
    """Return the sentence that states the rules of games which differ only in target and players."""
    parts = [dice_words(games[0]), *throws_words(games[0])]
    return _after_targets(games, parts if turn_only else [_players_words(games), *parts, *scoring_words(games[0])])


def variant_words(about: About, *games: Rules) -> str:
    """Return the same sentence under a variant. An option that its own methods may ignore is only named."""
    rules = games[0]
    parts = [_players_words(games), f"the house rule {about.name}"]
    named = []
    if about.has_own_throws:
        named += ["faces", "dice", "one_die_from", "min_rolls", "max_rolls"]
    else:
        parts += [dice_words(rules), *throws_words(rules)]
    if about.has_own_points:
        named += ["ties", "scoring", "hit_bonus"]
    else:
        parts += scoring_words(rules)[about.has_own_ties :]  # the first is on ties
    given = [f"{name.replace('_', ' ')} {value}" for name, value in house_changes(rules).items() if name in named]
    return _after_targets(games, [*parts, f"as far as that rule uses them, {listing(given)}"] if given else parts)


def _after_targets(games: Sequence[Rules], parts: Sequence[str]) -> str:
    targets = {game.target for game in games}
    return f"Target{'s' * (len(targets) > 1)} {spans(targets)}; {'; '.join(parts)}."


def _players_words(games: Sequence[Rules]) -> str:
    players = {game.players for game in games}
    return f"{spans(players)} player{'s' * (players != {1})}"


def too_large_words(games: Sequence[Rules]) -> str:
    """Return the sentences that name the games of a variant which were left out of an answer."""
    targets = map_reduce(games, lambda game: game.players, lambda game: game.target)
    alike = map_reduce(sorted(targets), lambda players: spans(targets[players]))
    named = [f"{spans(sizes)} players at target {at}" for at, sizes in alike.items()]
    return f"Too large to solve beside the others: {'; '.join(named)}. Asked for alone, a game may take ten minutes."


def scoring_words(rules: Rules) -> list[str]:
    """Return a phrase for who scores, and another for any bonus."""
    if scoring_of(rules).by_round:
        scoring = ties_of(rules).words
        bonus = f"a round taken on the target is worth {1 + rules.hit_bonus:,} points"
    else:
        scoring = "totals are added up" + ", so the tie rule gives no points" * (rules.ties != "all")
        bonus = f"the target itself scores {rules.hit_bonus:,} more"
    return [scoring, bonus] if rules.hit_bonus else [scoring]


def house_rule_words(rules: Rules) -> str:
    """Return what sets a game apart from the plain one, beside its faces."""
    changes = [f"{rules.dice} dice"] * (rules.dice > 1) + throws_words(rules)
    changes += [f"ties: {rules.ties}"] * (rules.ties != "all") + ["totals"] * (not scoring_of(rules).by_round)
    changes += [f"hit bonus {rules.hit_bonus}"] if rules.hit_bonus else []
    return ", ".join(changes) or "plain"


def landing_words(total: int, to: int) -> str:
    """Return what a player does who picks one total after a throw on another.

    >>> [landing_words(5, to) for to in (11, 5, 3, 0)]
    ['add 6', 'add 0', 'take off 2', 'go back to 0']
    """
    if to >= total:
        return f"add {to - total}"
    return f"take off {total - to}" if to else "go back to 0"


def start_words(rotate: bool) -> str:
    """Return who starts the rounds of a match."""
    return "the start rotates" if rotate else "player 1 always starts"


def doing_words(name: str) -> str:
    """Return what somebody with this strategy or play does, as in "watches the score"."""
    return PLAY_WORDS.get(name, f"plays {name}")


def play_words(names: Iterable[str], opening: str = "the seats play") -> str:
    """Return how everybody plays, from the strategies of the seats or the plays of the players.

    >>> play_words(["sheet", "sheet"]), play_words(["stop:5", "sheet"])
    ('everyone follows the cheat sheet', 'the seats play stop:5 and sheet')
    """
    plays = list(names)
    if len(set(plays)) > 1:
        return f"{opening} {listing(plays)}"
    return f"everyone {doing_words(plays[0])}"


def length_words(rounds: int | None, first_to: int | None) -> str:
    """Return how long a match is.

    >>> length_words(6, None), length_words(None, 3), length_words(6, 3)
    ('6 rounds', 'First to 3', 'First to 3, or 6 rounds at most')
    """
    if not first_to:
        return counted(rounds or 0, "round")
    return f"First to {first_to:,}" + (f", or {counted(rounds, 'round')} at most" if rounds else "")


def match_words(match: StatedMatch, strategies: Sequence[str] = ()) -> str:
    """Return the sentences that state a match, and any `strategies` that its seats have in place of the cheat sheet."""
    plays = str(match.play).split(",")
    if strategies and set(plays) == {"sheet"}:
        how = play_words(strategies, "whoever sits there, the seats play")
    else:
        how = play_words(plays, "the plays are")
    words = f"{length_words(match.rounds, match.first_to)}; {start_words(match.rotate)}; {how}."
    if any(match.scores) or match.round > 1:
        words += f" From the scores {listing(match.scores)} before round {match.round}."
    return words


def who_words(places: Sequence[int], players: int, noun: str) -> str:
    """Return some seats or players, counted from 1, in words that fit the first and the last at any table.

    >>> who_words([3], 3, "seat"), who_words([2, 3], 3, "player")
    ('the last seat', 'players 2 and 3')
    """
    ends: dict[tuple[int, ...], str] = {(1,): f"the first {noun}", (players,): f"the last {noun}"}
    return ends.get(tuple(places), f"{noun}{'s' * (len(places) > 1)} {spans(places)}")
