"""A scoresheet reviewed: who won, and which decisions cost something."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from rollorstop.errors import BadFileError, BadValueError
from rollorstop.exact.match.backward import Position
from rollorstop.files.source import File, read_source
from rollorstop.game.checks import checked_flag
from rollorstop.game.match import Match, checked_match
from rollorstop.game.round import Standing, referee_of
from rollorstop.game.rules import NO_TARGET, Rules, checked_rules, house_changes, turn_of
from rollorstop.game.scoresheet import Scoresheet, checked_scores, choices_shown, hides_choices
from rollorstop.game.strategy import SHEET, WATCH, checked_review_play
from rollorstop.questions.score.mistakes import Mistake, TakenTurn, priced_by_match, priced_by_round
from rollorstop.reading.sheets.scoresheet import read_scoresheet
from rollorstop.reading.sheets.title import title_of
from rollorstop.show.data import fields_of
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
        states_rules: whether the sheet itself says what was played.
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
    states_rules: bool = field(repr=False)

    @property
    def worst(self) -> Mistake | None:
        """The dearest mistake; the first, if several cost the same."""
        return max(self.mistakes, key=lambda mistake: mistake.cost, default=None)


def score(
    rules: Rules | None,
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
    A sheet that the page saved states all that itself. The `rules` may then be None, or leave any at its default.

    >>> from io import StringIO
    >>> score(Rules(target=9, players=2), StringIO("Red,Blue\n8,5+3+4")).mistakes[0]
    Mistake(round=1, name='Blue', total=8, best=8, played='roll', cost=5/6)
    """
    told = {} if rules is None else {"target": checked_rules(rules).target, **house_changes(rules)}
    if not checked_flag("any_players", any_players) and rules:
        told["players"] = rules.players
    return review_of(told, file, checked_flag("rotate", rotate), play, rounds, first_to)


def review_of(
    told: Mapping[str, Any], file: File, rotate: bool, play: str, rounds: int | None, first_to: int | None
) -> Review:
    """Return what `score` does, where only some rules are `told`. The others are the sheet's own, or the defaults."""
    source = read_source(file)
    if title := title_of(source):
        title.check({**told, "rounds": rounds, "first_to": first_to, "rotate": rotate})
        told, rounds, first_to = fields_of(title.match.rules), title.match.rounds or rounds, title.match.first_to
    if "target" not in told:
        raise BadValueError(NO_TARGET)
    rules = Rules(**told)
    sheet = read_scoresheet(source, title, rules, told.get("players"))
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
        states_rules=sheet.states_rules,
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
            position = Position(round, scores_before[round], before)
            scored = scores_before[round + 1][player] > scores_before[round][player]
            yield TakenTurn(sheet.names[player], player, position, standing, entry, scored)
            before += (entry.final(match.rules.target),)
            standing, _ = referee.after(standing, seat, before[-1])
