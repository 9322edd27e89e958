"""Numbers that would pass for turns are refused here: points, running sums, and a column for the best total."""

import re
from collections.abc import Sequence
from itertools import pairwise

from rollorstop.errors import BadFileError
from rollorstop.files.section import Place
from rollorstop.game.rules import Rules, turn_of
from rollorstop.game.scoresheet import SheetRow
from rollorstop.reading.cells import DASHES
from rollorstop.reading.options import highest_bust
from rollorstop.text import shown

MOST_POINTS = 3  # that families give for a round


def check_no_sums_beside(place: Place, names: Sequence[str]) -> None:
    """Refuse a column that is named for another's running sums."""
    for name in names:
        if re.sub(r"(?i)(?:'s)?\W(?:running )?(?:total|sum|points|pts|wins)$", "", name) in {*names} - {name}:
            raise place.fault(f"{shown(name)} looks like running sums: leave that column out")


def check_are_turns(place: Place, rounds: Sequence[Sequence[str]], rules: Rules) -> None:
    """Refuse the players' cells if they are points or running sums: neither shows how the turns ended."""
    texts = [["0" if cell in ("", *DASHES) else cell for cell in cells] for cells in rounds]
    if not all(re.fullmatch(r"-?\d{1,8}", cell) for cells in texts for cell in cells):
        return
    by_player = [list(map(int, cells)) for cells in zip(*texts, strict=True)]
    numbers = {number for own in by_player for number in own}
    steps = {later - earlier for own in by_player for earlier, later in pairwise([0, *own])}
    top_throw = turn_of(rules).top_throw
    are_too_low = len(rounds) > 1 and 0 < max(numbers) <= min(MOST_POINTS, top_throw - 1, rules.target - top_throw)
    count_up = 0 in steps and 1 in numbers and steps <= {0, 1, 1 + rules.hit_bonus} and rules.target > 6
    if are_too_low or count_up or min(numbers) < 0:
        raise place.fault("these look like points for rounds won: write each turn's total, or OUT")
    all_over = len(rounds) > 2 and min(own[-1] for own in by_player) > rules.target
    grow_by_turns = min(steps) >= 0 and max(steps) <= rules.target + rules.hit_bonus
    if grow_by_turns and (all_over or max(numbers) >= highest_bust(rules)):
        raise place.fault("these look like running sums: write each turn's own total, or OUT")


def check_are_players(names: Sequence[str], rounds: Sequence[SheetRow], target: int) -> None:
    """Refuse a column that has the best of the others, or the target, in every round: its heading may say so."""
    finals = [[entry.final(target) for entry in row.entries] for row in rounds]
    for player, name in enumerate(names) if names[2:] and rounds[2:] else ():
        is_best = all(row[player] == max(row[:player] + row[player + 1 :]) for row in finals)
        is_written_out = any(row.entries[player].throws for row in rounds)
        if (is_best or all(row[player] == target for row in finals)) and not is_written_out:
            raise BadFileError(
                f"{rounds[0].where}: {shown(name)} has the best total in every round. Call that column Best or Target, "
                f"or if it is a player's, add `players` {len(names)}"
            )
