"""The two answers that start from a user's file: each reads it, then asks a solver."""

from __future__ import annotations

from collections.abc import Iterable
from numbers import Real
from typing import TYPE_CHECKING

from rollorstop.answers.review import Review, check_scorable, review
from rollorstop.errors import BadValueError
from rollorstop.game.checks import checked_flag, checked_int
from rollorstop.game.limits import within_limit
from rollorstop.game.match import optional_match
from rollorstop.game.rules import Rules, checked_rules
from rollorstop.game.strategy import OPTIMAL, Strategies, by_seat, listed_strategies
from rollorstop.reading.figures import file_claims, listed_claims
from rollorstop.reading.scoresheet import read_scoresheet
from rollorstop.reading.seats import Stated
from rollorstop.reading.source import File
from rollorstop.text import shown
from rollorstop.verification.model import Model

if TYPE_CHECKING:
    from rollorstop.verification.verdict import Verification


def verify(
    rules: Rules,
    file: File | None = None,
    *,
    games: int | None = None,
    wins: Iterable[float | str] | None = None,
    busts: Iterable[float | str] | None = None,
    strategy: Strategies = OPTIMAL,
    alpha: float = 0.001,
    rounds: int | None = None,
    play: str | None = None,
    rotate: bool = True,
    any_players: bool = False,
    first_to: int | None = None,
) -> Verification:
    """Test a simulator's figures against the exact answer, and look for the fault if they disagree.

    The figures are in a `file` (a path or an open file), or are `wins` and `busts` by seat: counts, rates, or
    text such as "42.5%". With `rounds`, they are match wins. `alpha` bounds the chance of a false alarm. With
    `any_players`, the data give the number of seats in place of `rules.players`.

    >>> found = verify(Rules(target=12), games=500_000, wins=["43%", "32%", "26%"])
    >>> found.verdict, found.suspects[0].id
    ('inconsistent', 'ties-first')
    """
    players = None if checked_flag("any_players", any_players) else checked_rules(rules).players
    strategies, games = listed_strategies(strategy), None if games is None else checked_int("games", games)
    if isinstance(alpha, bool) or not isinstance(alpha, Real) or not 1e-100 <= alpha < 1:
        raise BadValueError(f"`alpha` takes a number between 0 and 1, such as 0.001, not {shown(alpha)}")
    if (file is None) == (wins is None and busts is None):
        raise BadValueError("give either a file, or figures with `wins` or `busts`")
    match = optional_match(checked_rules(rules), rounds, play, rotate, first_to, strategies=strategies)
    stated = Stated(rules, players, games and within_limit("games", games), match)
    claims = listed_claims(wins, busts, stated) if file is None else file_claims(file, stated)
    rules, match = stated.seated(claims.players)
    model = Model.stated(rules, by_seat(strategies, rules.players), match)

    from rollorstop.verification.verdict import verify_claims  # scipy is slow to load, and a refusal needs none

    return verify_claims(model, claims, float(alpha))


def score(
    rules: Rules,
    file: File,
    *,
    rotate: bool = True,
    any_players: bool = False,
    play: str = "round",
    rounds: int | None = None,
    first_to: int | None = None,
) -> Review:
    r"""Review a scoresheet (a path or an open file): who won, and which decisions cost something.

    With `any_players`, the sheet gives the number of players in place of `rules.players`. Under `play="match"` a
    cost is in share of the match, which has so many `rounds`, by default the sheet's, and may be `first_to` a score.

    >>> from io import StringIO
    >>> score(Rules(target=9, players=2), StringIO("Red,Blue\n8,5+3+4")).mistakes[0]
    Mistake(round=1, name='Blue', total=8, best=8, played='roll', cost=5/6)
    """
    check_scorable(checked_rules(rules))
    stated = Stated(rules, None if checked_flag("any_players", any_players) else rules.players)
    rotate = checked_flag("rotate", rotate)
    sheet = read_scoresheet(file, stated)
    return review(stated.seated(len(sheet.names))[0], sheet, rotate, play, rounds, first_to)
