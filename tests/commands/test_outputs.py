"""Each command in each format, and the keys of its JSON, on which scripts depend."""

import csv
import io
from fractions import Fraction

import networkx as nx
import pytest
import sympy

RULES = {"target", "players", "faces", "dice", "min_rolls", "max_rolls", "ties", "scoring", "one_die_from", "hit_bonus"}
COMMANDS = {
    "sheet": {"seats": {"seat", "stop_at", "policy"}},
    "bust": {"next_roll": {"total", "bust"}, "thresholds": {"stop_at", "bust", "mean", "finals"}},
    "round --target 9": {
        "seats": {"seat", "strategy", "point", "alone", "tied", "bust", "mean", "finals"},
        "nobody": None,
    },
    "advise --target 9 --total 6": dict.fromkeys(["action", "forced", "indifferent", "stop", "roll", "bust"]),
    "explain --target 9": {"totals": {"total", "action", "stop", "roll", "throws"}},
    "chain --target 4 --symbolic": {
        "transitions": {"from", "to", "p"},
        "finals": None,
        "agrees": None,
        "formulas": None,
    },
    "match --target 9": dict.fromkeys(["rounds", "play", "rotate", "shares"]),
    "fairness --players 2,3": {
        "matches": {"rounds", "rotate", "play", "shares", "spread"},
        "points": None,
        "edge": None,
    },
    "compare --target 12": dict.fromkeys(["spread", "skill", "bust", "tie", "rolls"]),
    "simulate --target 9 --games 99": {"games": None, "seed": None, "seats": {"seat", "wins", "busts"}},
    "simulate --target 9 --games 99 --rounds 2": {"shares": None},
    "verify --target 12 --games 5000 --wins 43%,32%,26%": {"verdict": None, "checks": {"exact"}, "suspects": {"id"}},
    "score scores.csv --target 9": {
        "players": {"name", "points", "total"},
        "winners": None,
        "mistakes": {"round", "name", "total", "played", "cost"},
    },
}


@pytest.fixture(autouse=True)
def scores(tmp_path):
    (tmp_path / "scores.csv").write_text("=1+1,@b|c\x07\n3,5+3+4\n", "utf-8")


@pytest.mark.parametrize("command", COMMANDS)
def test_json_keys(cli, command):
    data = cli(f"{command} --format json").json
    game = data if "rules" in data else data["games"][0]
    assert game["rules"].keys() == RULES
    for key, inner in COMMANDS[command].items():
        assert key in game
        assert inner is None or inner <= game[key][0].keys()


@pytest.mark.parametrize("command", COMMANDS)
def test_tables_fit_and_the_other_formats_parse(cli, command):
    table = cli(command)
    assert (table.status, table.err) == (command.startswith("verify"), "")
    assert max(map(len, table.out.splitlines())) <= 80
    assert "|:--" in cli(f"{command} --format markdown --exact").out
    header, *rows = csv.reader(io.StringIO(cli(f"{command} --format csv").out))
    assert {len(row) for row in rows} == {len(header)}


def test_a_number_in_json(cli):
    assert cli("advise --target 9 --total 8 --before out,8 --format JSON").json["roll"] == {
        "exact": "1/6",
        "decimal": 1 / 6,
    }


def test_exact_csv(cli):
    [row] = csv.DictReader(io.StringIO(cli("round --target 6 --players 1 --strategy stop:6 --exact --format csv").out))
    assert Fraction(row["final_6"]) == Fraction(7**5, 6**6)


def test_the_bare_command_is_the_sheet(cli):
    assert cli("") == cli("sheet")
    assert "3 to 5 players after you 8 9 10 11 12 13 14" in cli("").words


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("sheet --ties first", "Behind or tied in this round? Keep rolling."),
        ("sheet --min-rolls 3", "Always throw at least 3 times"),
        ("sheet --faces 1,10 --target 12", "1 player after you 3-7, 10+"),
        ("sheet --min-rolls 3 --max-rolls 3", "nothing to decide"),
        ("sheet --target 9 --players 3", "against each best so far"),
        ("advise --target 9 --min-rolls 3 --total 9 --rolls 2", "Roll: you still owe a throw"),
        ("advise --target 9 --ties first --total 2 --before 9", "worth exactly the same"),
        (
            "advise --target 15 --players 2 --scoring totals --total 11 --rounds 4 --round 4 --scores 39,36",
            "The cheat sheet says stop, but it looks at one round, not at the match",
        ),
        ("round --target 9 --strategy stop:7", "-10.27%"),
        ("fairness --target 12 --players 3 --rounds 6", "No: the last seat wins more often"),
        ("fairness --target 15 --players 6 --scoring totals --rounds 12", "too large"),
        ("compare --target 12", "exactly 3 throws (no choices) 0% 0% 25.9% 15.0% none"),
        ("verify --target 12 --games 20 --wins 9,9,11", "too few games"),
        ("verify --target 12 --games 50000 --wins 0.4374,0.5062,0.5746", "`randrange(1, 6)`"),
        ("verify --target 12 --games 50000 --wins 9,9,49999", "None of the causes"),
    ],
)
def test_what_people_are_told(cli, line, says):
    assert says in cli(line).words


def test_a_rule_without_choices_is_not_called_fair_when_it_is_not(cli):
    assert "fair only" not in cli("compare --target 12 --min-rolls 3 --max-rolls 3 --ties first").words


def test_names_stay_text(cli):
    rows = list(csv.DictReader(io.StringIO(cli("score scores.csv --target 9 --format csv").out)))
    assert [row["name"] for row in rows[:2]] == ["'=1+1", "'@b|c\\x07"]
    assert "@b\\|c" in cli("score scores.csv --target 9 --format markdown").out
    assert "\x07" not in cli("score scores.csv --target 9").out


def test_the_chain_as_graphs_and_formulas(cli):
    graph = nx.parse_graphml(cli("chain --target 9 --before out,8 --format graphml").out)
    assert graph["at 7"]["out"]["p"] == "2/3"
    assert 'at_7 -->|"2/3"| out' in cli("chain --target 9 --before out,8 --format mermaid").out
    data = cli("chain --target 20 --symbolic --format json").json
    fair = {f"p{face}": sympy.Rational(1, 6) for face in range(1, 7)}
    assert str(sympy.sympify(data["formulas"]["out"], fair)) == data["finals"]["out"]["exact"]


@pytest.mark.parametrize("output", ["run.txt", "run.md", "run.csv", "run.json", "run.txt --exact"])
@pytest.mark.parametrize("play", ["", "--players 1", "--rounds 3", "--strategy stop:7,beat:6,exploit --ties playoff"])
def test_verify_reads_what_simulate_writes(cli, output, play):
    simulated = f"simulate --target 9 --games 5000 --seed 1 {play}"
    data = cli(f"{simulated} --format json").json
    cli(f"{simulated} -o {output}")
    found = cli(f"verify {output} --target 9 {play} --format json").json
    claimed = [float(check["claimed"].replace(",", "")) for check in found["checks"]]
    assert (found["verdict"], found["games"]) == ("consistent", 5000)
    counts = data.get("match_wins") or [seat[key] for key in ("wins", "busts") for seat in data["seats"]]
    assert claimed == pytest.approx(counts, abs=0.01)


@pytest.mark.parametrize("columns", [40, 60, 80])
@pytest.mark.parametrize("line", ["", "pattern", "fairness --target 9 --players 4", "score long.csv --target 9"])
def test_tables_fit_the_terminal(cli, monkeypatch, tmp_path, line, columns):
    (tmp_path / "long.csv").write_text(f"{'Wolfeschlegel' * 7},B\n3,9\n")
    monkeypatch.setenv("COLUMNS", str(columns))
    tables = [block for block in cli(line).out.split("\n\n") if "\n---" in block]
    assert max(len(row) for table in tables for row in table.splitlines()) <= columns


def test_a_simulation_reads_back_from_any_terminal(cli, monkeypatch):
    line = "simulate --target 9 --first-to 2 --games 2000 --seed 1"
    wide = cli(line).out
    monkeypatch.setenv("COLUMNS", "40")
    assert cli(line).out == wide
