"""Each strategy and play has one name: in options, in Python, and in all that is written."""

import re

import pytest

from rollorstop import Rules, solve_match, solve_round


@pytest.mark.parametrize(
    ("line", "accepted"),
    [
        ("round --strategy optimal", "sheet, exploit, stop:K"),
        ("round --strategy watch", "sheet, exploit, stop:K"),
        ("match --play round", "watch, sheet, card"),
        ("match --play match", "watch, sheet, card"),
        ("score pad.csv --play match", "sheet or watch"),
    ],
)
def test_any_other_name_is_refused_with_those_that_are_taken(cli, line, accepted):
    status, _, err = cli(f"{line} --target 6")
    assert (status, f"takes {accepted}" in err) == (2, True), err


@pytest.mark.parametrize("format", ["table", "csv", "json"])
@pytest.mark.parametrize(
    ("line", "default"),
    [
        ("round", "--strategy Sheet"),
        ("chain", "--strategy sheet"),
        ("match", "--play WATCH"),
        ("match --first-to 2", "--play sheet"),
        ("advise --total 3 --rounds 2", "--play watch"),
        ("simulate --games 9 --seed 1", "--strategy sheet"),
        ("simulate --games 9 --seed 1 --rounds 2", "--play watch"),
        ("score pad.csv", "--play sheet"),
    ],
)
def test_a_default_is_written_as_if_it_were_typed(cli, tmp_path, line, default, format):
    (tmp_path / "pad.csv").write_text("A,B\n1,5")
    ran = cli(f"{line} --target 6 --format {format}")
    assert (ran, ran.status) == (cli(f"{line} {default} --target 6 --format {format}"), 0)
    assert not re.search(r'optimal|"play": "(round|match)"', ran.out)


def test_results_with_the_default_equal_those_with_its_name():
    rules = Rules(6)
    assert (solve_round(rules), solve_match(rules)) == (solve_round(rules, "sheet"), solve_match(rules, play="watch"))


def test_a_function_does_not_pass_for_one_of_our_names():
    def sheet(situation):
        return True

    assert solve_round(Rules(6), sheet).seats[0].strategy == "own"


@pytest.mark.parametrize("ending", ["txt", "md", "csv", "json"])
@pytest.mark.parametrize(
    "options",
    [
        "--strategy stop:4,sheet,sheet",
        "--rounds 2 --play stop:4,sheet,watch",
        "--rounds 2 --strategy stop:4,sheet,sheet",
    ],
)
def test_what_is_saved_with_several_names_verifies(cli, options, ending):
    cli(f"simulate --target 6 --games 200 --seed 1 {options} -o run.{ending}")
    ran = cli(f"verify run.{ending} --target 6 {options}")
    assert (ran.status, ran.err) == (0, "")


def test_a_file_of_another_play_is_refused(cli):
    cli("simulate --target 6 --games 200 --rounds 2 --play sheet -o run.csv")
    assert "it has play sheet, but --play is watch" in cli("verify run.csv --target 6 --rounds 2").err
