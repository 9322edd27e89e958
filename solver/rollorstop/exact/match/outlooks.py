"""Some players' shares at the positions of a step, exact or in floats, and how they go one step back."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from math import log2

import numpy as np

from rollorstop.exact.arrays import Array, batches, distinct
from rollorstop.exact.choices import ExactWorths, RoundedWorths
from rollorstop.exact.match.scoreboards import final_shares
from rollorstop.exact.match.steps import Step

BATCH_POSITIONS = 2**18
CERTAIN_BITS = 900  # a certain win is 2 to this power in floats, which leaves them twice their usual range
LEAST_BITS = -1000  # and nothing that is not 0 may fall below this


def _chunks(step: Step, positions: Array | None) -> Iterator[Array]:
    for batch in batches(step.size if positions is None else len(positions), BATCH_POSITIONS):
        yield np.arange(batch.start, batch.stop) if positions is None else positions[batch]


@dataclass(frozen=True)
class ExactOutlook:
    """Weights over `scale`, with a row for each of `players`. Positions with the same future share a column."""

    players: Sequence[int]
    shares: Array
    scale: int
    column: Array  # by position

    @classmethod
    def at_the_end(cls, players: Sequence[int], table_size: int) -> "ExactOutlook":
        _, scale = final_shares(np.empty((table_size, 0), bool))
        return cls(players, np.empty((len(players), 0), object), scale, np.empty(0, np.int32))

    def of(self, player: int) -> Array:
        """By column. A player without a row must be the only one, and has what the others leave."""
        known = player in self.players
        row: Array = self.shares[self.players.index(player)] if known else self.scale - self.shares.sum(axis=0)
        return row

    def worths(self, player: int) -> ExactWorths:
        return ExactWorths(self.of(player))

    def cases(self, successors: Array) -> Array:
        return self.column.take(successors)

    def with_finished(self, winners: Array) -> "ExactOutlook":
        if not winners.size:
            return self
        won, ties = final_shares(winners)
        columns = self.shares.shape[1] + np.arange(won.shape[1], dtype=np.int32)
        shares = np.hstack([self.shares, won[list(self.players)] * (self.scale // ties)])
        return ExactOutlook(self.players, shares, self.scale, np.concatenate([self.column, columns]))

    def before(self, step: Step, positions: Array | None = None) -> "ExactOutlook":
        """At all positions of the step, or at some. Nothing equal is multiplied twice."""
        column, found, used = np.zeros(step.size, np.int32), [self.shares[:, :0]], 0
        for chunk in _chunks(step, positions):
            for places, targets, weights in step.edges(chunk):
                cases = self.cases(targets)
                if step.scale == 1:
                    column[chunk[places]] = cases[0]
                    continue
                examples, alike = distinct(cases)
                means = self.shares.take(cases[0].take(examples), axis=1) * weights[0]
                for row, weight in zip(cases[1:], weights[1:], strict=True):
                    means += self.shares.take(row.take(examples), axis=1) * weight
                column[chunk[places]] = used + alike
                found.append(means)
                used += len(examples)
        shares = self.shares if step.scale == 1 else np.hstack(found)
        return ExactOutlook(self.players, shares, self.scale * step.scale, column)


@dataclass(frozen=True)
class RoundedOutlook:
    """Floats with a column for each position, a row for each of `players`, and one for all the others together.

    Every share is a sum of products of positive numbers, so its relative error is bounded, by `error`.
    """

    players: Sequence[int]
    shares: Array
    error: float
    least_bits: float  # a bound on the logarithm of the smallest share above 0
    store: Array  # its two ends take turns to hold the shares, since fresh memory is slow to touch
    at_front: bool = False

    @classmethod
    def at_the_end(cls, players: Sequence[int], steps: Sequence[Step]) -> "RoundedOutlook":
        table_size = len(steps[0].boards)
        rows, most = min(len(players) + 1, table_size), max(step.size + step.size_after for step in steps)
        return cls(players, np.empty((rows, 0)), (table_size + 2) * 2.0**-52, CERTAIN_BITS, np.empty(rows * most))

    def worths(self, player: int) -> RoundedWorths:
        return RoundedWorths(self.shares, self.players.index(player), self.error)

    def cases(self, successors: Array) -> Array:
        return successors

    def with_finished(self, winners: Array) -> "RoundedOutlook":
        if not winners.size:
            return self
        others = np.delete(winners, list(self.players), axis=0).sum(axis=0)
        won = np.vstack([winners[list(self.players)], others])[: len(self.shares)] / winners.sum(axis=0)
        least_bits = min(self.least_bits, CERTAIN_BITS - log2(len(winners)))
        return replace(self, shares=np.hstack([self.shares, np.ldexp(won, CERTAIN_BITS)]), least_bits=least_bits)

    def with_room(self, bits: float) -> "RoundedOutlook | None":
        """The same outlook, unless a chance of 2 to the power of minus `bits` could make a share underflow."""
        least_bits = self.least_bits
        if least_bits - bits < LEAST_BITS:
            least_bits = log2(self.shares.min(where=self.shares > 0, initial=2.0**CERTAIN_BITS))
        return None if min(0, least_bits) - bits < LEAST_BITS else replace(self, least_bits=least_bits)

    def before(self, step: Step) -> "RoundedOutlook":
        """At all positions of the step. It overwrites the outlook after this one."""
        rows, taken = len(self.shares), step.taken.reshape(len(step.standings), -1)
        free_end = self.store[-rows * step.size :] if self.at_front else self.store[: rows * step.size]
        shares = free_end.reshape(rows, *taken.shape)
        chances = np.zeros((len(step.after.number), len(step.odds)))
        for index, odds in enumerate(step.odds):
            chances[list(odds), index] = [weight / step.scale for weight in odds.values()]
        for block in step.blocks():
            here, means = taken[block].astype(np.intp), shares[:, block.standings, block.boards]
            used = np.bincount(here.ravel(), minlength=len(step.odds)) > 0
            means.fill(0)
            for outcomes in step.alike(np.flatnonzero(chances[:, used].any(axis=1)), block):
                means += step.ahead(self.shares, outcomes[0], block) * chances[outcomes].sum(axis=0).take(here)
        error, least_bits = self.error + (len(chances) + 2) * 2.0**-52, self.least_bits - log2(step.scale)
        return RoundedOutlook(self.players, shares.reshape(rows, -1), error, least_bits, self.store, not self.at_front)


def reachable(steps: Sequence[Step], wanted: Mapping[int, Array]) -> dict[int, Array]:
    """For each step from the first that is wanted, the wanted positions and those that play reaches from any."""
    found, reached = {}, np.zeros(steps[min(wanted)].size, bool)
    for index in range(min(wanted), len(steps)):
        step = steps[index]
        reached[wanted.get(index, [])] = True
        found[index], reached = np.flatnonzero(reached[: step.size]), np.zeros(step.size_after, bool)
        for chunk in _chunks(step, found[index]):
            for edges in step.edges(chunk):
                reached[edges.targets] = True
    return found


def exact_outlooks(
    steps: Sequence[Step], positions: Mapping[int, Array], players: Sequence[int]
) -> Iterator[tuple[int, ExactOutlook]]:
    """From the last step back, each step's index and its outlook at the positions that `reachable` gives."""
    outlook = ExactOutlook.at_the_end(players, len(steps[0].boards))
    for index in sorted(positions, reverse=True):
        outlook = outlook.with_finished(steps[index].winners).before(steps[index], positions[index])
        yield index, outlook
