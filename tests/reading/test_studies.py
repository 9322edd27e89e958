"""Whole studies, and the law that every figure is checked or listed."""

import re
from io import StringIO

import pytest

from rollorstop import RollOrStopError, Rules, verify
from rollorstop.verification import suspects
from tests.reading.programs import GAMES, LOGS, SUMMARIES


def check(text, target=12, players=None, **options):
    rules = Rules(target or 1000, players or 3)
    return verify(rules, StringIO(text), any_players=not players, any_target=not target, **options)


def short(output):
    return output.text[:50]


@pytest.mark.parametrize("output", [*SUMMARIES, *LOGS], ids=short)
def test_right_figures_are_consistent_and_all_checked(output):
    found = check(output.text, **output.options)
    assert found.verdict == "consistent"
    assert output.checks in (None, len(found.checks))
    assert output.unchecked in (None, len(found.unchecked))


def alterations(text):
    """The text with each result in turn made grossly wrong, and that result. Seats and settings are left alone."""
    for found in re.finditer(r"(?<![\w.])\d+(\.\d+)?(?![\w.])", text):
        value, decimals = float(found[0]), len(found[1] or ".") - 1
        if value not in (100, 1000, GAMES) and (decimals or value > 50):
            wrong = f"{value * 0.4 if value > 0.6 else value + 0.3:.{decimals}f}"
            yield text[: found.start()] + wrong + text[found.end() :], wrong


@pytest.mark.parametrize("output", SUMMARIES, ids=short)
def test_a_figure_that_is_grossly_wrong_changes_the_verdict_or_is_listed(output, monkeypatch):
    monkeypatch.setattr(suspects, "SEARCH_SECONDS", 0)
    monkeypatch.setattr(suspects, "PAIR_SECONDS", 0)
    altered = list(alterations(output.text))
    for text, wrong in altered[:: 1 + len(altered) // 7]:
        try:
            found = check(text, **output.options)
        except RollOrStopError:
            continue
        listed = " ".join(f"{each.label} {each.text}" for each in found.unchecked)
        assert found.verdict == "inconsistent" or wrong in listed, text
