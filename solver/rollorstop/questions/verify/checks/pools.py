"""Figures are added up here, over the runs of one game and over the seats, to show what is too faint in each alone.

A pool is a run like any other, so its figures have the same exact tests.
"""

from collections import Counter, deque
from collections.abc import Iterator, Mapping, Sequence
from math import sqrt

from more_itertools import all_unique, map_reduce

from rollorstop.evidence.claims import AMOUNTS, BUSTS, FINAL, LOSSES, MEAN, OF_A_TURN, TIES, WINS, Claim, Subject
from rollorstop.evidence.run import Run, by_file
from rollorstop.exact.size import usual_endings
from rollorstop.game.rules import Rules, scoring_of, turn_of
from rollorstop.game.strategy import is_solved
from rollorstop.questions.verify.checks.contradictions import agree

POOLED = "pooled"  # the place of a pooled figure
COINCIDENCE = 0.01  # the chance, at most, that a run is taken for the twin of one that is independent of it
MOST_COMPARED = 100  # earlier runs, with which a run is compared for that
MOST_SPREAD_STEPS = 10**6  # about a second, to find how the sums over all seats are spread


def with_pools(runs: Sequence[Run]) -> list[Run]:
    """Return the runs, then a pool for each game that has several, then each of all those pooled over its seats."""
    independent = (_without_twins(same) for same in _separate_runs(runs))
    by_seat = [*runs, *(_over_runs(same) for same in independent if len(same) > 1)]
    return [run for run in [*by_seat, *map(_over_seats, filter(_may_pool_seats, by_seat))] if run.claims]


def has_twins(runs: Sequence[Run]) -> bool:
    """Return whether a run is left out of its pool, because an earlier one has the very same figures."""
    return any(len(_without_twins(same)) < len(same) for same in _separate_runs(runs))


def _separate_runs(runs: Sequence[Run]) -> Iterator[list[Run]]:
    """Yield the runs of each game, without those that may be earlier stages of another.

    Figures by player add up only over whole turns of the table: the next run may begin with any player.
    """
    whole = (run for run in runs if not (run.by_player and run.games % run.setup.rules.players))
    for same in map_reduce(whole, lambda run: (run.setup, run.by_player)).values():
        yield [run for own in by_file(same) for run in _without_stages(own)]


def _without_stages(runs: list[Run]) -> list[Run]:
    """Return those of a file's runs that cannot have games in common.

    Runs of one length cannot. Those of several lengths may be running totals, unless the lengths follow no pattern.
    """
    lengths = [run.games for run in runs]
    if all_unique(lengths) and sorted(lengths) not in (lengths, lengths[::-1]):
        return runs
    _, length = max((games * count, games) for games, count in Counter(lengths).items())  # that covers most games
    return [run for run in runs if run.games == length]


def _without_twins(runs: list[Run]) -> list[Run]:
    """Return the runs without those that have the same figures as an earlier one, beyond coincidence."""
    kept: list[Run] = []
    figures = deque[dict[object, Claim]](maxlen=MOST_COMPARED)
    for run in runs:
        if all(_chance_to_match(run, theirs) * len(figures) > COINCIDENCE for theirs in figures):
            kept.append(run)
            figures.append({claim.about: claim for claim in run.claims})
    return kept


def _chance_to_match(run: Run, theirs: Mapping[object, Claim]) -> float:
    """Return about how likely an independent run is to match these figures as this one does, or 1 if one differs.

    Two binomial counts are equal once in about 3.5 times their standard deviation, and their variance is at least half
    the count of the rarer outcome.
    """
    chance = 1.0
    for claim in run.claims:
        if other := theirs.get(claim.about):
            if not (claim.number == other.number if claim.is_count == other.is_count else agree(claim, other)):
                return 1.0
            rarer = min(claim.low, abs(claim.games - claim.low))
            chance /= 1 + 3.5 * sqrt(rarer / 2)
    return chance


def _over_runs(runs: Sequence[Run]) -> Run:
    """Return the pool of independent runs of one game. It has each figure that more than one of them gives."""
    first = runs[0]
    settings = {
        name: value for name, value in first.settings.items() if all(r.settings.get(name) == value for r in runs)
    }
    pool = Run(
        first.setup, sum(run.games for run in runs), [], settings, rotates=first.by_player, runs_pooled=len(runs)
    )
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
    rules, strategies, *_ = run.setup
    turn = turn_of(rules)
    is_small = rules.players * usual_endings(turn) ** 3 * turn.longest <= MOST_SPREAD_STEPS
    return rules.players > 1 and is_small and bool(run.complete or not any(map(is_solved, strategies)))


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
