"""A score card's rows are found by a search for the least regret.

Among followers of the cheat sheet, one player faces a plain decision process. A backward walk finds what each
number would lose against the best one in every position, and a forward walk how often the position comes up.
Their product is the number's regret. The leads are then cut into the bands that leave the least regret.

The game is coarsened to a fixed size, and chances are rounded to weights over `SCALE`: nothing here has to be exact.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from rollorstop.exact.arrays import Array
from rollorstop.game.card import ANY, MOST_ROWS, CardRow
from rollorstop.meter import cells, charge

# The lines of the card, each of which becomes a row for every band of leads that has its own number.
# Who rolls when matters little before the last round.
LINES = (
    CardRow(left=(0, 0), after=(0, 0), lead=ANY, stop_at=None),
    CardRow(left=(0, 0), after=(1, 1), lead=ANY, stop_at=None),
    CardRow(left=(0, 0), after=(2, None), lead=ANY, stop_at=None),
    CardRow(left=(1, 1), after=ANY, lead=ANY, stop_at=None),
    CardRow(left=(2, 3), after=ANY, lead=ANY, stop_at=None),
    CardRow(left=(4, 8), after=ANY, lead=ANY, stop_at=None),
)
HORIZON = 9  # the rounds that the lines cover
MOST_BANDS = 8  # of leads, on one card
MOST_GAINS = 24  # about as many as the coarse game tells apart
MOST_LEADS = 91  # that the coarse game tells apart
SAMPLED_ROUNDS = 3  # that are played through to find the most common leads

SCALE_BITS = 24  # few enough that sums of products of two weights fit 64 bits
SCALE = 1 << SCALE_BITS
LEAST_ADVANTAGE = SCALE // 100  # a match in which best play adds less to the share counts as if it added this
NEGLIGIBLE_REGRET = SCALE // 400  # of one match's advantage: too little for a row or a band of its own
ROUNDING_ALLOWANCE = 64  # more weight than rounding loses in one round
FORBIDDEN_REGRET = SCALE << 16  # of a number that would make the card worse than the cheat sheet
EMPTY_BAND_REGRET = 2**60  # more than any true regret, so that no band is empty

Gains = dict[int, int]  # the weight of each amount that a turn can add to the score


class Candidate(NamedTuple):
    """A way to play a turn that a row may prescribe: stop from `stop_at` up, or with None follow the cheat sheet."""

    stop_at: int | None
    lowest_stop: int  # the lowest total at which it stops
    gains: Gains


def searched_rows(
    candidates: Sequence[Candidate], sheet: Candidate, credit: int, table_sizes: Sequence[int]
) -> list[CardRow]:
    """Return rows for the last `HORIZON` rounds, fitted to tables of these sizes where the rivals play as `sheet`.

    They have as many bands as leave room on the card for its last row.
    """
    game = _coarse_game(candidates, sheet)
    leads = np.union1d(game.leads, game.leads - credit)
    regrets = np.zeros((len(LINES), len(candidates), len(leads)), np.int64)
    for players in table_sizes:
        process = _DecisionProcess(game, players)
        for left, after, by_candidate in process.regrets():
            charge(cells(by_candidate.size * len(game.gains)))
            line_index = next(index for index, line in enumerate(LINES) if line.fits(left, after, lead=0))
            lead_index = np.searchsorted(leads, process.card_leads(after, credit))
            regrets[line_index] += [_sums(lead_index, regret, len(leads)) for regret in by_candidate]
    if max(table_sizes) == 2:  # nobody had two players after them, so that line follows the line for one
        regrets[2] = regrets[1]
    default = next((index for index, candidate in enumerate(candidates) if candidate.stop_at == sheet.stop_at), 0)
    cards = (list(_rows(regrets, leads, bounds, candidates, default)) for bounds in reversed(_band_bounds(regrets)))
    return next(rows for rows in cards if len(rows) < MOST_ROWS)


class _CoarseGame(NamedTuple):
    """A turn with few different `gains`, and the few `leads` over a rival that are told apart."""

    gains: Array
    my_chances: Array  # by candidate and gain
    rival_chances: Array  # by gain
    lowest_stops: Array  # by candidate
    leads: Array


def _coarse_game(candidates: Sequence[Candidate], sheet: Candidate) -> _CoarseGame:
    """Return the game with its gains rounded to a common unit, and with only its most common leads."""
    turns = [candidate.gains for candidate in (*candidates, sheet)]
    positive = sorted({gain for turn in turns for gain in turn if gain})
    # The highest gain is left out of the width, since a bonus may put it far from the rest.
    unit = 1 + (positive[-2] - positive[0]) // MOST_GAINS if len(positive) > 1 else 1
    rounded = {gain: (gain + unit // 2) // unit * unit for gain in (0, *positive)}
    gains = sorted(set(rounded.values()))
    chances = np.zeros((len(turns), len(gains)), np.int64)
    for row, turn in zip(chances, turns, strict=True):
        turn_scale = sum(turn.values())
        for gain, weight in turn.items():
            row[gains.index(rounded[gain])] += weight * SCALE // turn_scale
        row[row.argmax()] += SCALE - row.sum()  # the likeliest gain takes what rounding lost
    return _CoarseGame(
        gains=np.array(gains),
        my_chances=chances[:-1],
        rival_chances=chances[-1],
        lowest_stops=np.array([candidate.lowest_stop for candidate in candidates]),
        # A typical turn lies halfway between the cheat sheet's and the mean of all.
        leads=_common_leads(gains, (chances[-1] + chances.sum(axis=0) // len(turns)) // 2),
    )


def _common_leads(gains: list[int], chances: Array) -> Array:
    """Return the differences that two players' scores show most often, during a round or between two."""
    frequency: Counter[int] = Counter({0: SCALE * HORIZON})  # by distance; level scores must be among them
    leads = np.array([0])
    weights = np.array([SCALE])
    for sign in (1, -1) * SAMPLED_ROUNDS:  # my turn, then the rival's
        leads, inverse = np.unique(np.add.outer(leads, sign * np.array(gains)).ravel(), return_inverse=True)
        weights = _sums(inverse, np.outer(weights, chances).ravel() >> SCALE_BITS, len(leads))
        for lead, weight in zip(leads.tolist(), weights.tolist(), strict=True):
            frequency[abs(lead)] += weight
    distances = sorted(frequency, key=lambda distance: (-frequency[distance], distance))[: MOST_LEADS // 2 + 1]
    return np.union1d(distances, np.negative(distances))


def _sums(index: Array, weights: Array, count: int) -> Array:
    """Return the sum of the weights at each index below `count`.

    NumPy adds them as floats, which is exact in any order while they stay below 2**53.
    """
    return np.bincount(index, weights, count).astype(np.int64)


class _DecisionProcess:
    """My matches at a table of one size, where the rivals follow the cheat sheet.

    A position is my lead over each rival, from the one who rolls after me onwards.
    """

    def __init__(self, game: _CoarseGame, players: int) -> None:
        self._game = game
        self._rivals = players - 1
        shape = (len(game.leads),) * self._rivals
        self._leads = game.leads[np.indices(shape).reshape(self._rivals, -1)]  # by rival and position
        midpoints = (game.leads[:-1] + game.leads[1:]) // 2

        def successors(signs: Array) -> Array:
            """Return the nearest position after each gain from each position. It changes each lead with its sign."""
            by_gain = (np.searchsorted(midpoints, self._leads + gain * signs[:, None]) for gain in game.gains)
            return np.array([np.ravel_multi_index(tuple(index), shape) for index in by_gain])

        self._my_successors = successors(np.ones(self._rivals, np.int64))
        self._rival_successors = [successors(-signs) for signs in np.eye(self._rivals, dtype=np.int64)]
        self._start = int(np.flatnonzero(~self._leads.any(axis=0))[0])  # the position in which all are level

    def card_leads(self, after: int, credit: int) -> Array:
        """Return each position's lead as the card counts it: the least, with the credit for rivals still to roll."""
        leads: Array = np.concatenate([self._leads[:after] - credit, self._leads[after:]]).min(axis=0)
        return leads

    def regrets(self) -> Iterator[tuple[int, int, Array]]:
        """Yield rounds left, players after me, and the regret by candidate and position, over matches of all lengths.

        A match counts by one over the advantage of best play in it, so that regret is lost yield.
        """
        game = self._game
        players = self._rivals + 1
        for after_in_last_round in range(players):
            afters = [(after_in_last_round - left) % players for left in range(HORIZON)]
            solved = list(self._backward(afters))
            weights = np.zeros(self._leads.shape[1], np.int64)  # how often each position comes up
            for left in reversed(range(HORIZON)):
                values, share = solved[left]
                after = afters[left]
                weights[self._start] += SCALE * SCALE // max(share - SCALE // players, LEAST_ADVANTAGE)
                for successors in self._rival_successors[after:]:
                    weights = _after_turn(weights, successors, game.rival_chances[:, None])
                regret = weights * (values.max(axis=0) - values) >> SCALE_BITS
                if players == 2 and after and not left:  # this one number plays a whole match of one round
                    regret[values[:, self._start] < SCALE // 2 - ROUNDING_ALLOWANCE, self._start] = FORBIDDEN_REGRET
                yield left, after, regret
                weights = _after_turn(weights, self._my_successors, game.my_chances[values.argmax(axis=0)].T)
                for successors in self._rival_successors[:after]:
                    weights = _after_turn(weights, successors, game.rival_chances[:, None])

    def _backward(self, afters: Sequence[int]) -> Iterator[tuple[Array, int]]:
        """Yield the candidates' values as my turn begins, and my share if the match starts with that round.

        The rounds run from the last one back, and `afters` has the number of players after me in each.
        """
        game = self._game
        # At the end I have a share if nobody is ahead of me, and split it with those who are level.
        shares = np.where((self._leads >= 0).all(axis=0), SCALE // (1 + (self._leads == 0).sum(axis=0)), 0)
        for left, after in enumerate(afters):
            for successors in self._rival_successors[:after]:
                shares = game.rival_chances @ shares[successors] >> SCALE_BITS
            values = game.my_chances @ shares[self._my_successors] >> SCALE_BITS
            if not left and after < self._rivals:
                values = self._catching_up(values, behind=-self._leads[after:].min(axis=0))
            shares = values.max(axis=0)
            for successors in self._rival_successors[after:]:
                shares = game.rival_chances @ shares[successors] >> SCALE_BITS
            yield values, int(shares[self._start])

    def _catching_up(self, values: Array, behind: Array) -> Array:
        """Return the values under the rule above the card: in the last round, never stop behind.

        A candidate that would do so gives way to the first that does not.
        """
        lowest_stops = self._game.lowest_stops[:, None]
        catches_up = lowest_stops >= np.minimum(behind, lowest_stops.max())
        return np.where(catches_up, values, np.take_along_axis(values, catches_up.argmax(axis=0)[None], axis=0))


def _after_turn(weights: Array, successors: Array, chances: Array) -> Array:
    """Return the weight of each position one turn later."""
    return _sums(successors.ravel(), (weights * chances >> SCALE_BITS).ravel(), len(weights))


def _band_bounds(regrets: Array) -> list[list[int]]:
    """Return the best bounds for one band, for two, and so on while one more band is worth it.

    A bound is an index among the leads, and a band runs from one bound up to the next.
    """
    cumulative = np.pad(regrets.cumsum(axis=2), [(0, 0), (0, 0), (1, 0)])
    index = np.arange(cumulative.shape[2])
    # The regret of a band, by its start and end, if each line takes the candidate that is best for it.
    band_regret = sum((line[:, None, :] - line[:, :, None]).min(axis=0) for line in cumulative)
    band_regret = np.where(index[:, None] < index, band_regret, EMPTY_BAND_REGRET)
    # For the leads below each end: the least regret with the bands so far, and the bounds that give it.
    least_regret = band_regret[0]
    bounds = [[0, end] for end in index.tolist()]
    best_bounds = [bounds[-1]]
    while len(best_bounds) < MOST_BANDS:
        with_new_band = least_regret[:, None] + band_regret
        if with_new_band[:, -1].min() > least_regret[-1] - NEGLIGIBLE_REGRET:
            break
        least_regret = with_new_band.min(axis=0)
        bounds = [[*bounds[start], end] for end, start in enumerate(with_new_band.argmin(axis=0))]
        best_bounds.append(bounds[-1])
    return best_bounds


def _rows(
    regrets: Array, leads: Array, bounds: list[int], candidates: Sequence[Candidate], default: int
) -> Iterator[CardRow]:
    """Yield the rows of every line, one for each run of bands that take the same candidate.

    Bands choose from the highest lead down, starting with the candidate at index `default`. A band keeps its
    neighbour's candidate unless another is clearly better.
    """
    cuts = [int(leads[bound - 1] + leads[bound] + 1) // 2 for bound in bounds[1:-1]]
    lows = [None, *cuts]
    highs = [*(cut - 1 for cut in cuts), None]
    for line, line_regret in zip(LINES, regrets, strict=True):
        chosen = default
        chosen_by_band = {}
        for band, (start, end) in reversed(list(enumerate(pairwise(bounds)))):
            band_regret = line_regret[:, start:end].sum(axis=1)
            if band_regret[chosen] > band_regret.min() + NEGLIGIBLE_REGRET:
                chosen = int(band_regret.argmin())
            chosen_by_band[band] = chosen
        for chosen, run in groupby(sorted(chosen_by_band), chosen_by_band.__getitem__):
            bands = list(run)
            yield line._replace(lead=(lows[bands[0]], highs[bands[-1]]), stop_at=candidates[chosen].stop_at)
