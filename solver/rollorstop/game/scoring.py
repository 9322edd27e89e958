"""What is scored: by a turn as it ends, and by a round for each who takes it."""

from dataclasses import dataclass
from typing import Any

from rollorstop.game.turn import Turn

Score = Any  # an int, or an array of them for many games at once

SCORINGS = {"wins": True, "totals": False}  # whether it is rounds that score, rather than turns


@dataclass(frozen=True)
class Scoring:
    """The part of the rules that says what is scored. Code asks this, and never looks at the scoring's name."""

    by_round: bool
    target: int
    bonus: int

    def for_turn(self, final: Score) -> Score:
        """Return what a turn that ends so adds to the player's score."""
        return 0 * final if self.by_round else final + self._bonus(final)

    def for_round(self, best: Score) -> Score:
        """Return what a round adds for each who takes it with this total."""
        return 1 + self._bonus(best) if self.by_round else 0 * best

    def _bonus(self, total: Score) -> Score:
        return self.bonus * (total == self.target)

    def top_gain(self, turn: Turn) -> int:
        """Return the most that a player can score in one round, their turn included."""
        highest = max(0, turn.finals.bit_length() - 1)
        return int(self.for_turn(highest) + self.for_round(highest))

    @property
    def aim_is_chance(self) -> bool:
        """Whether what a player expects to score in a round is a chance. Otherwise it is an amount."""
        return self.by_round and not self.bonus

    @property
    def aim(self) -> str:
        """What a player maximises in one round, in words."""
        if self.bonus:
            return "expected score"
        return "chance of a point" if self.by_round else "expected total"
