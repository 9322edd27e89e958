"""The log of a simulation is CSV with a row for each round, in which 0 is out."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple, TextIO

import numpy as np

from rollorstop.errors import TooLargeError
from rollorstop.exact.arrays import Array, batches
from rollorstop.files.section import FILE_BYTES
from rollorstop.game.rules import Rules
from rollorstop.game.ties import members

BATCH_ROWS = 2**15  # that are turned into text at once, which bounds the memory


class PlayedRounds(NamedTuple):
    """One round of the `games` that are still on: the `finals` by seat, and the sets of seats that score."""

    games: Array
    finals: Array
    winners: Array


class LogWriter:
    """A writer of the log of so many `games`, which raises TooLargeError at once if the file could be too large.

    `rounds` is the length to expect of a match, or None where each game is one round.
    """

    def __init__(self, file: TextIO, rules: Rules, games: int, rounds: float | None) -> None:
        # The winners and the end of the line are allowed three bytes, and half a byte more for each seat.
        row_bytes = len(f"{games},") + rules.players * (len(f"{rules.target},") + 0.5) + 3
        header = ["round", *(f"seat_{seat + 1}" for seat in range(rules.players)), "winners"]
        if rounds:
            row_bytes += len(f"{ceil(rounds)},")
            header.insert(0, "match")
        most_games = int(FILE_BYTES / row_bytes / (rounds or 1))
        if games > most_games:
            raise TooLargeError(
                f"`log` could pass {FILE_BYTES // 10**6} MB: leave it out, or use `games` up to {most_games}"
            )
        self._file = file
        self._in_matches = rounds is not None
        self._games_written = 0
        self._total_texts = np.array([str(total) for total in range(rules.target + 1)], object)
        file.write(",".join(header) + "\n")

    def write(self, played: Sequence[PlayedRounds]) -> None:
        """Write some games, which are given round by round, one whole game after another."""
        games, finals, winners = map(np.hstack, zip(*played, strict=True))
        rounds = np.repeat(np.arange(len(played)), [len(round.games) for round in played])
        order = np.argsort(games, kind="stable")
        for batch in batches(len(order), BATCH_ROWS):
            rows = order[batch]
            numbers = [self._games_written + games[rows]]
            if self._in_matches:
                numbers.append(rounds[rows])
            number_columns = [map(str, (column + 1).tolist()) for column in numbers]
            seat_columns = self._total_texts[finals[:, rows]].tolist()
            masks = winners[rows].tolist()
            mask_texts = {mask: " ".join(str(seat + 1) for seat in members(mask)) or "none" for mask in set(masks)}
            lines = zip(*number_columns, *seat_columns, map(mask_texts.get, masks), strict=True)
            self._file.write("\n".join(map(",".join, lines)) + "\n")
        self._games_written += len(played[0].games)
