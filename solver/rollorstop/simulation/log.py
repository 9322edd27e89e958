"""The log of a simulation: CSV with a row for each round, in which 0 is out."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple, TextIO

import numpy as np

from rollorstop.errors import TooLargeError
from rollorstop.exact.arrays import Array, batches
from rollorstop.game.limits import FILE_BYTES
from rollorstop.game.rules import Rules
from rollorstop.game.ties import members

BATCH_ROWS = 2**15


class PlayedRounds(NamedTuple):
    """One round of the `games` that are still on: the `finals` by seat, and the sets of seats that score."""

    games: Array
    finals: Array
    winners: Array


class LogWriter:
    """`rounds` is the length to expect of a match, or None where each game is one round."""

    def __init__(self, file: TextIO, rules: Rules, games: int, rounds: float | None) -> None:
        numbering = len(str(games)) + 1 + (len(str(ceil(rounds))) + 1 if rounds else 0)
        row_bytes = numbering + rules.players * (len(str(rules.target)) + 1.5) + 3
        if games > (most := int(FILE_BYTES / row_bytes / (rounds or 1))):
            raise TooLargeError(f"`log` could pass {FILE_BYTES // 10**6} MB: leave it out, or use `games` up to {most}")
        self._file, self._in_matches, self._games = file, rounds is not None, 0
        self._texts = np.array([str(total) for total in range(rules.target + 1)], object)
        seats = [f"seat_{seat + 1}" for seat in range(rules.players)]
        file.write(",".join([*(["match"] if rounds else []), "round", *seats, "winners"]) + "\n")

    def write(self, played: Sequence[PlayedRounds]) -> None:
        """Some games, given round by round, and written game by game."""
        games, finals, winners = (np.hstack(parts) for parts in zip(*played, strict=True))
        rounds = np.repeat(np.arange(len(played)), [len(each.games) for each in played])
        order = np.argsort(games, kind="stable")
        for rows in (order[batch] for batch in batches(len(order), BATCH_ROWS)):
            numbers = [self._games + games[rows], *([rounds[rows]] if self._in_matches else [])]
            masks = winners[rows].tolist()
            named = {mask: " ".join(str(seat + 1) for seat in members(mask)) or "none" for mask in set(masks)}
            columns = [map(str, (column + 1).tolist()) for column in numbers]
            cells = zip(*columns, *self._texts[finals[:, rows]].tolist(), map(named.get, masks), strict=True)
            self._file.write("\n".join(map(",".join, cells)) + "\n")
        self._games += len(played[0].games)
