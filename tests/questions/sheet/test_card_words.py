"""What the score card says must be true, for one who has only the paper."""

import re
from dataclasses import replace
from functools import cache, partial
from itertools import pairwise, product, starmap

import pytest
from hypothesis import example, given, settings

from rollorstop import Rules, cheat_sheet, solve_match
from rollorstop.questions.sheet.poster import poster
from rollorstop.questions.sheet.poster_words import content_of
from rollorstop.questions.sheet.words import number_tables
from tests.games import small_rules
from tests.questions.sheet import paper

fewer = settings(max_examples=settings.default.max_examples // 2)


def printed(games, **options):
    return content_of(poster(games), **options)


def by_the_paper(content, rules):
    """A player who takes the four steps, reads the key, and keeps the rule for the last round."""
    [grid] = paper.grids(content, "card")
    simple = number_tables(cheat_sheet(rules))[0].table
    on_card = cache(partial(paper.on_card, grid))

    def stops(seen):
        order = [(seen.player - seen.seat + seat) % rules.players for seat in range(rules.players)]
        scores = [seen.scores[player] for player in order]
        rolled, mine, waiting = scores[: seen.seat - 1], scores[seen.seat - 1], scores[seen.seat :]
        if seen.round == seen.rounds and seen.total < seen.target and mine + seen.total < max(rolled, default=0):
            return False
        highest = max(rolled + [score + paper.credit_of(grid) for score in waiting])
        cell = on_card(seen.rounds - seen.round, len(waiting), mine - highest)
        if cell == "-":
            return mine + seen.total >= highest or seen.total == seen.target
        return paper.cell_stops(
            paper.looked_up(simple, rules.target, 0, 0, seen.rolls) if cell == "*" else cell, seen.total
        )

    return stops


@pytest.mark.parametrize(
    ("rules", "rounds"),
    [
        (Rules(9, 3), 2),
        (Rules(12, 2), 5),
        (Rules(9, 2, min_rolls=3), 3),
        (Rules(12, 2, hit_bonus=30), 3),
        (Rules(4, 3), 4),
        (Rules(20, 2, dice=2, one_die_from=14), 2),
    ],
    ids=str,
)
def test_following_the_printed_card_through_a_match_is_card_play(rules, rounds):
    rules = replace(rules, scoring="totals")
    others = ["sheet"] * (rules.players - 1)
    followed = solve_match(rules, rounds, [by_the_paper(printed(rules), rules), *others])
    assert followed.shares == solve_match(rules, rounds, ["card", *others]).shares


@pytest.mark.parametrize("rules", [Rules(7, 3), Rules(12, 2), Rules(9, 2, min_rolls=3)], ids=str)
def test_following_the_printed_card_gives_the_printed_share(rules):
    rules = replace(rules, scoring="totals")
    content = printed(rules)
    [prices] = paper.grids(content, "plain")
    assert f"{rules.players} players play {rules.players} rounds, you start" in prices.caption
    share = solve_match(rules, play=[by_the_paper(content, rules), *["sheet"] * (rules.players - 1)]).shares[0]
    assert ["With the score card", f"{float(share):.1%}"] in prices.table.rows


def last_round_share(rules, behind, play, after):
    """The share of a player in the last round, who is so far behind every rival and has 0 or 1 of them to come.

    Those who roll earlier go on until they are out, which leaves the scores as they are.
    """
    earlier = rules.players - 1 - after
    scores = [max(0, behind)] * earlier + [max(0, -behind)] + [max(0, behind)] * after
    plays = [lambda seen: False] * earlier + [play] + ["sheet"] * after
    return solve_match(rules, 1, plays, scores=scores).shares[earlier]


def last_round_cells(rules, after):
    """Each cell of a row for the last round, and whether a player who only catches up gets another share in it."""
    rules = replace(rules, scoring="totals")
    [grid] = paper.grids(printed(rules), "card")
    card = cheat_sheet(rules).cards[rules]
    # A tie is worth less among three, so a number that is no better than a tie for two can still matter.
    tables = [rules] if after else [rules, replace(rules, players=3)]

    def differs(table, lead):
        behind = -lead - after * card.credit
        catch_up = "stop:1" if after else f"stop:{min(max(1, behind), rules.target)}"
        return len({last_round_share(table, behind, play, after) for play in ("card", catch_up)}) > 1

    cuts = card.cuts("lead")
    for low, end in pairwise([cuts[0] - 3, *cuts, cuts[-1] + 3]):
        yield paper.on_card(grid, 0, after, low), any(starmap(differs, product(tables, range(low, end))))


@pytest.mark.parametrize("rules", [Rules(9, 2), Rules(12, 2), Rules(15, 2), Rules(21, 2, dice=2)], ids=str)
@pytest.mark.parametrize("after", [0, 1])
def test_a_dash_stands_exactly_where_the_number_makes_no_difference(rules, after):
    cells = list(last_round_cells(rules, after))
    assert [cell == "-" for cell, _ in cells] == [not matters for _, matters in cells]


@pytest.mark.parametrize("rules", [Rules(4, 2), Rules(9, 2, min_rolls=3), Rules(12, 2, hit_bonus=30)], ids=str)
def test_a_dash_also_stands_where_the_match_is_won_or_lost(rules):
    assert {matters for cell, matters in last_round_cells(rules, after=1) if cell == "-"} == {False}


def test_a_row_that_goes_down_and_up_is_no_misprint():
    """Far behind, the rival must go out. Then the number only has to pass the score that they have now."""
    rules = Rules(12, 2, scoring="totals")
    content = printed(rules)
    [grid] = paper.grids(content, "card")
    assert [paper.on_card(grid, 0, 1, -behind) for behind in (10, 11, 17, 19)] == ["10", "11", "9", "11"]
    assert "no misprint" in " ".join(paper.sentences(content))
    for behind, better, worse in [(11, 11, 9), (17, 9, 11), (19, 11, 9)]:
        shares = [last_round_share(rules, behind - paper.credit_of(grid), f"stop:{at}", 1) for at in (better, worse)]
        assert shares[0] > shares[1]


@fewer
@given(small_rules(scorings=["totals"]))
@example(Rules(12, scoring="totals"))
def test_the_printed_card_its_example_and_its_price(rules):
    content, card = printed(rules), cheat_sheet(rules).cards[rules]
    words = " ".join(paper.sentences(content))
    prices = [grid for grid in paper.grids(content, "plain") if "share of the wins" in grid.caption]
    for price in prices:
        table = replace(rules, players=int(re.search(r"(\d) players play \1 rounds", price.caption)[1]))
        plays = ([play, *["sheet"] * (table.players - 1)] for play in ("sheet", "card", "watch"))
        shares = [100 * float(solve_match(table, play=play).shares[0]) for play in plays]
        assert [float(share.strip("<>%")) for _, share in price.table.rows] == pytest.approx(shares, abs=0.051)
    assert bool(prices) == (rules.players > 1 and "nothing to decide" not in words)
    for grid in paper.grids(content, "card"):
        assert paper.credit_of(grid) == card.credit
        leads = {0, *(cut + step for cut in card.cuts("lead") for step in (-1, 0))}
        for place in product(range(11), range(4), leads):
            assert paper.on_card(grid, *place) in (str(card.stop_at(*place) or "*"), "-")
        cells = {cell for row in grid.table.rows for cell in row}
        assert ("A dash means" in words, "A star means" in words) == ("-" in cells, "*" in cells)
        assert ('"ahead" column' in words) == ("ahead" in grid.table.header[1])
        if shown := paper.section(content, "For example"):
            intro, (row, pretend, column, number) = shown[0].words, shown[1].tiles
            _, mine, *rolled, waiting = map(int, re.findall(r"\d+", intro))
            behind = max([*rolled, waiting + card.credit]) - mine
            assert waiting >= 0
            assert row.words[:-1] in [label for label, *_ in grid.table.rows]
            assert pretend.words.endswith(f"{waiting} + {card.credit} = {waiting + card.credit}.")
            assert column.words.endswith(f"= {behind} behind.")
            stop_at = int(paper.on_card(grid, 0, 1, -behind))
            assert number.words == f"Roll until you reach {stop_at}."
            assert all(mine + stop_at >= rival for rival in rolled)
