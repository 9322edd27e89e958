"""Encodings, notebooks, sizes, and input that is nothing like a table."""

import io
import json
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollorstop import BadFileError, RollOrStopError, Rules, TooLargeError, score
from rollorstop.files import source
from rollorstop.files.section import FILE_BYTES
from tests.reading import programs, test_scoresheets
from tests.reading.inputs import check, study

ROWS = [["Sunday"], [], ["Round", "Zoë", 'Grün "G"'], [1, 7, "5+4"], [2, "OUT", 9], ["Total", 7, 18]]
EXPECTED = [("Zoë", 0, 7), ('Grün "G"', 2, 18)]


def players(file):
    return [(p.name, p.points, p.total) for p in score(Rules(10), file, any_players=True).players]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(encoding, ending, tmp_path):
    path = tmp_path / "sheet.csv"
    path.write_bytes(ending.join(";".join(map(str, row)) for row in ROWS).encode(encoding))
    assert players(path) == EXPECTED


@pytest.mark.parametrize(
    ("encoding", "said"), [("utf-8", "UTF-8"), ("utf-8-sig", "UTF-8"), ("utf-16", "UTF-16"), ("cp1252", "Windows-1252")]
)
@pytest.mark.parametrize("name", ["é", "Spieler€", "±×", "Šárka", "Ann"])
def test_the_encoding_is_said_and_not_judged_by_the_words(encoding, said, name):
    found = score(Rules(10, 2), io.BytesIO(f"{name},Zoë\n7,8\n".encode(encoding)))
    assert (found.players[0].name, found.reading.split()[2]) == (name, said)


@pytest.mark.parametrize(
    "rows",
    [
        ROWS,
        [{"Zoë": 7, 'Grün "G"': [5, 4]}, {"Zoë": "OUT", 'Grün "G"': 9}],
        {"Zoë": [7, 0], 'Grün "G"': [[5, 4], 9]},
        [["Zoë", 7, "OUT"], ['Grün "G"', (5, 4), 9.0]],
    ],
)
def test_a_scoresheet_in_memory(rows):
    assert players(rows) == EXPECTED


def test_a_file_over_the_limit(tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(FILE_BYTES + 1)
    with pytest.raises(TooLargeError, match="200 MB"):
        players(tmp_path / "huge.csv")


def test_a_stream_over_the_limit(monkeypatch):
    monkeypatch.setattr(source, "FILE_BYTES", 100)
    with pytest.raises(TooLargeError):
        players(io.BytesIO(b"7,8\n" * 26))


def test_a_notebook_with_its_metadata_first_and_a_line_split_over_outputs():
    first, rest = programs.THREE.each("Player {s} won {w} of {n} games").split("won", 1)
    outputs = [("stdout", [first, "won"]), ("stderr", "100%|##|\n"), ("stdout", rest)]
    cell = {"cell_type": "code", "outputs": [{"name": name, "text": text} for name, text in outputs]}
    cell["outputs"].append({"data": {"text/plain": ["0.41"]}})
    found = check(json.dumps({"metadata": {"widgets": "x" * 5000}, "cells": [cell]}), strategy="stop:9")
    assert [each.number for each in found.checks] == programs.THREE.wins
    assert found.reading[0].startswith("Read as a notebook")


@pytest.mark.parametrize(
    "content",
    [b"PK\x03\x04junk", b"\xd0\xcf\x11\xe0junk", b"\x89PNG\0\0\0\0", b"\x81\x8d", b"%PDF-1.4\n7,8"],
)
def test_files_that_are_no_text(content):
    with pytest.raises(BadFileError, match=r"the input (cannot be opened as xlsx|is no text)"):
        players(io.BytesIO(content))


@pytest.mark.parametrize("name", ["missing.csv", ".", "nul\0"])
def test_paths_that_cannot_be_read(name):
    with pytest.raises(BadFileError):
        players(name)


SEEDS = [
    *test_scoresheets.STYLES,
    *test_scoresheets.TYPED,
    *(output.text[:600] for output in [*programs.SUMMARIES, *programs.LOGS, *programs.OTHERS]),
]
PIECES = [
    *"\n\t ,;|\"'{}[]()=:#%/+-.0129xé²٣",
    "OUT",
    "wins",
    "seat",
    "total",
    "round",
    "winner",
    "p1",
    "1e999",
    "9" * 5000,
    "",
]


@st.composite
def damaged(draw):
    parts = re.findall(r"\w+|\W", draw(st.sampled_from(SEEDS)))
    for _ in range(draw(st.integers(1, 5))):
        start = draw(st.integers(0, len(parts)))
        parts[start : start + draw(st.sampled_from([0, 1, 1, 2, 9]))] = [draw(st.sampled_from(PIECES))]
    return "".join(parts).encode()


@settings(max_examples=5 * settings.default.max_examples)
@given(
    damaged() | damaged() | st.binary() | st.lists(st.sampled_from(PIECES)).map("".join).map(str.encode), st.booleans()
)
def test_any_file_is_read_soundly_or_refused(content, in_match):
    with suppress(RollOrStopError):
        for run in study(io.BytesIO(content), **{"rounds": 5, "play": "sheet"} if in_match else {}).runs:
            assert run.claims
            assert all(0 <= c.low <= c.high and (c.seat or 0) < run.setup.rules.players for c in run.claims)
    with suppress(RollOrStopError):
        assert study(io.BytesIO(content), names="Ann,Bob,Player", seat=1, games=10**6, strategy="stop:9").runs
    with suppress(RollOrStopError):
        assert all(run.claims for run in study(io.BytesIO(content), columns="seat,wins", games=10**6).runs)
    with suppress(RollOrStopError):
        assert all(name and total >= 0 for name, _, total in players(io.BytesIO(content)))


def test_a_quoted_cell_that_is_too_long_only_over_all_its_lines():
    with pytest.raises(TooLargeError, match=r"row 3 is over the limit of 32,767 characters"):
        players(io.StringIO('A,B\n7,8\n9,"x\n' + ("y" * 30_000 + "\n") * 6 + 'z"'))


@pytest.mark.parametrize(
    ("names", "encoding"),
    [("Мама;Папа", "cp1251"), ("太郎;花子", "cp932"), ("Άννα;Νίκος", "cp1253"), ("Michał;Łucja", "cp1250")],
)
def test_a_code_page_that_is_not_read(names, encoding):
    with pytest.raises(BadFileError, match='save it as "CSV UTF-8"'):
        players(io.BytesIO(f"{names}\n7;8\n".encode(encoding)))
