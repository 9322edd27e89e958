"""A log's rounds, counted a batch at a time."""

from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np

from rollorstop.exact.arrays import Array, distinct
from rollorstop.exact.match.scoreboards import split_wins
from rollorstop.game.match import Match
from rollorstop.game.rules import Rules, ties_of
from rollorstop.game.standing_arrays import StandingArrays, seats_in, sets_of
from rollorstop.game.ties import TIES, TieRule
from rollorstop.game.turn import OUT
from rollorstop.verification.claims import BEST, BUSTS, FINAL, SHARE, WINS, Claim, Claims, Seen, SeenAward, SeenTurn


class Tally:
    """In a match, each batch must hold whole matches."""

    def __init__(self, rules: Rules, match: Match | None) -> None:
        self._rules, self._match = rules, match
        self.rounds = 0
        self._seen = Seen(), Seen()
        self._wins, self._match_wins = np.zeros(rules.players, np.int64), np.zeros(rules.players)
        self._has_winners = False
        # Turns that are played to the score are not independent.
        self._checks_turns = not (match and match.play == "match")

    def add(self, rows: Sequence[int], finals: Array, winners: Array | None) -> None:
        """Count rounds, given by their rows in the file, their finals by seat, and the sets of seats that scored."""
        self.rounds += len(rows)
        self._has_winners = winners is not None
        scored = None if winners is None else seats_in(winners, len(finals))
        if self._checks_turns:
            holders = _note(self._seen[0], rows, finals, scored)
            _note(self._seen[1], rows, finals[::-1], None if scored is None else scored[::-1])
            self._wins += (seats_in(holders, len(finals)) if scored is None else scored).sum(axis=1)
        if match := self._match:
            if self._rules.scoring == "totals":
                scored = finals
            elif scored is None:
                scored = _points(finals, ties_of(self._rules))
            scores = np.zeros((len(finals), len(rows) // match.rounds), np.int64)
            for round in range(match.rounds):
                scores[match.seating(round)] += scored[:, round :: match.rounds]
            self._match_wins += split_wins(scores)

    def claims(self, reading: list[str]) -> Claims:
        players, rounds, match = self._rules.players, self.rounds, self._match
        games = rounds // match.rounds if match else rounds
        wins = enumerate(self._match_wins.tolist() if match else ())
        claims = [Claim(SHARE, player, won, won, games, f"{round(won, 2):,}", split=True) for player, won in wins]
        if not self._checks_turns:
            return Claims(players, games, claims, reading)
        counts = Counter[tuple[str, int, int | None]]({(BUSTS, seat, None): 0 for seat in range(players)})
        for seat, won in enumerate(self._wins.tolist()):
            counts[WINS if self._has_winners else BEST, seat, None] = won
        for turn, times in self._seen[0].times.items():
            if isinstance(turn, SeenTurn):
                counts[(BUSTS, turn.seat, None) if turn.final == OUT else (FINAL, turn.seat, turn.final)] += times
        claims += [Claim(measure, seat, n, n, rounds, f"{n:,}", total) for (measure, seat, total), n in counts.items()]
        return Claims(players, games, claims, reading, dict.fromkeys(range(players), rounds), self._seen)


def _points(finals: Array, ties: TieRule) -> Array:
    standings = StandingArrays.empty(finals.shape[1])
    for seat, ends in enumerate(finals):
        standings = standings.after(seat, ends, ties)
    return seats_in(standings.takers, len(finals))


def _note(seen: Seen, rows: Sequence[int], finals: Array, scored: Array | None) -> Array:
    """Record every turn and award. Returns the sets of seats that held the best total."""
    standings = StandingArrays.empty(len(rows))
    for seat, ends in enumerate(finals):
        _count(seen, rows, SeenTurn, [np.full_like(ends, seat), standings.best, standings.leaders, ends])
        standings = standings.after(seat, ends, TIES["all"])
    if scored is not None:
        _count(seen, rows, SeenAward, [standings.takers, sets_of(scored)])
    return standings.takers


def _count(seen: Seen, rows: Sequence[int], event: Callable[..., SeenTurn | SeenAward], fields: list[Array]) -> None:
    columns = np.array(fields)
    examples, kinds = distinct(columns)
    np.minimum.at(examples, kinds, np.arange(len(kinds)))
    found = zip(columns[:, examples].T.tolist(), examples.tolist(), np.bincount(kinds).tolist(), strict=True)
    for values, first, times in found:
        seen.times[each := event(*values)] += times
        seen.first_row.setdefault(each, rows[first])
