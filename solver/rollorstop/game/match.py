"""The format of a match: who sits where and plays how, the starting scores, and when it is over."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count, islice
from typing import Any, NamedTuple

from rollorstop.errors import BadValueError
from rollorstop.game.checks import checked_flag, checked_int, checked_order
from rollorstop.game.limits import LIMITS, within_limit
from rollorstop.game.rules import Rules, has_draws, scoring_of, turn_of
from rollorstop.game.scoring import Score
from rollorstop.game.strategy import (
    CARD,
    SHEET,
    WATCH,
    Play,
    Strategy,
    all_follow_sheet,
    listed_plays,
    name_of,
    sees_best,
)
from rollorstop.text import counted, shown


class LookedAt(NamedTuple):
    """What any player's decisions depend on. A solver may forget the rest."""

    best: bool
    leaders: bool
    lead: bool  # the differences between scores
    scores: bool  # and the scores themselves


@dataclass(frozen=True)
class Match:
    """A match under some rules. Rounds, seats and players count from 0 here.

    Attributes:
        rounds: the most that are played, or None if there is no last round.
        plays: one for all players, or one for each, as they were given.
        first_to: the score that ends the match with the round in which it is reached, or None.
        scores: by player, after the rounds already `played`; empty if all start from 0.
        strategies: by seat, in place of the cheat sheet for those who follow it; empty if there are none.
    """

    rules: Rules
    rounds: int | None
    plays: tuple[Play, ...] = (WATCH,)
    rotate: bool = True
    first_to: int | None = None
    scores: tuple[int, ...] = ()
    played: int = 0
    strategies: tuple[Strategy, ...] = ()

    @property
    def play(self) -> str:
        """The plays as they were given."""
        return ",".join(map(name_of, self.plays))

    @property
    def plays_by_player(self) -> tuple[Play, ...]:
        """Each player's play. Where rounds score, the card is the cheat sheet."""
        by_round = scoring_of(self.rules).by_round
        plays = tuple(SHEET if by_round and play == CARD else play for play in self.plays)
        return plays * (self.rules.players // len(plays))

    @property
    def watchers(self) -> list[int]:
        """The players who watch the score, and so play for their share."""
        return [player for player, play in enumerate(self.plays_by_player) if play == WATCH]

    @property
    def looks_at(self) -> LookedAt:
        """What the players look at when they decide."""
        plays = self.plays_by_player
        deciders = (*plays, *self.strategies)
        by_round = scoring_of(self.rules).by_round
        has_own_play = any(map(callable, plays))
        return LookedAt(
            best=by_round or any(map(sees_best, deciders)),
            leaders=any(map(callable, deciders)) or has_draws(self.rules),
            lead=has_own_play or WATCH in plays or CARD in plays,
            scores=has_own_play,
        )

    @property
    def start(self) -> tuple[int, ...]:
        """Each player's score as the match begins or goes on."""
        return self.scores or (0,) * self.rules.players

    @property
    def round(self) -> int:
        """The round with which the match begins or goes on, counted from 1 as in every result."""
        return self.played + 1

    @property
    def phases(self) -> int:
        """The rounds after which the seating repeats."""
        return self.rules.players if self.rotate else 1

    def player(self, round: int, seat: int) -> int:
        """Return who sits in this seat in this round."""
        return (seat + round * self.rotate) % self.rules.players

    def seating(self, round: int) -> list[int]:
        """Return the players of a round, in order of play."""
        return [self.player(round, seat) for seat in range(self.rules.players)]

    def left(self, round: int) -> int:
        """Return the most rounds that can follow this one, in a match that has a last round."""
        assert self.rounds is not None
        return self.rounds - round - 1

    def rounds_to_play(self) -> Iterable[int]:
        """Return the numbers of the rounds that may still be played, without end if there is no last round."""
        return count(self.played) if self.rounds is None else range(self.played, self.rounds)

    def is_over(self, played: int, top_score: Score) -> Any:
        """Return whether the match ends after so many rounds with this highest score, or each of an array of them."""
        reached = top_score >= (self.first_to or 0)
        return (reached & (self.first_to is not None)) | (played == self.rounds)

    @property
    def top_gain(self) -> int:
        """The most that a player can score in a round."""
        return scoring_of(self.rules).top_gain(turn_of(self.rules))

    def scores_during(self, round: int, scores: Sequence[Score], before: Sequence[Score]) -> list[Score]:
        """Return the scores once the earlier seats of a round have ended so, without what its end will add."""
        now = list(scores)
        scoring = scoring_of(self.rules)
        for player, final in zip(self.seating(round), before, strict=False):
            now[player] = now[player] + scoring.for_turn(final)
        return now

    def chances_left(self, round: int, seat: int) -> list[int]:
        """Return how often each player can still score, just before this seat's turn."""
        scored = [] if scoring_of(self.rules).by_round else self.seating(round)[:seat]
        return [self.left(round) + (player not in scored) for player in range(self.rules.players)]


def checked_match(
    rules: Rules,
    rounds: object = None,
    play: object = None,
    rotate: object = True,
    first_to: object = None,
    scores: object = None,
    round: object = None,
    strategies: Sequence[Strategy] = (),
) -> Match:
    """Return the match that a caller's values state. Without `rounds` or `first_to`, everybody starts once."""
    goal = None if first_to is None else checked_int("first_to", first_to)
    usual_length = None if goal else rules.players
    length = usual_length if rounds is None else checked_int("rounds", rounds)
    by_seat = () if all_follow_sheet(strategies) else tuple(strategies)
    plays = _checked_plays(play, rules.players, length is None, bool(by_seat))
    played = 0 if round is None else checked_int("round", round, 1, length) - 1
    start = _checked_scores(scores, rules.players, played, goal)
    match = Match(rules, length, plays, checked_flag("rotate", rotate), goal, start, played, by_seat)
    for name, size in {"rounds": length, "round": played + 1, "first_to": goal, "scores": max(match.start)}.items():
        within_limit(name, size or 0)
    return match


def optional_match(
    rules: Rules,
    rounds: object,
    play: object,
    rotate: object,
    first_to: object,
    scores: object = None,
    round: object = None,
    strategies: Sequence[Strategy] = (),
) -> Match | None:
    """Return the match that the values state, or None for single rounds."""
    if rounds is not None or first_to is not None:
        return checked_match(rules, rounds, play, rotate, first_to, scores, round, strategies)
    given = {"`play`": play, "`scores`": scores, "`round`": round}
    stray = [name for name, value in given.items() if value is not None]
    if stray or not checked_flag("rotate", rotate):
        raise BadValueError(f"{(stray or ['rotation'])[0]} belongs to a match: give `rounds` or `first_to` too")
    return None


def check_somebody_scores(match: Match, expected_scores: Iterable[object]) -> None:
    """Raise BadValueError if the match would never end, given what its players expect to score in a round."""
    if match.rounds is None and not any(expected_scores):
        raise BadValueError(
            f"nobody ever scores at target {match.rules.target} with {counted(match.rules.players, 'player')} under "
            "these rules and plays, so a match with `first_to` would never end: change them, or give `rounds` too"
        )


def _checked_plays(play: object, players: int, endless: bool, by_seat: bool) -> tuple[Play, ...]:
    """Return the plays as given, or the default, if they suit a match that is `endless` or has strategies `by_seat`."""
    if play is None:
        return (SHEET if endless or by_seat else WATCH,)
    plays = listed_plays(play, players)
    if by_seat and any(each != SHEET for each in plays):
        raise BadValueError("`strategy` stays with the seats, and goes only with `play` sheet: leave out one of them")
    seeing_scores = [each for each in plays if each in (WATCH, CARD) or callable(each)]
    if endless and seeing_scores:
        first = seeing_scores[0]
        named = "a function as `play` sees the scores, and so" if callable(first) else f"`play` {first}"
        raise BadValueError(f"{named} needs a last round: give `rounds` too, or use sheet, stop:K, match:K or beat:K")
    return plays


def _checked_scores(scores: object, players: int, played: int, first_to: int | None) -> tuple[int, ...]:
    """Return a score for each player, or none if all start from 0."""
    if scores is None:
        if played:
            raise BadValueError("`scores` is needed after round 1: give each player's score before this round")
        return ()
    listed = islice(checked_order("scores", scores), LIMITS["players"] + 1)
    start = tuple(checked_int("scores", score, 0) for score in listed)
    if len(start) != players:
        raise BadValueError(
            f"`scores` lists {counted(len(start), 'score')} for {counted(players, 'player')}: give one for each"
        )
    if first_to and max(start) >= first_to:
        raise BadValueError(
            f"`scores` has {shown(max(start))}, so the match is over: give scores below `first_to` ({shown(first_to)})"
        )
    return start
