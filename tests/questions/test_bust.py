from collections import Counter

from hypothesis import given

from rollorstop import bust_tables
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
