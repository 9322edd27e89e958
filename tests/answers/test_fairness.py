from hypothesis import given

from rollorstop import Rules, compare, fairness, house_rules, solve_match
from tests import naive
from tests.games import small_rules
from tests.naive import frac


def test_three_matches_for_each_length():
    rules = Rules(9)
    [game] = fairness(rules, [2, 3])
    ways = [(n, *way) for n in (2, 3) for way in [("round", False), ("round", True), ("match", True)]]
    assert [(match.rounds, match.play, match.rotate) for match in game.matches] == ways
    assert [match.shares for match in game.matches] == [solve_match(rules, *way).shares for way in ways]
    assert game.edge == game.points[2] - game.points[0] > 0


def test_a_match_too_large_leaves_the_rest():
    [game] = fairness(Rules(15, 6, scoring="totals"), 60)
    assert [match.spread for match in game.matches] == [0, 0, None]
    assert game.matches[2].shares is None


@given(small_rules(target=6))
def test_ratings_equal_enumeration(rules):
    solver, seats = naive.Round(rules), range(rules.players)

    def points(timid=None):
        def stops(before, *position):
            return (solver.habit if len(before) == timid else solver.stops)(before, *position)

        return naive.mix((p, naive.points(ended, rules.ties)) for ended, p in naive.rounds(rules, stops))

    [rating], best = compare(rules), points()
    assert frac(rating.spread) == max(best) - min(best)
    assert frac(rating.skill) * rules.players == sum(best[seat] - points(seat)[seat] for seat in seats)
    assert frac(rating.bust) * rules.players == sum(
        p * ended.count(0) for ended, p in naive.rounds(rules, solver.stops)
    )


def test_house_rules_are_ranked_fairest_first():
    ratings = compare(house_rules(Rules(18)))
    assert len(ratings) == 8
    assert [rating.spread for rating in ratings] == sorted(rating.spread for rating in ratings)
    assert [(rating.rules.max_rolls, rating.rolls) for rating in ratings if not rating.choices] == [(3, 3)]
