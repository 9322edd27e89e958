"""Logs in many styles, each read as the same rounds."""

import json

import pytest

from rollorstop import BadFileError
from tests.reading.inputs import read

ROUNDS = [(11, 0, 12), (10, 10, 0), (0, 9, 9), (12, 0, 0), (0, 0, 0)]
WINNERS = [[3], [1, 2], [2, 3], [1], []]


def each(template, out=0, joined="\n"):
    return joined.join(
        template.format(*(final or out for final in finals), n=n, i=n - 1, w=" ".join(map(str, winners)))
        for n, (finals, winners) in enumerate(zip(ROUNDS, WINNERS, strict=True), 1)
    )


def counts(claims):
    return {(claim.measure, claim.seat, claim.total): claim.low for claim in claims.claims}


CLEAN = "round,p1,p2,p3\n" + each("{n},{},{},{}")


def test_a_clean_log():
    assert counts(read(CLEAN)) == {
        **{("best", seat, None): n for seat, n in enumerate([2, 2, 2])},
        **{("busts", seat, None): n for seat, n in enumerate([2, 3, 3])},
        **{("final", *key): 1 for key in [(0, 10), (0, 11), (0, 12), (1, 9), (1, 10), (2, 9), (2, 12)]},
    }


STYLES = [
    *("Game;Seat 0;Seat 1;Seat 2\n" + each("{i};{};{};{}", out) for out in ["OUT", "bust", "X", 15, -1, "0.0"]),
    "My log\n\np1\tp2\tp3\n" + each("{}\t{}\t{}") + "\nDone in 0.2 s",
    "Zoë,Яна,李\n" + each("{},{},{}"),
    "p3,p2,p1,round\n" + each("{2},{1},{0},{n}"),
    "game,p1_total,p1_bust,p2_total,p2_bust,p3_total,p3_bust,best\n" + each("{n},{},0,{},0,{},0,12"),
    ",0,1,2\n" + each("{i},{},{},{}"),
    each("{},{},{}"),
    "Results\n" + each("{} {} {}"),
    each("{n},{},{},{}"),
    each("{} {} {}", "OUT"),
    "# p1 p2 p3\n" + each("{} {} {}"),
    "   p1  p2  p3\n" + each("{i}  {:2}  {:2}  {:2}"),
    "| round | A | B | C |\n|---|---|---|---|\n" + each("| {n} | {} | {} | {} |"),
    each("[{}, {}, {}]"),
    each("({}, {}, {})"),
    "[" + each("[{}, {}, {}]", joined=",\n") + "]",
    each('{{"round": {n}, "totals": [{}, {}, {}]}}'),
    each('{{"round": {n}, "p1": {}, "p2": {}, "p3": {}}}', '"OUT"'),
    each('{{"players": [{{"total": {}}}, {{"total": {}}}, {{"total": {}}}]}}'),
    '{"target": 12, "rounds": [' + each("[{}, {}, {}]", joined=",") + "]}",
    json.dumps(dict(zip(["p1", "p2", "p3"], zip(*ROUNDS, strict=True), strict=True))),
    each("Round {n}: {} {} {}", "bust"),
    each("Game {n}: [{}, {}, {}]"),
    each("{i} [{}, {}, {}]"),
    each("scores: [{}, {}, {}]"),
    each("Round {n}: scores = [{}, {}, {}], starter = Player 1"),
    "game,scores\n" + each('{n},"[{}, {}, {}]"'),
    each("Round {n}: P1={}, P2={}, P3={}"),
    each("round={n} p1={} p2={} p3={}"),
    "round,seat,total\n" + each("{n},1,{}\n{n},2,{}\n{n},3,{}"),
    CLEAN.replace("\n3,", "\nround,p1,p2,p3\n3,"),
    CLEAN.replace("\n3,", "\nhalf way\n3,"),
    "round,p1,p2,p3,winner\n" + each("{n},{},{},{},tie"),
]


@pytest.mark.parametrize("text", STYLES)
def test_styles(text):
    assert counts(read(text)) == counts(read(CLEAN))


@pytest.mark.parametrize(
    "cells",
    [
        ["3", "1 2", "2 3", "1", "none"],
        ["2", "0 1", "1 2", "0", "-1"],
        ["P3", "P1+P2", "P2+P3", "P1", ""],
        ["[2]", "[0, 1]", "[1, 2]", "[0]", "[]"],
        ["3", "1&2", "2&3", "1", "0"],
    ],
)
def test_a_column_of_winners(cells):
    rows = (f'{row},"{cell}"' for row, cell in zip(each("{},{},{}").split("\n"), cells, strict=True))
    found = counts(read("\n".join(["p1,p2,p3,winner", *rows])))
    assert [found["wins", seat, None] for seat in range(3)] == [2, 2, 2]


def test_a_column_of_wins_for_each_seat():
    found = counts(read("round,p1,p2,p1_won,p2_won\n1,9,10,False,True\n2,9,9,True,True"))
    assert [found["wins", seat, None] for seat in range(2)] == [1, 2]


def test_winners_are_named_by_the_header_above_them():
    ann_first = "game,Ann,Bob,winner\n1,9,10,Bob\n2,0,9,Bob\n"
    bob_first = "game,Bob,Ann,winner\n3,9,11,Ann\n4,10,9,Bob\n5,0,9,Ann\n"
    found = counts(read(ann_first + bob_first))
    assert [found["wins", seat, None] for seat in range(2)] == [1, 4]


def test_a_log_of_winners_alone():
    found = counts(read("game,winner\n1,2\n2,1\n3,2\n4,none"))
    assert found == {("wins", 0, None): 1, ("wins", 1, None): 2}


@pytest.mark.parametrize(("first", "second"), [("Dealer", "Bot"), ("Bot", "Dealer")])
def test_several_rivals_among_winners_sit_as_they_come(first, second):
    found = counts(read(f"game,winner\n1,{first}\n2,{second}\n3,{second}"))
    assert [found["wins", seat, None] for seat in range(3)] == [0, 1, 2]


def test_a_lone_player():
    assert counts(read("total\n9\n0\n9\n12")) == counts(read("game,score,bust\n1,9,0\n2,14,1\n3,9,0\n4,12,0"))


@pytest.mark.parametrize(("header", "wins"), [("seat1,seat2", [1, 0]), ("Red,Blue", [0.5, 0.5])])
def test_in_a_match_columns_are_seats_or_players(header, wins):
    claims = read(f"round,{header}\n1,10,9\n2,9,10", rounds=2)
    assert [claim.low for claim in claims.claims] == wins


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (CLEAN + "\n6,9,,9", "row 7: under 'p2', the cell is empty"),
        (CLEAN + "\n6,9,9", "row 7: under 'p3', the cell is empty"),
        (CLEAN + "\n6", "row 7: under 'p1', the cell is empty"),
        (CLEAN + "\n6,9,9,9,9", "row 7: it has 5 cells"),
        (CLEAN + "\n6,9,nine,9", "row 7: under 'p2', 'nine' is not"),
        (CLEAN + "\n6,9,9.5,9", "row 7: under 'p2', '9.5' is not"),
        (each("{},{},{}") + "\n9,9", "row 6: under column 3, the cell is empty"),
        (each("[{}, {}, {}]") + "\n[9, 9]", "row 6: a cell is missing"),
        ("   p1  p2\n0  9  9\n1  9  0\n..  ..  ..\n99  9  9", "row 4: .*left out"),
        ("match,round,p1,p2\n1,1,9,9\n1,2,9,9", "`rounds`"),
    ],
)
def test_faulty_logs(text, says):
    with pytest.raises(BadFileError, match=says):
        read(text)


def test_the_stated_number_of_games_must_agree():
    with pytest.raises(BadFileError, match="has 5 games, but `games` says 6"):
        read(CLEAN, games=6)
