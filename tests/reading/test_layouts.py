"""One law over every layout: right figures are never called wrong, and they pass where the layout is documented."""

import re
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import pytest

from rollorstop import BadFileError, RollOrStopError, Rules, verify
from rollorstop.questions.verify.diagnosis import search
from rollorstop.reading import labels
from rollorstop.reading.sheets import shapes
from tests.reading.inputs import check
from tests.reading.programs import GAMES, KNOWN, LOGS, OTHERS, SUMMARIES, THREE, WINS


def short(output):
    return output.text[:50]


@pytest.fixture
def _no_search(monkeypatch):
    monkeypatch.setattr(search, "SEARCH_SECONDS", 0)


@pytest.mark.parametrize("output", [*SUMMARIES, *LOGS], ids=short)
def test_right_figures_in_a_documented_layout_pass(output):
    found = check(output.text, **output.options)
    assert (found.verdict, len(found.unchecked)) == ("consistent", output.unchecked)
    assert output.checks in (None, len(found.checks))


@pytest.mark.parametrize("output", OTHERS, ids=short)
def test_right_figures_in_any_other_layout_pass_or_are_refused(output):
    with suppress(BadFileError):
        assert check(output.text, **output.options).verdict == "consistent"


@pytest.mark.parametrize("output", [*SUMMARIES, *LOGS], ids=short)
def test_right_figures_are_not_called_wrong_for_want_of_an_option(output):
    for name in output.options.keys() - {"strategy", "target"}:
        with suppress(BadFileError):
            assert check(output.text, **{**output.options, name: None}).verdict == "consistent", name


SAVED = [
    lambda text: text.replace("\n", "\r\n"),
    lambda text: f"\ufeff{text}\n\n",
    lambda text: f"My dice homework\n\n{text}",
    lambda text: text.replace("\n", "\n\n"),
    str.upper,
]


@pytest.mark.parametrize("output", [each for each in SUMMARIES if each.text[0] not in '[{"'], ids=short)
def test_the_way_in_which_a_file_is_saved_changes_nothing(output):
    def figures(text):
        return [(each.measure, each.seat, each.number, each.run) for each in check(text, **output.options).checks]

    clean = figures(output.text)
    assert [figures(saved(output.text)) for saved in SAVED] == [clean] * len(SAVED)


def alterations(text):
    """The text with each result in turn made grossly wrong, and that result. Seats and settings are left alone."""
    for found in re.finditer(r"(?<![\w.,])\d+(\.\d+)?(?![\w.]|,\d{3})", text):
        value, decimals = float(found[0]), len(found[1] or ".") - 1
        if value not in (100, 1000, GAMES) and (decimals or value > 50):
            wrong = f"{value * 0.4 if value > 0.6 else value + 0.3:.{decimals}f}"
            yield text[: found.start()] + wrong + text[found.end() :], wrong


@pytest.mark.usefixtures("_no_search")
@pytest.mark.parametrize("output", SUMMARIES, ids=short)
def test_a_figure_that_is_grossly_wrong_changes_the_verdict_or_is_listed(output):
    altered = list(alterations(output.text))
    for text, wrong in altered[:: 1 + len(altered) // 5]:
        with suppress(RollOrStopError):
            found = check(text, **output.options)
            assert found.verdict == "inconsistent" or wrong in " ".join(each.text for each in found.unchecked), text


class Seat(NamedTuple):
    seat: int
    wins: int


@pytest.mark.parametrize(
    "rows",
    [
        [["seat", "wins"], *enumerate(THREE.wins, 1)],
        [{"seat": seat, "wins": np.int64(wins)} for seat, wins in enumerate(THREE.wins)],
        iter(map(Seat, range(3), THREE.wins)),
        {"wins": np.array(THREE.wins)},
        {f"p{seat}": {"win_rate": Fraction(wins, GAMES)} for seat, wins in enumerate(THREE.wins, 1)},
        WINS.splitlines(),
        pd.Series(THREE.wins, name="wins"),
        pd.DataFrame({"wins": THREE.wins}, index=pd.Index([1, 2, 3], name="seat")).sort_values("wins"),
        pd.DataFrame({"wins": THREE.wins}, index=["p1", "p2", "p3"]).sort_values("wins"),
        pd.DataFrame(THREE.raw, columns=["p1", "p2", "p3"]),
        pd.DataFrame(THREE.raw, columns=["p1", "p2", "p3"]).astype(float).where(lambda frame: frame < 13, 0),
    ],
)
def test_rows_in_memory(rows):
    found = verify(Rules(12), rows, **KNOWN)
    assert (found.verdict, found.unchecked) == ("consistent", ())
    assert [round(check.rate * GAMES) for check in found.checks[:3]] == THREE.wins


def test_a_sorted_frame_does_not_give_its_rows_as_seats():
    with pytest.raises(BadFileError, match="nothing tells"):
        verify(Rules(12), pd.DataFrame({"wins": THREE.wins}).sort_values("wins"), **KNOWN)


def test_the_manual_lists_every_label():
    manual = (Path(__file__).parents[2] / "docs/files.md").read_text(encoding="utf-8")
    lists = [*labels.LABELS.values(), *labels.UNITS.values(), *labels.SYNONYMS.values(), *shapes.SHEET_LABELS.values()]
    for listed in [*lists, labels.FILLERS, labels.OPENERS, ", ".join(labels.OPTIONS)]:
        assert listed in " ".join(manual.split())


@pytest.mark.parametrize("topic", labels.LABELS)
def test_each_label_means_its_topic_in_any_case(topic):
    for phrase in labels.phrases(labels.LABELS[topic]):
        assert {labels.label_of(each).topic for each in (phrase, phrase.upper().replace(" ", "_"))} == {topic}
