"""A teacher checks several groups' scorepads."""

import re
from io import StringIO
from pathlib import Path
from xml.etree import ElementTree

import pytest

from rollorstop import BadFileError, Rules, solve_round, verify
from tests.questions.verify import student

RULES = Rules(12)
LESSON = "--target 9 --strategy stop:6 --scoresheet"


@pytest.fixture
def pads(cli):
    """Six groups that stop from 6, and a seventh that stops from 7."""
    for group in range(1, 8):
        Path(f"{group}.csv").write_text(student.scorepad(12, group, group == 7 and "stops-late", target=9, stop=6))
    return [f"{group}.csv" for group in range(1, 8)]


def test_a_line_for_each_file_and_one_verdict(cli, pads):
    right = cli(f"verify {' '.join(pads[:6])} {LESSON}")
    assert (right.status, right.out.count("  consistent"), "as far as 72 games can show" in right.out) == (0, 6, True)
    ran = cli(f"verify {' '.join(pads)} {LESSON}")
    assert (ran.status, "Files that fail: 1 of 7. 7.csv" in ran.words, "Look for" in ran.out) == (1, True, False)
    assert "everyone stopped at a total of at least 7" in ran.words
    assert max(map(len, ran.out.splitlines())) <= 80
    data = cli(f"verify {' '.join(pads)} {LESSON} --format json").json
    assert [file["verdict"] for file in data["files"]] == ["consistent"] * 6 + ["inconsistent"]
    assert (data["games"], data["suspects"][0]["id"], {each["file"] for each in data["suspects"]}) == (
        84,
        "stops-late",
        {7},
    )


def test_the_chart_of_a_class(cli, pads):
    assert cli(f"verify {' '.join(pads)} {LESSON} -o class.svg").status == 1
    assert "wrong" in "".join(ElementTree.parse("class.svg").getroot().itertext())


def test_a_fault_of_most_files_is_named_once():
    files = [StringIO(student.log(1500, seed, "ties-first")) for seed in range(3)]
    assert [(suspect.id, suspect.file) for suspect in verify(RULES, files).suspects][:1] == [("ties-first", None)]


def test_files_with_different_faults_each_get_their_own():
    files = [StringIO(student.log(2000, seed, fault)) for seed, fault in enumerate(["die-short", "ties-none", None])]
    found = verify(RULES, [*files, StringIO("games,1000\np1 wins,900\np2 wins,10\np3 wins,500")])
    assert [(suspect.file, suspect.id) for suspect in found.suspects] == [(1, "die-short"), (2, "ties-none")]
    assert "None of the causes that were tried explains input 4." in " ".join(str(found).split())


def test_groups_of_different_sizes_and_files_of_different_thresholds():
    sized = [StringIO("Round,A,B\n1,9,10"), StringIO("Round,A,B,C\n1,9,10,OUT")]
    found = verify(RULES, sized, strategy="stop:9", scoresheet=True, any_players=True)
    assert (found.verdict, found.runs) == ("consistent", ({"file": 1, "players": 2}, {"file": 2, "players": 3}))
    means = {stop: solve_round(Rules(12, 1), f"stop:{stop}").seats[0].mean for stop in (7, 8, 9)}
    swept = [StringIO(f"threshold,games,mean\n{stop},9000,{float(mean):.3f}") for stop, mean in means.items()]
    assert verify(Rules(12, 1), swept).best[0].best == (max(means, key=means.get),)


def test_lists_of_files_in_python(pads):
    options = {"strategy": "stop:6", "scoresheet": True}
    by_name = verify(Rules(9), pads, **options)
    assert [file.name for file in by_name.files] == pads
    assert verify(Rules(9), map(Path, pads), **options) == by_name
    with pytest.raises(BadFileError, match=r"8\.csv cannot be read"):
        verify(Rules(9), ["8.csv", "9.csv"], **options)
    assert verify(Rules(9), pads[:1], **options) == verify(Rules(9), pads[0], **options)
    assert verify(Rules(9), Path(pads[0]).read_text().splitlines(), **options).files == ()


@pytest.mark.parametrize("sums", ["", "\nPoints,{},{},{}"])
def test_a_flawless_scorepad_is_told_of_the_option(cli, sums):
    points = student.figures(48, 1, "start-rotates")["wins"]
    Path("pad.csv").write_text(student.scorepad(48, 1) + sums.format(*points))
    assert re.search(r"--names Red,Green,Blue, .* add --scoresheet", cli("verify pad.csv --target 12").err)
    ran = cli("verify pad.csv --target 12 --names Red,Green,Blue")
    assert (ran.status, "add --by-player" in ran.words, "Not checked" in ran.out) == (1, True, bool(sums))
    assert cli("verify pad.csv --target 12 --names Red,Green,Blue --by-player").status == 0
    assert cli("verify pad.csv --target 12 --scoresheet").status == 0
    assert "leave out --no-rotate" in cli("verify pad.csv --target 12 --scoresheet --no-rotate").words


def test_a_group_that_forgot_to_pass_the_start_on(cli):
    Path("pad.csv").write_text("\n".join(row.rpartition(",")[0] for row in student.log(60, 1).splitlines()))
    assert (
        "the first player started every round (no-rotation). If that is your rule, add --no-rotate."
        in cli("verify pad.csv --target 12 --scoresheet").words
    )
    assert cli("verify pad.csv --target 12 --scoresheet --no-rotate").status == 0


def test_a_sheet_that_is_refused_is_told_of_it_too(cli):
    Path("pad.txt").write_text("Mum 10 9\nDad out 12")
    assert "add --scoresheet" in cli("verify pad.txt --target 12").err


def test_each_turn_is_put_in_its_seat():
    as_log = verify(RULES, [row.rpartition(",")[0] for row in student.log(1500, 1).splitlines()])
    as_sheet = verify(RULES, StringIO(student.scorepad(1500, 1)), scoresheet=True)
    assert (as_sheet.verdict, as_sheet.checks) == ("consistent", as_log.checks)


def test_the_order_of_the_lines_is_the_order_of_play():
    found = verify(
        Rules(9, 2), ["Round 1: Ann 7, Bob 9", "Round 2: Ann 9, Bob out", "Round 3: Bob 7, Ann 8"], scoresheet=True
    )
    assert {(check.seat, check.total) for check in found.checks if check.total and check.number} == {
        (1, 7),
        (1, 9),
        (2, 8),
        (2, 9),
    }


@pytest.mark.parametrize("scoresheet", [True, False])
def test_a_roll_that_the_strategy_never_makes_shows_in_the_throws(scoresheet):
    rows = ["Round,P1,P2", "1,5+3,4+2+1"]
    found = verify(Rules(9, 2), rows, strategy="stop:6", scoresheet=scoresheet)
    assert "seat 2 rolls on 6 against a best of 8" in " ".join(str(found).split())
    assert verify(Rules(9, 2), rows, strategy="stop:7", scoresheet=scoresheet)
    assert verify(Rules(9, 2, min_rolls=3), [rows[0], "1,5+1+2,4+2+1"], strategy="stop:6", scoresheet=scoresheet)


def test_a_sheet_may_be_one_match(cli, pads):
    data = cli(f"verify 1.csv 2.csv {LESSON} --rounds 12 --format json").json
    points = [student.figures(12, seed, "start-rotates", target=9, stop=6)["wins"] for seed in (1, 2)]
    shares = [sum((own[player] == max(own)) / own.count(max(own)) for own in points) for player in range(3)]
    assert [check["number"] for check in data["pooled"] if check["measure"] == "share"] == pytest.approx(shares)


@pytest.mark.parametrize(
    ("line", "says"),
    [
        (f"1.csv ./1.csv {LESSON}", "given twice"),
        (f"- - {LESSON}", "given twice"),
        (f"8.csv 9.csv {LESSON}", "8.csv cannot be read"),
        (f"1.csv 2.csv {LESSON} -o 2.csv", "is also the input"),
        (f"1.csv {LESSON} --rounds 6", "a sheet is one match"),
        (f"1.csv {LESSON} --rounds 12 --scores 1,0,0", "leave out --scores"),
        (f"1.csv {LESSON} --games 120", "has 12 games"),
        (f"1.csv {LESSON} --ties playoff", "--ties playoff"),
        (f"1.csv {LESSON} --players 4", "--players is 4"),
        ("1.csv --scoresheet", "needs --target"),
        (f"{LESSON} --games 10 --wins 4,4,4", "--scoresheet says how to read a file"),
    ],
)
def test_refusals(cli, pads, line, says):
    ran = cli(f"verify {line}")
    assert (ran.status, says in ran.err) == (2, True), ran.err


def test_the_margin_of_a_class_is_not_that_of_its_one_small_table(cli, pads):
    Path("two.csv").write_text("\n".join(row.rpartition(",")[0] for row in Path("4.csv").read_text().splitlines()))
    options = {"strategy": "stop:6", "scoresheet": True, "any_players": True}
    alike, mixed, small = (
        verify(Rules(9), files, **options) for files in (pads[:3], [*pads[:3], "two.csv"], "two.csv")
    )
    assert (mixed.games, mixed.margin_games, mixed.margin) == (48, 36, pytest.approx(alike.margin, abs=0.02))
    assert mixed.margin < small.margin - 0.15
    assert "With the 36 games at tables of the commonest size" in " ".join(str(mixed).split())


def test_a_count_stands_beside_its_rate(cli, pads):
    [busts] = [
        c for c in verify(Rules(9), pads[0], strategy="stop:6", scoresheet=True).checks if c.subject == "seat 1 busts"
    ]
    assert f"Seat 1 busts {busts.claimed} ({busts.number / 12:.2%}) 14.70%" in cli(f"verify 1.csv {LESSON}").words


@pytest.mark.parametrize(
    ("slip", "says", "others"), [("Points,1,2,3", "the row of sums has 1", 1), ("13,8,nine,7", "'nine'", 3)]
)
def test_one_pads_slip_does_not_stop_the_class(cli, pads, slip, says, others):
    Path("slip.csv").write_text(f"{Path('6.csv').read_text()}\n{slip}")
    line = f"verify slip.csv {' '.join(pads[:others])} {LESSON}"
    ran, data = cli(line), cli(f"{line} --format json").json
    assert (ran.status, "Left out: slip.csv, row 14" in ran.words, says in ran.words) == (1, True, True)
    assert "only in what is left out" in ran.words
    assert ([file["verdict"] for file in data["files"]], data["games"]) == (
        ["refused"] + ["consistent"] * others,
        12 * others,
    )
    for other in (cli(f"{line} --format csv"), cli(f"{line} --format svg")):
        assert (other.status, "slip.csv" in other.out) == (1, True)
    with_late = cli(f"{line} 7.csv").words
    assert ("7.csv behaves as if" in with_late, "only in what" in with_late) == (True, False)
    assert cli(f"verify slip.csv {LESSON}").status == 2


def test_four_times_the_games_about_halve_the_margin():
    few, more = (verify(RULES, **student.figures(games, 1)) for games in (100, 400))
    assert "Four times as many would about halve that error." in " ".join(str(few).split())
    assert more.margin / few.margin == pytest.approx(0.5, abs=0.1)
