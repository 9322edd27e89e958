"""A log that repeats itself is a mismatch, and one that does not is hardly ever taken for that."""

from io import StringIO
from random import Random

import numpy as np
import pytest

from rollorstop import Rules, simulate, verify
from rollorstop.questions.verify.checks.repeats import _first_repeat
from tests.questions.verify import student

RULES = Rules(12)
HEADER, *ROWS = student.log(5000, 1).splitlines()


def repeats(found):
    return [(each.earlier_place, each.place, each.games) for each in found.repeats]


def test_the_stretch_is_found_with_both_its_places():
    found = verify(RULES, [HEADER, *ROWS[:4000], *ROWS[1000:1100], *ROWS[4000:]])
    assert repeats(found) == [("the input, row 1002", "the input, row 4002", 100)]
    assert (found.verdict, [suspect.id for suspect in found.suspects]) == ("inconsistent", ["games-repeated"])


def test_workers_that_each_write_a_file():
    found = verify(RULES, [StringIO("\n".join([HEADER, *ROWS[:games]])) for games in (300, 200, 300)])
    assert ([bool(file) for file in found.files], [each.games for each in found.repeats]) == (
        [True, False, False],
        [200, 300],
    )
    assert [(suspect.id, suspect.file) for suspect in found.suspects] == [("games-repeated", None)]


def test_repeated_matches():
    simulate(Rules(9), 200, seed=1, rounds=3, log=(log := StringIO()))
    header, *rows = log.getvalue().splitlines()
    again = [f"{int(row.partition(',')[0]) + 200},{row.partition(',')[2]}" for row in rows]
    assert repeats(verify(Rules(9), [header, *rows, *again], rounds=3)) == [
        ("the input, row 2", "the input, row 602", 200)
    ]


def test_a_second_bug_is_named_from_the_games_that_are_fresh():
    found = verify(RULES, StringIO(student.log(8000, 1, "games-repeated+ties-first")))
    assert [suspect.id for suspect in found.suspects][:1] == ["games-repeated+ties-first"]


def test_a_seed_that_is_set_for_every_round():
    found = verify(RULES, lambda: next(student.play(1, seed=1))[0], games=300)
    assert [suspect.id for suspect in found.suspects] == ["games-repeated"]


@pytest.mark.parametrize("key", [list, max, sum, lambda finals: finals[:2], lambda finals: (max(finals), finals)])
def test_a_sorted_log_is_no_repeat(key):
    assert verify(RULES, [HEADER, *sorted(ROWS, key=lambda row: key(list(map(int, row.split(",")[:3]))))])


def test_a_simulator_that_is_nearly_always_out_is_not_said_to_repeat():
    dice = Random(1)
    found = verify(Rules(12, 1), lambda: 12 * (dice.random() < 0.01), strategy="stop:9")
    assert (found.verdict, found.repeats) == ("inconsistent", ())


@pytest.mark.parametrize(("games", "kinds"), [(40, 2), (200, 2), (200, 6), (3000, 2)])
def test_false_alarms_stay_within_the_level(games, kinds):
    """Games of a few kinds that are equally likely make the bound as tight as it gets."""
    dice = np.random.default_rng(1)
    logs = [dice.integers(kinds, size=games, dtype=np.uint8).tobytes() for _ in range(300)]
    assert sum(bool(_first_repeat(marks, start=0, level=0.5)) for marks in logs) <= 0.5 * len(logs)
    assert _first_repeat(logs[0] * 100, start=0, level=0.5) == (0, games, 99 * games)
