"""The exact solver for a family dice game: throw a die, add up, and get closest to the target without going over.

>>> from rollorstop import Rules, solve_round
>>> solve_round(Rules(target=2, players=2)).seats[0].point
11/36

The names in `__all__` are the public API. The modules beneath are private, and may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from rollorstop.errors import BadFileError, BadValueError, RollOrStopError, TooLargeError
from rollorstop.game.rules import Rules
from rollorstop.game.strategy import Situation

if TYPE_CHECKING:
    from rollorstop.answers.advice import Advice, advise
    from rollorstop.answers.bust import BustTable, bust_tables
    from rollorstop.answers.compare import Rating, compare, house_rules
    from rollorstop.answers.fairness import Fairness, fairness
    from rollorstop.answers.review import Review
    from rollorstop.answers.sheet.cheat_sheet import CheatSheet, cheat_sheet
    from rollorstop.exact.chain import ChainResult, solve_chain, turn_chain
    from rollorstop.exact.match.solve import MatchResult, solve_match
    from rollorstop.exact.round import RoundResult, SeatResult, solve_round
    from rollorstop.from_files import score, verify
    from rollorstop.simulation.run import Simulation, simulate
    from rollorstop.verification.verdict import Verification

__version__ = "1.0.0"
__all__ = [
    "Advice",
    "BadFileError",
    "BadValueError",
    "BustTable",
    "ChainResult",
    "CheatSheet",
    "Fairness",
    "MatchResult",
    "Rating",
    "Review",
    "RollOrStopError",
    "RoundResult",
    "Rules",
    "SeatResult",
    "Simulation",
    "Situation",
    "TooLargeError",
    "Verification",
    "advise",
    "bust_tables",
    "cheat_sheet",
    "compare",
    "fairness",
    "house_rules",
    "score",
    "simulate",
    "solve_chain",
    "solve_match",
    "solve_round",
    "turn_chain",
    "verify",
]

# The solvers load on first use, so that `--help` waits for neither NumPy nor sympy.
_HOMES = {
    "answers.advice": ("Advice", "advise"),
    "answers.bust": ("BustTable", "bust_tables"),
    "answers.compare": ("Rating", "compare", "house_rules"),
    "answers.fairness": ("Fairness", "fairness"),
    "answers.review": ("Review",),
    "answers.sheet.cheat_sheet": ("CheatSheet", "cheat_sheet"),
    "exact.chain": ("ChainResult", "solve_chain", "turn_chain"),
    "exact.match.solve": ("MatchResult", "solve_match"),
    "exact.round": ("RoundResult", "SeatResult", "solve_round"),
    "from_files": ("score", "verify"),
    "simulation.run": ("Simulation", "simulate"),
    "verification.verdict": ("Verification",),
}

if not TYPE_CHECKING:  # type checkers would take it to mean that any name exists

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{home}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
