"""The search for a score card's rows.

Among followers of the cheat sheet, one player faces a plain decision process. A backward walk finds what each
number would lose against the best one in every position, and a forward walk how often the position comes up.
Their product is the number's regret. The leads are then cut into the bands that leave the least regret.

The game is coarsened to a fixed size, and chances are integers out of `ONE`: nothing here has to be exact.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from rollorstop.exact.arrays import Array
from rollorstop.game.card import ANY, CardRow

# The lines of the card, as rounds left and players after. Who rolls when matters little before the last round.
LINES = (
    CardRow((0, 0), (0, 0), ANY, None),
    CardRow((0, 0), (1, 1), ANY, None),
    CardRow((0, 0), (2, None), ANY, None),
    CardRow((1, 1), ANY, ANY, None),
    CardRow((2, 3), ANY, ANY, None),
    CardRow((4, 8), ANY, ANY, None),
)
HORIZON = 9  # the rounds that the lines cover
MOST_BANDS = 8
MOST_GAINS, MOST_LEADS = 24, 91  # that the coarse game tells apart

BITS = 24
ONE = 1 << BITS
LEAST_GAIN = ONE // 100  # a match in which best play gains less counts as if it gained this
TRIFLE = ONE // 400  # of one match's gain: too little for a row or a band of its own
ROUNDING = 64  # more than a round of it loses
FORBIDDEN = ONE << 16  # the regret of a number that would break the card's promise


class Candidate(NamedTuple):
    """What a row may say, the `lowest` total at which that stops, and the weight of each gain that it brings."""

    stop_at: int | None
    lowest: int
    gains: dict[int, int]


def searched_rows(
    candidates: Sequence[Candidate], usual: Candidate, credit: int, tables: Sequence[int], most_rows: int
) -> list[CardRow]:
    """Rows for the last `HORIZON` rounds, fitted to tables of these sizes, where the others play as `usual`."""
    game = _coarse_game(candidates, usual)
    leads = np.union1d(game.leads, game.leads - credit)
    regrets = np.zeros((len(LINES), len(candidates), len(leads)), np.int64)
    for players in tables:
        table = _Walks(game, players)
        for left, after, regret in table.regrets():
            line = next(index for index, line in enumerate(LINES) if line.fits(left, after, 0))
            places = np.searchsorted(leads, table.lead(after, credit))
            regrets[line] += [_sums(places, each, len(leads)) for each in regret]
    if max(tables) == 2:  # nobody had two players after them
        regrets[2] = regrets[1]
    start = next((index for index, each in enumerate(candidates) if each.stop_at == usual.stop_at), 0)
    rows = (list(_rows(regrets, leads, ends, candidates, start)) for ends in reversed(_bands(regrets)))
    return next(each for each in rows if len(each) <= most_rows)


class _Game(NamedTuple):
    """A turn with few `gains`, whose chances `mine` has for each candidate, and the `leads` that are told apart."""

    gains: Array
    mine: Array
    rivals: Array
    lowest: Array  # by candidate
    leads: Array


def _coarse_game(candidates: Sequence[Candidate], usual: Candidate) -> _Game:
    turns = [each.gains for each in (*candidates, usual)]
    # The highest gain is left out of the width, since a bonus may put it far from the rest.
    standing = sorted({gain for turn in turns for gain in turn if gain})
    unit = 1 + (standing[-2] - standing[0]) // MOST_GAINS if len(standing) > 1 else 1
    rounded = {gain: (gain + unit // 2) // unit * unit for gain in (0, *standing)}
    gains = sorted(set(rounded.values()))
    chances = np.zeros((len(turns), len(gains)), np.int64)
    for row, turn in zip(chances, turns, strict=True):
        scale = sum(turn.values())
        for gain, ways in turn.items():
            row[gains.index(rounded[gain])] += ways * ONE // scale
        row[row.argmax()] += ONE - row.sum()
    lowest = np.array([each.lowest for each in candidates])
    return _Game(
        np.array(gains),
        chances[:-1],
        chances[-1],
        lowest,
        _common_leads(gains, (chances[-1] + chances.sum(axis=0) // len(turns)) // 2),
    )


def _common_leads(gains: list[int], chances: Array) -> Array:
    """The differences that two players' scores show most often, during a round or between two."""
    seen: Counter[int] = Counter({0: ONE * HORIZON})
    leads, weights = np.array([0]), np.array([ONE])
    for sign in (1, -1) * 3:
        leads, places = np.unique(np.add.outer(leads, sign * np.array(gains)).ravel(), return_inverse=True)
        weights = _sums(places, np.outer(weights, chances).ravel() >> BITS, len(leads))
        for lead, weight in zip(leads.tolist(), weights.tolist(), strict=True):
            seen[abs(lead)] += weight
    sizes = sorted(seen, key=lambda size: (-seen[size], size))[: MOST_LEADS // 2 + 1]
    return np.union1d(sizes, np.negative(sizes))


def _sums(places: Array, weights: Array, count: int) -> Array:
    """NumPy adds these as floats, which is exact in any order while they stay below 2**53."""
    return np.bincount(places, weights, count).astype(np.int64)


class _Walks:
    """One player's matches at one table. A position is their lead over each rival, from the next to roll onwards."""

    def __init__(self, game: _Game, players: int) -> None:
        self._game, self._rivals = game, players - 1
        shape = (len(game.leads),) * self._rivals
        self._leads = game.leads[np.indices(shape).reshape(self._rivals, -1)]
        midpoints = (game.leads[:-1] + game.leads[1:]) // 2

        def moves(signs: Array) -> Array:
            """For each gain, the nearest position to that which it leads to."""
            places = (np.searchsorted(midpoints, self._leads + gain * signs[:, None]) for gain in game.gains)
            return np.array([np.ravel_multi_index(tuple(each), shape) for each in places])

        self._my_moves = moves(np.ones(self._rivals, np.int64))
        self._rival_moves = [moves(-signs) for signs in np.eye(self._rivals, dtype=np.int64)]
        self._level = int(np.flatnonzero(~self._leads.any(axis=0))[0])

    def lead(self, after: int, credit: int) -> Array:
        """As the card counts it."""
        lead: Array = np.concatenate([self._leads[:after] - credit, self._leads[after:]]).min(axis=0)
        return lead

    def regrets(self) -> Iterator[tuple[int, int, Array]]:
        """For rounds left and players after: each candidate's regret in each position, over matches of all lengths.

        A match counts by one over what best play gains in it, so that regret is lost yield.
        """
        players = self._rivals + 1
        for last_after in range(players):
            afters = [(last_after - left) % players for left in range(HORIZON)]
            rounds, weights = list(self._backward(afters)), np.zeros(self._leads.shape[1], np.int64)
            for left in reversed(range(HORIZON)):
                (values, share), after = rounds[left], afters[left]
                weights[self._level] += ONE * ONE // max(share - ONE // players, LEAST_GAIN)
                for moves in self._rival_moves[after:]:
                    weights = _moved(weights, moves, self._game.rivals[:, None])
                regret = weights * (values.max(axis=0) - values) >> BITS
                if players == 2 and after and not left:  # this one number plays a whole match of one round
                    regret[values[:, self._level] < ONE // 2 - ROUNDING, self._level] = FORBIDDEN
                yield left, after, regret
                weights = _moved(weights, self._my_moves, self._game.mine[values.argmax(axis=0)].T)
                for moves in self._rival_moves[:after]:
                    weights = _moved(weights, moves, self._game.rivals[:, None])

    def _backward(self, afters: Sequence[int]) -> Iterator[tuple[Array, int]]:
        """From the last round back: the candidates' values as my turn begins, and my share if the match starts here."""
        game = self._game
        shares = (self._leads >= 0).all(axis=0) * ONE // (1 + (self._leads == 0).sum(axis=0))
        for left, after in enumerate(afters):
            for moves in self._rival_moves[:after]:
                shares = game.rivals @ shares[moves] >> BITS
            values = game.mine @ shares[self._my_moves] >> BITS
            if not left and after < self._rivals:
                values = self._catching_up(values, -self._leads[after:].min(axis=0))
            shares = values.max(axis=0)
            for moves in self._rival_moves[after:]:
                shares = game.rivals @ shares[moves] >> BITS
            yield values, int(shares[self._level])

    def _catching_up(self, values: Array, behind: Array) -> Array:
        """The rule above the card: a number that would stop behind gives way to the first that does not."""
        lowest = self._game.lowest[:, None]
        enough = lowest >= np.minimum(behind, lowest.max())
        return np.where(enough, values, np.take_along_axis(values, enough.argmax(axis=0)[None], axis=0))


def _moved(weights: Array, moves: Array, chances: Array) -> Array:
    return _sums(moves.ravel(), (weights * chances >> BITS).ravel(), len(weights))


def _bands(regrets: Array) -> list[list[int]]:
    """The best ends for one band, for two, and so on while one more is worth it. They are places among the leads."""
    below = np.pad(regrets.cumsum(axis=2), [(0, 0), (0, 0), (1, 0)])
    places = np.arange(below.shape[2])
    costs = sum((line[:, None, :] - line[:, :, None]).min(axis=0) for line in below)  # from a place up to another
    costs = np.where(places[:, None] < places, costs, 2**60)
    least, ends = costs[0], [[0, end] for end in places.tolist()]
    found = [ends[-1]]
    while len(found) < MOST_BANDS:
        totals = least[:, None] + costs
        if totals[:, -1].min() > least[-1] - TRIFLE:
            break
        least, ends = totals.min(axis=0), [[*ends[start], end] for end, start in enumerate(totals.argmin(axis=0))]
        found.append(ends[-1])
    return found


def _rows(
    regrets: Array, leads: Array, ends: list[int], candidates: Sequence[Candidate], usual: int
) -> Iterator[CardRow]:
    """Each line from its highest lead down. A band keeps its neighbour's number unless another is clearly better."""
    cuts = [int(leads[end - 1] + leads[end] + 1) // 2 for end in ends[1:-1]]
    lows, highs = [None, *cuts], [*(cut - 1 for cut in cuts), None]
    for line, regret in zip(LINES, regrets, strict=True):
        chosen, taken = usual, {}
        for band, (start, end) in reversed(list(enumerate(pairwise(ends)))):
            lost = regret[:, start:end].sum(axis=1)
            taken[band] = chosen = chosen if lost[chosen] <= lost.min() + TRIFLE else int(lost.argmin())
        for chosen, run in groupby(sorted(taken), taken.__getitem__):
            bands = list(run)
            yield line._replace(lead=(lows[bands[0]], highs[bands[-1]]), stop_at=candidates[chosen].stop_at)
