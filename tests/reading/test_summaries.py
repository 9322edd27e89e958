"""What the figures of a summary come to: their units, their games, and their ties."""

from fractions import Fraction

import pytest

from rollorstop import BadValueError, Rules, verify
from tests.reading.inputs import check, read
from tests.reading.programs import DRAWS, GAMES, KNOWN, ONE, SHORT, STOP, THREE, TWO, Found

FIRST, SECOND = TWO.wins


def wins(*texts):
    return "\n".join(f"Player {seat} wins: {text}" for seat, text in enumerate(texts, 1))


@pytest.mark.parametrize(
    ("written", "low", "high"),
    [
        ("43%", 42500, 43999),
        ("0.425", 42450, 42599),
        ("42,5", 42450, 42599),
        ("0%", 0, 999),
        ("100%", 99500, 100_000),
        *((count, 42571, 42571) for count in ["42571", "42,571", "42.571", "42 571", "42571.0", "42571/100000"]),
        ("43", 43, 43),
        ("49/160", 30625, 30625),
    ],
)
def test_a_figure_stands_for_all_that_rounds_or_truncates_to_it(written, low, high):
    [claim] = read(wins(written), games=10**5, players=2).claims
    assert (claim.low, claim.high) == (low, high)


def test_in_an_option_a_point_is_a_decimal_point():
    assert verify(Rules(12, 1), wins=["42.571"], games=10**6).checks[0].number == 0.42571


@pytest.mark.parametrize("listed", [[True], [None], ["many"], [float("nan")], [-1], [], "1,2", 5, {55, 60}])
def test_bad_lists(listed):
    with pytest.raises(BadValueError, match="wins"):
        verify(Rules(12, 1), wins=listed, games=100)


@pytest.mark.parametrize(
    ("rates", "widths"),
    [
        (["0.0", "0.0445"], [9, 14]),
        (["0.5", "0.457", "0.00123"], [149, 149, 0]),
        (["0.43", "0.506"], [1499, 149]),  # as a person may have rounded them
        (["0.4", "0.5"], [14999, 14999]),
    ],
)
def test_a_rate_has_the_digits_of_its_neighbours(rates, widths):
    claims = read("seat,bust rate\n" + "\n".join(f"{n},{rate}" for n, rate in enumerate(rates, 1)), games=10**5).claims
    assert [claim.high - claim.low for claim in claims] == widths


def test_reduced_fractions_get_the_verdict_of_their_counts():
    reduced = [str(Fraction(count, GAMES)) for count in THREE.wins]
    mean = Fraction(round(THREE.means[0] * GAMES), GAMES)
    assert check(f"{wins(*reduced)}\nPlayer 1 mean: {mean}", **KNOWN).verdict == "consistent"
    assert check(wins("2/5", *reduced[1:]), **KNOWN).verdict == "inconsistent"


def test_match_wins_give_their_own_number_of_games():
    claims = read("player,wins\n1,412.25\n2,587.75", rounds=4).claims
    assert [(claim.games, round(claim.low), claim.split) for claim in claims] == [(1000, 412, True), (1000, 588, True)]


def test_in_a_match_rounds_won_are_not_the_wins():
    found = check("Player 1 won 90 rounds\nPlayer 1 won 50 matches", games=100, players=2, rounds=2)
    assert ([each.number for each in found.checks], [each.text for each in found.unchecked]) == ([50], ["90"])


@pytest.mark.parametrize(
    "text",
    ["total,p1,p2\n0,200,400\n9,800,\n10,,600", "seat,total,count\n1,13,150\n1,14,50\n1,9,800\n2,X,400\n2,10,600"],
)
def test_histograms_by_seat(text):
    found = {(claim.seat, claim.total): claim.low for claim in read(text).claims}
    assert found == {(0, None): 200, (0, 9): 800, (1, None): 400, (1, 10): 600}


def test_a_histogram_without_its_busts_does_not_give_the_games():
    text = "total,count\n" + "\n".join(f"{total},{count}" for total, count in ONE.histogram.items() if total)
    with pytest.raises(BadValueError, match="add `games`"):
        check(text, **STOP)
    assert check(text, **KNOWN).verdict == "consistent"


SHORT_LOG = "game,p1,p2,p3\n" + SHORT.rounds("{g},{},{},{}") + "\nGames: 400"


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (f"P1 won {FIRST} ({FIRST / GAMES + 0.01:.1%})\nP2 won {SECOND}", "% does not agree with"),
        (f"seat,wins,losses\n1,{FIRST},{GAMES - FIRST + 9}\n2,{SECOND},{GAMES - SECOND}", "more than the 4,000"),
        (TWO.each("Player {s} wins: {o}") + f"\nTies: {DRAWS + 9}", "more than the 4,000"),
        (f"{SHORT_LOG}\nPlayer 1 busts: {SHORT.busts[0] + 2}", "seat 1 busts"),
        (f"{SHORT_LOG}\nPlayer 3 mean: {SHORT.means[2] + 0.03:.3f}", "seat 3 mean"),
        (f"{SHORT_LOG}\nTies: {SHORT.ties - 1}", "ties"),
        ("game,total,bust\n" + ONE.rounds("{g},{0},{out[0]}") + "\n401,10,True", "'True' under 'bust'"),
    ],
    ids=lambda each: each[-30:],
)
def test_figures_that_contradict_each_other(text, says):
    """Each figure alone would pass."""
    found = check(text, **STOP if text.startswith("game") else KNOWN)
    assert (found.verdict, all(each.consistent for each in found.checks)) == ("inconsistent", True)
    assert says in found.contradictions[0].what


@pytest.mark.parametrize(("with_all_out", "says"), [(False, "ties leave out"), (True, "ties count")])
def test_ties_may_count_the_rounds_with_everyone_out_or_not(with_all_out, says):
    many = Found(2, 11)
    ties = many.ties + many.all_out * with_all_out
    found = check(many.each("Player {s} wins: {o}") + f"\nTies: {ties}", strategy="stop:11", games=GAMES)
    assert found.verdict == "consistent"
    assert f"The figures fit only if {says} the rounds with everyone out." in found.reading


@pytest.mark.parametrize("ties", [62, 0])
def test_no_way_of_counting_is_stated_if_both_fit_or_neither(ties):
    found = check(f"Player 1 wins: 117\nPlayer 2 wins: 117\nTies: {ties}", strategy="stop:9", games=300)
    [said] = [sentence for sentence in found.reading if "everyone out" in sentence]
    assert (bool(found), said.endswith("which the figures leave open.")) == (bool(ties), True)


@pytest.mark.parametrize(
    ("second", "ties", "rule", "verdict"),
    [
        (SECOND, 0, "last", "consistent"),
        (SECOND, TWO.all_out, "last", "consistent"),
        (SECOND, TWO.ties, "last", "consistent"),
        (TWO.sole[1], TWO.ties, "last", "consistent"),
        (TWO.sole[1], 0, "last", "inconsistent"),
        (SECOND, 0, "all", "inconsistent"),
    ],
)
def test_ties_that_the_rule_settles_need_not_be_counted(second, ties, rule, verdict):
    assert check(f"{wins(TWO.sole[0], second)}\nTies: {ties}", ties=rule, **KNOWN).verdict == verdict


def test_a_rate_of_0_from_a_division_of_whole_numbers_does_not_pass():
    assert check("seat,win_rate\n1,0\n2,0", **KNOWN).suspects[0].id == "rates-truncated"
