from io import StringIO

import pytest

from rollorstop import BadFileError, Rules, score


def review(text, **rules):
    return score(Rules(**{"target": 10} | rules), StringIO(text), any_players=True)


ROWS = [["4+3", "6+1+2", "5+5"], ["2+6+4", "3+5+1", "6+3"], ["6+2", "4+4+5", "1+4"]]
NAMES = ["Red", "Grün", "Blue"]


def sheet(delimiter, plus="+", header=NAMES, row="{cells}"):
    rows = (row.format(n=n, cells=delimiter.join(cells).replace("+", plus)) for n, cells in enumerate(ROWS, 1))
    return "\n".join([delimiter.join(header), *rows])


CLEAN, NUMBERED = sheet(","), sheet(",", header=["Round", *NAMES], row="{n},{cells}")


STYLES = [
    *(sheet(delimiter, plus) for delimiter in [";", "\t", "   ", " | "] for plus in ["-", " ", " + "]),
    sheet(" "),
    sheet(";", ","),
    NUMBERED,
    "Sunday game, 3 players\nTarget,10\n\n" + NUMBERED + "\nTotal,15,18,24\nPoints,1,1,2\nA good evening",
    NUMBERED + "\n,15,18,24",
    CLEAN + "\n15,18,24",
    sheet(",", header=["", *NAMES], row="Round {n},{cells}") + "\nSum,15,18,24",
    sheet(",", header=["#", *NAMES, "Notes"], row="{n}.,{cells},close"),
    sheet(",", header=["Раунд", *NAMES], row="{n},{cells}"),
    sheet(",", header=["", "", *NAMES], row=",,{cells},"),
    CLEAN.replace("4+3", "4+3=7").replace("2+6+4", "2+6 OUT").replace("Grün", "Gru\u0308n"),
    str([dict(zip(NAMES, row, strict=True)) for row in ROWS]),
    str({"target": 10, "players": NAMES, "rounds": ROWS}),
    str({name: [[*map(int, row[i].split("+"))] for row in ROWS] for i, name in enumerate(NAMES)}),
    "\n".join(f"round={n} Red={a} Grün={b} Blue={c}" for n, (a, b, c) in enumerate(ROWS, 1)),
]


@pytest.mark.parametrize("text", STYLES)
def test_styles(text):
    found, clean = review(text), review(CLEAN)
    assert (found.players, found.mistakes) == (clean.players, clean.mistakes)


@pytest.mark.parametrize("out", ["OUT", "bust", "x", "0", "13"])
def test_ways_to_write_a_bust(out):
    assert [(p.points, p.total) for p in review(f"A,B\n{out},7\n9,{out}").players] == [(1, 9), (1, 7)]


@pytest.mark.parametrize(
    "names", [["=1+1", "@x"], ["X", "Y"], ["Player 1", "Player 2"], ["[A]", "B: 2"], ["Max", "Win"]]
)
def test_any_names(names):
    assert [player.name for player in review(",".join(names) + "\n7,9\n8,OUT").players] == names


def test_a_single_round_and_a_single_player():
    assert review("Ada\n7").players[0].total == 7
    assert review("Ada\n5 3\n1 2 3\nOUT").players[0].total == 14


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("A,B\n7,4+7", "row 2: under 'B', the die has no face 7"),
        ("A,B\n7,6+6+1", "row 2: under 'B', there is a throw after going out on 12"),
        ("A,B\n7,1+1 out", "row 2: under 'B', no throw can go out from 2"),
        ("A,B\n7,5+3=9", "row 2: .* add up to 8"),
        ("A,B\n7,8\n9,", "row 3: under 'B', the cell is empty"),
        ("A,B\n7,8\n9", "row 3: under 'B', the cell is empty"),
        ("A  B\n7  8\n9", "row 3: a cell is missing"),
        ("A,B\n7,8\nseven,eight\n9,9", "row [34]"),
        ("A,B\n7,8\n9,9\nnine,ten", "row 4"),
        ("round,A,B\n1,7,8\n2,,\n3,9,9", "row 3: under 'A', the cell is empty"),
        ("round,A,B\n1,7,8\n3,9,9", "row 3: round 2 should come here"),
        ("round,A,B\n1,7,8\n2,9,9\nTotal,16,18", "row 4: the row of sums has 18 under 'B', which adds up to 17"),
        ("A,B\n9,9\n9,9\n9,9\n27,28", "row 5: the row of sums has 28"),
        ("A,B\n7,OUT\nOUT,8\n7,8", "row 4: this could be a round or the sums"),
        *((f"A,B\n7,{date}", "row 2: .*date.*write 5\\+3") for date in ["03-May", "2026-05-03", "5/3/2026", "46145"]),
        ("A,A\n7,8", "'A' twice"),
        ("A,,C\n7,8,9", "name is missing"),
        ("7,8\n9,9", "row of names"),
        ("A,B", "no scoresheet"),
        ("A,B\n7,8\n9,9\n\nC,D\n7,8\n9,9", "row [56]"),
        ("A,B\n" + "7,8\n" * 1001, "1,000 rounds"),
    ],
)
def test_what_is_unclear_is_refused(text, says):
    with pytest.raises(BadFileError, match=says):
        review(text)


@pytest.mark.parametrize(
    ("cell", "rules", "says"),
    [
        ("5+3", {"min_rolls": 3}, "stops after 2 throws"),
        ("2", {"min_rolls": 3}, "no turn can end on 2"),
        ("1+2+3", {"max_rolls": 2}, "more throws"),
        ("1+8", {"dice": 2}, "cannot add up to 1"),
    ],
)
def test_cells_against_the_rules(cell, rules, says):
    with pytest.raises(BadFileError, match=says):
        review(f"A\n{cell}", **rules)
