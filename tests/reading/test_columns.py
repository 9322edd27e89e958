"""`columns` says what a file's numbers are, and the reader asks for it where it cannot tell."""

import json
import re

import pytest

from rollorstop import BadFileError, BadValueError, Rules, verify
from rollorstop.reading.told import numbers_in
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
        ("７：０．４８ #DIV/0!", ["7", "0.48"]),
        ("1,200,300", ["1", "200", "300"]),
        ('Mary Ann,100,550,"21,465"', ["100", "550", "21,465"]),
        ("7;0,498;20.000", ["7", "0,498", "20.000"]),
        ("Player 1 won 21,465 of 50,000.", ["1", "21,465", "50,000"]),
        ("wins: 4377,4390,4342", ["4377", "4390", "4342"]),
        ("(5,0.26) 5e4 -1 3-4 8767/20000 .5", ["5", "0.26", "5e4", "-1", "3", "4", "8767", "20000", ".5"]),
        ("\x1b[1;32mИгрок 1\x1b[0m: 21\u202f465", ["1", "21\u202f465"]),
    ],
)
def test_the_numbers_in_a_line(line, numbers):
    assert numbers_in(line) == numbers


@pytest.mark.parametrize(
    ("text", "columns", "options", "about"),
    [
        (SWEEP, "threshold,wins", DUEL, [("wins", 1)] * 6),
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
    found = check(written(Found(2, top=top)), columns=columns, players=2, **STOP)
    assert (found.verdict, found.games) == ("consistent" if top == 6 else "inconsistent", GAMES)
    assert top == 6 or found.suspects[0].id == "die-short"


def test_wrong_figures_get_a_verdict_only_once_they_have_labels():
    with pytest.raises(BadFileError, match=r"row 1: .*'7: 0.830000', as in `columns` threshold,wins\."):
        check(WRONG_SWEEP, **DUEL)
    assert check(WRONG_SWEEP, columns="threshold,wins", **DUEL).verdict == "inconsistent"


def test_all_other_numbers_are_listed():
    text = "Seed 42\n" + TWO.each("{name}: {w} in 1.5 s") + "\nBye\nDone 1 2 3"
    found = check(text, columns="wins,skip", **STOP)
    assert [(each.label, each.place[-5:], each.text) for each in found.unchecked] == [
        ("Seed", "row 1", "42"),
        ("skip", "row 2", "1.5"),
        ("skip", "row 3", "1.5"),
        ("Done", "row 5", "1 2 3"),
    ]


@pytest.mark.parametrize(
    ("text", "columns", "says"),
    [
        *((re.sub(r"1[34]", out, TWO.rounds("{},{}")), "p1,p2", "write 0 for out") for out in ("OUT", "NA", "")),
        ("\n".join(f"{total or 'raus'}: {n}" for total, n in ONE.histogram.items()), "total,count", "give `games`"),
        (f"Simulating {GAMES} games\n" + TWO.each("{name}: {w}"), "wins", "row 1: `columns` makes a row of this"),
        *(
            (f"{first}\n{second}\n" + TWO.each("{name}: {w}"), "wins", "row 1: `columns` makes a row of this")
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
    with pytest.raises(BadFileError, match="it has 5 games, but `games` says 4,000"):
        check("Ann: 2/5\nBob: 3/8", columns="wins,games", **STOP)


@pytest.mark.parametrize("rows", [list(enumerate(TWO.wins, 1)), dict(enumerate(TWO.wins, 1))])
def test_rows_in_memory(rows):
    assert verify(Rules(12, 2), rows, columns="seat,wins", **STOP).verdict == "consistent"


@pytest.mark.parametrize("columns", ["wnis", "seat,,wins", "", [], [5], 5, "seat,luck", "skip"])
def test_labels_that_say_nothing(columns):
    with pytest.raises(BadValueError, match="`columns` takes"):
        check(SWEEP, columns=columns, **DUEL)


def test_columns_need_a_file_with_such_lines():
    with pytest.raises(BadValueError, match="in a file"):
        verify(Rules(12), wins=[1, 2, 3], games=5, columns="wins")
    with pytest.raises(BadFileError, match=r"no line has exactly 3 numbers.* as in `columns` threshold,wins\."):
        check(SWEEP, columns="threshold,wins,busts", **DUEL)


UNCLEAR = [
    "\n".join(f"{n},{n**4 / 100:.2f},{30 - 1.7 * n:.2f}" for n in range(1, 11)),
    "\n".join(f"{n:2}: {(n / 10) ** 4:.6f} {0.5 - n / 40:.6f} [roll]" for n in range(10)),
    "\n".join(f"{n}: {n / 13:.4f}" for n in range(1, 11)),
    "\n".join(f"{n} {100 * n}" for n in range(5, 11)),
    "\n".join(f"{n},{11 - n},{n % 3}" for n in range(1, 11)),
    "\n".join(f"{n / 13:.4f}" for n in range(1, 11)),
    "Win rates:\n" + "\n".join(f"{n}: {n / 13:.4f}" for n in range(1, 11)),
    "Limit\n" + "\n".join(f"({n}) Ahead: {5 * n}.36% | Behind: {90 - 5 * n}.20%" for n in range(5, 11)),
    "Luck: 3\nStreak: 4",
    "   threshold  mean\n1  8  9.19\n0  7  8.81",
    "Wins for Sim: 2340\nWins for MC: 2374",
    TWO.rounds("{},{},{won}", tie="0"),
    WRONG_SWEEP,
]


@pytest.mark.parametrize("text", UNCLEAR, ids=lambda text: text[:20])
@pytest.mark.parametrize("options", [{"players": 2, "strategy": "stop:9"}, {"players": 2, "strategy": "stop:K,stop:9"}])
def test_a_refusal_for_want_of_meaning_shows_a_line_and_columns_that_fit_it(text, options):
    try:
        found = check(text, games=GAMES, **options)
    except BadFileError as error:
        message = str(error)
    else:
        assert (text[:9], found.runs[0]) == ("Win rates", {"threshold": 1})  # with K, nothing is left to ask
        return
    line, columns = re.search(r"lines such as '(.*)', as in `columns` (\S+)\. ", message).groups()
    assert line in [" ".join(each.split()) for each in text.splitlines()]
    assert len(columns.split(",")) == len(numbers_in(line))
    assert not re.search(r"`players`|seat \d", message)


@pytest.mark.parametrize(
    "text", ["\n".join(f"{first},{min(second + 1, 12)}" for first, second in TWO.raw[:400]), "out: 9\n9: 70\n12: 900"]
)
def test_a_log_or_a_histogram_whose_shape_leaves_no_doubt_needs_no_suspect(text):
    found = check(text, strategy="stop:9")
    assert (found.verdict, found.suspects) == ("inconsistent", ())


@pytest.mark.parametrize(
    "text",
    [
        "0 | 534 ****\n9 | 1094 *********",
        "Map(2) {'a' => 5, 'b' => 6}\n{ 1 => 5 }",
        "Player 2 wins: 2374",
        "Wins: 2340",
    ],
)
def test_a_refusal_that_may_come_from_a_misreading_offers_columns_too(text):
    with pytest.raises(BadFileError, match=r"[Ss]ay what each number is in lines such as .* as in `columns` "):
        check(text, **STOP)


def test_the_command_line(cli, tmp_path):
    (tmp_path / "sweep.txt").write_text(WRONG_SWEEP)
    line = f"verify sweep.txt --target 12 --players 2 --strategy stop:K --games {GAMES}"
    status, _, refusal = cli(line)
    advice = re.search(r"--columns \S+\w", refusal)[0]
    assert (status, advice) == (2, "--columns threshold,wins")
    status, output, _ = cli(f"{line} {advice} --format json")
    assert (status, len(json.loads(output)["runs"])) == (1, 6)
