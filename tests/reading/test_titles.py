"""A scoresheet that the page saved states its own rules."""

from io import StringIO
from pathlib import Path

import pytest

from rollorstop import BadFileError, Rules, score

TITLE = "rollorstop scoresheet: target=9 faces=1/2/3/4/4 ties=playoff players=2 rounds=3"
ROWS = ["round,Winner,'=Ben,winner", "1,4+4,4+4,'=Ben", "2,4+3,4+4+2,Winner", "3,3+3,2+4,'=Ben"]
RULES = Rules(9, 2, faces=(1, 2, 3, 4, 4), ties="playoff")


@pytest.fixture
def saved(cli):
    Path("s.csv").write_text("\n".join([TITLE, *ROWS]))


@pytest.mark.parametrize(
    "lines",
    [
        [TITLE, *ROWS],
        [f"{TITLE},,,", *ROWS, "Total,1,2,"],
        [line.replace(",", ";") for line in [f'"{TITLE}",,,', *ROWS]],
        ["", f"{TITLE},,,,", *(f"{row},{note}" for row, note in zip(ROWS, ["Notes", "", "oops", ""], strict=True))],
        ["Sunday at the lake", *(f",{line}" for line in [TITLE, *ROWS])],
    ],
    ids=["as saved", "with sums", "semicolons", "with notes", "moved"],
)
@pytest.mark.parametrize("rules", [None, RULES, Rules(9, 2)])
def test_it_needs_no_rules_also_after_a_spreadsheet(rules, lines):
    review = score(rules, StringIO("\n".join(lines)))
    assert (review.rules, review.scores, review.over) == (RULES, ((0, 1), (1, 1), (1, 2)), True)


@pytest.mark.parametrize("name", ["OUT", "tie", "Total", "X", "3+4 kids"])
def test_a_draw_may_go_to_any_name(name):
    review = score(None, StringIO("\n".join([TITLE, *ROWS]).replace("'=Ben", name)))
    assert review.winners["wins"] == (name,)


def test_only_its_own_scoring_names_the_winner():
    assert "Most points: =Ben.\n" in str(score(None, StringIO("\n".join([TITLE, *ROWS]))))


@pytest.mark.parametrize("command", ["score s.csv", "verify s.csv --scoresheet"])
@pytest.mark.parametrize(
    ("option", "says"),
    [
        ("--target 10", "played with --target 9, not with 10"),
        ("--players 3", "--players 2, not with 3"),
        ("--sides 4", "--faces 1,2,3,4,4, not with 1,2,3,4"),
        ("--ties first", "--ties playoff, not with first"),
        ("--scoring totals", "--scoring wins, not with totals"),
        ("--max-rolls 3", "with no --max-rolls, not with 3"),
        ("--rounds 4", "--rounds 3, not with 4"),
        ("--first-to 2", "with no --first-to"),
        ("--no-rotate", "leave out --no-rotate"),
    ],
)
def test_an_option_that_contradicts_it_is_refused(cli, saved, command, option, says):
    status, _, err = cli(f"{command} {option}")
    assert (status, "s.csv, row 1: " in err, says in " ".join(err.split())) == (2, True, True)


def test_options_that_agree_change_nothing_and_a_default_can_contradict(cli, saved):
    assert cli("score s.csv --target 9 --ties playoff --rounds 3 --dice 1") == cli("score s.csv")
    assert cli("score s.csv").status == 0
    assert "not with all" in cli("score s.csv --ties all").err
    assert cli("verify s.csv --format json").json["rules"]["ties"] == "playoff"


def test_first_to_a_score_takes_rounds_as_a_limit():
    text = "\n".join([TITLE.replace("rounds=3", "first_to=2"), *ROWS])
    assert score(None, StringIO(text), play="watch", rounds=9).shares[-1] == (0, 1)


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("ties=", "jokers=", "'jokers=playoff' is no rule"),
        ("ties=playoff", "target=9", "one too many"),
        (" rounds=3", "", "lacks the target, the players or the length"),
        ("target=9", "target=nine", "in the title, target"),
        ("target=9", "target=99999", "in the title, target"),
        ("1/2/", "1//", "in the title, faces"),
        ("players=2", "players=4", "players"),
        ("rounds=3", "rounds=2", "the sheet has 3 rounds"),
    ],
)
def test_a_damaged_title_is_refused(old, new, says):
    with pytest.raises(BadFileError, match=says):
        score(None, StringIO("\n".join([TITLE.replace(old, new), *ROWS])))


def test_any_other_sheet_needs_its_target(cli):
    Path("s.csv").write_text("A,B\n7,8")
    assert "--target is needed" in cli("score s.csv").err
