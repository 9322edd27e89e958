"""A scoresheet reviewed: who won, and which decisions cost something."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from rollorstop.errors import BadFileError, BadValueError
from rollorstop.exact.match.backward import Position
from rollorstop.files.source import File, read_source
from rollorstop.game.checks import checked_flag
from rollorstop.game.match import Match, checked_match
from rollorstop.game.round import Standing, referee_of
from rollorstop.game.rules import Rules, checked_rules, turn_of
from rollorstop.game.scoresheet import Scoresheet, check_scorable, checked_scores, choices_shown, hides_choices
from rollorstop.game.strategy import SHEET, WATCH, checked_review_play
from rollorstop.questions.score.mistakes import Mistake, TakenTurn, priced_by_match, priced_by_round
from rollorstop.reading.sheets.scoresheet import read_scoresheet
from rollorstop.show.result import Brief, Result
from rollorstop.text import counted, shown

if TYPE_CHECKING:
    from sympy import Rational


@dataclass(frozen=True, repr=False)
class PlayerScore(Brief):
    """A player's `points` for rounds taken, and the `total` of their turns."""

    name: str
    points: int
    total: int


@dataclass(frozen=True, repr=False)
class Review(Result):
    """A reviewed scoresheet.

    Attributes:
        rounds: those on the sheet.
        winners: who is top under "wins" and under "totals".
        mistakes: in order of play, with costs in the aim of the `play`: one round's for "sheet", the share for "watch".
        decisions: how many choices the sheet shows.
        reading: how the sheet was read.
        scores: by player after each round, under the rules' scoring.
        shares: under "watch", by player after each round; `opening_shares` are those before the first.
        match_rounds, first_to: the length of the match, as far as it was given.
        over: whether the match ends with the sheet.
        own_order: whether the sheet's lines give another order of play than `rotate` does.
        hides_decisions: whether a cell without its throws may stand for choices that it does not show.
    """

    rules: Rules
    rounds: int
    players: tuple[PlayerScore, ...]
    winners: dict[str, tuple[str, ...]]
    mistakes: tuple[Mistake, ...]
    decisions: int = field(repr=False)
    rotate: bool = field(repr=False)
    reading: str = field(repr=False)
    play: str = field(repr=False)
    scores: tuple[tuple[int, ...], ...] = field(repr=False)
    shares: tuple[tuple[Rational, ...], ...] = field(repr=False)
    opening_shares: tuple[Rational, ...] = field(repr=False)
    match_rounds: int | None = field(repr=False)
    first_to: int | None = field(repr=False)
    over: bool = field(repr=False)
    own_order: bool = field(repr=False)
    hides_decisions: bool = field(repr=False)

    @property
    def worst(self) -> Mistake | None:
        """The dearest mistake; the first, if several cost the same."""
        return max(self.mistakes, key=lambda mistake: mistake.cost, default=None)


def score(
    rules: Rules,
    file: File,
    *,
    rotate: bool = True,
    any_players: bool = False,
    play: str = SHEET,
    rounds: int | None = None,
    first_to: int | None = None,
) -> Review:
    r"""Review a scoresheet (a path, an open file, or rows in memory): who won, and which decisions cost something.

    With `any_players`, the sheet gives the number of players in place of `rules.players`. Under `play="watch"` a
    cost is in share of the match, which has so many `rounds`, by default the sheet's, and may be `first_to` a score.

    >>> from io import StringIO
    >>> score(Rules(target=9, players=2), StringIO("Red,Blue\n8,5+3+4")).mistakes[0]
    Mistake(round=1, name='Blue', total=8, best=8, played='roll', cost=5/6)
    """
    check_scorable(checked_rules(rules))
    players = None if checked_flag("any_players", any_players) else rules.players
    rotate = checked_flag("rotate", rotate)
    sheet = read_scoresheet(read_source(file), rules, players)
    return _review(replace(rules, players=len(sheet.names)), sheet, rotate, play, rounds, first_to)


def _review(rules: Rules, sheet: Scoresheet, rotate: bool, play: object, rounds: object, first_to: object) -> Review:
    """Return the review of a scoresheet, for a match that a caller's values state."""
    match = _checked_match(rules, len(sheet.rounds), rotate, play, rounds, first_to)
    reordered = [row for round, row in enumerate(sheet.rounds) if row.order not in ((), tuple(match.seating(round)))]
    if reordered and match.watchers:
        raise BadFileError(
            f"{reordered[0].where}: the players roll in an order of their own, so the rest of the match cannot be "
            "worked out: use `play` sheet"
        )
    by_scoring = checked_scores(match, sheet)
    scores = by_scoring[rules.scoring]
    _check_not_over(match, sheet, scores)
    turns = list(_turns(match, sheet, scores))
    final_scores = {scoring: by_round[-1] for scoring, by_round in by_scoring.items()}
    winners = {
        scoring: tuple(name for name, score in zip(sheet.names, sums, strict=True) if score == max(sums))
        for scoring, sums in final_scores.items()
    }
    priced = priced_by_match(match, turns) if match.watchers else priced_by_round(rules, turns)
    return Review(
        rules,
        len(sheet.rounds),
        tuple(map(PlayerScore, sheet.names, final_scores["wins"], final_scores["totals"])),
        winners,
        priced.mistakes,
        decisions=sum(1 for taken in turns for _ in choices_shown(turn_of(rules), taken.entry)),
        rotate=rotate,
        reading=sheet.reading,
        play=match.play,
        scores=tuple(scores[1:]),
        shares=priced.shares,
        opening_shares=priced.opening_shares,
        match_rounds=None if rounds is None else match.rounds,
        first_to=match.first_to,
        over=bool(match.is_over(len(sheet.rounds), max(scores[-1]))),
        own_order=bool(reordered),
        hides_decisions=hides_choices(turn_of(rules), {taken.entry for taken in turns}),
    )


def _checked_match(rules: Rules, written: int, rotate: bool, play: object, rounds: object, first_to: object) -> Match:
    """Return the match. Unless its length is given, it has the rounds that are `written` on the sheet."""
    name = checked_review_play(play)
    if rounds is None and first_to is None:
        rounds = written
    if name == WATCH and rounds is None:
        raise BadValueError(
            "`play` watch needs a last round, and with `first_to` the sheet does not tell it: "
            "give `rounds` too, the most that would have been played, or use `play` sheet"
        )
    return checked_match(rules, rounds, name, rotate, first_to)


def _check_not_over(match: Match, sheet: Scoresheet, scores_before: Sequence[Sequence[int]]) -> None:
    """Raise BadFileError if the sheet goes on after the match has ended."""
    written = len(sheet.rounds)
    for played, (row, scores) in enumerate(zip(sheet.rounds, scores_before, strict=False)):
        top = max(scores)
        if match.first_to and top >= match.first_to:
            raise BadFileError(
                f"{row.where}: the sheet goes on, but with `first_to` {match.first_to} the match was over after round "
                f"{played}, when {shown(sheet.names[scores.index(top)])} had {top}: "
                "remove the later rounds, or give a higher `first_to`"
            )
        if match.is_over(played, top):
            raise BadFileError(
                f"{row.where}: the sheet has {counted(written, 'round')}, but `rounds` is {played}: "
                f"give {written} or more"
            )


def _turns(match: Match, sheet: Scoresheet, scores_before: Sequence[Sequence[int]]) -> Iterator[TakenTurn]:
    """Yield every turn of the sheet in order of play, given the scores before each round."""
    referee = referee_of(match.rules)
    for round, row in enumerate(sheet.rounds):
        before: tuple[int, ...] = ()
        standing = Standing()
        for seat, player in enumerate(row.order or match.seating(round)):
            entry = row.entries[player]
            yield TakenTurn(sheet.names[player], player, Position(round, scores_before[round], before), standing, entry)
            before += (entry.final(match.rules.target),)
            standing, _ = referee.after(standing, seat, before[-1])
