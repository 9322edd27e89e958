import re
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollorstop import BadValueError, Rules, compare, house_rules
from rollorstop.questions.compare.words import named_rows
from tests import naive
from tests.games import small_rules
from tests.naive import frac


def told(ratings, exact=True):
    return " ".join(ratings.written("table", exact).split())


def table_rows(markdown):
    rows = re.findall(r"(?m)^\| .*", markdown.replace("\\", ""))[1:]
    return [[cell.strip() for cell in row.split("|")[1:-1]] for row in rows]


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


@settings(max_examples=12)
@given(st.lists(small_rules(target=5), min_size=2, max_size=3), st.integers(1, 2), st.none() | st.integers(1, 3))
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


@given(st.lists(small_rules(target=5), min_size=2, max_size=4), st.none() | st.integers(1, 2))
def test_the_one_sentence_names_the_first_row_that_leaves_a_choice(games, rounds):
    ratings = compare(games, rounds)
    text = ratings.written("markdown", True)
    rows = table_rows(text)
    rated = [rated for _, rated in named_rows(ratings)]
    spreads = {
        row[0]: Fraction(row[1].removesuffix(" pt"))
        for row, each in zip(rows, rated, strict=True)
        if "no choices" not in row[0] and (rounds or each.rules.scoring == "wins")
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
    assert "ties: last 32.3% 16.1% 51.9% 46.5% last" in [" ".join(each.split()) for each in lines]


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


@given(small_rules(target=6))
def test_the_best_seat_the_price_and_the_reason_are_true(rules):
    ratings = compare([rules, Rules(rules.target, rules.players, rules.faces)])
    text = ratings.written("markdown", True)
    rows = table_rows(text)
    for rating, row in zip(ratings, rows, strict=True):
        game, solver = rating.rules, naive.Round(rating.rules)
        by_seat = solver.start(())
        best = [seat for seat, each in enumerate(by_seat, 1) if each == max(by_seat) != min(by_seat)]
        named = row[-1].replace("first", "1").replace("last", str(game.players))
        assert list(map(int, re.findall(r"\d", named))) == best
        assert ("no choices" in row[0]) == (not rating.choices)
        if rating.plain and f'choice is "{row[0]}"' in text:
            prices = [f"less ({row[2]} against {rating.plain.skill})", f"out ({row[3]} against {rating.plain.bust})"]
            are_paid = [rating.skill < rating.plain.skill, rating.bust > rating.plain.bust]
            assert [price in text for price in prices] == are_paid
            assert ("costs no skill" in text) == (not any(are_paid))
    for reason in ratings.to_dict()["why"]:
        rounded = {row[0]: row[1:5] for row in table_rows(ratings.written("markdown"))}
        own, plain = rounded[reason.split('"')[1]], rounded[next(name for name in rounded if name.startswith("plain"))]
        assert re.findall(r"[a-z]+ (\S+(?: pt)?) against (\S+?)(?:,| and|\.$)", reason) == list(
            zip(own, plain, strict=True)
        )


def test_the_fairest_rule_at_target_9_comes_with_its_price(cli):
    price = "skill counts for less (1.7% against 26.6%) and more turns go out (66.6% against 39.4%)."
    assert price in cli("compare --target 9").words
    by_match = cli("compare --target 9 --ties all,last --rounds 3").words
    assert (
        '"ties: last". Its price, beside the plain game: a single round is less fair (32.9% against 11.8%)' in by_match
    )


def test_a_best_seat_is_named_only_if_it_is_so_in_every_game_of_the_row():
    games = [Rules(9, players, ties=ties) for players in (2, 3) for ties in ("all", "first")]
    assert {row[0]: row[-1] for row in table_rows(compare(games).written("markdown"))} == {
        "plain": "last",
        "ties: first": "varies",
    }


def test_each_well_known_change_is_one_house_rule_with_one_reason(cli):
    data = cli("compare --target 9,10 --players 2,5 --format json").json
    names = [reason.split('"')[1] for reason in data["why"]]
    assert (len(data["games"]), len(names), len(set(names))) == (40, 9, 9)
    assert "2 dice, one die from target-7" in names


def test_one_die_from_a_given_total_is_named_by_it(cli):
    reasons = cli("compare --dice 2 --one-die-from 14,15 --target 20,21 --format json").json["why"]
    assert {reason.split('"')[1] for reason in reasons} == {"2 dice, one die from 14", "2 dice, one die from 15"}


def test_dice_that_differ_are_named(cli):
    text = cli("compare --target 12 --sides 4,6-7 --ties all,none --format markdown").words
    assert all(f"|{name}|" in text for name in (" 4 sides ", " 7 sides, ties: none ", " ties: none ", " plain "))
