"""A simulator's figures are read from a file, a function or options, and then judged."""

from __future__ import annotations

from collections.abc import Iterable
from numbers import Real
from typing import Any

from rollorstop.errors import BadFileError, BadValueError
from rollorstop.evidence.run import Study
from rollorstop.files.source import File, read_sources
from rollorstop.game.checks import checked_flag
from rollorstop.game.rules import Rules
from rollorstop.game.strategy import Plays, Strategies
from rollorstop.game.variant import Variant
from rollorstop.questions.verify.judging import verify_studies
from rollorstop.questions.verify.verdict import Verification
from rollorstop.reading.columns import check_columns
from rollorstop.reading.inputs import PlayRound, listed_study, played_study, sheet_study
from rollorstop.reading.options import Options, checked_options
from rollorstop.reading.sheets.title import title_of
from rollorstop.reading.way_in import file_study
from rollorstop.text import shown


def verify(
    rules: Rules | Variant,
    file: File | Iterable[File] | PlayRound | None = None,
    *,
    games: int | None = None,
    wins: Iterable[float | str] | None = None,
    busts: Iterable[float | str] | None = None,
    strategy: Strategies | None = None,
    alpha: float = 0.001,
    rounds: int | None = None,
    play: Plays | None = None,
    rotate: bool = True,
    any_players: bool = False,
    first_to: int | None = None,
    any_target: bool = False,
    scores: Iterable[int] | None = None,
    round: int | None = None,
    columns: str | Iterable[str] | None = None,
    scoresheet: bool = False,
    names: str | Iterable[str] | None = None,
    seat: int | None = None,
    by_player: bool = False,
    variant: type[Variant] | None = None,
) -> Verification:
    """Test a simulator's figures against the exact answer, and look for the fault if they disagree.

    The `file` is a path, an open file, rows as lists, dicts or a data frame, or a list of several files. Or it is a
    function of no arguments that plays one round and returns each seat's last total, which is called for so many
    `games`, by default 20,000. Without a file, give `wins` and `busts` by seat: counts, rates, or text such as "42.5%".

    With `rounds` or `first_to`, the figures are of matches. With `scoresheet`, files are read as `score` reads them.
    `alpha` bounds the chance of a false alarm. With `any_players` or `any_target`, the data give that in place of
    `rules`. The file's thresholds fill the K of a `strategy` such as "match:K". By default it is "stop:K" if the file
    has thresholds, and otherwise "sheet". Where the file's own words are not understood, `columns` says what the
    numbers in each line are, as in "threshold,wins". If its players go by `names`, list those in their order of play.
    The `seat`, from 1, is that of the figures which name nobody. With `by_player`, the figures are not by seat, but
    by player, over rounds whose start goes round.

    The `rules` may be a `Variant`. Where the data give the players or the target, give its class as `variant` instead.

    >>> found = verify(Rules(target=12), games=500_000, wins=["43%", "32%", "26%"])
    >>> bool(found), found.verdict, found.suspects[0].id
    (False, 'inconsistent', 'ties-first')
    """
    match = {"rounds": rounds, "play": play, "rotate": rotate, "first_to": first_to, "scores": scores, "round": round}
    if checked_flag("by_player", by_player) and not checked_flag("rotate", rotate):
        raise BadValueError("`by_player` says that the start goes round: leave it out, or let the start rotate")
    if checked_flag("scoresheet", scoresheet) and rounds is None and first_to is None:
        match["rotate"] = True  # a sheet has a start that stays or goes round, even where its rounds make no match
    options = checked_options(
        rules,
        match,
        variant=variant,
        any_players=any_players,
        any_target=any_target,
        games=games,
        strategy=strategy,
        columns=columns,
        names=names,
        seat=seat,
        by_player=by_player,
    )
    if options.columns:
        check_columns(options)
    if isinstance(alpha, bool) or not isinstance(alpha, Real) or not 1e-100 <= alpha < 1:
        raise BadValueError(f"`alpha` takes a number between 0 and 1, such as 0.001, not {shown(alpha)}")
    if (file is None) == (wins is None and busts is None):
        raise BadValueError("give either a file, or figures with `wins` or `busts`")
    if file is None and columns is not None:
        raise BadValueError("`columns` says what the numbers in a file are: give one, or leave `columns` out")
    if scoresheet and (file is None or callable(file)):
        raise BadValueError("`scoresheet` says how to read a file: give one, or leave `scoresheet` out")
    if file is None:
        studies = [listed_study(wins, busts, options)]
    elif callable(file):
        studies = [played_study(file, options)]
    else:
        studies = _read_studies(file, options, scoresheet, checked_flag("rotate", rotate))
    return verify_studies(studies, float(alpha))


def _read_studies(files: File | Iterable[File], options: Options, are_sheets: bool, rotate: bool) -> list[Study]:
    """Return the study of each file. A scoresheet that is refused does not keep the others from being checked."""
    studies = []
    refusals = []
    for source in read_sources(files):
        if not ((title := title_of(source)) or are_sheets):
            studies.append(file_study(source, options))
            continue
        try:
            studies.append(sheet_study(source, title, options, rotate))
        except BadFileError as refusal:
            studies.append(Study(source.name, refusal=str(refusal)))
            refusals.append(refusal)
    if len(refusals) == len(studies):
        raise refusals[0]
    return studies


def assert_consistent(
    rules: Rules | Variant, file: File | Iterable[File] | PlayRound | None = None, **options: Any
) -> None:
    """Raise AssertionError, with the whole report, unless `verify` finds these consistent over games enough.

    It takes all that `verify` takes.

    >>> assert_consistent(Rules(target=12), games=500_000, wins=["42.6%", "47.6%", "53.6%"])
    """
    __tracebackhide__ = True  # pytest then shows the user's own line
    found = verify(rules, file, **options)
    if not found:
        raise AssertionError(f"the simulator does not agree with the exact answer\n\n{found}")
    if found.too_few:
        raise AssertionError(f"too few games to vouch for the simulator: play more\n\n{found}")
