import re
from collections import Counter
from fractions import Fraction

from hypothesis import given

from rollorstop import Rules, bust_tables
from tests import naive
from tests.games import small_rules
from tests.naive import frac


@given(small_rules(target=7))
def test_tables_equal_enumeration(rules):
    [table] = bust_tables(rules)
    for total, risk in enumerate(table.next_roll):
        assert frac(risk) == sum(
            chance for throw, chance in naive.throws(rules, total).items() if total + throw > rules.target
        )
    assert [row.stop_at for row in table.thresholds] == list(range(1, rules.target + 1))
    for row in table.thresholds:
        finals = Counter()
        for final, chance in naive.sequences(rules, lambda total, _, row=row: total >= row.stop_at):
            finals[final] += chance
        assert {final: frac(chance) for final, chance in row.finals.items()} == finals
        assert (frac(row.bust), frac(row.mean)) == (finals[0], sum(final * p for final, p in finals.items()))


@given(small_rules(target=7))
def test_the_seats_table_equals_enumeration(rules):
    [table], solver = bust_tables(rules), naive.Round(rules)
    ended = list(naive.rounds(rules, solver.stops))
    text = table.written("markdown", True).split("On the next throw")[0]
    rows = [row.replace("|", " ").split() for row in re.findall(r"(?m)^\| \d.*", text)]
    assert [row[:2] for row in rows] == [[str(rules.target), str(seat + 1)] for seat in range(rules.players)]
    for seat, (_, _, number, bust, point) in enumerate(rows):
        assert Fraction(bust) == sum(p for finals, p in ended if not finals[seat])
        assert Fraction(point) == sum(p * naive.points(finals, rules.ties)[seat] for finals, p in ended)
        choices = [at for at in solver.positions() if None not in solver.options((0,) * seat, *at)]
        assert number == "-" or all(solver.stops((0,) * seat, *at) == (at[0] >= int(number)) for at in choices)
    assert ("no one number" in text) == any(row[2] == "-" for row in rows)


def test_it_opens_with_the_seats_and_is_short(cli):
    lines = cli("bust").out.splitlines()
    assert len(lines) <= 60
    assert [line.split() for line in lines[5:8:2]] == [
        ["Target", "Seat", "Number", "Out", "Point"],
        ["9", "1", "7", "32.71%", "41.09%"],
    ]


def test_thresholds_are_shown_for_one_target_or_one_threshold_and_are_always_in_the_data(cli):
    shown = ["Stop at" in cli(f"bust {options}").out for options in ("", "--target 9 --players 2-3", "--stop-at 8")]
    assert shown == [False, True, True]
    assert [len(game["thresholds"]) for game in cli("bust --format json").json["games"]] == list(range(9, 16))
    rows = bust_tables(Rules(9, 2)).rows()
    assert [(row["measure"], row["seat"], row["stop_at"]) for row in rows[:4:3]] == [
        ("seat_bust", 1, 6),
        ("seat_point", 2, 4),
    ]
