"""What a release offered to programs stays, and the files that it wrote still open. Later releases only add."""

import csv
import io
import json
import re

import pytest

from tests.promises import recording
from tests.promises.recording import GOLDEN, RELEASES, SIMULATIONS, SUMMARIES, printed, read_transcript

# A later release may know more house rules, measures and faults, so these lists may grow.
OPEN_LISTS = {"games", "checks", "suspects", "compare", "house_rules"}
# Words for people may be mended.
SENTENCES = {"reading", "behaviour", "hint", "what", "description"}
# None stands for "match" wherever there is a last round, as there always was, and for "optimal" outside a sweep.
SAME_DEFAULTS = {("solve_match", "play='match'"): "play=None", ("verify", "*strategy='optimal'"): "*strategy=None"}


def lost(old, new, key="", where=""):
    """What `old` has and `new` lacks."""
    if key in SENTENCES:
        return [] if type(old) is type(new) else [where]
    if isinstance(old, dict) and isinstance(new, dict):
        return [loss for name in old for loss in lost(old[name], new.get(name, "(missing)"), name, f"{where}.{name}")]
    if isinstance(old, list) and isinstance(new, list) and key in OPEN_LISTS:
        rest = iter(new)
        return [f"{where}: {item}" for item in old if all(lost(item, each) for each in rest)]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [loss for index, item in enumerate(old) for loss in lost(item, new[index], "", f"{where}[{index}]")]
    same = new == pytest.approx(old, rel=1e-9) if isinstance(old, float) else new == old
    return [] if same else [f"{where}: {old!r} is now {new!r}"]


def rows(text):
    def cell(text):
        return float(text) if re.fullmatch(r"-?\d+\.\d+(e-?\d+)?", text) else text

    table = re.sub(r"(?m)^rollorstop: .*\n", "", text)  # a transcript also holds the notes on standard error
    return [{name: cell(each) for name, each in row.items()} for row in csv.DictReader(io.StringIO(table))]


def recorded(part):
    return [
        pytest.param(name, entry, id=f"{path.parent.name} {name}")
        for path in sorted(RELEASES.glob(f"*/{part}.json"))
        for name, entry in json.loads(path.read_text()).items()
    ]


def transcribed(paths):
    return [pytest.param(*case, id=case[0]) for path in sorted(paths) for case in read_transcript(path).items()]


releases = pytest.mark.parametrize("release", sorted(RELEASES.iterdir()), ids=lambda path: path.name)


@pytest.mark.parametrize(("line", "golden"), transcribed(GOLDEN.iterdir()))
def test_text_is_as_in_the_golden_files(line, golden):
    assert printed(line) == golden, "if the change is meant, run: python tests/promises/recording.py"


def test_each_command_has_golden_files():
    assert {path.stem for path in GOLDEN.iterdir()} == set(recording.flags())


@pytest.mark.parametrize(("line", "output"), transcribed(RELEASES.glob("*/outputs/*")))
def test_json_and_csv_only_grow(line, output):
    (old, _, old_status), (new, _, new_status) = output.partition("[exit"), printed(line).partition("[exit")
    assert new_status == old_status
    if line.endswith("json"):
        assert lost(json.loads(old), json.loads(new)) == []
    else:
        assert (new.splitlines()[0] + ",").startswith(old.splitlines()[0] + ",")
        assert lost(rows(old), rows(new), "games" if line.startswith(("compare", "verify")) else "") == []


@pytest.mark.parametrize(("command", "flags"), recorded("flags"))
def test_flags_stay(command, flags):
    assert set(flags) <= set(recording.flags()[command])


@pytest.mark.parametrize(("name", "old"), recorded("signatures"))
def test_names_stay_and_new_arguments_have_defaults(name, old):
    old, new = [SAME_DEFAULTS.get((name, each), each) for each in old], recording.signatures()[name]
    by_position = [each for each in old if not each.startswith("*")]
    assert new[: len(by_position)] == by_position
    assert {each.lstrip("*") for each in old} <= {each.lstrip("*") for each in new}
    assert [each for each in new if each not in old and "=" not in each] == []


@pytest.mark.parametrize(("call", "old"), recorded("returned"))
def test_results_keep_their_attributes(call, old):
    assert lost(old, recording.returned(call), call.partition("(")[0]) == []


@releases
@pytest.mark.parametrize("name", SIMULATIONS)
def test_a_seed_gives_the_same_throws(release, name, tmp_path):
    now = json.loads(printed(f"{recording.simulation_line(name)} --log log.csv --format json", tmp_path))
    assert lost(json.loads((release / "saved" / f"{name}.json").read_text()), now) == []
    assert (
        lost(rows((release / "saved" / f"{name}.log.csv").read_text()), rows((tmp_path / "log.csv").read_text())) == []
    )


@releases
@pytest.mark.parametrize("ending", [*SUMMARIES, ".log.csv"])
@pytest.mark.parametrize("name", SIMULATIONS)
def test_saved_files_still_verify(release, name, ending):
    simulated = json.loads((release / "saved" / f"{name}.json").read_text())
    found = json.loads(printed(f"verify {name}{ending} {SIMULATIONS[name]} --format json", release / "saved"))
    assert (found["verdict"], found["games"]) == ("consistent", simulated["games"])
    claimed = [float(check["claimed"]) for check in found["checks"] if check["measure"] in ("wins", "share")]
    wins = simulated.get("match_wins") or [seat["wins"] for seat in simulated["seats"]]
    assert all(pytest.approx(count, abs=0.01) in claimed for count in wins)


def test_losses_are_noticed():
    old = {"games": [{"a": 1}, {"a": 2}], "shares": [0.5, 0.5]}
    assert lost(old, {"games": [{"a": 0}, {"a": 1, "b": 1}, {"a": 2}], "shares": [0.5, 0.5], "more": 1}) == []
    for games, shares in [([{"a": 2}, {"a": 1}], [0.5, 0.5]), (old["games"], [0.5, 0.5, 0]), (old["games"], [0.5, 1])]:
        assert len(lost(old, {"games": games, "shares": shares})) == 1
    assert len(lost(old, {})) == 2


STORED = RELEASES.parent / "stored"  # as LibreOffice 7.4 saved them, with the value of each formula


@pytest.mark.parametrize("kind", ["xlsx", "ods", "xls"])
def test_stored_workbooks_still_open(kind):
    review = json.loads(printed(f"score sunday.{kind} --target 10 --format json", STORED))
    assert review["players"] == [{"name": "Zoë", "points": 2, "total": 18}, {"name": "Яна", "points": 1, "total": 16}]
    found = json.loads(printed(f"verify results.{kind} --target 9 --format json", STORED))
    assert (found["verdict"], found["games"], found["unchecked"]) == ("consistent", 1000, [])
    assert [check["number"] for check in found["checks"]] == [561, 698, 140, 301]
