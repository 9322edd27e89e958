from dataclasses import replace
from statistics import mean

import pytest
from hypothesis import example, given, settings

from bench.card import yields
from rollorstop import Rules, TooLargeError, cheat_sheet, solve_match
from rollorstop.exact import card as fitting
from rollorstop.exact.card import fitted_card
from rollorstop.exact.card_search import HORIZON
from rollorstop.game.card import ANY, CardRow
from tests.games import small_rules


def totals(target, players=2, **rules):
    return Rules(target, players, scoring="totals", **rules)


def shares_for_two(rules, rounds):
    for rotate in (True, False):
        yield solve_match(rules, rounds, ["card", "sheet"], rotate).shares[0]
        yield solve_match(rules, rounds, ["sheet", "card"], rotate).shares[1]


@pytest.mark.parametrize("target", range(9, 16))
def test_the_yield(target):
    """bench/card.py measures the longer matches too."""
    matches = [(2, 1), (2, 2), (2, 6), (3, 1), (3, 3)]
    found = [each for players, rounds in matches for each in yields(target, players, rounds)]
    assert min(found) >= 0.8
    assert mean(map(float, found)) >= 0.92


@settings(max_examples=settings.default.max_examples // 3)
@given(small_rules(scorings=["totals"]))
@example(totals(9, min_rolls=3))
@example(totals(9, min_rolls=4))
@example(totals(9, hit_bonus=100))
@example(totals(12, faces=(1, 10)))
@example(totals(20, dice=2, one_die_from=14))
def test_never_worse_than_the_cheat_sheet_for_two(rules):
    rules = replace(rules, players=2)
    card = fitted_card(rules)
    assert len(card.rows) <= 40
    assert 0 <= card.credit <= rules.target
    assert card.rows[-1][:3] == (ANY, ANY, ANY)
    for rounds in (1, 2, 3, HORIZON + 1):
        assert 2 * min(shares_for_two(rules, rounds)) >= 1


def test_nor_in_a_long_match():
    assert 2 * solve_match(totals(9), 60, ["card", "sheet"]).shares[0] > 1


@pytest.mark.parametrize(("bad", "horizon"), [(0, 0), (1, 1), (3, 3)])
def test_a_card_is_cut_where_it_starts_to_lose(monkeypatch, bad, horizon):
    rules, searched = totals(9), fitting.searched_rows
    reckless = CardRow((bad, 8), ANY, ANY, 9)
    monkeypatch.setattr(fitting, "searched_rows", lambda *given: [reckless, *searched(*given)])
    card = fitting._fitted.__wrapped__(rules)
    assert reckless.stop_at not in [row.stop_at for row in card.rows]
    assert card.cuts("left")[-1:] == ([horizon] if horizon else [])


def test_the_cheat_sheet_stands_in_only_where_no_number_says_it():
    assert all(row.stop_at for row in fitted_card(totals(12, max_rolls=3)).rows)
    *near, far = fitted_card(totals(20, dice=2, one_die_from=14)).rows  # it stops on 13, but rolls on 14
    assert all(row.stop_at for row in near)
    assert far.stop_at is None


def test_one_card_for_every_table(cli):
    games = cli("sheet --scoring totals --target 9 --players 1-4 --ties first --format json").json["games"]
    card = cheat_sheet(totals(9)).cards[totals(9)]
    rows = [{name: list(v) if isinstance(v, tuple) else v for name, v in row._asdict().items()} for row in card.rows]
    assert [game["card"] for game in games] == [{"credit": card.credit, "rows": rows}] * 4
    assert cheat_sheet(Rules(9)).cards == {}


@pytest.mark.parametrize("rules", [{}, {"hit_bonus": 10**6}, {"faces": range(1, 101), "dice": 10}], ids=str)
def test_huge_rules_get_a_card_too(rules):
    rules = totals(1000, **rules)
    assert fitted_card(rules).rows[-1].stop_at == cheat_sheet(rules).seats[rules][0].stop_at


def test_too_many_cards_are_refused(monkeypatch):
    sheet = cheat_sheet([totals(target) for target in range(9, 16)])
    monkeypatch.setattr("rollorstop.meter.MOST_OPERATIONS", 1000)
    fitting._fitted.cache_clear()
    with pytest.raises(TooLargeError, match="score cards"):
        _ = sheet.cards
