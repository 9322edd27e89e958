"""What users stored with any release still opens, and no sentence changes unnoticed."""

import json

import pytest

from rollorstop.commands.main import COMMANDS
from tests.promises.recording import GOLDEN, RELEASES, SIMULATIONS, SUMMARIES, printed, read_transcript

STORED = RELEASES.parent / "stored"  # as LibreOffice 7.4 saved them, with the value of each formula
TRANSCRIBED = [case for path in sorted(GOLDEN.iterdir()) for case in read_transcript(path).items()]


@pytest.mark.parametrize(("line", "golden"), TRANSCRIBED, ids=[line for line, _ in TRANSCRIBED])
def test_output_is_as_in_the_golden_files(line, golden):
    assert printed(line) == golden, "if the change is meant, run: python tests/promises/recording.py"


def test_each_command_has_golden_files():
    assert {path.stem for path in GOLDEN.iterdir()} == {command.name for command in COMMANDS}


@pytest.mark.parametrize("release", sorted(RELEASES.iterdir()), ids=lambda path: path.name)
@pytest.mark.parametrize("ending", [*SUMMARIES, ".log.csv"])
@pytest.mark.parametrize("name", SIMULATIONS)
def test_saved_files_still_verify(release, name, ending):
    simulated = json.loads((release / f"{name}.json").read_text())
    found = json.loads(printed(f"verify {name}{ending} {SIMULATIONS[name]} --format json", release))
    assert (found["verdict"], found["games"]) == ("consistent", simulated["games"])
    claimed = [float(check["claimed"]) for check in found["checks"] if check["measure"] in ("wins", "share")]
    wins = simulated.get("match_wins") or [seat["wins"] for seat in simulated["seats"]]
    assert all(pytest.approx(count, abs=0.01) in claimed for count in wins)


@pytest.mark.parametrize(
    ("file", "options", "says"),
    [
        ("match.csv", "--rounds 3 --play sheet", "it has play match, but --play is sheet"),
        ("plain.json", "--strategy stop:7", "optimal, but --strategy is stop:7"),
    ],
)
def test_the_former_names_in_a_saved_file_keep_their_meaning(file, options, says):
    assert says in printed(f"verify {file} --target 9 {options}", RELEASES / "1.2.0")


@pytest.mark.parametrize(
    ("line", "points"), [("page-without-title.csv --target 9", [2, 1]), ("page-with-title.csv", [1, 1])]
)
def test_scoresheets_that_the_page_saved_still_open(line, points):
    review = json.loads(printed(f"score {line} --format json", STORED))
    assert [(each["name"], each["points"]) for each in review["players"]] == list(
        zip(["Total", "Zoë"], points, strict=True)
    )


@pytest.mark.parametrize("kind", ["xlsx", "ods", "xls"])
def test_stored_workbooks_still_open(kind):
    review = json.loads(printed(f"score sunday.{kind} --target 10 --format json", STORED))
    assert review["players"] == [{"name": "Zoë", "points": 2, "total": 18}, {"name": "Яна", "points": 1, "total": 16}]
    found = json.loads(printed(f"verify results.{kind} --target 9 --format json", STORED))
    assert (found["verdict"], found["games"], found["unchecked"]) == ("consistent", 1000, [])
    assert [check["number"] for check in found["checks"]] == [561, 698, 140, 301]
