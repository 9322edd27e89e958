"""Each bug gets its true name, and where the figures cannot tell, the output says so."""

from collections import Counter
from fractions import Fraction
from io import StringIO
from itertools import accumulate, product
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rollorstop import Rules, solve_match, solve_round, verify
from rollorstop.evidence.setup import Setup
from rollorstop.game.rules import turn_of
from rollorstop.questions.verify.checks.flaw import Flaw, Load, flattened
from rollorstop.questions.verify.checks.model import Model
from tests.games import small_rules
from tests.questions.verify import student
from tests.questions.verify.planted import BUGS, UNLISTED, unlisted

RULES = Rules(12)


def names(found):
    return [(suspect.id, suspect.seat) for suspect in found.suspects]


def words(found):
    return " ".join(str(found).split())


@pytest.mark.parametrize("bug", BUGS, ids=str)
def test_each_bug_is_named_first(bug):
    assert bug.place(bug.verified(seed=1)) == 1


def test_a_dealer_whose_bust_is_never_checked_is_not_told_of_a_7():
    rounds = [won for _, won in student.play(20_000, 1, "bust-can-win", seat=2, target=10, players=2, stop=7)]
    text = f"Games: 20000\nPlayer wins: {rounds.count([0])}\nDealer wins: {rounds.count([1])}"
    text += f"\nTies: {rounds.count([0, 1])}"
    found = verify(Rules(10, 2), StringIO(text), strategy="stop:7", names="Player,Dealer")
    assert names(found)[0] == ("bust-can-win", 2)
    assert ("It behaves as if" in words(found), found.suspects[0].convincing) == (False, False)  # three figures


@pytest.mark.parametrize(("face", "weight"), [(1, 0), (3, 0.5), (6, 1.25), (2, 3)])
def test_the_weight_of_a_loaded_face_is_found(face, weight):
    faces = [each for each in range(1, 7) for _ in range(int(4 * weight) if each == face else 4)]
    finals = solve_round(Rules(12, 1, faces), "stop:8").seats[0].finals
    rows = [("total", "count"), *((final, round(chance * 10**7)) for final, chance in finals.items())]
    [suspect] = verify(Rules(12, 1), rows, strategy="stop:8").suspects
    assert (suspect.id, suspect.face, suspect.weight) == ("die-loaded", face, pytest.approx(weight, abs=0.002))


def test_altered_dice_give_what_the_same_dice_give_as_rules():
    def finals(rules, alteration=None):
        return Model(Setup(rules, ("stop:5",), None), None, Flaw(alteration=alteration)).finals(0)

    assert finals(Rules(7, 1, (1, 2, 2), 2), Load(2, Fraction(3, 2))) == finals(Rules(7, 1, (1, 2, 2, 2), 2))
    assert finals(Rules(7, 1, (1, 3), 2), flattened) == finals(Rules(7, 1, (2, 4, 6)))
    # From 2 up one coin is thrown, and only the first throw is flat: a third each for 2, 3 and 4.
    assert finals(Rules(5, 1, (1, 2), 2, one_die_from=2), flattened)[5] == Fraction(5 + 6 + 4, 8) / 3


def test_the_other_seats_keep_the_play_that_was_made_for_the_stated_one():
    stated, actual = ("exploit", "stop:4"), "beat:1"
    stops_from = min(final for final in solve_round(Rules(9, 2), stated).seats[0].finals if final)
    seats = solve_round(Rules(9, 2), [f"stop:{stops_from}", actual]).seats
    figures = {"games": 10**6, "wins": [seat.point for seat in seats], "busts": [seat.bust for seat in seats]}
    assert stops_from not in (min(filter(None, solve_round(Rules(9, 2), ["exploit", actual]).seats[0].finals)), None)
    assert ("beat:4", 2) in names(verify(Rules(9, 2), strategy=stated, **figures))


def test_the_other_seats_keep_their_play_in_a_match_too():
    rules, stated = Rules(9, 2), ("exploit", "stop:4")
    stops_from = min(final for final in solve_round(rules, stated).seats[0].finals if final)
    shares = solve_match(rules, 3, [f"stop:{stops_from}", "beat:1"], rotate=False).shares
    assert ("beat:4", 2) in names(verify(rules, games=10**7, wins=shares, rounds=3, rotate=False, strategy=stated))


def test_a_fault_of_one_seat_in_a_match():
    log = student.log(3000, 1, "stops-early", seat=2).splitlines()
    rows = ["round,seat_1,seat_2,seat_3,winners", *(f"{n % 2 + 1},{row}" for n, row in enumerate(log[1:]))]
    assert names(verify(RULES, rows, rounds=2, play="sheet"))[0] == ("stops-early", 2)


def test_the_hint_of_another_habit_makes_the_figures_pass():
    figures = student.figures(20_000, 1, "beat:9", seat=3, stop=9)
    [hint] = [s.hint for s in verify(RULES, strategy="stop:9", **figures).suspects if (s.id, s.seat) == ("beat:9", 3)]
    assert verify(RULES, strategy=hint.split()[-1].rstrip("."), **figures)


def test_several_causes_are_listed_with_the_figure_that_decides():
    figures = student.figures(30_000, 1, "die-long", stop=9)
    found = verify(RULES, games=30_000, wins=figures["wins"], strategy="stop:9")
    [decider] = found.deciders
    causes = len({suspect.cause for suspect in found.suspects})
    assert f"to be sure of the cause. Known causes that fit: {causes}." in words(found)
    assert "behaves as if" not in words(found)
    assert (decider.is_given, causes > 1) == (False, True)
    [long] = [suspect for suspect in found.suspects if suspect.id == "die-long"]
    finals = [finals[decider.seat - 1] for finals, _ in student.play(30_000, 1, "die-long", stop=9)]
    assert long.predicts == pytest.approx(finals.count(decider.total or 0) / 30_000, abs=0.01)
    others = [suspect.predicts for suspect in found.suspects if suspect.cause != long.cause]
    assert all(abs(other - long.predicts) > 0.01 for other in others)  # and it does decide


def test_a_lone_cause_is_not_stated_from_one_figure_in_three_seats():
    found = verify(RULES, games=30_000, wins=student.figures(30_000, 1, "die-short", stop=9)["wins"], strategy="stop:9")
    assert ([(each.id, each.convincing) for each in found.suspects], "behaves as if" in words(found)) == (
        [("die-short", False)],
        False,
    )
    assert "too few figures to rule out a cause that is not known" in words(found)


def test_a_loaded_die_is_tried_only_where_the_totals_are_given():
    assert "die-loaded" not in dict(names(verify(RULES, StringIO(student.summary(20_000, 1, "die-loaded")))))


@pytest.mark.parametrize("fault", UNLISTED[:2])
def test_an_unlisted_bug_gets_no_cause_but_a_lead(fault):
    for form in ("wins,busts", "log"):
        found = unlisted(fault, form, games=10_000, players=3, stop=None)
        assert (found.verdict, found.suspects) == ("inconsistent", ())
        assert ("Next, print how often each seat ends on each total." in words(found)) == (form != "log")


@pytest.mark.parametrize(
    ("fault", "form", "lead"),
    [
        (
            "if-for-while",
            "log",
            'Turns end too low: "seat 1 ends on 7" is too common, and "seat 1 ends on 9" too rare. Next, log',
        ),
        ("two-throws", "log", 'Turns end too high: "seat 1 busts" is too common, and "seat 1 ends on 9" too rare.'),
        ("two-throws", "busts,mean", 'What differs most is "seat 1 mean total", which is too low. Next, print'),
        ("two-throws", "wins,busts", 'What differs most is "seat 1 busts", which is too high. Next, print'),
    ],
)
def test_the_lead_has_the_direction_of_the_bug(fault, form, lead):
    assert lead in words(unlisted(fault, form, games=10_000, players=2, stop=9)).replace("seat 2", "seat 1")


def test_wrong_winners_lead_to_the_scoring():
    assert "The final totals agree, so look at who gets the point." in words(
        unlisted("lowest-wins", "log", 20_000, 3, 9)
    )


@given(small_rules(target=7), st.integers(1, 8))
def test_a_throw_that_is_not_counted_by_brute_force(rules, number):
    """Every sequence of throws, with the turn ending where it stood before one that goes over."""
    turn = turn_of(rules)

    def ends(total=0, rolls=0, chance=Fraction(1)):
        if rolls == rules.max_rolls or (rolls >= rules.min_rolls and total >= number):
            yield total, rolls, chance
            return
        dice = 1 if rules.one_die_from is not None and total >= rules.one_die_from else rules.dice
        for pips, ways in Counter(map(sum, product(turn.faces, repeat=dice))).items():
            share = chance * ways / len(turn.faces) ** dice
            yield from (
                ends(total + pips, rolls + 1, share) if total + pips <= rules.target else [(total, rolls + 1, share)]
            )

    finals, throws = Counter(), 0
    for total, rolls, chance in ends():
        finals[total] += chance
        throws += rolls * chance
    model = Model(Setup(rules, (f"stop:{number}",) * rules.players, None), None, Flaw(forgives=True))
    assert (model.finals(0), model.throws[0]) == (finals, throws)
    spread = model.spread(0, lambda final, _: final)
    assert list(spread) == pytest.approx([finals[total] for total in range(len(spread))])


def test_suspects_that_behave_alike_are_one_cause():
    found = verify(RULES, StringIO(student.log(4000, 1, "stops-late", stop=8)), strategy="stop:8")
    assert [(suspect.id, suspect.cause) for suspect in found.suspects] == [("stops-late", 1), ("stop:9", 1)]
    assert (found.deciders, "It behaves as if players decided" in words(found)) == ((), True)


def carried(form):
    """A sweep of seat 1's wins, whose counter is never reset."""
    wins = accumulate(student.figures(3000, stop, stop=stop)["wins"][0] for stop in range(7, 12))
    return ["threshold,games,wins", *(f"{6 + row},{form(count, row)}" for row, count in enumerate(wins, 1))]


@pytest.mark.parametrize(
    "form",
    [
        lambda wins, row: f"3000,{wins}",
        lambda wins, row: f"3000,{wins / 3000:.1%}",
        lambda wins, row: f"3000,{wins / 3000:.3f}",
    ],
)
def test_counters_that_were_not_reset_even_past_the_games(form):
    assert names(verify(RULES, carried(form), seat=1)) == [("counts-carried", None)]


@pytest.mark.parametrize("games_shown", [True, False])
def test_the_games_may_be_carried_too(games_shown):
    busts = accumulate(student.figures(3000, stop, stop=stop)["busts"][0] for stop in range(8, 12))
    rows = [(7 + row, 3000 * (row if games_shown else 1), count / (3000 * row)) for row, count in enumerate(busts, 1)]
    assert names(verify(RULES, [("threshold", "games", "bust rate"), *rows]))[0] == ("counts-carried", None)


def test_more_wins_than_games_in_a_sweep_are_wrong_even_if_nothing_explains_them():
    found = verify(RULES, ["threshold,games,wins", "7,3000,5000", "8,3000,1290"], seat=1)
    assert (found.verdict, found.suspects) == ("inconsistent", ())


@pytest.mark.parametrize(
    "line",
    [
        "Player {seat} wins: {wins} (0%)",
        "Player {seat} win rate: {percent}.00%",
        "Player {seat} wins: {wins} ({percent}.00%)",
        "Player {seat} mean total: 8.00",
    ],
)
def test_divisions_of_whole_numbers(line):
    games = 10**6 if "{wins}" not in line else 20_000
    wins = [round(seat.point * games) + seat.seat for seat in solve_round(RULES, "stop:9").seats]
    lines = [line.format(seat=seat, wins=won, percent=100 * won // games) for seat, won in enumerate(wins, 1)]
    assert ("rates-truncated", None) in names(verify(RULES, lines, games=games, strategy="stop:9"))


@pytest.mark.parametrize(("nought", "may_be_rate"), [(0, False), (0.0, True)])
def test_a_count_of_nought_is_no_truncated_rate(nought, may_be_rate):
    found = verify(RULES, games=5000, busts=[nought] * 3, strategy="stop:9")
    assert (("rates-truncated", None) in names(found)) == may_be_rate


def test_a_start_that_goes_round_from_the_second_column():
    header, _, *rows = student.log(500, 1, "start-rotates").splitlines()
    [suspect] = verify(RULES, [header, *rows]).suspects
    assert (suspect.id, suspect.behaviour.endswith("round from column 2")) == ("start-rotates", True)


@pytest.mark.parametrize("stated", [{"strategy": "stop:5"}, {"play": "stop:5"}])
def test_shares_are_not_taken_for_equal_when_one_seat_differs(stated):
    rules = Rules(9, 2, scoring="totals")
    shares = solve_match(rules, 2, ["stop:5", "stop:8"], rotate=False).shares
    found = verify(rules, games=10**6, wins=shares, rounds=2, rotate=False, **stated)
    assert ("stop:8", 2) in names(found)


@pytest.mark.parametrize("name", ["ace", "replay-ties"])
def test_the_options_in_the_hint_make_a_variant_pass_that_is_played_with_the_plain_sheet(cli, name):
    Path("log.csv").write_text(student.log(20_000, 1, name))
    suspects = cli("verify log.csv --target 12 --format json").json["suspects"]
    [options] = [each["hint"].removeprefix("If that is your rule, add ") for each in suspects if each["id"] == name]
    assert cli(f"verify log.csv --target 12 {options.rstrip('.')}").status == 0
