# The public API. `__init__.py` loads each name from here on first use.

from .answers.advice import Advice as Advice
from .answers.advice import advise as advise
from .answers.bust import BustTable as BustTable
from .answers.bust import bust_tables as bust_tables
from .answers.compare import Rating as Rating
from .answers.compare import compare as compare
from .answers.compare import house_rules as house_rules
from .answers.explanation import Explanation as Explanation
from .answers.explanation import explain as explain
from .answers.fairness import Fairness as Fairness
from .answers.fairness import fairness as fairness
from .answers.pattern import Pattern as Pattern
from .answers.pattern import pattern as pattern
from .answers.review import Review as Review
from .answers.sheet.cheat_sheet import CheatSheet as CheatSheet
from .answers.sheet.cheat_sheet import cheat_sheet as cheat_sheet
from .errors import BadFileError as BadFileError
from .errors import BadValueError as BadValueError
from .errors import RollOrStopError as RollOrStopError
from .errors import TooLargeError as TooLargeError
from .exact.chain import ChainResult as ChainResult
from .exact.chain import solve_chain as solve_chain
from .exact.chain import turn_chain as turn_chain
from .exact.match.solve import MatchResult as MatchResult
from .exact.match.solve import solve_match as solve_match
from .exact.round import RoundResult as RoundResult
from .exact.round import SeatResult as SeatResult
from .exact.round import solve_round as solve_round
from .from_files import assert_consistent as assert_consistent
from .from_files import score as score
from .from_files import verify as verify
from .game.rules import Rules as Rules
from .game.strategy import Situation as Situation
from .serving import page_server as page_server
from .simulation.run import Simulation as Simulation
from .simulation.run import simulate as simulate
from .verification.verdict import Verification as Verification

__version__: str
