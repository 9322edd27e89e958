"""Sums over seats and runs find what no figure shows alone, and raise no false alarms."""

from io import StringIO
from math import sqrt

import pytest

from rollorstop import Rules, solve_round, verify
from tests.questions.verify import student

RULES = Rules(12)
BUST = float(solve_round(RULES, "stop:9").seats[0].bust)


def busts(games, sigmas):
    """A count that is so many standard deviations too high."""
    return round(games * BUST + sigmas * sqrt(games * BUST * (1 - BUST)))


def appended(*runs):
    return [row for games, count in runs for row in [("seat", "games", "busts"), (1, games, count)]]


def test_a_group_that_never_ends_on_its_number():
    pad = StringIO(student.scorepad(12, 1, "stops-late", target=9, stop=6))
    found = verify(Rules(9), pad, strategy="stop:6", names="Red,Green,Blue")
    [wrong] = [check for check in found.pooled if not check.consistent]
    on_6 = solve_round(Rules(9), "stop:6").seats[0].finals[6]
    assert (found.verdict, all(check.consistent for check in found.checks)) == ("inconsistent", True)
    assert (wrong.seat, wrong.total, wrong.number, wrong.exact) == (None, 6, 0, on_6)
    assert wrong.p_value == pytest.approx(2 * float(1 - on_6) ** 36, rel=1e-4)
    assert "figures pass one by one" in " ".join(str(found).split())


@pytest.mark.parametrize("as_percentages", [False, True])
def test_seats_that_are_each_a_little_high(as_percentages):
    counts = [busts(2000, 2.5) + seat for seat in range(3)]
    given = [f"{count / 2000:.2%}" for count in counts] if as_percentages else counts
    found = verify(RULES, games=2000, busts=given, strategy="stop:9")
    assert [check.consistent for check in (*found.checks, *found.pooled)] == [True, True, True, False]
    assert found.pooled[0].rate == pytest.approx(sum(counts) / 6000)


def test_runs_that_are_each_a_little_high():
    runs = [(2000, busts(2000, 2) + run) for run in range(8)]
    for source in (appended(*runs), [StringIO(f"seat,games,busts\n1,{games},{count}") for games, count in runs]):
        found = verify(Rules(12, 1), source, strategy="stop:9")
        [pooled] = found.pooled
        assert all(check.consistent for check in found.checks)
        assert (pooled.games, pooled.number, pooled.runs_pooled) == (16_000, sum(count for _, count in runs), 8)
        assert (found.verdict, pooled.consistent) == ("inconsistent", False)


def test_the_margin_is_that_of_all_runs_together():
    many = verify(Rules(12, 1), appended(*[(100, 10 + run % 7) for run in range(40)]), strategy="stop:9")
    assert (many.verdict, many.too_few) == ("consistent", False)
    assert many.margin < 0.03


@pytest.mark.parametrize(
    ("thousands", "pooled"),
    [([1, 2, 3, 4], []), ([4, 3, 2, 1], []), ([1, 2, 3, 1, 2, 3], [6000]), ([1, 1, 2, 2], [4000]), ([2, 3, 1], [6000])],
)
def test_runs_that_may_be_stages_of_one_are_not_added_up(thousands, pooled):
    stages = [(1000 * each, busts(1000 * each, 0) + run) for run, each in enumerate(thousands)]
    assert [check.games for check in verify(Rules(12, 1), appended(*stages), strategy="stop:9").pooled] == pooled


def test_pupils_who_share_two_seeds_count_as_two():
    def report(seed):
        counted = student.figures(2000, seed, stop=9)
        return StringIO("".join(f"P{n} wins: {won} of 2000\n" for n, won in enumerate(counted["wins"], 1)))

    found = verify(RULES, [report(pupil % 2) for pupil in range(8)], strategy="stop:9")
    assert {(check.games, check.runs_pooled) for check in found.pooled} == {(4000, 2)}


def test_runs_in_which_a_rare_thing_never_happens_are_no_twins():
    rules = Rules(12, 1, faces=(1,) * 99 + (6,))
    found = verify(rules, appended(*[(200, 0)] * 6, (200, 3)), strategy="stop:8")
    assert (found.pooled[0].games, found.pooled[0].number) == (1400, 3)


def test_runs_that_go_by_names_are_numbered():
    found = verify(Rules(12, 1), ["run,games,busts", "Red,50,7", "Blue,50,5"], strategy="stop:9")
    assert (found.runs, found.pooled[0].number) == (({"run": 1}, {"run": 2}), 12)


def test_one_run_in_several_files_counts_once():
    count = busts(20_000, 2.8)
    forms = [f"seat,games,busts\n1,20000,{count}", f"Games: 20000\nBusts: {count / 20_000:.1%}"] * 2
    found = verify(Rules(12, 1), list(map(StringIO, forms)), strategy="stop:9")
    assert (found.verdict, found.pooled, "very same figures" in found.reading[-1]) == ("consistent", (), True)


def test_each_file_may_count_ties_in_its_own_way():
    def report(seed, all_out_tied):
        rounds = [won for _, won in student.play(5000, seed, players=2, stop=11)]
        ties = rounds.count([0, 1]) + all_out_tied * rounds.count([])
        return StringIO(f"Games: 5000\nP1 wins: {rounds.count([0])}\nP2 wins: {rounds.count([1])}\nTies: {ties}")

    assert verify(Rules(12, 2), [report(1, True), report(2, False)], strategy="stop:11")


def test_a_final_that_one_log_lacks_counts_as_none_in_the_pool():
    logs = [["p1", "9", "10", "0"], ["p1", "12", "12"], ["p1", "9", "11"]]
    pooled = verify(Rules(12, 1), [StringIO("\n".join(log)) for log in logs], strategy="stop:9").pooled
    counts = {check.total: (check.number, check.games) for check in pooled if check.measure != "best"}
    assert counts == {None: (1, 7), 9: (2, 7), 10: (1, 7), 11: (1, 7), 12: (2, 7)}


@pytest.mark.usefixtures("no_search")
def test_false_alarms_on_a_class_stay_within_alpha():
    """The seats follow the cheat sheet, so that their turns depend on each other."""
    classes = [[StringIO(student.scorepad(30, 3 * seed + group)) for group in range(3)] for seed in range(20)]
    assert sum(not verify(RULES, pads, scoresheet=True, alpha=0.2) for pads in classes) <= 0.2 * len(classes)
