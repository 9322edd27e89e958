"""`columns` says what a file's numbers are."""

import re

import pytest

from rollorstop import BadFileError, BadValueError, Rules, verify
from rollorstop.reading.columns import numbers_in
from tests.reading.inputs import check
from tests.reading.programs import GAMES, ONE, SEEDS, THREE, TWO, Found, first_seats

SWEEP = first_seats("{k}: {wr:.6f}")
# Neither seat ever goes out in this one, which none of the suspects explains.
WRONG_SWEEP = "\n".join(f"{stop}: {0.9 - stop / 100:.6f}" for stop in range(7, 13))
DUEL = {"players": 2, "strategy": "stop:K", "games": GAMES}
STOP = {"strategy": "stop:9", "games": GAMES}


@pytest.mark.parametrize(
    ("line", "numbers"),
    [
        ("7: 0.498220", ["7", "0.498220"]),
        ("(5) Ahead: 27.36% | Behind: 64.20 %", ["5", "27.36%", "64.20 %"]),
        ("Agent_2 on a d6, 1st try, 1.5s: p1=5", ["5"]),
        ("玩家1: 2340次, Ann.....17, v1.2", ["2340", "17"]),
        ("[538,479,527]", ["538", "479", "527"]),
        ("７：０．４８ #DIV/0!", ["7", "0.48", "#DIV/0!"]),
        ("1,200,300", ["1", "200", "300"]),
        ('Mary Ann,100,550,"21,465"', ["100", "550", "21,465"]),
        ("7;0,498;20.000", ["7", "0,498", "20.000"]),
        ("Player 1 won 21,465 of 50,000.", ["1", "21,465", "50,000"]),
        ("wins: 4377,4390,4342", ["4377", "4390", "4342"]),
        ("(5,0.26) 5e4 -1 3-4 8767/20000 .5", ["5", "0.26", "5e4", "-1", "3", "4", "8767", "20000", ".5"]),
        ("Игрок 1: 21\u202f465", ["1", "21'465"]),
    ],
)
def test_the_numbers_in_a_line(line, numbers):
    assert numbers_in(line, wanted=len(numbers)) == numbers


@pytest.mark.parametrize(
    ("text", "columns", "options", "about"),
    [
        (SWEEP, "threshold,wins", DUEL | {"seat": 1}, [("wins", 1)] * 6),
        (THREE.each("Spelare {s} vann {w} gånger"), "seat,wins", STOP, [("wins", 1), ("wins", 2), ("wins", 3)]),
        (TWO.each("agent_{name} reward {w}"), "Wins", STOP, [("wins", 1), ("wins", 2)]),
        (TWO.each("{wr}").replace(".", ","), "wins", STOP, [("wins", 1), ("wins", 2)]),
        (TWO.each("{name} {w}/{n}"), ["wins", "games"], {"strategy": "stop:9"}, [("wins", 1), ("wins", 2)]),
        (TWO.each("<{or_:.2%}>", " "), "p1 sole wins,p2 sole wins", STOP, [("alone", 1), ("alone", 2)]),
        (ONE.each("{n} Spiele: {m:.3f} Augen"), "games,mean", {"strategy": "stop:9"}, [("mean", 1)]),
    ],
)
def test_each_number_gets_its_label(text, columns, options, about):
    found = check(text, columns=columns, **options)
    assert (found.verdict, found.unchecked) == ("consistent", ())
    assert [(each.measure, each.seat) for each in found.checks] == about


@pytest.mark.parametrize("top", [6, 5])
@pytest.mark.parametrize(
    ("written", "columns"),
    [
        (lambda found: "\n".join(f"[{total}] ### {n}" for total, n in found.histogram.items()), "total,count"),
        (lambda found: found.rounds("Runda {g}: jag {}, du {}", GAMES), "round,p1,p2"),
        (lambda found: found.rounds("{} mot {}", GAMES), "p1,p2"),
        (lambda found: found.rounds("{g}/1/{}\n{g}/2/{}", GAMES), "round,seat,total"),
    ],
)
def test_histograms_and_logs(written, columns, top):
    found = check(
        written(Found(2, top=top)), columns=columns, players=2, **STOP | {"seat": 1 if "count" in columns else None}
    )
    assert (found.verdict, found.games) == ("consistent" if top == 6 else "inconsistent", GAMES)
    assert top == 6 or found.suspects[0].id == "die-short"


def test_wrong_figures_get_their_verdict():
    assert check(WRONG_SWEEP, columns="threshold,wins", seat=1, **DUEL).verdict == "inconsistent"


def test_with_names_the_rows_may_come_in_any_order_among_other_lines():
    text = f"Resultaat van {GAMES} spellen\nBob: {TWO.wins[1]}\nAnn: {TWO.wins[0]}"
    found = check(text, columns="wins", names="Ann,Bob", **STOP)
    assert ([each.number for each in found.checks], len(found.unchecked)) == (TWO.wins, 1)


def test_all_other_numbers_are_listed():
    text = "Seed 42\n" + TWO.each("{name}: {w} in 1.5 s") + "\nBye\nDone 1 2 3"
    found = check(text, columns="wins,skip", **STOP)
    assert [(each.label, each.place[-5:], each.text) for each in found.unchecked] == [
        ("skip", "row 2", "1.5"),
        ("skip", "row 3", "1.5"),
        ("Seed", "row 1", "42"),
        ("Done", "row 5", "1 2 3"),
    ]


@pytest.mark.parametrize(
    ("text", "columns", "says"),
    [
        *((re.sub(r"1[34]", out, TWO.rounds("{},{}")), "p1,p2", "write 0 for out") for out in ("OUT", "")),
        ("\n".join(f"{total or 'raus'}: {n}" for total, n in ONE.histogram.items()), "total,count", "add `games`"),
        (f"Simulating {GAMES} games\n" + TWO.each("{name}: {w}"), "wins", "row 1: .* unlike the others"),
        *(
            (f"{first}\n{second}\n" + TWO.each("{name}: {w}"), "wins", "row 1: .* unlike the others")
            for first, second in [("Target 12", "Seed 42"), ("Seed 42", "Target 12")]
        ),
    ],
    ids=lambda text: text[:15],
)
def test_no_mismatch_from_lines_that_were_left_out_or_taken_in(text, columns, says):
    with pytest.raises(BadFileError, match=says):
        check(text, columns=columns, strategy="stop:9", games=GAMES if columns == "wins" else None)


def test_a_skipped_column_leaves_a_wrong_histogram_its_verdict():
    text = "\n".join(f"{total}: {n} ({n / GAMES:.1%})" for total, n in Found(1, top=5).histogram.items())
    assert check(text, columns="total,count,skip", strategy="stop:9").verdict == "inconsistent"


def test_a_title_leaves_wrong_figures_their_verdict():
    text = f"Results over {GAMES} games\n1: 1436\n2: 2526\nBust above 12"
    assert check(text, columns="seat,wins", **STOP).verdict == "inconsistent"


def test_a_header_that_comes_again_starts_a_run():
    text = "\n".join("=== Resultat ===\n" + found.each("{name}: {w}") for found in SEEDS)
    found = check(text, columns="wins", **STOP)
    assert (found.verdict, found.rules.players, len(found.runs)) == ("consistent", 2, 3)


def test_games_in_the_rows_must_agree_with_the_option():
    with pytest.raises(BadFileError, match="it has games 5, but `games` is 4000"):
        check("Ann: 2/5\nBob: 3/8", columns="wins,games", **STOP)


@pytest.mark.parametrize(
    "rows", [list(enumerate(TWO.wins, 1)), [{"a": 1, "b": TWO.wins[0]}, {"a": 2, "b": TWO.wins[1]}]]
)
def test_rows_in_memory(rows):
    assert verify(Rules(12, 2), rows, columns="seat,wins", **STOP).verdict == "consistent"


def test_columns_need_a_file_with_such_lines():
    with pytest.raises(BadValueError, match="in a file"):
        verify(Rules(12), wins=[1, 2, 3], games=5, columns="wins")
    with pytest.raises(BadFileError, match=r"no line has exactly 3 numbers.* `columns` threshold,wins, "):
        check(SWEEP, columns="threshold,wins,busts", **DUEL)
