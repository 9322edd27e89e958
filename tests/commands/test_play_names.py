"""A play or strategy with two names is the same under both. People read the newer; programs get what was typed."""

import re

import pytest

from rollorstop import Rules, advise, simulate, solve_chain, solve_match, solve_round, verify
from rollorstop.commands.main import COMMANDS

OLDER = {"play": {"sheet": "round", "watch": "match"}, "strategy": {"sheet": "optimal"}}
OLDER_WORDS = re.compile(r"optimal|to the score|play`? (round|match)\b(?!:)|[a-z0-9],(round|match)\b(?!:)")
LINES = [
    "round --strategy sheet",
    "round --strategy stop:4,sheet,exploit",
    "chain --strategy sheet",
    "match --play watch",
    "match --play sheet --first-to 2",
    "match --play watch,sheet,match:4 --scoring totals --even-for 2",
    "advise --total 4 --rounds 2 --play watch",
    "advise --total 4 --rounds 2 --play sheet,watch,card",
    "simulate --games 50 --seed 1 --strategy sheet,stop:4,sheet",
    "simulate --games 50 --seed 1 --rounds 2 --strategy sheet --play watch",
    "simulate --games 50 --seed 1 --rounds 2 --strategy stop:4,sheet,sheet --play sheet",
    "verify --games 9000 --wins 10%,20%,30% --strategy sheet,stop:4,sheet",
    "verify --games 9000 --wins 3000,3000,3000 --rounds 2 --scoring totals --play watch,sheet,sheet",
    "score pad.csv --play sheet",
    "score pad.csv --play watch",
]
REFUSED = [
    "match --first-to 2 --play watch",
    "simulate --rounds 2 --strategy stop:4 --play watch",
    "score pad.csv --first-to 9 --play watch",
    "round --strategy watch",
    "match --play bold",
]


def under_older_names(line):
    def older(option):
        return f"--{option[1]} " + ",".join(OLDER[option[1]].get(name, name) for name in option[2].split(","))

    return re.sub(r"--(play|strategy) (\S+)", older, line)


@pytest.mark.parametrize("line", LINES + REFUSED)
def test_people_read_the_same_under_both_names(cli, tmp_path, line):
    (tmp_path / "pad.csv").write_text("A,B,C\n1,2+3,OUT\n6,5,4")
    ran = cli(f"{line} --target 6")
    assert (ran.status == 2) == (line in REFUSED)
    assert ran == cli(f"{under_older_names(line)} --target 6")
    assert not OLDER_WORDS.search(ran.words + ran.err)


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command.name)
def test_help_has_the_newer_names(cli, command):
    assert not OLDER_WORDS.search(cli(f"{command.name} --help").words)


@pytest.mark.parametrize(("typed", "given"), [("", "match"), ("--play Watch", "watch"), ("--play round", "round")])
@pytest.mark.parametrize("line", ["match", "advise --total 3", "simulate --games 9"])
def test_programs_get_a_play_as_it_was_typed(cli, line, typed, given):
    line = f"{line} --target 6 --rounds 2 {typed} --format"
    assert cli(f"{line} json").json["play"] == given
    assert f",{given}," in cli(f"{line} csv").out


@pytest.mark.parametrize(("typed", "given"), [("", "round"), ("--play sheet", "sheet"), ("--play watch", "watch")])
def test_a_review_has_its_play_as_it_was_typed(cli, tmp_path, typed, given):
    (tmp_path / "pad.csv").write_text("A,B\n1,5")
    found = cli(f"score pad.csv --target 6 {typed} --format json").json
    assert (found["play"], "shares" in found) == (given, given == "watch")


def test_results_keep_the_names_as_given():
    rules = Rules(6)
    names = ("sheet", "optimal", "sheet")
    seats = solve_round(rules, names).seats
    assert (tuple(seat.strategy for seat in seats), seats[0].all_play_best) == (names, True)
    assert tuple(seat.strategy for seat in simulate(rules, 9, strategy=names).seats) == names
    assert verify(rules, games=9, wins=[3, 4, 5], strategy=names).strategies == names
    assert solve_chain(rules, strategy="sheet").strategy == "sheet"
    assert solve_match(rules, 2, ["watch", "round", "sheet"]).plays == ("watch", "round", "sheet")
    assert advise(rules, 3, rounds=2, play="watch").match.play == "watch"
    assert simulate(rules, 9, rounds=2, play=["round", "sheet", "round"]).seats[0].strategy == "optimal"


def test_a_function_does_not_pass_for_a_newer_name():
    def sheet(situation):
        return True

    assert solve_round(Rules(6), sheet).seats[0].strategy == "own"


@pytest.mark.parametrize("ending", ["txt", "md", "csv", "json"])
@pytest.mark.parametrize(
    "options",
    [
        "--strategy sheet",
        "--strategy stop:4,sheet,sheet",
        "--rounds 2 --play watch",
        "--rounds 2 --play sheet",
        "--rounds 2 --play stop:4,sheet,watch",
        "--rounds 2 --strategy stop:4,sheet,sheet",
    ],
)
def test_what_is_saved_under_one_name_verifies_under_the_other(cli, options, ending):
    for saved, stated in [(options, under_older_names(options)), (under_older_names(options), options)]:
        cli(f"simulate --target 6 --games 200 --seed 1 {saved} -o run.{ending}")
        ran = cli(f"verify run.{ending} --target 6 {stated}")
        assert (ran.status, ran.err) == (0, "")


def test_a_file_of_another_play_is_still_refused(cli):
    cli("simulate --target 6 --games 200 --rounds 2 --play sheet -o run.csv")
    assert "it has play sheet, but --play is watch" in cli("verify run.csv --target 6 --rounds 2").err
