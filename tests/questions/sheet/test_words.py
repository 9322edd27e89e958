"""What the sheet says must be true, for one who has only the paper."""

import re
from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import example, given, settings

from rollorstop import Rules, advise, cheat_sheet, score, solve_round
from rollorstop.questions.sheet.poster import poster
from rollorstop.questions.sheet.poster_words import content_of
from rollorstop.questions.sheet.words import number_tables
from tests.games import small_rules
from tests.questions.sheet import paper

fewer = settings(max_examples=settings.default.max_examples // 2)
TWENTY_ONE = Rules(21, dice=2, one_die_from=14)


def printed(games, **options):
    return content_of(poster(games), **options)


def throw_from(rules, total):
    dice = 1 if rules.one_die_from and total >= rules.one_die_from else rules.dice
    return [sum(faces) for faces in product(rules.faces, repeat=dice)]


@given(small_rules(target=7))
@example(Rules(12, 3, faces=(1, 10)))
@example(Rules(5, 4, faces=(1, 2, 3), ties="playoff"))
@example(Rules(9, 3, faces=(1, 2, 4), max_rolls=3, ties="none"))
@example(Rules(9, 2, faces=(1, 2, 3), dice=2, one_die_from=6, hit_bonus=1))
def test_following_the_words_is_best_play(rules):
    motto, sheet = paper.sentences(printed(rules))[0], number_tables(cheat_sheet(rules))
    tables = [piece.table for piece in sheet if piece.kind == "grid"]
    notes = " ".join(piece.words for piece in sheet if piece.kind == "text")
    decisions = list(paper.decisions(rules))
    assert ("nothing to decide" in motto) == (not decisions)
    assert (f"at least {rules.min_rolls} times" in motto) == bool(decisions and rules.min_rolls > 1)
    assert ("table for ties" in motto) == (len(tables) == 2)
    assert ("tied" in motto.lower()) == ("Behind" in motto)
    for seat, best, leaders, total, rolls, stops, lost in decisions:
        where = rules.target, rules.players - seat - 1, leaders, rolls
        if lost and "can no longer take the round" in notes:
            read = total + max(throw_from(rules, total)) > rules.target
        elif total > best or "Behind" not in motto or (total == best and "Tied? Stop if you have" in motto):
            read = paper.cell_stops(paper.looked_up(tables[0], *where), total)
        else:
            looks_up = total == best and "table for ties" in motto
            read = looks_up and paper.cell_stops(paper.looked_up(tables[1], *where), total)
        assert read == stops


@fewer
@given(small_rules(target=9, scorings=["wins"]))
def test_the_rule_for_totals_gives_the_best_average(rules):
    content = printed(rules)
    words = " ".join([*paper.sentences(content), *(grid.caption for grid in paper.grids(content, "plain"))])
    tables = [grid.table for grid in paper.grids(content, "plain") if "best average" in grid.caption]
    decisions = list(paper.decisions(replace(rules, players=1, scoring="totals")))
    assert ("watch the scores" in words) == bool(decisions and rules.players > 1)
    for _, _, _, total, rolls, stops, _ in decisions:
        cell = (
            paper.looked_up(tables[0], rules.target, 0, 0, rolls) if tables else re.search(r"stop at (\d+)", words)[1]
        )
        assert paper.cell_stops(cell, total) == stops


@fewer
@given(small_rules(target=14))
@example(TWENTY_ONE)
@example(Rules(12))
@example(Rules(15, 1, (1, 6, 7), min_rolls=3))
@example(Rules(12, 1, scoring="totals"))
def test_the_example_is_best_play(rules):
    made = poster(rules)
    if made.cards or not made.example:
        return
    content = content_of(made)
    intro, steps = paper.section(content, "For example")
    best, earlier, total, number = (
        int(found[1]) if (found := re.search(pattern, intro.words)) else 0
        for pattern in (r"so far is (\d+)", r"After (\d+)", r"you have (\d+)", r"number is (\d+)")
    )
    labels = [row[0] for grid in paper.grids(content, "large") for row in grid.table.rows]
    assert bool(re.search("after you|roll last", intro.words)) == any("Your number" not in label for label in labels)
    if number:
        cell = paper.looked_up(
            paper.grids(content, "large")[0].table, rules.target, max(0, rules.players - 2), 1, rules.min_rolls
        )
        assert cell == str(number)
    for rolls, step in enumerate(steps.tiles, earlier + 1):
        faces = [die.face for die in step.dice]
        assert set(faces) <= set(rules.faces)
        assert len(rules.faces) ** len(faces) == len(throw_from(rules, total))
        before, total = total, total + sum(faces)
        advice = advise(rules, total, [best] * (rules.players > 1), rolls=rolls)
        assert (step.words.split()[-1], step.call) == (str(total), advice.action.upper())
        assert {
            "That was your last throw": rolls == rules.max_rolls,
            "You owe a throw": rolls < rules.min_rolls,
            "See the table": not advice.forced,
            "Below your number": total < number and step.call == "ROLL",
            "Still behind": total < best and step.call == "ROLL",
            "You cannot catch up": total < best and advice.stop == advice.roll == 0,
            "Only tied": total == best and step.call == "ROLL",
            "Tied, which is enough": total == best and step.call == "STOP" and advice.stop > 0,
            "You cannot get ahead": total == best and advice.stop == advice.roll == 0,
            "Number reached": total >= number > before and total > best and step.call == "STOP",
            "Now you are ahead": number <= before <= best < total and step.call == "STOP",
            "No more throws owed": number <= before and rolls == rules.min_rolls and step.call == "STOP",
        }[step.note]


@fewer
@given(small_rules(target=12, players=1))
@example(replace(TWENTY_ONE, players=1))
@example(Rules(26, 1, dice=2, one_die_from=14))
def test_the_risks_hold_at_every_total_of_every_target(rules):
    games = [rules, replace(rules, target=rules.target + 3)]
    pieces = paper.section(printed(games), "How risky is the next throw?")
    for target, total in ((game.target, total) for game in games for total in range(game.target)):
        throws, room = throw_from(rules, total), target - total
        risk = Fraction(sum(pips > room for pips in throws), len(throws))
        mine = f"When you throw {1 if total >= (rules.one_die_from or 0) else rules.dice} d"
        [at] = [i for i, piece in enumerate(pieces) if mine in getattr(piece, "words", "")] or [0]
        [tile] = [tile for tile in pieces[at + 1].tiles if paper.covers(tile.heading.removesuffix(" to go"), room)]
        said = {"Safe": "0/1", "Always out": "1/1"}.get(tile.words, tile.words[4:].replace(" in ", "/"))
        assert Fraction(said) == risk
        if "filled" in pieces[at].words:
            assert Fraction(sum(die.out for die in tile.dice), len(tile.dice)) == risk
        else:
            assert sum(die.face for die in tile.dice) == max((pips for pips in throws if pips <= room), default=0)


@fewer
@given(small_rules(scorings=["wins"]))
def test_the_seat_with_the_edge(rules):
    footer, scores = paper.sentences(printed(rules))[-1], [seat.score for seat in solve_round(rules).seats]
    assert ("rolls last has the edge" in footer) == (scores[-1] == max(scores) != min(scores))
    assert ("Take turns starting" in footer) == (rules.players > 1)


@pytest.mark.parametrize("options", ["", "--format markdown", "--scoring totals --target 9", "--dice 2 --target 21"])
def test_the_sheet_names_no_option(cli, options):
    assert not re.search(r"--[a-z]", cli(f"sheet {options}").out)


@pytest.mark.parametrize("scoring", ["wins", "totals"])
def test_the_paper_names_no_option(scoring):
    assert "--" not in repr(printed(Rules(9, scoring=scoring), with_scorepad=True))


def test_with_a_bonus_nothing_is_called_a_chance():
    for scoring in ("wins", "totals"):
        assert "chance" not in repr(printed(Rules(9, scoring=scoring, hit_bonus=1), with_scorepad=True))


@pytest.mark.parametrize("scoring", ["wins", "totals"])
@pytest.mark.parametrize("players", range(2, 7))
def test_score_reads_a_filled_scorepad(tmp_path, players, scoring):
    """With ties to the first, each round goes to the starter that the pad marks."""
    rules = Rules(9, players, ties="first", scoring=scoring)
    [grid] = paper.grids(printed(rules, with_scorepad=True), "blank")
    *rounds, sums = grid.table.rows
    names = [f"Player {letter}" for letter in "ABCDEF"[:players]]
    starters = [row.index("starts") - 1 for row in rounds]
    gains = [len(rounds) // players if scoring == "wins" else 8 * len(rounds)] * players
    rows = [[grid.table.header[0], *names], *([row[0], *["5+3"] * players] for row in rounds), [sums[0], *gains]]
    (file := tmp_path / "pad.csv").write_text("\n".join(",".join(map(str, row)) for row in rows))
    assert [player.points for player in score(rules, file).players] == [starters.count(each) for each in range(players)]
    assert starters == [round % players for round in range(len(rounds))]


@pytest.mark.parametrize(
    ("rules", "said"),
    [
        (Rules(9), "The target is 9. On your turn, throw one die|stop when you like|Everyone who ties scores"),
        (TWENTY_ONE, "throw 2 dice|Once you have 14 or more, throw one die only"),
        (Rules(9, min_rolls=3, max_rolls=3, ties="last"), "throw 3 times|ends after 3 throws|goes to the later turn"),
        (Rules(9, min_rolls=2, max_rolls=4), "must throw 2 times before you stop|ends after 4 throws"),
        (Rules(9, max_rolls=1), "2. Your turn ends after 1 throw. Go over"),
        (Rules(9, hit_bonus=1), "with the target itself, you get 1 extra point."),
        (Rules(9, hit_bonus=5, scoring="totals"), "Add your total to your score|5 extra points"),
    ],
    ids=str,
)
def test_how_to_play_has_the_house_rules(rules, said):
    steps = " ".join(step.words for step in printed(rules, with_scorepad=True).parts[-1].sections[0].pieces)
    assert [part for part in said.split("|") if part not in steps] == []


def test_the_example_is_no_hopeless_turn():
    rules = Rules(12, 8, ties="none")
    assert cheat_sheet(rules).seats[rules][0].stop_at == 12
    turn = poster(rules).example
    assert turn.steps[-1].total >= turn.number > turn.best


def for_any_target(rules):
    content = content_of(poster(rules))
    return [grid for grid in paper.grids(content, "plain") if grid.caption.startswith("Any target")]


@pytest.mark.parametrize(
    ("rules", "covered"),
    [
        (Rules(12, 9), range(9)),
        (Rules(12, 6, ties="playoff"), range(6)),
        (Rules(20, 3, dice=2, ties="none"), range(3)),
        (Rules(9, 4, faces=[1, 2], ties="playoff"), [0, 2, 3]),  # with one follower the number never settles
    ],
    ids=repr,
)
def test_the_rule_for_any_target_is_the_sheet_of_each(rules, covered):
    [grid] = for_any_target(rules)
    lowest = int(re.match(r"Any target from (\d+) up", grid.caption)[1])
    printed = {
        followers: int(short)
        for label, short in zip(grid.table.header[1:], grid.table.rows[0][1:], strict=True)
        for followers in range(rules.players)
        if any(paper.covers(part, followers) for part in re.split(", | and ", label))
    }
    assert sorted(printed) == list(covered)
    assert ("tied" in grid.caption) == (rules.ties == "playoff")

    def holds(target):
        game = replace(rules, target=target)
        seats = cheat_sheet(game).seats[game]
        return all(seats[-1 - followers].stop_at == target - short for followers, short in printed.items())

    assert [holds(target) for target in range(lowest - 1, lowest + 25)] == [False] + [True] * 25


@pytest.mark.parametrize("rules", [Rules(9, min_rolls=2), Rules(9, hit_bonus=1), Rules(9, faces=[2, 4])], ids=repr)
def test_no_rule_for_any_target_where_there_is_none(rules):
    assert for_any_target(rules) == []


def test_the_sheet_does_not_wait_for_a_slow_proof(monkeypatch):
    monkeypatch.setattr("rollorstop.questions.sheet.poster.PATTERN_WORK", 1000)
    assert for_any_target(Rules(9)) == []
