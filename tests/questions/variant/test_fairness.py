"""A variant's fairness, beside the plain game's."""

from pathlib import Path

import pytest

from rollorstop import Ace, Bank, HitEnds, Rules, Variant, fairness, solve_round, solve_variant
from rollorstop.show.numbers import percent
from tests.games import variant_with


def words(result):
    return " ".join(str(result).split())


def test_the_figures_are_those_of_the_round(cli):
    variants = [Ace(Rules(9, 2)), Bank(Rules(10, 3))]
    for game, variant in zip(fairness(variants), variants, strict=True):
        solved = solve_variant(variant)
        points = tuple(seat.point for seat in solved.seats)
        assert (game.points, game.spread, game.edge) == (points, solved.spread, points[-1] - points[0])
        assert (game.plain, game.matches) == (tuple(seat.point for seat in solve_round(game.rules).seats), ())
    [game] = cli("fairness --variant ace --target 9 --players 2 --format json").json["games"]
    assert (game, game["matches"]) == (fairness(variants[0])[0].to_dict(), [])


@pytest.mark.parametrize(("players", "seat", "gap"), [(3, "last", "narrower"), (5, "first", "wider")])
def test_the_verdict_follows_the_figures(players, seat, gap):
    [game] = games = fairness(HitEnds(Rules(9, players)))
    plain = max(game.plain) - min(game.plain)
    assert (game.points.index(max(game.points)) == 0, game.spread > plain) == (seat == "first", gap == "wider")
    assert (
        f"No: the {seat} seat wins more often. In one round, the best seat is {float(100 * game.spread):.2f} "
        "percentage points ahead of the worst. The plain game favours the last seat, with a gap of "
        f"{float(100 * plain):.2f} percentage points. The rule makes the gap {gap}."
    ) in words(games)
    assert f"9 plain {percent(plain)} {' '.join(map(percent, game.plain))}" in words(games)


def test_many_games_are_counted():
    games = fairness(HitEnds(Rules(target, players)) for target in (9, 10, 11, 12) for players in (3, 5))
    assert "narrower in 4 of 8 games, and wider in 4 of 8 games" in words(games)
    assert f"9 {percent(games[0].spread, 1)}/11.8%" in words(games)


def test_a_rule_that_changes_nothing():
    assert "The rule leaves the gap as it is." in words(fairness(Variant(Rules(9))))


def test_points_of_ones_own_are_no_chances_and_keep_their_sign():
    text = words(fairness(variant_with(Rules(5, 2), points=lambda finals: [-2, 3])))
    assert ("5.0000 -2.0000 3.0000" in text, "expected points" in text, "%" in text) == (True, True, False)


def test_the_chart_names_both_games(cli):
    assert cli("fairness --variant ace --target 9,10 --players 2,3 -o fair.svg") == (0, "", "")
    assert [name in Path("fair.svg").read_text() for name in ("3 players: ace", "3 players: plain")] == [True, True]
