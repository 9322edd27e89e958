"""The log of a simulation: CSV with a row for each round, in which 0 is out."""

from collections.abc import Sequence
from typing import TextIO

import numpy as np

from rollorstop.errors import TooLargeError
from rollorstop.exact.arrays import Array, batches
from rollorstop.game.limits import FILE_BYTES
from rollorstop.game.rules import Rules
from rollorstop.game.ties import members

BATCH_ROWS = 2**15


class Logbook:
    """`rounds` is the length of a match, or None where each game is one round."""

    def __init__(self, file: TextIO, rules: Rules, games: int, rounds: int | None) -> None:
        numbering = len(str(games)) + 1 + (len(str(rounds)) + 1 if rounds else 0)
        row_bytes = numbering + rules.players * (len(str(rules.target)) + 1.5) + 3
        if games > (most := int(FILE_BYTES / row_bytes / (rounds or 1))):
            raise TooLargeError(f"`log` could pass {FILE_BYTES // 10**6} MB: leave it out, or use `games` up to {most}")
        self._file, self._rounds, self._written = file, rounds, 0
        self._texts = np.array([str(total) for total in range(rules.target + 1)], object)
        seats = [f"seat_{seat + 1}" for seat in range(rules.players)]
        file.write(",".join([*(["match"] if rounds else []), "round", *seats, "winners"]) + "\n")

    def write(self, played: Sequence[tuple[Array, Array]]) -> None:
        """Some games, given as the finals and the winners of each of their rounds."""
        finals = np.stack([finals for finals, _ in played], axis=2).reshape(len(played[0][0]), -1)
        winners = np.stack([winners for _, winners in played], axis=1).ravel()
        for batch in batches(len(winners), BATCH_ROWS):
            rows = np.arange(self._written + batch.start, self._written + batch.stop)
            numbers = np.divmod(rows, self._rounds) if self._rounds else [rows]
            masks = winners[batch].tolist()
            named = {mask: " ".join(str(seat + 1) for seat in members(mask)) or "none" for mask in set(masks)}
            columns = [map(str, (column + 1).tolist()) for column in numbers]
            cells = zip(*columns, *self._texts[finals[:, batch]].tolist(), map(named.get, masks), strict=True)
            self._file.write("\n".join(map(",".join, cells)) + "\n")
        self._written += len(winners)
