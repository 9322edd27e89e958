"""The pattern, held to the solver at one target after another, which knows nothing of arrivals or limits."""

import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import islice, pairwise, product
from math import gcd

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from rollorstop import BadValueError, Rules, TooLargeError, advise, pattern, solve_round
from rollorstop.exact import settling
from rollorstop.exact.arrival import NearTurn, arrivals, limit_of_arrivals
from rollorstop.exact.passing import survival_before
from rollorstop.exact.policies import solved_seat
from rollorstop.exact.survival import all_leads
from rollorstop.game.rules import ties_of, turn_of
from rollorstop.game.throw import Throw
from rollorstop.questions.sheet.digest import seats_of
from tests import naive
from tests.games import TIES

FAMILY = Rules(9, players=6)


@st.composite
def rules_with_a_pattern(draw):
    dice = draw(st.sampled_from([1, 1, 2]))
    faces = st.lists(st.integers(1, 6 // dice), min_size=2, max_size=5)
    return Rules(
        target=9,
        players=draw(st.integers(2, 5)),
        faces=draw(faces.filter(lambda faces: gcd(*Throw(tuple(faces), dice).ways) == 1)),
        dice=dice,
        ties=draw(st.sampled_from(TIES)),
    )


def shorts_at(rules, target):
    """How far short each seat stops at this target, by the cheat sheet."""
    return [seat.stop_at and target - seat.stop_at for seat in seats_of(replace(rules, target=target))]


def settled_from(rules):
    turn = turn_of(rules)
    limit = NearTurn.of(turn, limit_of_arrivals(turn.throw_at(0)))
    return {each: proof.target for each, proof in settling.settled_from(limit, ties_of(rules), rules.players).items()}


def test_two_players():
    [game] = pattern(Rules(9, players=2))
    assert [(seat.short, seat.from_target, str(seat.point)) for seat in game.seats] == [
        (3, 8, "241/441"),
        (5, 6, "44/63"),
    ]
    assert [21 * chance for chance in game.arrival] == [1, 2, 3, 4, 5, 6]
    assert game.seats[0].stop[1] * 21 == 16


def test_with_seven_followers_the_number_is_the_target():
    [game] = pattern(Rules(9, players=30))
    assert [seat.short for seat in game.seats] == [0] * 23 + [1, 1, 1, 1, 2, 3, 5]
    assert max(seat.from_target for seat in game.seats) == 9
    assert Fraction(16, 21) ** 6 > Fraction(1, 6) > Fraction(16, 21) ** 7  # the reason, as the manual gives it
    assert [seat.stop[1] * 21**count for count, seat in enumerate(game.seats[:-9:-1])] == [16**n for n in range(8)]


@settings(max_examples=25)
@given(rules_with_a_pattern())
def test_what_is_proved_holds_from_its_target_and_no_sooner(rules):
    [game] = pattern(rules)
    proved = [seat for seat in game.seats if seat.from_target]
    beyond_the_proof = max(settled_from(rules).values()) + 8
    solved = {target: shorts_at(rules, target) for target in range(1, min(beyond_the_proof, 70))}
    assert game.seats[-1] in proved
    for seat in proved:
        fails = [target for target, shorts in solved.items() if shorts[seat.seat - 1] != seat.short]
        assert max(fails, default=0) + 1 == seat.from_target or seat.from_target > max(solved)


@pytest.mark.parametrize("rules", [Rules(200, 4, ties=ties) for ties in TIES] + [Rules(200, 3, dice=2)], ids=repr)
def test_a_high_target_comes_close_to_the_limit(rules):
    [game] = pattern(rules)
    assert shorts_at(rules, 200) == [seat.short for seat in game.seats]
    for seat, solved in zip(game.seats, solve_round(rules).seats, strict=True):
        assert abs(seat.point - solved.point) < 1e-9
    for short, (stop, roll) in enumerate(zip(game.seats[0].stop, game.seats[0].roll, strict=True)):
        advice = advise(rules, total=200 - short)
        assert abs(advice.stop - stop) + abs(advice.roll - roll) < 1e-9


def test_the_prover_rejects_target_8():
    """With three followers the limit says "1 short", and at target 8 that is false."""
    assert shorts_at(FAMILY, 8)[2] != 1 == shorts_at(FAMILY, 9)[2]
    assert 8 < settled_from(FAMILY)[3] <= max(settled_from(FAMILY).values()) == 16  # as the manual says
    assert pattern(FAMILY)[0].seats[2].from_target == 9


def test_the_prover_is_not_taken_in_by_a_long_run():
    """With eight sides and two followers, "2 short" holds from target 13 to 18, and then fails once more."""
    rules = Rules(9, players=3, faces=range(1, 9))
    assert [target for target in range(13, 60) if shorts_at(rules, target)[0] != 2] == [19]
    assert pattern(rules)[0].seats[0].from_target == 20


def test_a_number_that_never_settles_is_not_proved(cli):
    rules = Rules(9, players=2, faces=[1, 2], ties="playoff")
    assert [shorts_at(rules, target)[0] for target in range(60, 64)] in ([0, 1, 0, 1], [1, 0, 1, 0])
    [game] = pattern(rules)
    assert ([seat.from_target for seat in game.seats], game.dead_heat) == ([None, 2], True)
    said = cli("pattern --players 2 --faces 1,2 --ties playoff").words
    assert '1 target - 1 not proved "not proved": the proof does not go through.' in said


def test_a_followers_dead_heat_does_not_stop_the_proof(cli):
    """Under a playoff, the fifth of six may be level with four leaders, 1 short. Its choice there flips for ever."""
    rules = replace(FAMILY, ties="playoff")
    choices = {advise(replace(rules, target=high), high - 1, [high - 1] * 4).action for high in range(60, 66)}
    assert choices == {"roll", "stop"}
    five, six = pattern([replace(rules, players=5), rules])
    assert (five.dead_heat, six.dead_heat) == (False, True)
    first = six.seats[0]
    assert {shorts_at(rules, target)[0] for target in range(first.from_target, 66)} == {first.short}
    assert "With 6 players or more, rolling and stopping come out exactly even" in cli("pattern --ties playoff").words
    assert "exactly even" not in cli("pattern").words


def test_a_dead_heat_under_one_way_of_a_followers_is_not_proved_either():
    """The limit's own play has no dead heat for the first seat. It has one if the second rolls in its own."""
    first, second, _ = pattern(Rules(9, players=3, faces=[1, 2, 3], ties="last"))[0].seats
    assert (first.stop[1] < first.roll[1], second.stop[1] == second.roll[1]) == (True, True)
    assert (first.from_target, second.from_target) == (None, None)


def test_no_one_number(cli):
    rules = Rules(9, players=5, faces=[1, 10], ties="first")
    first = pattern(rules)[0].seats[0]
    assert (first.short, first.from_target, shorts_at(rules, 200)[0]) == (None, None, None)
    assert "4 no one number not proved" in cli("pattern --players 5 --faces 1,10 --ties first").words


def test_a_proof_that_needs_too_high_a_target_is_given_up(monkeypatch):
    needed = settled_from(FAMILY)
    monkeypatch.setattr(settling, "HIGHEST_TRIED", needed[1] - 1)
    assert [seat.from_target for seat in pattern(FAMILY)[0].seats] == [None] * 5 + [6]


@given(rules_with_a_pattern())
def test_arrivals_are_those_of_throwing_on_and_close_in_on_their_limit(rules):
    throw = turn_of(rules).throw_at(0)
    limit = limit_of_arrivals(throw)
    first = list(islice(arrivals(throw), 12))
    rolling, arrived = {0: Fraction(1)}, Counter()
    for total in range(12):
        for pips, ways in throw.ways.items():
            reached = rolling if total + pips < 12 else arrived
            reached[total + pips] = reached.get(total + pips, 0) + rolling.get(total, 0) * ways / throw.outcomes
    expected = {total - 11: pytest.approx(chance) for total, chance in arrived.items() if chance}
    assert {face: Fraction(weight, first[-1].sides) for face, weight in first[-1].die.items()} == expected
    assert all(low.closeness_to(limit) <= high.closeness_to(limit) <= 1 for low, high in pairwise(first))


@settings(max_examples=12)
@given(rules_with_a_pattern())
def test_everybody_rolls_on_a_safe_total(rules):
    top = max(rules.faces) * rules.dice
    solver = naive.Round(replace(rules, target=top + 3, players=min(rules.players, 3)))
    for before in [(), *((best,) for best in range(top + 4))]:
        assert not any(solver.stops(before, total, 1) for total in (1, 2, 3))


@given(rules_with_a_pattern(), st.integers(0, 9))
@example(Rules(9, 5, (2, 3, 7), ties="last"), 0)
def test_one_sum_gives_the_chances_of_a_walk_for_every_best(rules, higher):
    turn = turn_of(rules)
    near = NearTurn.of(turn, next(islice(arrivals(turn.throw_at(0)), higher, None)))
    for followers in range(rules.players):
        seat = solved_seat(near, settling.for_a_point(near), ties_of(rules), rules.players, followers)
        leads = all_leads(near.target, seat.most_leaders)
        assert survival_before(near, seat.policy, seat.survival) == seat.survival.before(near, seat.policy, leads)


@pytest.mark.parametrize("ties", TIES)
def test_the_rule_in_words_is_best_play_when_level_and_when_ahead(ties):
    [game] = pattern(Rules(9, 4, ties=ties))
    said = " ".join(str(game).split())
    when_level, when_ahead = set(), set()
    for seat, short in product(game.seats[1:], range(6)):
        for best, agrees in ((30 - short, when_level), (29 - short, when_ahead)):
            action = advise(Rules(30, 4, ties=ties), 30 - short, [best] + [0] * (seat.seat - 2)).action
            agrees.add((action == "stop") == (short <= seat.short))
    assert when_ahead == {True}
    assert ("level with the best or ahead" in said) == (when_level == {True})
    assert ("When you are level" in said) == (ties == "playoff")


def test_a_reader_can_check_the_proof_from_the_json(cli):
    def exact(number):
        return Fraction(number["exact"])

    [game] = cli("pattern --players 6 --format json").json["games"]
    shown = cli("pattern --exact").words
    for followers, seat in enumerate(game["seats"][::-1]):
        proof = seat["proof"]
        calls = [min(pair) / max(pair) for pair in zip(map(exact, seat["stop"]), map(exact, seat["roll"]), strict=True)]
        assert exact(proof["call"]) == max(calls) == calls[proof["short"]]
        target, landing = proof["settled_from"], [Fraction(1)]
        for _ in range(target - 6):
            landing.append(sum(landing[-6:]) / 6)
        arrival = [sum(landing[max(0, target - short - 6) :]) / 6 for short in range(6)]
        ratios = [chance / exact(limit) for chance, limit in zip(arrival, game["arrival"], strict=True)]
        assert exact(proof["closeness"]) == min(ratios) / max(ratios)
        assert exact(proof["closeness"]) ** followers > max(calls)
        assert f"{followers} {proof['short']} {max(calls)} {target} {exact(proof['closeness'])}" in shown


def test_the_target_and_the_other_games_make_no_difference():
    games = [Rules(9, 4), Rules(30, 2), Rules(9, 3, ties="playoff"), Rules(9, 5, ties="playoff")]
    assert [game.seats for game in pattern(games)] == [pattern(replace(game, target=1))[0].seats for game in games]
    assert str(pattern(games)).count("Players after you") == 2


def test_the_reason_can_be_redone_from_its_table(cli):
    lines = cli("pattern").out.splitlines()
    rows = {line[:17].strip(): line[17:].split() for line in lines if re.match("Arrive|Stop,|Roll,", line)}
    assert rows["Arrive there"] == list("654321")
    # The rival passes a stop that is `short` by overshooting it by 1 to `short`, as often as the first row says.
    assert rows["Stop, 1 after you"] == [str(21 - sum([5, 4, 3, 2, 1][:short])) for short in range(5, -1, -1)]
    assert "a stop 1 short wins 16 times in 21" in " ".join(lines)
    for followers in "123":
        stop, roll = ([*map(float, rows[f"{act}, {followers} after you"])] for act in ("Stop", "Roll"))
        worth = list(map(max, stop, roll))
        assert roll == pytest.approx([sum(worth[place + 1 :]) / 6 for place in range(6)], abs=0.01)
        short = 5 - [stops >= rolls for stops, rolls in zip(stop, roll, strict=True)].index(True)
        assert [followers, "target", "-", str(short)] in [line.split()[:4] for line in lines]


def test_json_and_csv_name_no_target(cli):
    games = cli("pattern --format json").json["games"]
    assert [(game["rules"]["target"], game["rules"]["players"]) for game in games] == [(None, n) for n in range(2, 7)]
    assert cli("pattern --players 2 --format csv --exact").out.splitlines()[1].startswith(",2,1 2 3 4 5 6,")


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ("--faces 2,4,6", "--faces every throw is a multiple of 2"),
        ("--faces 1,3,5 --dice 2", "--faces every throw is a multiple of 2"),
        ("--faces 1,1001", "lower --faces"),
        ("--sides 100 --dice 5", "more than ten minutes"),
        ("--scoring totals", "--scoring totals"),
        ("--hit-bonus 1", "--hit-bonus 1"),
        ("--min-rolls 2", "--min-rolls 2"),
        ("--max-rolls 3", "--max-rolls 3"),
        ("--dice 2 --one-die-from 16", "--one-die-from 16"),
        ("--target 9", "leave out --target"),
    ],
)
def test_rules_without_a_pattern_are_refused(cli, options, says):
    ran = cli(f"pattern {options}")
    assert (ran.status, ran.out) == (2, "")
    assert says in ran.err


def test_refusals_in_python():
    with pytest.raises(BadValueError, match="`scoring`"):
        pattern([FAMILY, replace(FAMILY, scoring="totals")])
    with pytest.raises(TooLargeError):
        pattern(Rules(9, faces=[1, 10**9]))
