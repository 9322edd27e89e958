"""The largest values that rollorstop takes. The meter guards time and memory within them."""

from rollorstop.errors import TooLargeError
from rollorstop.text import shown

LIMITS = {
    "target": 1000,
    "players": 30,
    "dice": 10,
    "faces": 100,
    "sides": 100,
    "hit_bonus": 10**6,
    "rounds": 1000,
    "round": 1000,
    "first_to": 10**6,
    "scores": 10**9,
    "games": 10**9,
}
MOST_GAMES = LIMITS["target"] * LIMITS["players"]  # sets of rules in one answer
MOST_PIPS = 10**6  # that a variant lists for one throw
HIGHEST_TOTAL = 10 * LIMITS["target"]  # from which a variant lets a player throw
HIGHEST_PORT = 65535
USUAL_PORT = 8915  # fixed, since a browser stores its game under the address; named for the targets 9 to 15
_FROM_ZERO = ("hit_bonus", "scores")


def within_limit(name: str, size: int) -> int:
    """Return the size, or raise TooLargeError if it is past the limit of that name."""
    if size > LIMITS[name]:
        least = 0 if name in _FROM_ZERO else 1
        raise TooLargeError(f"`{name}` is past its limit with {shown(size)}: use {least} to {LIMITS[name]:,}")
    return size
