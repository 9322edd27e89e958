# ruff: noqa: E501  (a sheet is easiest to read in one piece)

import csv
from io import StringIO

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rollorstop import BadFileError, Rules, score, verify
from rollorstop.reading import inputs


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
    "\n".join(f"round={n} Red={a} Grün={b} Blue={c}" for n, (a, b, c) in enumerate(ROWS, 1)),
]


@pytest.mark.parametrize("text", STYLES)
def test_styles(text):
    found, clean = review(text), review(CLEAN)
    assert (found.players, found.mistakes) == (clean.players, clean.mistakes)


@pytest.mark.parametrize("out", ["OUT", "bust", "x", "0", "13"])
def test_ways_to_write_a_bust(out):
    assert [(p.points, p.total) for p in review(f"A,B\n{out},7\n9,{out}").players] == [(1, 9), (1, 7)]


@pytest.mark.parametrize("names", [["=1+1", "@x"], ["X", "Y"], ["Player 1", "Player 2"], ["[A]", "B2"], ["Max", "Win"]])
def test_any_names(names):
    assert [player.name for player in review(",".join(names) + "\n7,9\n8,OUT").players] == names


def test_a_last_row_that_has_the_sums_needs_no_label():
    assert review("A,B\n7,8\n6,6\n13,14").rounds == 2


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
        ("A,B\n7,8\n9,", "row 3: .*under 'B', the cell is empty"),
        ("A,B\n7,8\n9", "row 3: .*under 'B', the cell is empty"),
        ("A  B\n7  8\n9", "row 3: .* this row has 1"),
        ("A,B\n7,8\nseven,eight\n9,9", "row [34]"),
        ("A,B\n7,8\n9,9\nnine,ten", "row 4"),
        ("round,A,B\n1,7,8\n2,,\n3,9,9", "row 3: .*under 'A', the cell is empty"),
        ("round,A,B\n1,7,8\n3,9,9", "row 3: .*round 2 should come here"),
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


TYPED = [
    "Mum 10 9 11\nDad out 12 11\nKid 11 out out",
    "Our game\nMum: 10, 9, 11\nDad: -, 12, 11\nKid: 11, x, bust",
    "Game to 12\nMum 10 9 11\nDad out 12 11\nKid 11 out out",
    "Round,Mum,Dad,Kid,Best\n1,10,out,11,11\n2,9,12,out,12\n3,11,11,out,11",
    "Round,Mum,Dad,Kid\n1,starts 10,out,11\n2,9,12 (starts),out\n3,11,11,starts out\n4,starts,,\nScore,1,2,1",
    "Mum,10,9,11\nDad,OUT,12,11\nKid,11,0,14",
    "Name,R1,R2,R3,R4,Total,Wins\nMum,10,9,11,,30,1\nDad,-,12,11,,23,2\nKid,11,-,-,,11,1",
    "      Round 1  Round 2  Round 3\nMum   10       9        11\nDad   out      12       11\nKid   11       out      out",
    "Player\t1\t2\t3\nMum\t10\t9\t11*\nDad\tout\t12*\t11*\nKid\t11*\tout\tout",
    "| | 1 | 2 | 3 | Total |\n|-|-|-|-|-|\n| Mum | 10 | 9 | 11 | 30 |\n| Dad | X | 12 | 11 | 23 |\n| Kid | 11 | X | X | 11 |",
    "Mum 10, Dad out, Kid 11\nDad 12, Kid out, Mum 9\nKid out, Mum 11, Dad 11",
    "Target 12\nR1: Mum 10 Dad out Kid 11\nR2: Dad 12 Kid out Mum 9\nR3: Kid out mum 11 dad 11\nTotal: Mum 30, Dad 23, Kid 11",
    "1. Mum=10; Dad=out; Kid=11\n2. Mum=9; Dad=12; Kid=out\n3. Mum=11; Dad=11; Kid=out",
    "Mum - 10, 9, 11\nDad - out, 12, 11\nKid - 11, out, out",
    "Round 1\nMum 10\nDad out\nKid 11\n\nRound 2\nDad 12\nKid out\nMum 9\n\nRound 3\nKid out\nMum 11\nDad 11",
    "round,player,total\n1,Mum,10\n1,Dad,out\n1,Kid,11\n2,Dad,12\n2,Kid,out\n2,Mum,9\n3,Kid,out\n3,Mum,11\n3,Dad,11",
    "Mum Dad Kid\n10 - 11\n9 12 -\n11 11 -",
    "Mum,Dad,Kid\n10,-,11\n9,12,-\n11,11,-",
    "Round,Mum,Dad,Kid\n1,10,out,11\n2,9,12,out\n3,11,11,out\n4,,,\n5,,,\nTotal,30,23,11",
    "Round,Mum,Dad,Kid\n1,10,out,11\n2,9,12,out\n3,11,11,out\n4,-,-,-\nTotal,,,",
    "Round,Mum,Dad,Kid\n1,10*,out,11\n2,9,12*,out\n3,11,11,out*",
    "Round,Who started,Mum,Dad,Kid,Winner\n1,Mum,10,out,11,Kid\n2,Dad,9,12,out,dad\n3,Kid,11,11,out,Mum & Dad",
    "Date,Round,Target,Mum,Dad,Kid,Total,Winner,Notes\n3 May,1,12,10,out,11,21,K,\n3 May,2,12,9,12,out,21,D,wow\n"
    "3 May,3,12,11,11,out,22,tie,",
    "Round  Starts  Mum  Dad  Kid  Winner\n1  Mum  10  out  11  Kid\n2  Dad  9  12  out  Dad\n3  Kid  11  11  out  tie",
    "Name,R1,R2,R3\nMum,10,9,11\nDad,out,12,11\nKid,11,out,out\nTotal,21,21,22",
    "Name,R1,R2,R3\nMum,10,9,11\nDad,out,12,11\nKid,11,out,out\nWinner,Kid,Dad,tie",
    "Round,Mum,Dad,Kid\n1,10,14 (out),11\n2,9,12!,bust!\n3,11,11,Out",
]


@pytest.mark.parametrize("text", TYPED)
def test_sheets_as_families_type_them(text):
    found = review(text, target=12)
    assert [(p.name, p.points, p.total) for p in found.players] == [("Mum", 1, 30), ("Dad", 2, 23), ("Kid", 1, 11)]


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("Round,A,B,Winner\n1,7,8,B\n2,9,8,B", "row 3: it has B as the winner, but .* it is A"),
        ("Round,A,B,Winner\n1,7,8,tie", "row 2: it has a tie, but .* it is B"),
        ("Round,A,B,Winner\n1,7,8,Gran", "'Gran' is not a player's name"),
        ("Round,A,B\n1,7,8*\n2,9,8*", "row 3: B is marked, but A took the round"),
        ("Round,Starter,A,B\n1,A,7,8\n2,A,9,8", "row 3: it says A started, not B: .*no_rotate"),
        ("Round,A,B,Total\n1,7,8,16", "row 2: .*16, but the round adds up to 15"),
        ("Round,Target,A,B\n1,10,7,8\n2,11,9,8", "row 3: .*the target 11, but `target` is 10"),
        ("Target: 12\nA,B\n7,8", "row 1: .*the target 12"),
        ("Round,A,B\n1,7,8\n2,16,16\n3,16,25", "running sums"),
        ("A,B\n7,8\n15,17", "running sums"),
        ("A,B,A total\n7,8,7\n8,9,15", "'A total' looks like running sums"),
        ("A,B,Best\n7,8,7", "under 'Best' is 7, but the best is 8"),
        ("Mum 7 7 15\nDad 8 12 12", "running sums"),
        ("Round,A,B\n1,1,\n2,,1\n3,1,1", "points"),
        ("Round,A,B,C\n1,2,-1,-1\n2,-1,-1,2", "points"),
        ("A,B,C\n3,2,1\n1,3,2", "points"),
        ("A,B\n8,7\n9,8\n7,6\nOUT,4\n3,1", "row 6: .*a round or the sums"),
        ("Round 1: Mum 7, Dad 8 - Dad wins", "row 1: .* nothing else"),
        ("Mum 7 8\nDad 8 9\n9 9\nKid 8 9", "row [34]"),
        ("A,B,C\n8,9,7\n10,OUT,8\nOUT,9,9\n1,2,3", "row 5: .* a round or the sums"),
        ("Round,A,B,Top\n1,8,9,9\n2,10,OUT,10\n3,OUT,9,9", "'Top' has the best total in every round"),
        ("Name,1,2,Rank\nMum,8,10,1\nDad,9,OUT,2", "row of sums"),
        ("A,B\n1,0\n1,1\n2,1\n3,2", "points"),
        ("Round 1: Mum 7, Dad 8\nRound 2: Dad 9, Mum seven", "row 2"),
        ("Round 1: Mum 7, Dad 8\nRound 2: Mum seven, Dad nine", "row 2"),
        ("Round 1: Mum 7, Dad 8\nRound 2: Dad 9, Mom 7", "row 1: .*under 'Mom', the cell is empty"),
        ("Round 1: Mum 7, Dad 8\nRound 3: Mum 9, Dad 7", "round 2 should come here"),
        ("Mum 7 8 9\nDad 8 9", "under 'Dad', the cell is empty"),
        ("Mum 7 8 9\nDad 8 nine 7", "row [12]"),
    ],
)
def test_a_sheet_that_contradicts_itself_or_is_of_another_kind(text, says):
    with pytest.raises(BadFileError, match=says):
        review(text)


@pytest.mark.parametrize("names", [["1", "2"], ["12", "Bob"], ["Total", "Winner"], ["Round", "Date"]])
def test_under_round_a_column_of_throws_is_a_players_whatever_its_name(names):
    assert [p.name for p in review(f"round,{','.join(names)}\n1,5+4,6+4\n2,4+4,4+4+6").players] == names


def test_an_apostrophe_guards_a_name_like_a_formula():
    assert [p.name for p in review("round,'=A1,'-x,O'Neil\n1,5+3,4+4+6,9").players] == ["=A1", "-x", "O'Neil"]


@pytest.mark.parametrize(
    "text",
    [
        "Date: 2026-12-25\nRound 1: Ann 9, Bob out\nRound 2: Bob 8, Ann 8\nTime: 12 minutes",
        "Round,Ann,Bob\n1,9,out\n2,8,8\nGood game, well played, bye",
        "Game night 12 March\nAnn: 9, 8\nBob: out, 8",
        "Round 1: Ann 9, Bob out\nRound 2: Bob 8, Ann 8\nFinal: Ann 2, Bob 1",
    ],
)
def test_words_around_lines_of_chat(text):
    assert [(p.name, p.points, p.total) for p in review(text).players] == [("Ann", 2, 17), ("Bob", 1, 8)]


def test_the_number_of_players_says_whether_1_2_3_are_turns():
    text = "Ann,Bob,Cy\n1,7,8\n2,9,8\n3,7,OUT"
    assert [(p.name, p.total) for p in score(Rules(10, 3), StringIO(text)).players] == [
        ("Ann", 6),
        ("Bob", 23),
        ("Cy", 16),
    ]
    assert review(text).reading.endswith("2 players, 3 rounds. Not taken as a player: 'Ann'.")


IN_ORDER = [
    "Round 1: Mum 9, Dad 10, Kid out\nRound 2: Kid 8, Mum 9, Dad 9",
    "Mum 9\nDad 10\nKid out\nKid 8\nMum 9\nDad 9",
]
IN_ORDER.append("round,player,total\n1,Mum,9\n1,Dad,10\n1,Kid,out\n2,Kid,8\n2,Mum,9\n2,Dad,9")


@pytest.mark.parametrize("text", IN_ORDER)
def test_lines_that_differ_in_order_give_the_order_of_play(text):
    """Had the start rotated, Kid would have stopped on 8 behind Dad's 9, and Dad would have won the tie."""
    found = review(text)
    assert found.mistakes == ()
    assert [player.points for player in review(text, ties="first").players] == [1, 1, 0]
    assert found.to_dict()["own_order"]
    assert "order of play is as the lines give it" in " ".join(str(found).split())


def test_lines_in_one_order_or_in_rotation_have_none_of_their_own():
    listed = review("Round 1: Mum 9, Dad 10, Kid out\nRound 2: Mum 9, Dad 9, Kid 8\nTotal: Kid 8, Mum 18, Dad 19")
    rotated = review("Round 1: Mum 9, Dad 10, Kid out\nRound 2: Dad 9, Kid 8, Mum 9")
    for found in (listed, rotated):
        assert ([(m.round, m.name) for m in found.mistakes], found.own_order) == ([(2, "Kid")], False)


def test_a_match_cannot_be_priced_in_an_order_of_its_own():
    with pytest.raises(BadFileError, match=r"row 2: .* order of their own.*`play` sheet"):
        score(Rules(10), StringIO(IN_ORDER[0]), play="watch")


@pytest.mark.parametrize("out", range(4))
def test_a_line_with_everyone_out_is_a_round_and_no_header(out):
    lines = ["Ann 9, Max 8"] * 3
    lines.insert(out, "Ann OUT, Max bust")
    assert review("\n".join(lines)).rounds == 4


def test_an_empty_column_for_the_rounds():
    assert [player.total for player in review("Round,A,B\n,7,8\n,9,8").players] == [16, 16]


@pytest.mark.parametrize(
    ("text", "count", "names"),
    [
        ("Round,Mum,Dad,Best\n1,9,10,10\n2,OUT,OUT,OUT", None, ["Mum", "Dad"]),
        ("Round,Mum,Dad,Best\n1,9,10,OUT\n2,OUT,OUT,8", None, ["Mum", "Dad", "Best"]),
        ("Round,Mum,Day,Kid\n1,9,X,10\n2,10,8,8", 3, ["Mum", "Day", "Kid"]),
        ("Round 1: Mum 9, To 10\nRound 2: To 8, Mum 9", None, ["Mum", "To"]),
        ("Round 1: माँ 9, पिता 10\nRound 2: पिता 8, माँ 9", None, ["माँ", "पिता"]),
        ("Round,M,K,P,I\n1,9,8,7,10", None, ["M", "K", "P", "I"]),
    ],
)
def test_who_plays(text, count, names):
    found = score(Rules(10, count or 1), StringIO(text), any_players=not count)
    assert [player.name for player in found.players] == names


NAMES_ON_THE_PAGE = [
    "Total",
    "Winner",
    "Best",
    "A total",
    "A",
    "1",
    "R1",
    "a=1",
    "B: 2",
    "out",
    "Nan",
    'Al, "Bo"',
    "a;b",
]


@given(st.lists(st.sampled_from(NAMES_ON_THE_PAGE), min_size=1, max_size=4, unique=True), st.data())
def test_what_the_page_saves_is_always_read(names, data):
    turns = st.lists(st.sampled_from(["1", "2", "6", "1+2", "4+4+5"]), min_size=len(names), max_size=len(names))
    rows = data.draw(st.lists(turns, min_size=1, max_size=4))
    csv.writer(file := StringIO()).writerows([["round", *names], *([n, *row] for n, row in enumerate(rows, 1))])
    totals = [
        sum(total for cell in cells if (total := sum(map(int, cell.split("+")))) <= 10)
        for cells in zip(*rows, strict=True)
    ]
    assert [(p.name, p.total) for p in review(f"\ufeff{file.getvalue()}").players] == list(
        zip(names, totals, strict=True)
    )


def test_verify_has_one_limit_on_the_rounds_of_a_sheet(monkeypatch):
    monkeypatch.setattr(inputs, "MOST_ROUNDS", 4_000)
    assert verify(Rules(10, 2), StringIO("A,B" + "\n9,8" * 4_000), scoresheet=True, strategy="stop:7").games == 4_000
    for rounds in (4_001, 50_000):
        with pytest.raises(BadFileError, match="limit of 4,000 rounds"):
            verify(Rules(10, 2), StringIO("A,B" + "\n9,8" * rounds), scoresheet=True)
