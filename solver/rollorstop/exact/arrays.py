"""NumPy helpers. Arrays of dtype object hold Python integers, and so stay exact."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rollorstop.game.turn import Stops, Turn

Array = NDArray[Any]


def integers(values: Iterable[int]) -> Array:
    return np.fromiter(values, dtype=object)


def batches(count: int, size: int) -> Iterator[slice]:
    return (slice(start, min(start + size, count)) for start in range(0, count, size))


def distinct(columns: Array | Sequence[Array]) -> tuple[Array, Array]:
    """Number the different columns of a matrix of small integers, in rising order.

    Returns one example of each kind, and the kind of each column.

    >>> distinct(np.array([[5, 2, 5], [1, -1, 1]]))[1].tolist()
    [1, 0, 1]
    """
    count = len(columns[0])
    keys, span = np.zeros(count, np.int64), 1
    if count == 1:
        return keys, keys
    for row, low, high in zip(columns, *_ends(columns), strict=True):
        if (radix := high - low + 1) == 1:
            continue
        if span * radix >= 2**62:
            keys, span = _renumbered(keys, span)
            if span == count:
                break
        keys *= radix
        keys += row
        if low:
            keys -= low
        span *= radix
    kinds, span = _renumbered(keys, span)
    examples = np.empty(span, np.intp)
    examples[kinds] = np.arange(count)
    return examples, kinds


def _ends(rows: Array | Sequence[Array]) -> tuple[list[int], list[int]]:
    if isinstance(rows, np.ndarray):
        return rows.min(axis=1).tolist(), rows.max(axis=1).tolist()
    return [int(row.min()) for row in rows], [int(row.max()) for row in rows]


def _renumbered(keys: Array, span: int) -> tuple[Array, int]:
    if span > 8 * len(keys) + 1024:
        found, kinds = np.unique(keys, return_inverse=True)
        return kinds, len(found)
    seen = np.zeros(span, bool)  # in a range this narrow, marking beats sorting
    seen[keys] = True
    ranks = np.cumsum(seen, dtype=np.int32)
    return np.subtract(ranks[keys], 1, dtype=np.int64), int(ranks[-1])


def groups(kinds: Array) -> list[Array]:
    """For each kind from 0 up, the places that have it."""
    counts = np.bincount(kinds)
    order = np.argsort(kinds.astype(np.min_scalar_type(len(counts))), kind="stable")
    return np.split(order, np.cumsum(counts)[:-1])


def stop_table(turn: Turn, policies: Iterable[Stops]) -> Array:
    """Stops as booleans, indexed by choice of `turn.choice_rolls`, total and policy."""
    policies, width = list(policies), turn.target // 8 + 1
    packed = b"".join(totals.to_bytes(width, "little") for stops in policies for totals in stops)
    shape = len(policies), len(turn.choice_rolls), width
    bits = np.unpackbits(np.frombuffer(packed, np.uint8).reshape(shape), axis=2, bitorder="little")
    return np.ascontiguousarray(bits[:, :, : turn.target + 1].transpose(1, 2, 0), dtype=bool)


def distinct_stops(table: Array) -> tuple[list[Stops], Array]:
    """The reverse of `stop_table`: the different policies in it, and which one each column is."""
    choices, totals, count = table.shape
    if choices * totals <= 16:  # the usual size, at which a whole policy is one small number
        keys = np.zeros(count, np.uint16)
        for row in table.reshape(-1, count)[::-1]:
            keys += keys
            keys += row
        seen = np.zeros(1 << choices * totals, np.uint16)
        seen[wide := keys.astype(np.intp)] = 1
        different = np.flatnonzero(seen != 0)
        seen[different] = range(len(different))
        shifts = range(0, choices * totals, totals)
        return [tuple(key >> shift & (1 << totals) - 1 for shift in shifts) for key in different.tolist()], seen.take(
            wide
        )
    packed = np.zeros((choices, (totals + 7) // 8, count), np.uint8)
    for bit in range(min(8, totals)):  # np.packbits is slow across rows
        rows = table[:, bit::8].view(np.uint8)
        packed[:, : rows.shape[1]] |= rows << bit
    examples, kinds = distinct(packed.reshape(-1, count))
    found = [tuple(int.from_bytes(row.tobytes(), "little") for row in packed[:, :, i]) for i in examples]
    return found, kinds
