"""The names under which a browser stores the page's games. If one changed, those games would be lost."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from itertools import product

from more_itertools import substrings

from rollorstop.game.rules import Rules, family_targets, house_changes
from rollorstop.game.scoring import SCORINGS
from rollorstop.show.data import fields_of

# The rules in the order in which a key names them, each with the value that it leaves out.
UNNAMED = {
    "target": None,
    "players": None,
    "faces": (1, 2, 3, 4, 5, 6),
    "dice": 1,
    "min_rolls": 1,
    "max_rolls": None,
    "ties": "all",
    "scoring": "wins",
    "one_die_from": None,
    "hit_bonus": 0,
}
FAMILY_TABLES = range(1, 7)
DIGITS = 8  # of a former fingerprint: enough to tell it from the others in one browser

Named = dict[str, object]


def house_key(rules: Rules) -> str:
    """Return the name of the house rules, whatever the target, the table and the scoring, which a match chooses."""
    return _fingerprint([_named(rules) | {name: UNNAMED[name] for name in ("target", "players", "scoring")}])


def former_fingerprints(games: Sequence[Rules]) -> list[str]:
    """Return how the keys of earlier pages with these house rules begin. That of these very games comes last.

    Such a key named all of a page's games, and cannot be read back. So every run of a family's targets and tables is
    tried, beside the page's own.
    """
    house = _named(games[0])
    targets = [*substrings(family_targets(games[0].dice)), {rules.target for rules in games}]
    tables = [*substrings(FAMILY_TABLES), {rules.players for rules in games}]
    pages = [
        [house | {"target": target, "players": players, "scoring": scoring} for target, players in product(*runs)]
        for *runs, scoring in product(targets, tables, SCORINGS)
    ]
    return [_fingerprint(page)[:DIGITS] for page in [*pages, map(_named, games)]]


def _named(rules: Rules) -> Named:
    """Return the rules in the order of a key. One that was added later counts only where it is set."""
    return fields_of(rules, *UNNAMED) | house_changes(rules)


def _fingerprint(games: Iterable[Named]) -> str:
    def words(game: Named) -> str:
        return ", ".join(f"{name}={value!r}" for name, value in game.items() if value != UNNAMED.get(name))

    return sha256(" ".join(sorted(f"Rules({words(game)})" for game in games)).encode()).hexdigest()[:16]
