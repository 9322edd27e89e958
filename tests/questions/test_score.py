import re
from io import StringIO
from math import inf

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sympy import Rational

from rollorstop import BadFileError, BadValueError, Rules, TooLargeError, score
from tests import naive
from tests.games import small_rules
from tests.naive import frac

NAMES = ["Red", "Blue", "Green"]


def careless_turn(rules, solver, state, dice):
    """Its throws, and what each of its mistakes cost."""
    throws, mistakes, played = [], [], "roll"
    while played == "roll":
        throws.append(dice.choice(list(naive.throws(rules, sum(throws)))))
        if (total := sum(throws)) > rules.target:
            break
        options = dict(zip(["stop", "roll"], solver.options(state, total, len(throws)), strict=True))
        values = {action: value[solver.mover(state)] for action, value in options.items() if value}
        played = dice.choice(list(values))
        if (cost := max(values.values()) - values[played]) > 0:
            mistakes.append((total, played, cost))
    return throws, mistakes


def careless_match(rules, match, written, dice, by_match):
    """A sheet of up to so many rounds, its mistakes, the scores after each round, and the turns of one throw."""
    rows, mistakes, boards, lone = [["round", *NAMES[: rules.players], "winner"]], [], [(0,) * rules.players], set()
    while (played := len(boards) - 1) < written and max(boards[-1]) < (match.first_to or inf):
        before, cells, scores = (), [""] * rules.players, list(boards[-1])
        seating = [match.player(played, seat) for seat in range(rules.players)]
        for player in seating:
            solver, state = (match, (played, boards[-1], before)) if by_match else (match.cheat_sheet, before)
            throws, found = careless_turn(rules, solver, state, dice)
            mistakes += [(played + 1, NAMES[player], *mistake) for mistake in found]
            cells[player] = "+".join(map(str, throws))
            before += (sum(throws) if sum(throws) <= rules.target else 0,)
            if len(throws) == 1:
                lone.add((played + 1, NAMES[player]))
        _, gains = dice.choice(draws := naive.scored(rules, before))
        for player, gain in zip(seating, gains, strict=True):
            scores[player] += gain
        rows.append([str(played + 1), *cells, NAMES[seating[gains.index(max(gains))]] if draws[1:] else ""])
        boards.append(tuple(scores))
    return StringIO("\n".join(map(",".join, rows))), mistakes, boards[1:], lone


@given(small_rules(target=6), st.booleans(), st.booleans(), st.integers(1, 3), st.data())
def test_careless_play_costs_what_the_naive_solver_says(rules, rotate, by_match, rounds, data):
    first_to, written = data.draw(st.sampled_from([None, None, 1, 2, 7])), data.draw(st.integers(1, rounds))
    match = naive.Match(rules, rounds, "watch", rotate, first_to)
    sheet, mistakes, boards, lone = careless_match(rules, match, written, data.draw(st.randoms()), by_match)
    review = score(rules, sheet, rotate=rotate, play="watch" if by_match else "sheet", rounds=rounds, first_to=first_to)

    found = [(m.round, m.name, m.total, m.played, frac(m.cost)) for m in review.mistakes]
    if rules.max_rolls:  # a turn of one throw is a lone number, which leaves the count of throws open
        found, mistakes = ([each for each in listed if each[:2] not in lone] for listed in (found, mistakes))
    assert found == mistakes
    assert list(review.scores) == boards
    assert tuple(p.points if rules.scoring == "wins" else p.total for p in review.players) == boards[-1]
    leaders = tuple(name for name, own in zip(NAMES, boards[-1], strict=False) if own == max(boards[-1]))
    assert review.winners[rules.scoring] == leaders
    assert review.over == (len(boards) == rounds or max(boards[-1]) >= (first_to or inf))
    text = " ".join(review.written("table", True).split())
    assert ("is not over" in text, "Who won?" in text) == (not review.over, review.over)
    top = "Most points" if rules.scoring == "wins" else "Highest total"
    assert tuple(re.findall("|".join(NAMES), re.search(rf"{top}: (.*?)\.", text)[1])) == leaders
    if by_match:
        shares = [match.after(played, board)[:-1] for played, board in enumerate([(0,) * rules.players, *boards])]
        assert [tuple(map(frac, each)) for each in (review.opening_shares, *review.shares)] == shares
        assert not review.mistakes or re.search(rf"No mistake cost more than [^:]*: {review.worst.cost}\.", text)
    elif rules.hit_bonus:
        assert "chance" not in text


SUNDAY = "A,B\n9,7\n8,OUT\n6,7"


def test_the_match_is_as_long_as_the_sheet():
    review = score(Rules(9, 2), StringIO(SUNDAY), play="Watch")
    assert (review.over, review.shares[-1]) == (True, (1, 0))
    assert review.shares == score(Rules(9, 2), StringIO(SUNDAY), play="watch", rounds=3).shares


def test_a_match_first_to_a_score_may_not_be_over(cli, tmp_path):
    (tmp_path / "s.csv").write_text(SUNDAY)
    assert "not over after 3 rounds. Most points: A. Player" in cli("score s.csv --target 9 --first-to 3").words
    assert "= Highest total: A. Player" in cli("score s.csv --target 9 --first-to 20 --scoring totals").words


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"first_to": 2}, "row 4: the sheet goes on.* over after round 2, when 'A' had 2"),
        ({"rounds": 2}, "row 4: the sheet has 3 rounds, but `rounds` is 2"),
        ({"first_to": 3, "play": "watch"}, "needs a last round"),
        ({"play": "card"}, "`play` takes sheet or watch"),
        ({"play": None}, "`play` takes sheet or watch"),
        ({"rounds": 0}, "`rounds` takes"),
        ({"first_to": "3"}, "`first_to` takes"),
    ],
)
def test_a_sheet_that_does_not_fit_its_match_is_refused(options, says):
    with pytest.raises(BadValueError, match=says):
        score(Rules(9, 2), StringIO(SUNDAY), **options)


def test_a_match_too_large_to_review_names_what_answers():
    rules, sheet = Rules(15, 6, scoring="totals"), "A,B,C,D,E,F" + "\n11,12,13,14,15,OUT" * 30
    with pytest.raises(TooLargeError, match="try `play` sheet"):
        score(rules, StringIO(sheet), play="watch")
    assert score(rules, StringIO(sheet), play="sheet").rounds == 30


def test_rolling_on_from_a_sure_point():
    [mistake] = score(Rules(9), StringIO("A,B,C\nOUT,8,5+3+1")).mistakes
    assert (mistake.name, mistake.total, mistake.played, mistake.cost) == ("C", 8, "roll", Rational(5, 6))


def test_a_lone_number_shows_a_stop_unless_the_throws_may_have_run_out():
    assert [mistake.played for mistake in score(Rules(12, 2), StringIO("A,B\n4,OUT")).mistakes] == ["stop"]
    assert score(Rules(12, 2, max_rolls=2), StringIO("A,B\n4,OUT")).mistakes == ()
    assert len(score(Rules(12, 2, max_rolls=5), StringIO("A,B\n4,OUT")).mistakes) == 1


@pytest.mark.parametrize(
    ("cells", "options", "says", "asks_for_throws"),
    [
        ("4+4,3+5", {}, "shows 4 decisions and 0 mistakes", False),
        ("4+4,OUT", {}, "shows 2 decisions and 0 mistakes", True),
        ("4+4,8", {}, "shows 3 decisions and 0 mistakes", True),
        ("4+4,6", {}, "shows 3 decisions and 1 mistake.", False),  # the 6 is one throw, as written
        ("8,6", {}, "shows 2 decisions and 1 mistake.", True),
        ("8,OUT", {}, "shows 1 decision and 0 mistakes", True),
        ("OUT,OUT", {}, "shows 0 decisions and 0 mistakes", True),
        ("1,1", {}, "shows 2 decisions and 1 mistake.", False),
        ("3+2+1,6+6", {"min_rolls": 3, "max_rolls": 3}, "nothing to decide", False),
        ("6,OUT", {"min_rolls": 3, "max_rolls": 3}, "nothing to decide", False),
        ("4,6", {"max_rolls": 1}, "nothing to decide", False),
        ("OUT,OUT", {"min_rolls": 10}, "nothing to decide", False),
        ("6+6,5+5", {"min_rolls": 2}, "shows 0 decisions", False),
    ],
)
def test_throws_are_asked_for_only_where_they_could_show_more(cells, options, says, asks_for_throws):
    text = " ".join(str(score(Rules(9, 2, **options), StringIO(f"A,B\n{cells}"))).split())
    assert (says in text, "write the throws" in text) == (True, asks_for_throws)


@pytest.mark.parametrize("winner", ["", "tie", "C", "A and B"])
def test_a_draw_needs_one_of_those_who_tied_as_its_winner(winner):
    with pytest.raises(BadFileError, match=r"row 3: A and B tie, .* name the one of them who won it"):
        score(Rules(9, ties="playoff"), StringIO(f"Round,A,B,C,Winner\n1,9,8,7,\n2,8,8,7,{winner}"))
