"""What the rows of a log come to."""

import random

import numpy as np
import pytest

from rollorstop import BadFileError, Rules, verify
from tests.reading.inputs import check, read
from tests.reading.programs import STOP, THREE, TWO, Found

ROUNDS = ["11,0,12", "10,10,0", "0,9,9", "12,0,0", "0,0,0"]
CLEAN = "round,p1,p2,p3\n" + "\n".join(f"{number},{cells}" for number, cells in enumerate(ROUNDS, 1))


def counts(run):
    return {(claim.measure, claim.seat, claim.total): claim.low for claim in run.claims}


def test_a_clean_log():
    assert counts(read(CLEAN)) == {
        **{("best", seat, None): n for seat, n in enumerate([2, 2, 2])},
        **{("busts", seat, None): n for seat, n in enumerate([2, 3, 3])},
        **{("final", *key): 1 for key in [(0, 10), (0, 11), (0, 12), (1, 9), (1, 10), (2, 9), (2, 12)]},
    }


@pytest.mark.parametrize("out", ["OUT", "bust", "X", "None", "15", "-1", "0.0"])
def test_ways_to_write_a_bust(out):
    assert counts(read(CLEAN.replace(",0", f",{out}"))) == counts(read(CLEAN))


@pytest.mark.parametrize(
    "cells",
    [
        ["3", "1 2", "2 3", "1", "none"],
        ["2", "0 1", "1 2", "0", "-1"],
        ["P3", "P1+P2", "P2 and P3", "P1", ""],
        ["[2]", "[0, 1]", "[1, 2]", "[0]", "[]"],
        ["3", "1&2", "2&3", "1", "0"],
    ],
)
@pytest.mark.parametrize("heading", ["winner", "winners"])
def test_a_column_of_winners(cells, heading):
    rows = (f'{row},"{cell}"' for row, cell in zip(ROUNDS, cells, strict=True))
    found = counts(read("\n".join([f"p1,p2,p3,{heading}", *rows])))
    assert [found["wins", seat, None] for seat in range(3)] == [2, 2, 2]


def test_winners_that_may_count_from_0_or_from_1_are_listed():
    found = check("p1,p2,p3,winner\n9,10,9,1\n9,9,11,2", **STOP)
    assert (found.verdict, found.unchecked[0].label) == ("consistent", "winner")


def test_no_winner_where_one_seat_won_alone_is_impossible():
    found = check("game,p1,p2,winner\n" + TWO.rounds("{g},{},{},{won}", tie="-") + "\n401,9,11,-", **STOP)
    assert [each.row for each in found.impossible] == [402]


def test_a_column_of_wins_for_each_seat():
    found = counts(read("round,p1,p2,p1_won,p2_won\n1,9,10,False,True\n2,9,9,True,True"))
    assert [found["wins", seat, None] for seat in range(2)] == [1, 2]


def test_a_bust_may_have_its_flag_and_the_total_from_before():
    assert counts(read("total,bust\n9,0\n8,1\n12,0")) == counts(read("total\n9\n0\n12"))


@pytest.mark.parametrize(("first", "verdict"), [("bust", "consistent"), ("win", "inconsistent")])
def test_an_outcome_in_each_turns_row_is_that_seats(first, verdict):
    log = f"game,player,total,outcome\n1,1,13,{first}\n1,2,9,win\n2,1,11,win\n2,2,10,lose\n"
    assert check(log, **STOP).verdict == verdict


@pytest.mark.parametrize(("header", "wins"), [("seat1,seat2", [1, 0]), ("p1,p2", [0.5, 0.5])])
def test_in_a_match_columns_are_seats_or_players(header, wins):
    assert [claim.low for claim in read(f"round,{header}\n1,10,9\n2,9,10", rounds=2).claims] == wins


@pytest.mark.parametrize(("scores", "first"), [([2, 0, 0], 1), ([0, 1, 1], 3)])
def test_a_log_of_matches_starts_from_their_scores(scores, first):
    """Each player has a habit of their own, so a round's turns depend on its seating."""
    by_player = [Found(1, stop).finals for stop in (7, 9, 11)]
    rows = ["match,round,seat_1,seat_2,seat_3"]
    wins = np.zeros(3)
    for match in range(1000):
        points = np.array(scores)
        for round in range(first, 5):
            finals = np.array([own[4 * match + round - 1][0] for own in by_player])
            points += (finals == finals.max()) & (finals > 0)
            rows.append(",".join(map(str, [match, round, *np.roll(finals, 1 - round)])))
        wins += (points == points.max()) / np.sum(points == points.max())
    found = verify(Rules(12), rows, rounds=4, round=first, scores=scores, play="stop:7,stop:9,stop:11")
    assert found.verdict == "consistent"
    assert [each.number for each in found.checks[:3]] == pytest.approx(wins)


def with_throws(turns):
    return "p1,p2,p3\n" + "\n".join(",".join("+".join(map(str, throws)) for throws in round) for round in turns)


def test_each_turns_first_throw_is_tested():
    found = check(with_throws(THREE.throws[:900]), **STOP)
    firsts = {each.total: each.number for each in found.checks if each.measure == "first_throw"}
    assert (found.verdict, found.too_few) == ("consistent", False)
    assert firsts == {
        pips: [turn[0] for round in THREE.throws[:900] for turn in round].count(pips) for pips in range(1, 7)
    }
    dice = random.Random(1)
    sixes_first = [[[6, *dice.choice([[3], [4], [5], [6]])] for _ in range(3)] for _ in range(30)]
    wrong = [each.total for each in check(with_throws(sixes_first), **STOP).checks if not each.consistent]
    assert 6 in wrong


def test_first_throws_are_not_tested_where_a_bust_hides_its_own():
    turns = [[throws if sum(throws) <= 12 else ["OUT"] for throws in round] for round in THREE.throws[:900]]
    found = check(with_throws(turns), **STOP)
    assert (found.verdict, "first_throw" in {each.measure for each in found.checks}) == ("consistent", False)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (CLEAN + "\n6,9,,9", "row 7: in '6,9,,9', under 'p2', the cell is empty"),
        (CLEAN + "\n6,9,9", "row 7: .* under 'p3', the cell is empty"),
        (CLEAN + "\n6,9,9,9,9", "row 7: .* 4 cells, but this row has 5"),
        (CLEAN + "\n6,9,nine,9", "row 7: .* under 'p2', 'nine' is not"),
        (CLEAN + "\n6,9,9.5,9", "row 7: .* under 'p2', '9.5' is not"),
        (CLEAN + "\n6,33,19,21", "row 7: .* row of sums"),
        ('game,total\n1,"[9, 0, 11]"', "row 2: .* list"),
        ("round,p2\n1,9\n2,10", "how many played"),
        ("round,dice,p1,p2\n1,2,9,10\n2,2,10,9", "dice 2, but `dice` is 1"),
        ("match,round,p1,p2\n1,1,9,9\n1,2,9,9", "add `rounds` 2"),
        ("game,player,total\n1,1,9\n1,2,9\n2,1,9", "row 4: .* one turn for each seat"),
        ("game,player,roll,total\n1,1,4,4\n1,1,4,9", "row 3: .* do not add up"),
        ("game,player,total\n1,,9\n1,2,9", "'' in this round is no seat"),
        ("game,winner\n1,0\n2,1\n3,2", "add `players` 2"),
    ],
    ids=lambda each: each[-20:],
)
def test_faulty_logs(text, says):
    with pytest.raises(BadFileError, match=says):
        read(text)


def test_the_stated_number_of_games_must_agree():
    with pytest.raises(BadFileError, match="has 5 games, but `games` says 6"):
        read(CLEAN, games=6)
