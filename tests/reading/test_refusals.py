"""A refusal quotes the user's line, and gives options with which the file is then read."""

import json
import shlex
from pathlib import Path

import pytest

from rollorstop import BadFileError, BadValueError, Rules, verify
from tests.reading.inputs import advised, check
from tests.reading.programs import (
    DRAWS,
    GAMES,
    HISTOGRAM,
    KNOWN,
    STOP,
    THREE,
    TWO,
    WINS,
    backwards,
    by_throw,
    first_seats,
    swept,
)

NAMES = {"names": "Ann,Bob,Cy"}


@pytest.mark.parametrize(
    ("text", "options", "advice"),
    [
        (THREE.each("{name} wins: {w}") + "\nMost wins: 1770\nAnn leads Cy by 1 win", KNOWN, NAMES),
        (THREE.each("{name}: {w} wins", ", ") + f"\nNo winner: {THREE.all_out}", KNOWN, NAMES),
        (THREE.each("{name}\n  wins: {w}"), KNOWN, NAMES),
        ("player,wins\n" + THREE.each("{name},{w}") + "\nTotal,5285", KNOWN, NAMES),
        (THREE.each("{name}_wins", ",") + "\n" + THREE.each("{w}", ","), KNOWN, NAMES),
        ("round,Ann,Bob,Cy\n" + THREE.rounds("{g},{},{},{}"), STOP, NAMES),
        ("game,player,die\n" + by_throw("{g},{name},{die}", THREE), STOP, {"names": "A,B,C"}),
        (THREE.each("{name} wins: {w}", names=("Max", "Mary Ann", "Mark 1")), KNOWN, {"names": "Max,Mary Ann,Mark 1"}),
        (WINS.replace("Player 3", "Dealer"), KNOWN, {"names": "Player 1,Player 2,Dealer"}),
        (f"You won {TWO.wins[0]} times", KNOWN, {"names": "You,Player 2"}),
        (f"Wins: {TWO.sole[0]}\nDraws: {DRAWS}", KNOWN, {"players": 2, "seat": 1}),
        (f"Player 2 wins: {TWO.wins[1]}", KNOWN, {"players": 2}),
        ("wins\n" + THREE.each("{w}"), KNOWN, {"players": 3}),
        (f"2000 games done\n4000 games done\n{WINS}", STOP, {"games": GAMES}),
        (f"Player 1 wins: 117/200\nPlayer 2 wins: {TWO.wins[1]}/4000", STOP, {"games": GAMES}),
        (first_seats("{k}: {wr:.6f}"), {"games": GAMES}, {"columns": "threshold,wins", "players": 2, "seat": 1}),
        (swept("{k} -> {m:.3f}"), {"games": GAMES}, {"columns": "threshold,mean"}),
        ("Spieler;Spiele;Siege\n" + THREE.each("{s};{n};{w}"), STOP, {"columns": "seat,games,wins"}),
        (
            f"Over {GAMES} partier\n" + THREE.each("Spelare {s}: {wr:.1%}"),
            STOP,
            {"columns": "seat,wins", "games": GAMES},
        ),
        (THREE.each("{s}. {name}: {w}"), KNOWN, {"columns": "skip,wins"} | NAMES),
        (THREE.each("{w}", " "), KNOWN, {"columns": "p1 wins,p2 wins,p3 wins"}),
        (
            f"Resultaat van {GAMES} spellen\n" + THREE.each("{name}: {w}"),
            STOP,
            {"columns": "wins", "games": GAMES} | NAMES,
        ),
        (HISTOGRAM.replace(",", " | "), STOP, {"columns": "total,count"}),
        (TWO.rounds("Runda {g}: jag {}, du {}"), STOP, {"columns": "round,p1,p2"}),
    ],
    ids=lambda each: each[:30] if isinstance(each, str) else "",
)
def test_the_options_that_a_refusal_gives_work_on_that_file(text, options, advice):
    with pytest.raises(BadFileError) as refusal:
        check(text, **options)
    assert advised(refusal.value) == advice
    assert any(f"in '{' '.join(line.split())}'" in str(refusal.value) for line in text.splitlines())
    assert check(text, **options | advice).verdict == "consistent"


def test_the_command_line_can_be_copied(cli):
    Path("ranked.txt").write_text(backwards(TWO.each("{name} wins: {w}", names=("Mary Ann", "O'Neil"))))
    line = f"verify ranked.txt --target 12 --strategy stop:9 --games {GAMES}"
    status, _, refusal = cli(line)
    assert (status, '--names "O\'Neil,Mary Ann", in their order of play' in refusal) == (2, True)
    found = json.loads(cli(f"""{line} --format json --names {shlex.quote("mary ann,O'NEIL")}""").out)
    assert [each["number"] for each in found["checks"]] == TWO.wins


@pytest.mark.parametrize(
    ("text", "options", "says"),
    [
        *(
            (f"{WINS}\nPlayer 2 bust rate: {no}", {}, f"row 4: .*'{no}' is no count")
            for no in ("nan", "nan%", "-5", "many")
        ),
        ("seat=1 wins=NaN busts=5", {}, "'NaN' is no count"),
        ("seat,wins\n1,42\n2,#DIV/0!", {}, "row 3: in '2,#DIV/0!', under 'wins'"),
        ("seat,wins\n1,42\n2,50\nNaN,50", {}, "row 4: .* 'NaN' stands where the row's seat"),
        ('{"games": NaN, "p1 wins": 5}', {"players": 2}, "'games' must be whole"),
        ("seat,wins\n1,42\n2,", {}, "row 3: .* an empty cell"),
        ("seat  games  wins\n1  4000  42\n2  4000", {}, "row 3: .* 3 cells, but this row has 2"),
        ("seat,wins\n1,42,5\n2,50,5", {}, "row 2: .* 2 cells, but this row has 3"),
        ("seat,wins\n1,42\n2,4147", {}, "row 3: .*4147 cannot be"),
        ("seat,win %\n1,42\n2,147", {}, "row 3: .*147 cannot be"),
        ("seat,expected value\n1,2000\n2,2000", {}, "row 2: .*2000 cannot be a mean total, as no total is over 18"),
        ("seat,busts\n1,200.5\n2,300", {}, "200.5 cannot be, as counts are whole"),
        ("seat,wins\n1,42\n3,50", {}, "seat 2 is missing"),
        ("seat,wins\n1,42\n1,50\n2,50", {}, "row 3: .* nothing tells 50 apart from 42"),
        ("total,count\n0,20\n9,50", {}, "add up to 70, not to 4,000"),
        ("Player 1 wins: 50/160", {"players": 2}, "50/160 is of 160 games"),
        (f"Target: 13\n{WINS}", {}, "target 13, but `target` is 12"),
        (f"Games: 5000\n{WINS}", {}, "games 5000, but `games` is 4000"),
        (f"Players: 4\n{WINS}", {}, "3 seats, but `players` is 4"),
        (f"dice=2\n{WINS}", {}, "dice 2, but `dice` is 1"),
        (f"Strategy: match:9\n{WINS}", {}, "match:9, but `strategy` is stop:9"),
        (f"Rounds: 5\nGames: {GAMES}\n{WINS}", {}, "add `rounds` 5"),
        ("player,match_wins\n1,40\n2,60", {}, "match wins: add `rounds`"),
        ("threshold,mean\n8,9.2\n9,8.9", {}, "write K"),
        ("p1_threshold,p1_wins\n8,2376\n9,2340", {"strategy": None, "players": 2}, "no threshold for seat 2"),
        (WINS, {"strategy": "stop:K"}, "nothing gives a threshold for the K"),
        (WINS, {"target": None}, "add `target` N"),
        (WINS, {"seat": 4}, "3 seats, but `seat` is 4"),
        ('{"games": 100, "games": 200}', {}, "'games' twice"),
        ('{"games": 100,\n "wins": [1, 2', {}, "row 2: the JSON is damaged"),
        ("[" * 50_000, {}, "nested too deeply"),
        ('seat,"wins\n1,5', {}, "never closed"),
        ("hello", {}, "no figure .* always work"),
        ("", {}, "no figure .* always work"),
    ],
    ids=lambda each: each[-25:] if isinstance(each, str) else "",
)
def test_what_is_unclear_or_contradicts_an_option_is_refused(text, options, says):
    with pytest.raises(BadValueError, match=says):
        check(text, **KNOWN | options)


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"names": "Ann,Bob"}, "2 names, but `players` is 3"),
        ({"names": "Ann,Bob,ann"}, "'ann' twice"),
        ({"names": ["Ann", "", "Cy"]}, "`names` takes words"),
        ({"names": {"Ann", "Bob", "Cy"}}, "not a set"),
        ({"seat": 4}, "`seat` takes a whole number from 1 to 3"),
        ({"names": "A,B,C", "scoresheet": True}, "`names` has no meaning for a scoresheet"),
        *(({"columns": columns}, "`columns` takes") for columns in ["wnis", "seat,,wins", "", [], [5], 5, "skip"]),
    ],
)
def test_bad_options(options, says):
    with pytest.raises(BadValueError, match=says):
        verify(Rules(12), WINS.splitlines(), **options)
