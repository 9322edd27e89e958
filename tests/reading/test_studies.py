"""Whole studies, and the law that every figure is checked or listed."""

import re
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest

from rollorstop import BadFileError, RollOrStopError, Rules, verify
from rollorstop.questions.verify.diagnosis import search
from tests.reading.inputs import check, read
from tests.reading.programs import DRAWS, GAMES, LOGS, ONE, SHORT, SUMMARIES, THREE, TWO, Found, by_throw


def short(output):
    return output.text[:50]


@pytest.mark.parametrize("output", [*SUMMARIES, *LOGS], ids=short)
def test_right_figures_are_consistent_and_all_checked(output):
    found = check(output.text, **output.options)
    assert found.verdict == "consistent"
    assert output.checks in (None, len(found.checks))
    assert output.unchecked in (None, len(found.unchecked))


def alterations(text):
    """The text with each result in turn made grossly wrong, and that result. Seats and settings are left alone."""
    for found in re.finditer(r"(?<![\w.])\d+(\.\d+)?(?![\w.])", text):
        value, decimals = float(found[0]), len(found[1] or ".") - 1
        if value not in (100, 1000, GAMES) and (decimals or value > 50):
            wrong = f"{value * 0.4 if value > 0.6 else value + 0.3:.{decimals}f}"
            yield text[: found.start()] + wrong + text[found.end() :], wrong


@pytest.mark.parametrize("output", SUMMARIES, ids=short)
def test_a_figure_that_is_grossly_wrong_changes_the_verdict_or_is_listed(output, monkeypatch):
    monkeypatch.setattr(search, "SEARCH_SECONDS", 0)
    altered = list(alterations(output.text))
    for text, wrong in altered[:: 1 + len(altered) // 7]:
        try:
            found = check(text, **output.options)
        except RollOrStopError:
            continue
        listed = " ".join(f"{each.label} {each.text}" for each in found.unchecked)
        assert found.verdict == "inconsistent" or wrong in listed, text


WINS = THREE.each("Player {s} wins: {w}")
SHORT_LOG = "game,p1,p2,p3\n" + SHORT.rounds("{g},{},{},{}")
FIRST, SECOND = TWO.wins


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (f"P1 won {FIRST} ({FIRST / GAMES + 0.01:.1%})\nP2 won {SECOND}", "% does not agree with"),
        (f"player,wins,wins\n1,{FIRST},{FIRST + 9}\n2,{SECOND},{SECOND}", "does not agree"),
        (f"seat,wins,losses\n1,{FIRST},{GAMES - FIRST + 9}\n2,{SECOND},{GAMES - SECOND}", "more than the 4,000"),
        (TWO.each("Player {s} wins: {o}") + f"\nTies: {DRAWS + 9}", "more than the 4,000"),
        (f"{SHORT_LOG}\nPlayer 1 busts: {SHORT.busts[0] + 2}", "seat 1 busts"),
        (f"{SHORT_LOG}\nPlayer 2 wins: {SHORT.wins[1] + 2}", "seat 2 wins"),
        (f"{SHORT_LOG}\nPlayer 3 mean: {SHORT.means[2] + 0.03:.3f}", "seat 3 mean"),
        (f"{SHORT_LOG}\nTies: {SHORT.ties - 1}", "ties"),
        ("game,total,bust\n" + ONE.rounds("{g},{0},{out[0]}") + "\n401,10,True", "'True' under 'bust'"),
        ("game,player,roll,total\n" + by_throw("{g},{s},{die},{total}", ONE) + "\n201,1,5,5\n201,1,4,10", "'10'"),
    ],
    ids=lambda each: each[-30:],
)
def test_figures_that_contradict_each_other(text, says):
    """Each figure alone would pass."""
    found = check(text, strategy="stop:9", games=None if text.startswith("game") else GAMES)
    assert (found.verdict, all(each.consistent for each in found.checks)) == ("inconsistent", True)
    assert says in found.contradictions[0].what


@pytest.mark.parametrize(
    ("text", "options", "says"),
    [
        (f"Target: 13\n{WINS}", {}, "target 13, but `target` is 12"),
        (f"Players: 4\n{WINS}", {}, "3 seats, but `players` is 4"),
        (f"dice=2\n{WINS}", {}, "dice 2, but `dice` is 1"),
        (f"Rounds per game: 5\nGames: {GAMES}\n{WINS}", {}, "give `rounds`"),
        (f"Strategy: match:9\n{WINS}", {}, "match:9, but `strategy` is stop:9"),
        ("threshold,mean\n8,9.2\n9,8.9", {}, "write K"),
        ("threshold,mean\n8,9.2\n9,8.9", {"strategy": "sheet"}, "write K"),
        ("p1_threshold,p1_wins\n8,2376\n9,2340", {"strategy": None, "players": 2}, "no threshold for seat 2"),
        (WINS, {"strategy": "stop:K"}, "nothing gives a threshold for the K"),
        (WINS, {"target": None}, "nothing gives the target"),
        ("foo,mean\n8,9.2\n9,8.9", {}, "nothing says what 'foo' is.*`columns` threshold,wins"),
        ("Win rates:\n8: 0.59\n9: 0.58", {}, "nothing says what 8 is"),
        (THREE.each("p{s}  {m:.3f}"), {}, "nothing says what"),
        (THREE.each("Player {s}: {br:.2%}"), {}, "nothing says what"),
        (f"Wins: {TWO.sole[0]}\nLosses: {TWO.sole[1]}\nDraws: {DRAWS}", {}, "give `players`"),
        (f"1000 games done\n2000 games done\n3000 games done\n{WINS}", {"games": None}, "give `games`"),
        ("threshold,seat,wins\n8,1,2376\n8,2,2434\n9,1,2340", {"strategy": None}, "runs of 1 and 2 seats"),
        ("threshold,8,9\n7,0.30,0.27\n8,0.40,0.33", {"strategy": None, "players": 2}, "nothing says what"),
        ("Luck: 3\nStreak: 4", {}, "no figures to check, only 'Luck' and 'Streak'"),
        (f"Players: 3\n{WINS}", {"players": 2}, "it has 3 players, but `players` is 2"),
        (f"Ties: {THREE.ties}", {}, "figures for no one seat"),
        ("seat,busts\n1,200.5\n2,300", {}, "200.5 cannot be, as counts are whole"),
        ("seat,wins\n1,1770\n,1752", {}, "row 3: a cell is missing: say which seat"),
        ("round,p2\n1,9\n2,10", {"players": 2, "games": None}, "needs the other seats too"),
        ("round,p1,p2\n1,9,9\n2,9,9\nround,p1,p2,p3\n3,9,9,9", {"games": None}, "columns differ"),
        ("p1,p2\n9,10\n10,9", {"rounds": 2, "games": None}, "a column named round"),
        ("round,dice,p1,p2\n1,2,9,10\n2,2,10,9", {"games": None}, "dice 2, but `dice` is 1"),
        ("wins =\n   1.0e+03 *\n  1.7700  1.7520  1.7630", {}, "left out or moved"),
    ],
)
def test_no_verdict_on_a_guess(text, options, says):
    with pytest.raises(RollOrStopError, match=says):
        check(text, **{"strategy": "stop:9", "games": GAMES} | options)


def test_a_tie_in_a_winner_column_leaves_the_rest_checked():
    found = check("game,p1,p2,winner\n" + TWO.rounds("{g},{},{},{won}", tie="tie") + "\n401,9,14,2", strategy="stop:9")
    assert [each.row for each in found.impossible] == [402]


@pytest.mark.parametrize(("with_all_out", "says"), [(False, "Ties leave out"), (True, "Ties count")])
def test_ties_may_count_the_rounds_with_everyone_out_or_not(with_all_out, says):
    many = Found(2, 11)
    ties = many.ties + many.all_out * with_all_out
    found = check(many.each("Player {s} wins: {o}") + f"\nTies: {ties}", strategy="stop:11", games=GAMES)
    assert found.verdict == "consistent"
    assert any(sentence.startswith(says) for sentence in found.reading)


class Frame:
    """As much of a data frame as the reader asks for."""

    columns = ("wins",)

    def to_csv(self):
        return ",wins\n" + THREE.each("{i},{w}")


@pytest.mark.parametrize(
    "rows",
    [
        [["seat", "wins"], *enumerate(THREE.wins, 1)],
        [{"seat": seat, "wins": np.int64(wins)} for seat, wins in enumerate(THREE.wins)],
        {"wins": np.array(THREE.wins)},
        {name: {"win_rate": Fraction(wins, GAMES)} for name, wins in zip(["Max", "Bo", "Cy"], THREE.wins, strict=True)},
        Counter(dict(enumerate(THREE.wins, 1))),
        WINS.splitlines(),
        Frame(),
        THREE.raw,
        np.array(THREE.finals),
        iter(THREE.finals),
    ],
)
def test_rows_in_memory(rows):
    found = verify(Rules(12), rows, games=GAMES, strategy="stop:9")
    assert (found.verdict, found.unchecked) == ("consistent", ())
    assert [round(check.rate * GAMES) for check in found.checks[:3]] == THREE.wins


ALONE, OTHER = TWO.sole
SOLE_WINS = TWO.each("Player {s} wins: {o}")
BUSTS, MEAN, THROWS = ONE.busts[0] / GAMES, ONE.means[0], ONE.rolls[0]
DUEL = [("alone", 1), ("alone", 2), ("ties", None)]


@pytest.mark.parametrize(
    ("text", "about"),
    [
        *((f"{SOLE_WINS}\n{words}: {DRAWS}", DUEL) for words in ("Games ending in a draw", "Ties / no winner")),
        (f"{SOLE_WINS}\nand there were {DRAWS} draws", DUEL),
        (f"{SOLE_WINS}\nStalemates: {DRAWS}", DUEL[:2]),
        (f"{WINS}\nRounds with a tie: {THREE.ties}", [("wins", 1), ("wins", 2), ("wins", 3), ("ties", None)]),
        (f"Computer won {OTHER} times and you won {ALONE} times. {DRAWS} ties.", DUEL),
        (f"Run(dealer_wins={OTHER}, player_wins={ALONE}, ties={DRAWS})", DUEL),
        (f"P1 wins......{ALONE}\nP2 wins......{OTHER}\nTies.........{DRAWS}", DUEL),
        (f"winner,len\np2,{OTHER}\ntie,{DRAWS}\np1,{ALONE}", DUEL),
        (f"  winner    n\n1     p1 {ALONE}\n2     p2 {OTHER}\n3    tie {DRAWS}", DUEL),
        (f"$ ./dice {GAMES}\n{{ playerWins: {ALONE}, dealerWins: {OTHER}, ties: {DRAWS} }}", DUEL),
        (f"Wins: {{Player 2={SECOND}, Player 1={FIRST}}}", [("wins", 1), ("wins", 2)]),
        (f"mean={MEAN:.3f}  P(bust)={BUSTS:.4f}", [("mean", 1), ("busts", 1)]),
        (f"Expected score: {MEAN:.3f}\nMean rolls: {THROWS:.2f}", [("mean", 1), ("throws", 1)]),
        (f"P1 bust rate: {BUSTS:.4f}\nP1 score: {MEAN:.4f}", [("busts", 1), ("mean", 1)]),
        (f"Min. 1st Qu.  Median    Mean 3rd Qu.    Max.\n0.0 9.0 10.0 {MEAN:.3f} 11.0 12.0", [("mean", 1)]),
    ],
)
def test_each_figure_gets_its_measure_and_its_seat(text, about):
    found = check(text, games=GAMES, strategy="stop:9")
    assert found.verdict == "consistent"
    assert Counter((each.measure, each.seat) for each in found.checks) == Counter(about)


def test_sweeps_in_sentences():
    by_stop = "\n".join(Found(1, stop).each("Roll until {k} or more: EV = {m:.3f}") for stop in (7, 9))
    by_size = "\n".join(Found(1, games=games).each("N = {n}: estimated P(P1 busts) = {br}") for games in (100, 1000))
    for found in (check(by_stop, games=GAMES), check(by_size, strategy="stop:9")):
        assert (found.verdict, len(found.checks)) == ("consistent", 2)


def test_a_column_of_games_played():
    assert read("Name,Played,Won\nAnn,100,55\nBob,100,60").games == 100


def test_a_map_of_names_hides_their_order():
    with pytest.raises(BadFileError, match="hides the order"):
        check("Wins: {Bob=60, Ann=55}", games=100)


@pytest.mark.parametrize(("first", "verdict"), [("bust", "consistent"), ("win", "inconsistent")])
def test_an_outcome_in_each_turns_row_is_that_seats(first, verdict):
    log = f"game,player,total,outcome\n1,Ann,13,{first}\n1,Bob,9,win\n2,Ann,11,win\n2,Bob,10,lose\n"
    assert check(log, strategy="stop:9").verdict == verdict
