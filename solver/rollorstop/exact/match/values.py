"""The value of a position is the players' shares from it. Here they go one step back, exactly or in floats."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from math import log2

import numpy as np

from rollorstop.exact.arrays import Array, batches, unique_columns
from rollorstop.exact.match.scoreboards import final_shares, tie_scale
from rollorstop.exact.match.steps import Step
from rollorstop.exact.match.worths import ExactWorths, FloatWorths
from rollorstop.meter import cells, charge, charge_arrays, charge_products, integer_bytes, products

BATCH_POSITIONS = 2**21  # within which positions with one future are found
BATCH_INTEGERS = 2**12  # between which the meter can look at the memory
CERTAIN_BITS = 900  # a certain win is 2 to this power in floats, which leaves them twice their usual range
LEAST_BITS = -1000  # and nothing that is not 0 may fall below this


def _in_batches(step: Step, positions: Array | None = None) -> Iterator[Array]:
    """Yield some positions of a step in batches; by default, all of them."""
    for batch in batches(step.size if positions is None else len(positions), BATCH_POSITIONS):
        yield np.arange(batch.start, batch.stop) if positions is None else positions[batch]


@dataclass(frozen=True)
class ExactValues:
    """Shares in weights over `scale`, with a row for each of `players`. Positions with one future share a column."""

    players: Sequence[int]
    shares: Array
    scale: int
    column: Array  # by position

    @classmethod
    def at_the_end(cls, players: Sequence[int], table_size: int) -> "ExactValues":
        """Return the values after the last step, where no position is left. Of a whole table, one needs no row."""
        players = players[: table_size - 1]
        return cls(players, np.empty((len(players), 0), object), tie_scale(table_size), np.empty(0, np.int32))

    def of(self, player: int) -> Array:
        """Return a player's share in each column. One without a row must be the only one, and has what is left."""
        if player in self.players:
            return np.asarray(self.shares[self.players.index(player)])
        rest = np.empty(self.shares.shape[1], object)
        for batch in batches(len(rest), BATCH_INTEGERS):
            charge_products(self.shares[:, batch].size, self.scale.bit_length(), kept=True)
            rest[batch] = self.scale - self.shares[:, batch].sum(axis=0)
        return rest

    def at(self, positions: Array) -> "ExactValues":
        """Return the values of these positions alone, with a column for each."""
        return replace(self, shares=self.shares.take(self.cases(positions), axis=1), column=np.arange(len(positions)))

    def worths(self, player: int) -> ExactWorths:
        """Return what the positions are worth to a player. `cases` tells where each one's worth is."""
        return ExactWorths(self.of(player))

    def cases(self, positions: Array) -> Array:
        """Return the column of each position."""
        return self.column.take(positions)

    def with_finished(self, winners: Array) -> "ExactValues":
        """Return the values with those of some finished matches after them."""
        if not winners.size:
            return self
        charge_products(winners.size, self.scale.bit_length(), kept=True)
        won = final_shares(winners)[list(self.players)] * (self.scale // tie_scale(len(winners)))
        columns = self.shares.shape[1] + np.arange(won.shape[1], dtype=np.int32)
        return replace(self, shares=np.hstack([self.shares, won]), column=np.concatenate([self.column, columns]))

    def before(self, step: Step, positions: Array | None = None) -> "ExactValues":
        """Return the values before a step, at all of its positions or at some. Nothing equal is multiplied twice."""
        charge_arrays(4 * step.size)
        column = np.zeros(step.size, np.int32)
        parts = [self.shares[:, :0]]
        columns = 0
        bits = self.scale.bit_length()
        for batch in _in_batches(step, positions):
            for places, targets, weights in step.edges(batch):
                cases = self.cases(targets)
                if step.scale == 1:  # nothing is left to chance
                    column[batch[places]] = cases[0]
                    continue
                index, inverse = unique_columns(cases)
                for some in batches(len(index), BATCH_INTEGERS):
                    terms = self.shares.take(cases.take(index[some], axis=1), axis=1)
                    charge(products(terms.size, bits, step.scale.bit_length()), integer_bytes(terms[:, 0].size, bits))
                    parts.append(weights @ terms)
                column[batch[places]] = columns + inverse
                columns += len(index)
        shares = self.shares if step.scale == 1 else np.hstack(parts)
        return ExactValues(self.players, shares, self.scale * step.scale, column)


@dataclass(frozen=True)
class FloatValues:
    """Shares as floats, with a column for each position, a row for each of `players`, and one for any others together.

    Every share is a sum of products of positive numbers, so its relative error is bounded, by `error`.
    """

    players: Sequence[int]
    shares: Array
    error: float
    least_bits: float  # a bound on the logarithm of the smallest share above 0

    @classmethod
    def at_the_end(cls, players: Sequence[int], table_size: int) -> "FloatValues":
        """Return the values after the last step, where no position is left."""
        rows = min(len(players) + 1, table_size)
        return cls(players, np.empty((rows, 0)), (table_size + 2) * 2.0**-52, CERTAIN_BITS)

    def worths(self, player: int) -> FloatWorths:
        """Return what the positions are worth to a player. `cases` tells where each one's worth is."""
        return FloatWorths(self.shares, self.players.index(player), self.error)

    def cases(self, positions: Array) -> Array:
        """Return the column of each position, which is its own number."""
        return positions

    def with_finished(self, winners: Array) -> "FloatValues":
        """Return the values with those of some finished matches after them."""
        if not winners.size:
            return self
        charge_arrays(self.shares.nbytes + 3 * 8 * winners.size)
        others = np.delete(winners, list(self.players), axis=0).sum(axis=0)
        won = np.vstack([winners[list(self.players)], others])[: len(self.shares)] / winners.sum(axis=0)
        least_bits = min(self.least_bits, CERTAIN_BITS - log2(len(winners)))
        return replace(self, shares=np.hstack([self.shares, np.ldexp(won, CERTAIN_BITS)]), least_bits=least_bits)

    def with_room(self, bits: float) -> "FloatValues | None":
        """Return the same values, or None if a chance of 2 to the power of minus `bits` could make one underflow."""
        least_bits = self.least_bits
        if least_bits - bits < LEAST_BITS:
            least_bits = log2(self.shares.min(where=self.shares > 0, initial=2.0**CERTAIN_BITS))
        return None if min(0, least_bits) - bits < LEAST_BITS else replace(self, least_bits=least_bits)

    def before(self, step: Step) -> "FloatValues":
        """Return the values before a step, at all of its positions."""
        floats = len(self.shares) * step.size + len(step.next_standing) * len(step.odds)
        charge(cells(floats), 8 * floats)
        shares = np.empty((len(self.shares), *step.shape))
        chances = np.zeros((len(step.next_standing), len(step.odds)))
        for index, odds in enumerate(step.odds):
            chances[list(odds), index] = [weight / step.scale for weight in odds.values()]
        for block in step.blocks():
            taken = step.taken.reshape(step.shape)[block].astype(np.intp)
            is_taken = np.bincount(taken.ravel(), minlength=len(step.odds)) > 0
            first, *others = step.alike(np.flatnonzero(chances[:, is_taken].any(axis=1)).tolist(), block)
            means = shares[:, block.standings, block.boards]
            np.multiply(step.ahead(self.shares, first[0], block), chances[first, :].sum(axis=0).take(taken), out=means)
            for outcomes in others:
                means += step.ahead(self.shares, outcomes[0], block) * chances[outcomes, :].sum(axis=0).take(taken)
        error = self.error + (len(chances) + 2) * 2.0**-52
        return FloatValues(self.players, shares.reshape(len(shares), -1), error, self.least_bits - log2(step.scale))


def reachable(steps: Sequence[Step], wanted: Mapping[int, Array]) -> dict[int, Array]:
    """Return for each step, from the first that is wanted, the wanted positions and all that play reaches from any."""
    found = {}
    is_reached = np.zeros(steps[min(wanted)].size, bool)
    for index in range(min(wanted), len(steps)):
        step = steps[index]
        is_reached[wanted.get(index, [])] = True
        charge_arrays(8 * int(np.count_nonzero(is_reached)) + step.size_after)
        found[index] = np.flatnonzero(is_reached[: step.size])
        is_reached = np.zeros(step.size_after, bool)
        for batch in _in_batches(step, found[index]):
            for edges in step.edges(batch):
                is_reached[edges.targets] = True
    return found


def exact_values(
    steps: Sequence[Step], positions: Mapping[int, Array], players: Sequence[int]
) -> Iterator[tuple[int, ExactValues]]:
    """Yield each step's index and its values at the positions that `reachable` gives, from the last step back."""
    values = ExactValues.at_the_end(players, len(steps[0].boards))
    for index in sorted(positions, reverse=True):
        values = values.with_finished(steps[index].winners).before(steps[index], positions[index])
        yield index, values
