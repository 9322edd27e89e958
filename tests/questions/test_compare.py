import re
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollorstop import BadValueError, Rules, compare, house_rules
from rollorstop.questions.compare.words import few_words, named_rows
from tests import naive
from tests.games import small_rules
from tests.naive import frac


def told(ratings, exact=True):
    return " ".join(ratings.written("table", exact).split())


@given(small_rules(target=6))
def test_ratings_equal_enumeration(rules):
    solver, seats = naive.Round(rules), range(rules.players)

    def worth(ended):
        return naive.mix(naive.scored(rules, ended)) if rules.scoring == "wins" else naive.points(ended, rules.ties)

    def points(timid=None):
        def stops(before, *position):
            return (solver.habit if len(before) == timid else solver.stops)(before, *position)

        return naive.mix((p, worth(ended)) for ended, p in naive.rounds(rules, stops))

    [rating], best = compare(rules), points()
    assert frac(rating.spread) == max(best) - min(best)
    assert frac(rating.skill) * rules.players == sum(best[seat] - points(seat)[seat] for seat in seats)
    assert frac(rating.bust) * rules.players == sum(
        p * ended.count(0) for ended, p in naive.rounds(rules, solver.stops)
    )


def test_the_well_known_changes():
    plain, two_dice = Rules(18), Rules(29, dice=2)
    games = house_rules(plain)
    assert games[0] == plain
    assert games[7:] == [two_dice, replace(plain, hit_bonus=1), replace(two_dice, one_die_from=22)]
    ratings = compare(games)
    assert [rating.spread for rating in ratings] == sorted(rating.spread for rating in ratings)
    assert [(rating.rules.max_rolls, rating.rolls) for rating in ratings if not rating.choices] == [(3, 3)]
    assert {rating.plain.rules for rating in ratings if rating.rules != plain} == {plain}


@settings(max_examples=25)
@given(st.lists(small_rules(target=5), min_size=2, max_size=3), st.integers(1, 3), st.none() | st.integers(1, 3))
def test_a_match_sets_the_order(games, rounds, first_to):
    ratings = compare(games, rounds, first_to=first_to)
    shares = [naive.Match(rating.rules, rounds, first_to=first_to).shares() for rating in ratings]
    gaps = [max(each) - min(each) for each in shares]
    assert [frac(rating.match_spread) for rating in ratings] == gaps == sorted(gaps)


def test_a_match_too_large_comes_last_and_is_owned_up_to():
    ratings = compare([Rules(15, 6, scoring="totals"), Rules(3, 2), Rules(3, 2, ties="none")], 40)
    assert [rating.match_spread is None for rating in ratings] == [False, False, True]
    assert re.search(
        'as far as it is solved, .* totals too large .* "too large": not solved', told(ratings, exact=False)
    )


def test_with_no_last_round_the_match_is_on_the_cheat_sheet(cli):
    assert (
        "The match: first to 3; the start rotates; everyone follows the cheat sheet."
        in cli("compare --target 9 --ties all,first --first-to 3").words
    )
    assert round(float(compare(Rules(9), first_to=3)[0].match_spread), 4) == 0.0252
    with pytest.raises(BadValueError, match="never end"):
        compare(Rules(2, min_rolls=3), first_to=3)


def test_one_round_is_not_passed_off_as_a_match(cli):
    one_round = cli("compare --target 9 --scoring wins,totals").words
    assert 'In one round for a point, the fairest that leaves a choice is "plain".' in one_round
    assert re.search("add --rounds.*Under totals a round gives no point", one_round)
    by_match = cli("compare --target 9 --scoring wins,totals --rounds 3").words
    assert re.search(
        'In this match, the fairest that leaves a choice is "plain". .* plain 0.67% .* totals 5.62%', by_match
    )


def test_expected_points_are_not_passed_off_as_chances(cli):
    text = cli("compare --target 12 --hit-bonus 0,2").words
    assert re.search(r"hit bonus 2 0\.093 pt 0\.\d+ pt .* into points \(pt\)", text)
    assert "(pt)" not in cli("compare --target 12 --ties all,none").words


@settings(max_examples=60)
@given(st.lists(small_rules(target=5), min_size=2, max_size=4), st.none() | st.integers(1, 2))
def test_the_one_sentence_names_the_first_row_that_leaves_a_choice(games, rounds):
    ratings = compare(games, rounds)
    text = ratings.written("markdown", True)
    rows = [[cell.strip() for cell in row.split("|")[1:-1]] for row in re.findall(r"(?m)^\| .*", text)[1:]]
    rated = [rated for _, rated in named_rows(ratings)]
    spreads = {
        row[0]: Fraction(row[1].removesuffix(" pt"))
        for row, each in zip(rows, rated, strict=True)
        if row[-1] != "no choices" and (rounds or each.rules.scoring == "wins")
    }
    said = re.search(r'the fairest that leaves a choice is "(.*)"(, among others)?', text)
    assert bool(said) == (len(rows) > 1 and bool(spreads))
    if said:
        fairest = [name for name, spread in spreads.items() if spread == min(spreads.values())]
        assert (said[1], bool(said[2])) == (fairest[0], len(fairest) > 1)


def test_one_sentence_and_one_table(cli):
    lines = cli("compare --target 12 --players 4").out.splitlines()
    assert len(lines) <= 32
    assert sum(line.startswith("---") for line in lines) == 1
    assert "ties: last 32.3% 16.1% 51.9% 46.5% more busts; helps last seat" in [
        " ".join(each.split()) for each in lines
    ]


def test_an_average_is_called_one(cli):
    assert re.search(r'on average, .* "ties: none".* Each row is a mean', cli("compare").words)
    assert re.search(r'In one round, .* choice is "at least 3 throws"', said := cli("compare --target 9").words)
    assert not re.search("average|mean", said)


def test_the_games_of_one_house_rule_have_a_row_each(cli):
    text = cli("compare --target 9,10 --players 2 --ties first").words
    assert re.search("target 10, 2 players 1.3% .* target 9, 2 players 3.6% .* a tie goes to the earlier seat", text)


@pytest.mark.parametrize("columns", [30, 40, 60, 79, 80, 200])
def test_long_labels_and_narrow_terminals_lose_nothing(cli, monkeypatch, tmp_path, columns):
    line = "compare --target 20 --sides 4,8 --dice 2 --one-die-from none,12 --max-rolls 4 --hit-bonus 1 --ties playoff"
    cli(f"{line} -o wide.txt")
    monkeypatch.setenv("COLUMNS", str(columns))
    text = cli(line).out
    assert max(map(len, text.splitlines())) <= min(columns, 80)
    wide = (tmp_path / "wide.txt").read_text()
    assert {word for word in wide.split() if word.strip("-=")} == {word for word in text.split() if word.strip("-=")}
    cli(f"{line} -o narrow.txt")
    assert (tmp_path / "narrow.txt").read_text() == wide


def test_a_skill_below_zero_keeps_its_sign():
    ratings = compare(Rules(9, scoring="totals", hit_bonus=50, faces=(1, 5)))
    assert ratings[0].skill < 0
    assert f" {ratings[0].skill} " in told(ratings)
    assert re.search(r" -\d+\.\d% ", told(ratings, exact=False))


def figures(rules):
    """Busts, ties and each seat's part of all that is scored, the slow way."""
    solver = naive.Round(rules)
    ended, scores = list(naive.rounds(rules, solver.stops)), solver.start(())
    return {
        "busts": sum(p * finals.count(0) for finals, p in ended) / rules.players,
        "ties": sum(p for finals, p in ended if max(finals) and finals.count(max(finals)) > 1),
        "parts": [score / sum(scores) for score in scores] if any(scores) else None,
    }


@given(small_rules(target=6))
def test_the_reason_is_true(rules):
    ratings = compare([rules, plain := Rules(rules.target, rules.players, rules.faces)])
    [rating] = (each for each in ratings if each.rules == rules)
    reasons = ratings.to_dict()["why"]
    assert len(reasons) == (rules != plain)
    if not reasons:
        return
    reason = reasons[0].split('" ')[1]
    now, old = figures(rules), figures(rating.plain.rules)
    [few] = (few_words(rated) for _, rated in named_rows(ratings) if rated.rules == rules)
    now["throws"], old["throws"] = frac(rating.rolls), frac(rating.plain.rolls)
    changes = re.findall(r"(more|fewer) (\w+) \((\S+) against (\S+)\)", reason)
    for more, figure, value, against in changes:
        assert (more == "more") == (now[figure] > old[figure])
        for text, exact in ((value, now[figure]), (against, old[figure])):
            assert float(text.strip("<>%")) == pytest.approx(exact * (100 if "%" in text else 1), abs=0.1)
    assert (few == "no choices") == (not rating.choices)
    assert not rating.choices or not changes or few.startswith(" ".join(changes[0][:2]))
    assert changes or (abs(now["busts"] - old["busts"]) < 0.001 and abs(now["throws"] - old["throws"]) < 0.1)
    assert ("nobody ever scores" in reason) == (not now["parts"])
    if now["parts"] and old["parts"] and rules.players > 1:
        growth = [new - was for new, was in zip(now["parts"], old["parts"], strict=True)]
        seat = growth.index(max(growth))
        name = {0: "the first seat", rules.players - 1: "the last seat"}.get(seat, f"seat {seat + 1}")
        is_alone = any(growth) and growth.count(max(growth)) == 1
        assert (f"{name} gains most, from " if is_alone else "seats " if any(growth) else "no seat gains") in reason
        helped = "last seat" if seat == rules.players - 1 else f"seat {seat + 1}"
        assert few.endswith(f"helps {helped}") == (is_alone and rating.choices)


def test_each_well_known_change_is_one_house_rule_with_one_reason(cli):
    data = cli("compare --target 9,10 --players 2,5 --format json").json
    names = [reason.split('"')[1] for reason in data["why"]]
    assert (len(data["games"]), len(names), len(set(names))) == (40, 9, 9)
    assert "2 dice, one die from target-7" in names
    assert data["why"][names.index("ties: last")].endswith("the last seat gains most with 2 and 5 players.")


def test_one_die_from_a_given_total_is_named_by_it(cli):
    reasons = cli("compare --dice 2 --one-die-from 14,15 --target 20,21 --format json").json["why"]
    assert {reason.split('"')[1] for reason in reasons} == {"2 dice, one die from 14", "2 dice, one die from 15"}


def test_dice_that_differ_are_named(cli):
    text = cli("compare --target 12 --sides 4,6-7 --ties all,none --format markdown").words
    assert all(f"|{name}|" in text for name in (" 4 sides ", " 7 sides, ties: none ", " ties: none ", " plain "))
