"""Figures are added up here, over the runs of one game and over the seats, to show what is too faint in each alone.

A pool is a run like any other, so its figures have the same exact tests.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from more_itertools import map_reduce

from rollorstop.exact.size import usual_endings
from rollorstop.game.rules import Rules, scoring_of, turn_of
from rollorstop.game.strategy import EXPLOIT, OPTIMAL
from rollorstop.verification.claims import (
    AMOUNTS,
    BUSTS,
    FILE,
    FINAL,
    LOSSES,
    MEAN,
    OF_A_TURN,
    TIES,
    WINS,
    Claim,
    Run,
    Subject,
)
from rollorstop.verification.contradictions import agree

POOLED = "pooled"  # the place of a pooled figure
# Independent runs share a figure about once in sqrt(games) times. So where the games, multiplied up for all the
# figures that two runs share, reach this, that is no coincidence 99 times in 100.
UNLIKELY_TWINS = 10_000
MOST_SPREAD_STEPS = 10**6  # about a second, to find how the sums over all seats are spread


def with_pools(runs: Sequence[Run]) -> list[Run]:
    """Return the runs, then a pool for each game that has several, then each of all those pooled over its seats."""
    games = map_reduce(runs, lambda run: run.setup).values()
    independent = (_independent(same) for same in games)
    by_seat = [*runs, *(_over_runs(same) for same in independent if len(same) > 1)]
    return [run for run in [*by_seat, *map(_over_seats, filter(_may_pool_seats, by_seat))] if run.claims]


def has_twins(runs: Sequence[Run]) -> bool:
    """Return whether a run is left out of its pool, because the next one has the very same figures."""
    games = map_reduce(runs, lambda run: run.setup).values()
    return any(_are_twins(run, later) for same in games for run, later in pairwise(same))


def _independent(runs: list[Run]) -> list[Run]:
    """Return the runs of one game, without those whose games another may count again.

    Where a file's runs have more and more games, they may be the stages of one run, so only its last is taken.
    """
    kept = []
    for own in map_reduce(runs, lambda run: run.settings.get(FILE)).values():
        is_growing = all(run.games < later.games for run, later in pairwise(own))
        kept += own[-1:] if is_growing else own
    return [run for run, later in pairwise(kept) if not _are_twins(run, later)] + kept[-1:]


def _are_twins(run: Run, other: Run) -> bool:
    """Return whether two runs have the same figures, beyond coincidence."""
    theirs = {claim.about: claim for claim in other.claims}
    shared = [(claim, theirs[claim.about]) for claim in run.claims if claim.about in theirs]
    are_same = (one.number == two.number if one.is_count == two.is_count else agree(one, two) for one, two in shared)
    return all(are_same) and run.games ** len(shared) >= UNLIKELY_TWINS


def _over_runs(runs: Sequence[Run]) -> Run:
    """Return the pool of independent runs of one game. It has each figure that more than one of them gives."""
    first = runs[0]
    settings = {
        name: value for name, value in first.settings.items() if all(r.settings.get(name) == value for r in runs)
    }
    pool = Run(first.setup, sum(run.games for run in runs), [], settings, runs_pooled=len(runs))
    figures = [_figures(run) for run in runs]
    for subject in dict.fromkeys(subject for own in figures for subject in own):
        parts = [part for run, own in zip(runs, figures, strict=True) for part in _part(run, own, subject)]
        if len(parts) > 1:
            games = sum(part.games for part in parts)
            pool.claims.append(_summed(parts, subject, games, first.setup.rules.players))
    for seat in first.complete:
        if all(seat in run.complete for run in runs):
            pool.complete[seat] = sum(run.complete[seat] for run in runs)
    return pool


def _may_pool_seats(run: Run) -> bool:
    """Return whether a run's seats are pooled. Under best play they make up for each other, unless finals are given."""
    rules, strategies, _ = run.setup
    turn = turn_of(rules)
    is_small = rules.players * usual_endings(turn) ** 3 * turn.longest <= MOST_SPREAD_STEPS
    return rules.players > 1 and is_small and bool(run.complete or not {OPTIMAL, EXPLOIT} & set(strategies))


def _over_seats(run: Run) -> Run:
    """Return the pool of a run's seats. It has each figure of a turn that all seats give, for the same games."""
    players = run.setup.rules.players
    pool = Run(run.setup, run.games, [], run.settings, runs_pooled=run.runs_pooled, seats_pooled=True)
    figures = _figures(run)
    for subject in dict.fromkeys(each._replace(seat=None) for each in figures if each.measure in OF_A_TURN):
        parts = [part for seat in range(players) for part in _part(run, figures, subject._replace(seat=seat))]
        if len(parts) == players and len({part.games for part in parts}) == 1:
            pool.claims.append(_summed(parts, subject, parts[0].games, players))
    listed = {run.complete.get(seat, 0) for seat in range(players)}
    if len(listed) == 1 and 0 not in listed:
        pool.complete[None] = listed.pop()
    return pool


def _figures(run: Run) -> dict[Subject, Claim]:
    """Return a run's claims that can be pooled, and of two on one subject the one with more games."""
    by_games = sorted(run.claims, key=lambda claim: claim.games)
    return {claim.subject: claim for claim in by_games if not _is_by_convention(claim, run.setup.rules)}


def _is_by_convention(claim: Claim, rules: Rules) -> bool:
    """Return whether programs count this figure in several ways, so that a sum of theirs has no one exact value."""
    if claim.measure == MEAN:
        return bool(scoring_of(rules).bonus)
    return claim.measure in (TIES, LOSSES) or (claim.measure == WINS and claim.called_wins)


def _part(run: Run, figures: dict[Subject, Claim], subject: Subject) -> Iterator[Claim]:
    """Yield a run's claim on a subject, if it has one. A final that its full list leaves out never came up."""
    if subject in figures:
        yield figures[subject]
    elif subject.measure in (BUSTS, FINAL) and subject.seat in run.complete:
        yield Claim.never(subject, run.complete[subject.seat])


def _summed(parts: Sequence[Claim], subject: Subject, games: int, players: int) -> Claim:
    """Return the claim that is the sum of these. It is a count if they all are."""
    is_count = all(part.is_count for part in parts)
    number = sum(part.number * (1 if part.is_count else part.turns(players)) for part in parts)
    claim = Claim.never(subject, games)._replace(
        low=sum(part.low for part in parts),
        high=sum(part.high for part in parts),
        place=POOLED,
        is_count=is_count,
        split=any(part.split for part in parts),
        called_wins=all(part.called_wins for part in parts),
    )
    if is_count:
        return claim._replace(number=number, text=f"{number:,.2f}".removesuffix(".00"))
    mean = number / claim.turns(players)
    return claim._replace(number=mean, text=f"{mean:.3f}" if subject.measure in AMOUNTS else f"{mean:.2%}")
