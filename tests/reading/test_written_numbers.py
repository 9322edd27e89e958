"""Figures that do not mean what they first seem to: reduced fractions, dropped zeros, narration, appended runs."""

from collections import Counter
from fractions import Fraction

import pytest

from rollorstop import BadFileError, Rules, verify
from tests.reading.inputs import check, read
from tests.reading.programs import GAMES, SEEDS, THREE, Found


def fractions(*texts):
    return "\n".join(f"Player {seat} wins: {text}" for seat, text in enumerate(texts, 1))


@pytest.mark.parametrize(
    ("text", "games", "counts"),
    [
        (fractions("49/160", "877/2000"), 20000, [6125, 8770]),
        ("Games: 20000\n" + fractions("49/160 (30.6%)", "1/2"), None, [6125, 10000]),
        (fractions("877/2000", "871/2000"), 20000, [8770, 8710]),
        (fractions("877/2000", "871/2000"), None, [877, 871]),
        (fractions("43/100", "51/100"), None, [43, 51]),
        (fractions("50/160"), None, [50]),
        (fractions("49 of 160"), None, [49]),
        (fractions("1763/4000"), None, [1763]),
    ],
)
def test_a_fraction_in_lowest_terms_is_a_part_of_the_games(text, games, counts):
    assert [claim.low for claim in read(text, games=games).claims if claim.is_count] == counts


@pytest.mark.parametrize(
    ("text", "games", "says"),
    [
        (fractions("49/160"), None, "49/160 may be a reduced fraction.*give `games`"),
        (fractions("2/5", "8707/20000"), None, "2/5 may be a reduced fraction"),
        (fractions("49/160", "1/2"), 1000, "160 games, but `games` says 1,000"),
        (fractions("50/160", "1/2"), 1600, "160 games, but `games` says 1,600"),
    ],
)
def test_a_fraction_whose_games_are_unclear(text, games, says):
    with pytest.raises(BadFileError, match=says):
        read(text, games=games)


def test_a_histogram_of_fractions_over_all_turns():
    finals = Counter(final for finals in THREE.finals for final in finals)
    histogram = "".join(f"\nTotal {total}: {count}/{3 * GAMES}" for total, count in finals.items())
    found = check(THREE.each("Player {s} wins: {w}") + histogram, games=GAMES, strategy="stop:9")
    assert (found.verdict, len(found.checks)) == ("consistent", 8)


def test_reduced_fractions_get_the_verdict_of_their_counts():
    wins = [str(Fraction(count, GAMES)) for count in THREE.wins]
    mean = Fraction(round(THREE.means[0] * GAMES), GAMES)
    options = {"games": GAMES, "strategy": "stop:9"}
    assert check(f"{fractions(*wins)}\nPlayer 1 mean: {mean}", **options).verdict == "consistent"
    busts = Fraction(round(sum(THREE.busts) / 3), GAMES)
    assert check(f"{fractions(*wins)}\nOverall bust rate: {busts}", **options).verdict == "consistent"
    assert verify(Rules(12), wins=wins, **options).verdict == "consistent"
    assert verify(Rules(12), wins=["2/5", *wins[1:]], **options).verdict == "inconsistent"


@pytest.mark.parametrize(
    ("rates", "widths"),
    [
        (["0.0", "0.0445"], [9, 14]),
        (["0", "0.0445"], [9, 14]),
        (["0.5", "0.4312"], [14, 14]),
        (["1.0", "0.9871"], [5, 14]),
        (["0.5", "0.457", "0.00123"], [149, 149, 0]),
        (["0.43", "0.506"], [1499, 149]),  # as a person may have rounded them
        (["0.4", "0.5"], [14999, 14999]),
    ],
)
def test_a_rate_has_the_digits_of_its_neighbours(rates, widths):
    claims = read("seat,bust rate\n" + "\n".join(f"{n},{rate}" for n, rate in enumerate(rates, 1)), games=10**5).claims
    assert [claim.high - claim.low for claim in claims] == widths


def test_a_rate_of_nought_does_not_make_many_games_too_few():
    rows = (f"{stop},{round(Found(1, stop).busts[0] / GAMES, 4)}" for stop in (6, 8, 9))
    found = check("threshold,p_bust\n" + "\n".join(rows), games=GAMES)
    assert (found.checks[0].claimed, found.verdict, found.too_few) == ("0.0", "consistent", False)


SUMMARY = f"Results of {GAMES} games:\n" + THREE.each("Player {s} wins: {w}")
STORIES = [
    "Player 1 rolls 6\nPlayer 1 rolls 4\nPlayer 1 stops at 10\nPlayer 2 rolls a 5\nPlayer 2 stops at 11",
    "Player 1 stops at 10\nPlayer 2 busts with 13\nPlayer 3 stops at 9\nPlayer 1 wins!",
    "Sample game\n  Player 1 stops at 10\n  Player 2 stands on 12\n  Player 3 stops at 12\n  It's a tie",
    "--- Game 1 ---\nPlayer 1 stops at 10\nPlayer 2 stops at 11\n--- Game 2 ---\nPlayer 1 stops at 12",
    "Player 1 stops at 10\nPlayer 2 stops at 11\nPlayer 1 stops at 12\nPlayer 2 stops at 9",
    "Game 1: Player 1 stops at 10\nGame 1: Player 2 stops at 11\nGame 1: Player 2 wins",
    "Ann rolled a 4, total is now 4\nAnn rolled a 6, total is now 10\nAnn stops at 10\nAnn wins the round.",
    "Player 1 stops at 10\nPlayer 2 stops at 11\nThe winner is Player 2",
    "Player 1 rolled [4, 6] and stopped at 10\nPlayer 2 rolled [6, 2, 6] and busted with 14",
    "Player 1's turn:\n  Roll: 5, total: 5\n  Roll: 6, total: 11\n  Stopping at 11",
]


@pytest.mark.parametrize("story", STORIES)
def test_narrated_games_are_listed_and_give_no_threshold(story):
    found = check(f"Target: 12\n{story}\n\n{SUMMARY}", target=None, strategy="stop:9")
    assert (found.verdict, [each.number for each in found.checks]) == ("consistent", THREE.wins)
    assert {"10", "11"} & {each.text for each in found.unchecked}


@pytest.mark.parametrize(
    "rules",
    [
        "Stop at 9\nHighest total wins",
        "All players stop at 9\nPlayer 2 wins!",
        "Rules: roll 1 die, bust at 13\nAll players stop at 9",
        "Stop at 9\nPlayer 1 rolls 6\nPlayer 1 rolls 4\nPlayer 1 stops at 10",
    ],
)
def test_rules_are_no_narration(rules):
    assert check(f"{rules}\n{SUMMARY}").strategies == ("stop:9",) * 3


def test_a_label_above_its_figure_is_no_narration():
    found = check(THREE.each("Player {s} wins\n{w}"), strategy="stop:9", games=GAMES)
    assert [each.number for each in found.checks] == THREE.wins


def test_a_threshold_that_is_only_stated_still_counts():
    stated = THREE.each("Player {s} stops at 9") + f"\n{SUMMARY}"
    assert check(stated).strategies == ("stop:9",) * 3
    with pytest.raises(BadFileError, match="stops at 9, but `strategy` is stop:8"):
        check(stated, strategy="stop:8")


@pytest.mark.parametrize(
    "run",
    [
        lambda found: "seat,games,wins\n" + found.each("{s},{n},{w}"),
        lambda found: "games,wins\n" + found.each("{n},{w}"),
        lambda found: "Started\nseat  games  wins\n" + found.each("{s}  {n}  {w}") + "\nTook 2 s",
        lambda found: f"games,p1_wins,p2_wins\n{found.n}," + found.each("{w}", ","),
        lambda found: "seat,games,wins\n" + found.each("{s},{n},{w}", "\nseat,games,wins\n"),
    ],
)
def test_a_header_that_comes_again_starts_a_run(run):
    found = check("\n".join(map(run, SEEDS)), strategy="stop:9")
    expected = [({"run": n}, seat, wins) for n, each in enumerate(SEEDS, 1) for seat, wins in enumerate(each.wins, 1)]
    assert (found.verdict, found.games) == ("consistent", 3 * GAMES)
    assert sorted(((each.run, each.seat, each.number) for each in found.checks), key=str) == expected


def test_the_tally_table_of_the_lesson():
    table = (
        "| In 120 rounds | Rolled first | Second | Third |\n| --- | --- | --- | --- |\n"
        "| Points | 57 | 55 | 50 |\n| Went out | 18 | 11 | 12 |"
    )
    found = verify(Rules(9), table.splitlines(), strategy="stop:6")
    listed = verify(Rules(9), wins=[57, 55, 50], busts=[18, 11, 12], games=120, strategy="stop:6")
    assert (found.unchecked, found.games) == ((), 120)
    assert [(each.measure, each.seat, each.number) for each in found.checks] == [
        (each.measure, each.seat, each.number) for each in listed.checks
    ]


def test_a_crosstab_of_pandas_either_way_round():
    down = "player    1    2\nscore           \n0        20   30\n9        80   70"
    across = "score     0    9\nplayer          \n1        20   80\n2        30   70"
    for text in (down, across):
        counts = {(claim.seat, claim.total): claim.low for claim in read(text).claims}
        assert counts == {(0, None): 20, (0, 9): 80, (1, None): 30, (1, 9): 70}
