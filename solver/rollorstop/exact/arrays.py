"""NumPy helpers. Arrays of dtype object hold Python integers, and so stay exact."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rollorstop.game.turn import Stops, Turn
from rollorstop.meter import charge_arrays

Array = NDArray[Any]

MOST_KEYS = 2**62  # that fit a 64-bit integer
MARKS_PER_KEY = 8  # up to which marking the keys in a table beats sorting them
SORTING_OVERHEAD = 8000  # in keys
BIT_VALUES = 1 << np.arange(8, dtype=np.uint8)


def integers(values: Iterable[int]) -> Array:
    """Return an array of Python integers."""
    return np.fromiter(values, dtype=object)


def batches(count: int, size: int) -> Iterator[slice]:
    """Return slices that cover so many items, each of that size but the last."""
    return (slice(start, min(start + size, count)) for start in range(0, count, size))


def unique_columns(rows: Array | Sequence[Array]) -> tuple[Array, Array]:
    """Return the `index` of each different column of small integers, rising, and the `inverse`, as `np.unique` does.

    This is many times quicker, since each column is first packed into one integer. Any of equal columns may be indexed.

    >>> unique_columns(np.array([[5, 2, 5], [1, -1, 1]]))[1].tolist()
    [1, 0, 1]
    """
    matrix = np.asarray(rows)
    count = matrix.shape[1]
    charge_arrays(matrix.nbytes + 8 * 8 * count)  # ranking takes up to eight arrays of keys
    keys = np.zeros(count, np.int64)
    if count == 1:
        return keys, keys
    span = 1
    for row, lowest, highest in zip(matrix, matrix.min(axis=1).tolist(), matrix.max(axis=1).tolist(), strict=True):
        radix = highest - lowest + 1
        if span * radix >= MOST_KEYS:
            keys, span = _ranks(keys, span)
        keys *= radix
        keys += row
        keys -= lowest
        span *= radix
    inverse, span = _ranks(keys, span)
    index = np.empty(span, np.intp)
    index[inverse] = np.arange(count)
    return index, inverse


def _ranks(keys: Array, span: int) -> tuple[Array, int]:
    """Return the rank of each key among the different ones, and how many those are. All are below `span`."""
    if span > MARKS_PER_KEY * (len(keys) + SORTING_OVERHEAD):
        different, inverse = np.unique(keys, return_inverse=True)
        return inverse, len(different)
    marked = np.zeros(span, bool)
    marked[keys] = True
    different = np.flatnonzero(marked)
    ranks = np.empty(span, np.int32)
    ranks[different] = np.arange(len(different), dtype=np.int32)
    return ranks.take(keys).astype(np.int64), len(different)


def stop_table(turn: Turn, policies: Sequence[Stops]) -> Array:
    """Return stops as booleans, indexed by count of throws from `turn.min_rolls`, total and policy."""
    width = turn.target // 8 + 1
    counts = max(map(len, policies))
    padded = (stops + stops[-1:] * (counts - len(stops)) for stops in policies)
    packed = b"".join(totals.to_bytes(width, "little") for stops in padded for totals in stops)
    charge_arrays(2 * 8 * len(packed))
    shape = len(policies), counts, width
    bits = np.unpackbits(np.frombuffer(packed, np.uint8).reshape(shape), axis=2, bitorder="little")
    return np.ascontiguousarray(bits[:, :, : turn.target + 1].transpose(1, 2, 0), dtype=bool)


def unique_stops(table: Array) -> tuple[list[Stops], Array]:
    """Return the different stops in a table such as `stop_table` makes, and which of them each column is."""
    choices, totals, count = table.shape
    bits = np.zeros((choices, (totals + 7) // 8, 8, count), np.uint8)
    bits.reshape(choices, -1, count)[:, :totals] = table
    packed = np.einsum("b,ctbn->ctn", BIT_VALUES, bits)  # np.packbits is slow across rows
    index, inverse = unique_columns(packed.reshape(-1, count))
    different = [tuple(int.from_bytes(row.tobytes(), "little") for row in packed[:, :, column]) for column in index]
    return different, inverse
