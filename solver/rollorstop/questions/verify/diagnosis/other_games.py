"""A simulator may be right for another game than the stated one. Each variant that ships is such a suspect.

Its mend states that variant for every run, as the option would. Only the strategies stay those of the stated game.
"""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from functools import cache, partial

import numpy as np
from more_itertools import all_equal, first

from rollorstop.evidence.rounds import ANY_BUST, LoggedRounds
from rollorstop.evidence.run import Run
from rollorstop.evidence.setup import Setup
from rollorstop.evidence.tally import Tally
from rollorstop.evidence.variant_tally import VariantTally
from rollorstop.exact.policies import seat_policies
from rollorstop.game.checked_variant import CheckedVariant
from rollorstop.game.named_variants import VARIANTS
from rollorstop.game.rules import Rules, house_changes, turn_of
from rollorstop.game.situation import Situation
from rollorstop.game.strategy import THRESHOLDS, Policy, Strategy, is_solved, stated_policy
from rollorstop.game.ties import members
from rollorstop.game.turn import OUT
from rollorstop.game.variant import Variant
from rollorstop.game.variant_class import about
from rollorstop.questions.verify.diagnosis.faults import OTHER_GAME, Fault, other_rule, strategy_option

OF_THE_DICE = {"dice", "one_die_from"}


def other_games(runs: Sequence[Run]) -> Iterator[Fault]:
    """Yield a fault for each variant that suits the dice, and under a variant one for the plain game.

    For a lone player, only those that change the turn are tried.
    """
    stated = runs[0].setup
    if stated.match or (stated.variant and any(map(is_solved, stated.strategies))):
        return  # a variant is one round, and its best play has no meaning in another
    with_habits = cache(_with_habits)
    restated = partial(_restated, runs, with_habits, cache(_seen_by_variants))
    hinted = with_habits(stated) if all_equal(run.setup for run in runs) else stated
    strategy = "" if hinted == stated else f" --strategy {strategy_option(hinted.strategies)}"
    if stated.variant:
        hint = other_rule("leave out --variant", stated)
        yield Fault("plain", OTHER_GAME, "it played the plain game", hint, mend=partial(restated, Variant))
    for name, kind in VARIANTS.items():
        ignored = sorted(house_changes(stated.rules).keys() & kind.ignores)
        changes_turn = any(method in vars(kind) for method in ("throws", "lands"))
        if not OF_THE_DICE.intersection(ignored) and (changes_turn or stated.rules.players > 1):
            in_place = "".join(f", and leave out --{rule.replace('_', '-')}" for rule in ignored)
            yield Fault(
                id=name,
                part=OTHER_GAME,
                behaviour=f'the rule were "{about(kind(stated.rules)).description.rstrip(".")}"',
                hint=other_rule(f"add --variant {name}{strategy}{in_place}", hinted),
                mend=partial(restated, kind),
                fewest_figures=2 if changes_turn else 0,  # one or another turn gives any one figure
            )


def _with_habits(stated: Setup) -> Setup:
    """Return the setup with best play as the habit that it comes to, if it does. An option can state a habit."""
    turn = turn_of(stated.rules)

    def as_habit(seat: int, policy: Policy) -> Strategy:
        at_first = first(policy.stops(0, 0), 0)
        for kind in THRESHOLDS if at_first and not policy.counts_leaders else ():
            habit = f"{kind}:{min(members(at_first))}"
            stops = stated_policy(habit, seat, turn).stops
            if all(stops(best, 1) == policy.stops(best, 1) for best in range(turn.target + 1)):
                return habit
        return stated.strategies[seat]

    policies = seat_policies(stated.rules, stated.strategies)
    habits = (as_habit(seat, policies[seat]) if is_solved(own) else own for seat, own in enumerate(stated.strategies))
    return stated._replace(strategies=tuple(habits))


def _restated(
    runs: Sequence[Run],
    with_habits: Callable[[Setup], Setup],
    recount: Callable[[Tally, bool], Tally],
    kind: type[Variant],
) -> list[Run]:
    """Return the runs as runs of a variant. Raise BadValueError if it cannot be played by so few."""

    @cache
    def setup_for(stated: Setup) -> Setup:
        rules = replace(stated.rules, **{rule: getattr(Rules, rule) for rule in kind.ignores})
        policies = seat_policies(stated.rules, stated.strategies)
        strategies = (
            partial(_stops, stated.rules, policy) if is_solved(strategy) else strategy
            for strategy, policy in zip(with_habits(stated).strategies, policies, strict=True)
        )
        return Setup(rules, tuple(strategies), None, CheckedVariant(kind(rules)))

    def run_of(run: Run, setup: Setup) -> Run:
        if log := run.log:
            assert setup.variant
            log = copy(recount(log, setup.variant.is_out(setup.rules.target + 1)))
            log.setup = setup
            run = run.with_log(log)
        return replace(run, setup=setup)

    mended = [run_of(run, setup_for(run.setup)) for run in runs]
    # A variant that takes a log's ties for rounds that were played again fits by leaving them out.
    return [] if any(run.log and run.complete.get(0) != run.log.rounds for run in mended) else mended


def _stops(rules: Rules, policy: Policy, seen: Situation) -> bool:
    """Return whether a policy that was made for these rules stops. It looks at the throws only if it must."""
    by_rolls = policy.stops(min(seen.best, rules.target), seen.leaders)
    so_far = by_rolls[: seen.rolls - rules.min_rolls + 1] if by_rolls[1:] else by_rolls
    return bool(so_far and so_far[-1] >> seen.total & 1)


def _seen_by_variants(log: Tally, is_over_out: bool) -> Tally:
    """Return a log's rounds as any variant counts them in which the totals past the target are out, or else stand."""

    def with_outs(batch: LoggedRounds) -> LoggedRounds:
        is_past = (batch.fallen > log.setup.rules.target) & (batch.fallen < ANY_BUST)
        return batch._replace(finals=np.where(is_past, OUT if is_over_out else batch.fallen, batch.finals))

    return log.recounted(map(with_outs, log.batches), VariantTally)
