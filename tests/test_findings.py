"""Each finding in docs/findings.md, for every target and table size that it claims."""

from dataclasses import replace
from functools import cache
from itertools import pairwise, product
from pathlib import Path

import pytest
from hypothesis import example, given, settings

from rollorstop import (
    ChooseDice,
    Rules,
    cheat_sheet,
    compare,
    fairness,
    hidden_turns,
    house_rules,
    pattern,
    solve_match,
    solve_round,
    solve_variant,
)
from rollorstop.game.named_variants import VARIANTS
from rollorstop.questions.compare.words import named_house_rules
from rollorstop.show.numbers import percent
from tests.games import small_rules

PAGE = (Path(__file__).parent.parent / "docs" / "findings.md").read_text("utf-8")
TARGETS, SIZES, SMALL_SIZES = range(9, 16), range(2, 7), range(2, 5)
ONE_DIE, BONUS, NO_CHOICE = "2 dice, one die from target-7", "hit bonus 1", "exactly 3 throws"
pytestmark = [pytest.mark.usefixtures("solved_once"), pytest.mark.xdist_group("family games")]
sizes, small_sizes = (pytest.mark.parametrize("players", each) for each in (SIZES, SMALL_SIZES))


def assert_row(*cells):
    assert f"| {' | '.join(map(str, cells))} |\n" in PAGE


@cache
def family_games():
    """What the bare command solves, by table size."""
    games = fairness(Rules(target, players) for target, players in product(TARGETS, SIZES))
    return {players: [game for game in games if game.rules.players == players] for players in SIZES}


@cache
def rated(players):
    """The well-known house rules by name, fairest first."""
    return dict(named_house_rules(compare(game for target in TARGETS for game in house_rules(Rules(target, players)))))


def test_one_rule_for_every_target():
    [game] = pattern(Rules(9, 30))
    by_followers = game.seats[::-1]
    assert [seat.short for seat in by_followers] == [5, 3, 2, 1, 1, 1, 1, *[0] * 23]
    assert max(seat.from_target for seat in by_followers[:3]) < by_followers[3].from_target == 9
    assert max(seat.from_target for seat in by_followers) == 9
    first, second = pattern(Rules(9, 2))[0].seats
    assert f"{first.point} and {second.point}" in PAGE


@sizes
def test_the_target_hardly_matters(players):
    for game in family_games()[players]:
        seats = cheat_sheet(game.rules).seats[game.rules]
        assert [game.rules.target - seat.stop_at for seat in reversed(seats)] == [5, 3, 2, 1, 1, 1][:players]
    by_seat = zip(*(game.points for game in family_games()[players]), strict=True)
    assert all(max(points) - min(points) < 0.02 for points in by_seat)


def test_the_last_seat_is_better_off():
    for games in zip(*family_games().values(), strict=True):
        assert (round(100 * games[0].edge), round(100 * games[-1].edge)) == (15, 5)
        assert all(fewer.edge > more.edge for fewer, more in pairwise(games))
        assert all(game.points[-1] == max(game.points) and game.matches[0].spread > game.edge for game in games)


@sizes
def test_rotation_cures_it_until_players_watch_the_score(players):
    for game in family_games()[players]:
        _, rotating, watching = game.matches
        assert rotating.spread == 0 < watching.spread < 0.02


@small_sizes
def test_under_totals_the_gap_is_wider(players):
    for game in fairness([Rules(target, players, scoring="totals") for target in TARGETS], players):
        assert len(set(game.scores)) == 1
        assert game.matches[2].spread > 0.03


@small_sizes
def test_first_to_three_brings_the_edge_back(players):
    games = fairness([Rules(target, players) for target in TARGETS], first_to=3)
    for fixed, rotating in (game.matches for game in games):
        assert 0 < rotating.spread < fixed.spread / 2
        assert rotating.shares[-1] == max(rotating.shares)
    fixed, rotating = games[0].matches
    assert_row(players, percent(fixed.spread, 1), percent(rotating.spread, 1), f"{float(rotating.length):.1f}")


@cache
def shares_by_place(players, scoring, play):
    """For one player with this play, among followers of the cheat sheet."""
    plays = ([play if player == place else "sheet" for player in range(players)] for place in range(players))
    rules = Rules(9, players, scoring=scoring)
    return [solve_match(rules, play=each).shares[place] for place, each in enumerate(plays)]


@small_sizes
def test_what_watching_the_score_is_worth(players):
    by_scoring = [shares_by_place(players, scoring, "watch") for scoring in ("wins", "totals")]
    ranges = (f"{percent(min(shares), 1)} to {percent(max(shares), 1)}" for shares in by_scoring)
    assert_row(players, percent(1 / players, 1), *ranges)


@small_sizes
def test_what_the_card_recovers(players):
    with_card, at_best = (shares_by_place(players, "totals", play) for play in ("card", "watch"))
    assert all((card * players - 1) / (best * players - 1) > 0.9 for card, best in zip(with_card, at_best, strict=True))


def test_the_table_of_spreads():
    for name in rated(2).keys() - {BONUS}:
        assert_row(name, *(f"{100 * float(rated(players)[name].spread):.1f}" for players in SIZES))


@sizes
def test_the_fairest_rule_depends_on_the_table(players):
    rules = rated(players)
    fairest, with_choices, *_, least_fair = rules
    assert (fairest, rules[fairest].spread, rules[fairest].choices) == (NO_CHOICE, 0, False)
    assert (with_choices, least_fair) == ({2: "ties: first", 3: "ties: none"}.get(players, "2 dice"), "ties: last")
    for rule in (rules["ties: first"], rules["ties: none"]) if players >= 4 else ():
        assert rule.spread > rules["plain"].spread
        assert all(game.scores[0] == max(game.scores) for game in rule.games)


def test_a_single_target_can_have_another_fairest_rule():
    fairest = next(each.rules for each in compare(house_rules(Rules(9, 3))) if each.choices)
    assert (fairest.min_rolls, fairest.max_rolls) == (3, None)


@sizes
def test_two_dice(players):
    two_dice, plain = rated(players)["2 dice"], rated(players)["plain"]
    assert two_dice.spread < plain.spread
    assert players == 4 or (two_dice.skill > plain.skill) == (players < 4)


@sizes
def test_changing_to_one_die_rewards_skill_most(players):
    rules = rated(players)
    assert max(rules.keys() - {BONUS}, key=lambda name: rules[name].skill) == ONE_DIE
    assert abs(rules[ONE_DIE].spread - rules["plain"].spread) < 0.005


@sizes
def test_a_bonus_makes_players_bolder(players):
    bonus, plain = rated(players)[BONUS], rated(players)["plain"]
    assert bonus.bust > plain.bust
    assert (bonus.spread < plain.spread) == (players < 4)


@sizes
def test_hidden_turns(players):
    for game in hidden_turns(Rules(target, players) for target in TARGETS):
        target = game.rules.target
        shorts = {2: [2] if target in (11, 12) else [3, 2], 3: [2, 1]}.get(players, [1])
        assert [target - number.stop_at for number in game.stable] == shorts
        assert all(lower.point > higher.point for lower, higher in pairwise(game.stable))
        assert {seat.point for seat in solve_round(game.rules, f"stop:{game.stop_at}").seats} == {game.stable[0].point}


def test_three_must_mix_under_a_draw():
    assert all(game.mix for game in hidden_turns(Rules(target, 3, ties="playoff") for target in TARGETS))


def test_what_the_variants_do_to_fairness():
    names = [name for name in VARIANTS if name not in ("choose-dice", "bank")]
    games = {
        (name, players): fairness(VARIANTS[name](Rules(target, players)) for target in TARGETS)
        for name, players in product(names, SIZES)
    }
    spread = {key: sum(game.spread for game in by_target) / len(TARGETS) for key, by_target in games.items()}
    for name in names:
        assert_row(f"`{name}`", *(f"{100 * float(spread[name, players]):.1f}" for players in SIZES))
    assert [name for name in names if all(spread[name, players] < 0.04 for players in SIZES)] == ["either-side"]
    for name, suited, most in (("hit-ends", [3], 3), ("replay-ties", [4, 5], 4)):
        assert [players for players in SIZES if spread[name, players] < 0.02] == suited
        for players in SIZES:
            assert {game.points[0] == max(game.points) for game in games[name, players]} == {players > most}
    for players in SIZES:
        assert spread["one-out", players] > rated(players)["plain"].spread
        assert all(game.points == game.plain for game in games["last-stands", players])


@settings(max_examples=40)
@given(small_rules())
@example(Rules(20))
def test_a_free_choice_of_dice_is_the_one_die_game(rules):
    one_die = replace(rules, dice=1, one_die_from=None, max_rolls=None)
    chosen = solve_variant(ChooseDice(replace(one_die, dice=rules.dice + 1)))
    assert [(seat.point, seat.bust) for seat in chosen.seats] == [(s.score, s.bust) for s in solve_round(one_die).seats]


def test_with_limited_throws_the_choice_of_dice_matters():
    chosen = solve_variant(ChooseDice(Rules(20, dice=2, max_rolls=3)))
    assert chosen.actions[0].action == "2 dice"
    assert chosen.seats[0].point != solve_round(Rules(20, max_rolls=3)).seats[0].point
