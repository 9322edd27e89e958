"""A simulator passes the start on, and counts by player."""

from collections import deque
from io import StringIO
from itertools import product
from pathlib import Path
from random import Random

import numpy as np
import pytest

from rollorstop import BadValueError, Rules, assert_consistent, solve_round, verify
from rollorstop.game.named_variants import VARIANTS
from tests.questions.verify import student

RULES = Rules(12)


def words(found):
    return " ".join(str(found).split())


@pytest.mark.parametrize("form", [student.summary, student.log])
@pytest.mark.parametrize(
    ("fault", "stated", "suspect", "mended"),
    [("start-rotates", "", "start-rotates", "--by-player"), (None, "--by-player", "no-rotation", "")],
)
def test_each_way_to_count_passes_as_itself_and_is_told_of_the_option(cli, form, fault, stated, suspect, mended):
    Path("played.csv").write_text(form(5000, 1, fault))
    [found] = cli(f"verify played.csv --target 12 {stated} --format json").json["suspects"]
    assert (found["id"], found["hint"]) == (
        suspect,
        f"If that is your rule, {'add' if mended else 'leave out'} --by-player.",
    )
    assert cli(f"verify played.csv --target 12 {mended}").status == 0


@pytest.mark.parametrize("games", [1, 2, 3, 100])
def test_a_player_has_the_mean_of_the_seats_that_it_takes(games):
    busts = [seat.bust for seat in solve_round(RULES).seats]
    found = verify(RULES, games=games, busts=[0, 0, 0], by_player=True)
    exact = [sum(busts[(player - game) % 3] for game in range(games)) / games for player in range(3)]
    assert [(check.subject, check.exact) for check in found.checks] == [
        (f"player {player} busts", value) for player, value in enumerate(exact, 1)
    ]


@pytest.mark.usefixtures("no_search")
@pytest.mark.parametrize(("games", "alpha"), list(product([4, 31, 200], [0.2, 0.01])))
def test_the_range_holds_although_the_rounds_differ(games, alpha):
    """The true chances of a player's sums, by convolution. One seat never goes out, and the other mostly does."""
    rules, strategy = Rules(6, 2), "stop:1,stop:6"
    seats = solve_round(rules, strategy).seats
    lines = [f"Games: {games}", "Player 2 busts: 0", "Player 2 mean total: 3.0"]
    for check in verify(rules, lines, strategy=strategy, by_player=True, alpha=alpha).checks:
        chances = np.ones(1)
        for game in range(games):
            finals = seats[(1 - game) % 2].finals
            turn = [float(finals.get(total, 0)) for total in range(7)]
            chances = np.convolve(chances, turn if check.measure == "mean" else [1 - turn[0], turn[0]])
        sums = np.arange(len(chances))
        assert chances @ sums / games == pytest.approx(float(check.exact))
        assert chances[(sums < check.low) | (sums > check.high)].sum() <= alpha / 2


@pytest.mark.usefixtures("no_search")
def test_runs_that_each_begin_with_the_first_player_are_not_pooled_as_one_long_run():
    rules, strategy = Rules(6, 2), "stop:1,stop:6"
    dice = Random(1)
    chance = float(solve_round(rules, strategy).seats[1].bust)
    rows = [
        ("run", "games", "p1 busts", "p2 busts"),
        *((run, 1, 0, int(dice.random() < chance)) for run in range(1, 300)),
    ]
    assert verify(rules, rows, strategy=strategy, by_player=True)


def test_a_histogram_by_player_has_the_totals_of_every_seat():
    finals = [finals for finals, _ in student.play(6000, 1, "start-rotates")]
    counts = [
        (player + 1, total, own.count(total))
        for player, own in enumerate(zip(*finals, strict=True))
        for total in set(own)
    ]
    assert verify(RULES, [("player", "total", "count"), *counts], by_player=True)


def test_a_bug_is_found_by_player_too():
    for form in (student.summary, student.log):
        found = verify(RULES, StringIO(form(20_000, 1, "start-rotates+die-short")), by_player=True)
        assert found.suspects[0].id == "die-short"


@pytest.mark.parametrize("name", ["hit-ends", "replay-ties"])
def test_under_a_variant(name):
    text = student.summary(20_000, 1, f"start-rotates+{name}", "wins,mean", stop=9)
    found = verify(VARIANTS[name](RULES), StringIO(text), strategy="stop:9", by_player=True)
    assert (bool(found), len(found.unchecked)) == (True, 3 * (name == "hit-ends"))
    assert verify(RULES, StringIO(text), strategy="stop:9", by_player=True).suspects[0].id == name


def test_two_rules_that_were_not_stated_are_found_one_after_the_other():
    wins = student.figures(100_000, 1, "start-rotates+replay-ties", players=2)["wins"]
    found, then = (verify(Rules(12, 2), games=100_000, wins=wins, by_player=by_player) for by_player in (False, True))
    assert "hardly differ: if the start goes round, add --by-player" in words(found)
    assert "If that is your rule, add --variant replay-ties" in words(then)


def turns(first, step, games=2500):
    """Each round's players in their order of play, with their finals."""
    order = deque([1, 2, 3])
    order.rotate(-first)
    for finals, _ in student.play(games, 1):
        yield list(zip(order, finals, strict=True))
        order.rotate(-step)


@pytest.mark.parametrize(("first", "step"), [(0, 1), (1, 1), (0, -1), (2, -1)])
def test_a_log_or_a_function_may_start_anywhere_and_go_round_either_way(first, step):
    by_seat = verify(RULES, [("p1", "p2", "p3"), *(finals for finals, _ in student.play(2500, 1))])
    by_turn = [(game, *turn) for game, own in enumerate(turns(first, step), 1) for turn in own]
    found = verify(RULES, [("round", "player", "total"), *by_turn], by_player=True)
    assert found.checks == by_seat.checks
    in_one_order = sorted(by_turn)
    found = verify(RULES, [("round", "player", "total"), *in_one_order], by_player=True)
    assert (found.checks, f"fits only if player {first + 1} starts" in words(found)) == (
        by_seat.checks,
        (first, step) != (0, 1),
    )
    rounds = ([final for _, final in sorted(own)] for own in turns(first, step))
    assert_consistent(RULES, lambda: next(rounds), games=2500, by_player=True)
    with pytest.raises(BadValueError, match="add `by_player`"):
        verify(RULES, [("round", "player", "total"), *by_turn])


@pytest.mark.parametrize(("games", "listed"), [(300, 3), (9000, 0)])
def test_a_summary_beside_a_log_is_checked_if_it_goes_beyond_it(games, listed):
    text = f"{student.log(300, 1, 'start-rotates')}\n\n{student.summary(games, 1, 'start-rotates', 'wins')}"
    found = verify(RULES, StringIO(text), by_player=True)
    assert (found.verdict, len(found.unchecked), sum(check.by_player for check in found.checks)) == (
        "consistent",
        listed,
        3 - listed,
    )


def test_a_match_is_by_player_already_and_a_fixed_start_is_not(cli):
    figures = {"wins": student.match_wins(2000, 1), "games": 2000, "rounds": 2, "play": "sheet"}
    assert verify(RULES, **figures, by_player=True) == verify(RULES, **figures)
    ran = cli("verify --target 12 --games 10 --wins 4,4,4 --by-player --no-rotate")
    assert (ran.status, "--by-player says that the start goes round" in ran.err) == (2, True)


def shuffled_rounds(fault=None):
    """Each round's players in an order that is drawn, with their finals, and the players who score."""
    lots = Random(2)
    for finals, won in student.play(2500, 1, fault):
        order = lots.sample([1, 2, 3], 3)
        yield list(zip(order, finals, strict=True)), " ".join(f"p{order[seat]}" for seat in won)


def test_rows_whose_order_changes_are_the_order_of_play():
    rows = [(game, *turn, won) for game, (own, won) in enumerate(shuffled_rounds(), 1) for turn in own]
    found = verify(RULES, [("round", "player", "total", "winners"), *rows], by_player=True)
    assert (found.checks, found.unchecked) == (verify(RULES, StringIO(student.log(2500, 1))).checks, ())


@pytest.mark.parametrize("written", [str, lambda place: place + 1, lambda place: f"Player {place + 1}"])
@pytest.mark.parametrize("by_turn", [False, True])
def test_a_column_of_starters_says_who_began(written, by_turn):
    lots = Random(2)
    rows = [("round", "starter", *(("player", "total") if by_turn else ("p1", "p2", "p3")))]
    for game, (finals, _) in enumerate(student.play(2500, 1), 1):
        start = lots.randrange(3)
        own = [finals[(player - start) % 3] for player in range(3)]
        rows += [(game, written(start), *cells) for cells in (enumerate(own, 1) if by_turn else [own])]
    by_seat = verify(RULES, [("p1", "p2", "p3"), *(finals for finals, _ in student.play(2500, 1))])
    found = verify(RULES, rows, by_player=True)
    assert (found.checks, found.unchecked) == (by_seat.checks, ())


def test_a_start_that_the_log_does_not_make_clear_is_refused():
    with pytest.raises(BadValueError, match=r"row 3: .* 'p4' under 'starter' is no player"):
        verify(RULES, ["round,starter,p1,p2,p3", "1,p1,9,10,0", "2,p4,9,10,0"], by_player=True)
    late = [(game, player, 12) for game in range(1, 900) for player in ((1, 2, 3) if game < 800 else (2, 3, 1))]
    with pytest.raises(BadValueError, match="another order: add a column seat"):
        verify(RULES, [("round", "player", "total"), *late], by_player=True)


def test_seats_that_are_alike_are_tested_as_sharply_by_player():
    text = student.summary(3000, 1, stop=9)
    by_seat, by_player = (verify(RULES, StringIO(text), strategy="stop:9", by_player=flag) for flag in (False, True))
    assert [(c.low, c.high) for c in by_seat.checks] == [(c.low, c.high) for c in by_player.checks]


@pytest.mark.usefixtures("no_search")
def test_the_option_is_not_asked_for_if_it_is_given_or_the_seats_differ():
    given = verify(RULES, StringIO(student.log(3000, 1, "start-rotates+two-throws")), by_player=True)
    spread = verify(RULES, games=9000, wins=[2000, 3000, 4000], busts=[5000, 5000, 5000])
    assert ["add --by-player" in words(found) for found in (given, spread)] == [False, False]
