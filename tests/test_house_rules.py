"""The solver, the chain and the simulator each throw their own dice. Every house rule goes through all three."""

from hypothesis import given
from hypothesis import strategies as st

from rollorstop import BadValueError, simulate, solve_chain, solve_match, solve_round
from tests.games import by_player, habits, small_rules

GAMES = 4000


def assert_near(rate, chance):
    assert abs(rate - chance) <= 5 * (chance * (1 - chance) / GAMES) ** 0.5 + 1e-12


@given(
    small_rules(scorings=("wins", "totals")), st.sampled_from([None, 1, 3]), st.none() | st.integers(1, 6), st.data()
)
def test_solver_chain_and_simulator_keep_in_step(rules, rounds, first_to, data):
    seats = solve_round(rules).seats
    assert solve_chain(rules).finals == seats[0].finals
    for seat, played in zip(seats, simulate(rules, GAMES, seed=1).seats, strict=True):
        assert_near(played.point.rate, seat.point)
        assert_near(played.bust.rate, seat.bust)

    first_to = first_to or (None if rounds else 2)
    plays = data.draw(
        by_player(rules, st.sampled_from(["watch", "card", "sheet"] if rounds else ["sheet"]) | habits(rules))
    )
    scores = data.draw(by_player(rules, st.integers(0, (first_to or 4) - 1)))
    match = {
        "rounds": rounds,
        "play": plays,
        "first_to": first_to,
        "scores": scores,
        "rotate": data.draw(st.booleans()),
    }
    try:
        solved = solve_match(rules, **match)
    except BadValueError:
        assert not rounds
        return
    if solved.length and solved.length > 100:
        return
    played = simulate(rules, GAMES, seed=1, **match)
    for share, estimate in zip(solved.shares, played.shares, strict=True):
        assert_near(estimate.rate, share)
        assert estimate.exact == share
    assert played.exact_length == solved.length
    assert not first_to or abs(played.length - solved.length) <= 5 * solved.length / GAMES**0.5
