"""Summaries in many styles, each read as the same figures."""

import pytest

from rollorstop import BadFileError, BadValueError, Rules, verify
from rollorstop.reading.listed import listed_study
from tests.reading.inputs import given, read

WINS, BUSTS = [21191, 23728, 26818], [13597, 18298, 23182]


def each(template, first=1, joined="\n"):
    """A line for each seat: its number n, wins w and busts b, as rates wr and br, and as percentages wp and bp."""
    return joined.join(
        template.format(n=n, w=w, b=b, wr=w / 50000, br=b / 50000, wp=w / 500, bp=b / 500, name="ABC"[n - first])
        for n, (w, b) in enumerate(zip(WINS, BUSTS, strict=True), first)
    )


def european(text):
    return text.translate(str.maketrans(",.", ".,"))


def assert_reads(claims, measures):
    expected = {(name, seat): n for name, counts in measures.items() for seat, n in enumerate(counts)}
    found = [claim for claim in claims.claims if claim.measure in measures]
    assert {(claim.measure, claim.seat) for claim in found} == expected.keys()
    for claim in found:
        key = claim.measure, claim.seat
        assert claim.games == 50000
        assert claim.low <= expected[key] <= claim.high <= claim.low + (0 if claim.is_count else 80)


WINS_AND_BUSTS = [
    f"wins {WINS} busts {BUSTS} games 50000",
    "seat,games,wins,busts\n" + each("{n},50000,{w},{b}"),
    " SEAT , Games , WINS , Busts \n\n" + each(" {n} , 50000 , {w} , {b} ", 0, "\n,,,\n"),
    "seat,games,wins,busts\n" + each('{n},"50,000","{w:,}","{b:,}"'),
    "sep=;\nSeat;Games;Wins;Busts\n" + european(each("{n};50,000;{w:,};{b:,}")),
    "Seat;Games;Win %;Bust %\n" + european(each("Seat {n};50000;{wp:.1f};{bp:.1f}")),
    "Seat;Games;Win %;Bust %\n" + european(each("Seat {n};50 000;{wp:.3f} %;{bp:.3f} %")),
    "Seat\tGames\tWin %\tBust %\n" + each("{n}\t5e4\t{wr}\t{br}"),
    "Title,,,,\n,,,,\n,seat,games,wins,busts\n" + each(",{n},50000,{w},{b}") + "\n,Total,150000,71737,55077",
    ",seat,games,wins,busts\n" + each("{n},P{n},50000,{w},{b}", 0),
    "games,50000\nplayer,wins,busts,mean,notes\n" + each("{name},{w},{b},7.5,fine"),
    '# 50,000 games\n"seat","win\nrate","bust rate"\n' + each("{n},{wr},{br}"),
    "wins,busts,n_games\n" + each("{w},{b},50000"),
    "seat,wins,win_rate,exact_win_rate,busts,games\n" + each("{n},{w},{wr},0.5,{b},50000"),
    "seat,1,2,3\ngames,50000,50000,50000\nwins,21191,23728,26818\nbusts,13597,18298,23182",
    ",Player 1,Player 2,Player 3\nwins,21191,23728,26818\nbusts,13597,18298,23182\nSimulated 50000 games",
    "games,50000\nwins,21191,23728,26818\nbusts,13597,18298,23182",
    "games,p1_wins,p2_wins,p3_wins,p1_busts,p2_busts,p3_busts\n50000,21191,23728,26818,13597,18298,23182",
    "Results of 50000 games\nSeat   Win rate   Bust rate\n-----  --------   ---------\n" + each("{n}   {wr}   {br}"),
    "N = 50000\nplayer wins busts\n" + each("{n} {w} {b}"),
    "Trials: 50,000\nPlayer      Wins     Busts\n" + each("Player {n}   {w:,} ({wp:.1f}%)  {b:,} ({bp:.1f}%)"),
    "   games   wins  busts\n" + each("{n}  50000  {w}  {b}", 0),
    "      games   wins  busts\nseat                     \n" + each("{n}     50000  {w}  {b}"),
    "   seat  games   wins  busts\n" + each("{n}     {n}  50000  {w}  {b}", 0) + "\n\n[3 rows x 4 columns]",
    "## Run\n\n| **Seat** | Games | Wins | Busts |\n|:-|-:|-:|-:|\n" + each("| {n} | 50,000 | {w:,} | {b:,} |"),
    "┌─┬─┐\n│ Seat │ Games │ Wins │ Busts │\n├─┼─┤\n" + each("│ {n} │ 50000 │ \x1b[1m{w}\x1b[0m │ {b} │") + "\n└─┴─┘",
    "games=50000\n" + each("seat={n} wins={w} busts={b}"),
    "target=12 players=3 games=50000 seed=1\n" + each("player={n}, wins={w}, busts={b}", 0),
    "Simulating 50,000 games with 3 players, target 12...\n" + each("Player {n}: {w} wins ({wp:.2f}%), {b} busts"),
    "After 50000 rounds:\n" + each("Seat {n}: win rate {wr:.4f}, bust rate {br:.4f}", 0) + "\nTook 1.52 seconds",
    "50000 games\n" + each("P{n} win {wp:.1f}% bust {bp:.1f}% mean 7.41"),
    "Games played: 50000\n" + each("Player {n} won {w} games and went bust {b} times"),
    "Games: 50000\n" + each("Player {n}\n  wins: {w}\n  busts: {b}\n  average: 7.2"),
    "Games: 50000\nWins:\n" + each("  Player {n}: {w}") + "\nBusts:\n" + each("  Player {n}: {b}"),
    "Games: 50000\n" + each("Player {n} | wins: {w} | busts: {b}") + "\nNobody won: 2262",
    "Games: 50000\nWins: 21191, 23728, 26818\nBusts: 13597 18298 23182",
    "Games: 50000\nwins: [21191, 23728, 26818]\nbusts [13597 18298 23182]",
    "50000 trials\nWins: Counter({2: 26818, 1: 23728, 0: 21191})\nBusts: Counter({2: 23182, 1: 18298, 0: 13597})",
    "{'games': 50000, 'wins': {1: 21191, 2: 23728, 3: 26818}, 'busts': array([13597, 18298, 23182])}",
    "games: 50000\n" + each("Player {n}: {{'wins': np.int64({w}), 'busts': {b}}}"),
    '{"games": 50000, "seats": [' + each('{{"seat": {n}, "wins": {w}, "busts": {b}}}', 1, ", ") + "]}",
    '{"n": 50000, "players": 3,\n "winRates": [0.42382, 0.47456, 0.53636],\n "busts": [13597, 18298, 23182]}',
    '{"trials": 50000, "players": {' + each('"player_{n}": {{"wins": {w}, "busts": {b}}}', 1, ", ") + "}}",
    '{"trials": 50000, "players": {' + each('"{n}": {{"wins": {w}, "busts": {b}}}', 0, ", ") + "}}",
    '{"trials": 50000, "results": {' + each('"{name}": {{"wins": {w}, "busts": {b}}}', 1, ", ") + "}}",
    "[" + each('{{"games": 50000, "wins": {w}, "busts": {b}}}', 1, ",\n") + "]",
    '{"games": 50000}\n' + each('{{"seat": {n}, "wins": {w}, "busts": {b}}}'),
]
WINS_ALONE = [
    each("wins[{n}] = {w}", 0) + "\nout of 50000",
    "50000 games\nwin % by seat: 42.4 / 47.5 / 53.6",
    "50000 games\n" + each("Seat {n} wins {wr:.4f} [0.41, 0.55]"),
    each("Player {n} wins: {w}/50000 ({wp:.2f}%)"),
    each("Player {n} won {w} out of 50000 games"),
    each("Player {n} wins {w:,} of 50,000 ({wp:.1f}%)"),
    "Results after 50000 simulations:\n" + each("Player {n}: {wp:.2f}%"),
    "Win rates over 50000 games:\n" + each("  seat {n}: {wr:.4f} +/- 0.0022", 0),
    "Win rates over 50000 games: " + each("P{n} {wp:.1f}%", 1, ", "),
    "Win rates over 50000 games: [0.42382, 0.47456, 0.53636]",
    "50000 games\n" + each("Player {n} wins {wp:.1f}% of the time"),
    "50000 games\n" + each("P(player {n} wins) = {wr}"),
    "50000 games\n" + each("{name} wins: {w}").replace("A", "Zoë").replace("B", "Яна").replace("C", "李"),
    "50000 games\nFirst player wins: 21191\nSecond player wins: 23728\nThird player wins: 26818",
    "50000 games\n" + each("{n}: {wr}", 0),
    "50000 games\n" + each("{n} {wr}", 0),
    "50000 games\n" + each("player {n} {wr}", 0),
    "50000 games\nCounter({3: 26818, 2: 23728, 1: 21191, None: 2262})",
    "50000 games\ndefaultdict(<class 'int'>, {'P1': 21191, 'P3': 26818, 'P2': 23728})",
    "50000 games\n[21191, 23728, 26818]",
    "Game night!\n50000 games\n[21191, 23728, 26818]",
    "Time: 12:03\n50000 games\nid,wins\n" + each("{n},{w}"),
    "50000 games\n21191 23728 26818",
    "50000 games\nwinner\n2    26818\n1    23728\n0    21191\nName: count, dtype: int64",
    "50000 games\nseat,count\n" + each("{n},{w}"),
    "50000 games\nwins\n21191\n23728\n26818",
]


@pytest.mark.parametrize("text", WINS_AND_BUSTS)
def test_wins_and_busts(text):
    assert_reads(read(text), {"wins": WINS, "busts": BUSTS})


@pytest.mark.parametrize("text", WINS_ALONE)
def test_wins_alone(text):
    assert_reads(read(text), {"wins": WINS})


HISTOGRAMS = [
    "total,count\n0,20\n9,50\n10,30",
    "Final score\tFrequency\nOUT\t20\n9\t50\n10\t30\nTotal\t100",
    "score,n,percent\n9,50,50.0\n10,30,30.0\nX,20,20.0",
    "total,count\n9,50\n10,30\n13,15\n14,5",
    "total,count\n9E+00,5E+01\n1E+01,3E+01\n>12,2E+01",
    "total,games\n0,20\n9,50\n10,30",
    "0,20\n9,50\n10,30",
    "Counter({9: 50, 10: 30, 0: 20})",
    "Final totals: {'bust': 20, 9: 50, 10: 30}",
    "Counter({9: 50, 10: 30, None: 20})",
    "[(0, 20), (9, 50), (10, 30)]",
    '{"games": 100, "finals": {"out": 20, "9": 50, "10": 30}}',
    "bust: 20\n9: 50\n10: 30",
    " 0 -> 20 (20.0%)\n 9 -> 50 (50.0%)\n10 -> 30 (30.0%)",
    "Total 0: 20 times\nTotal 9: 50 times\nTotal 10: 30 times",
    "total=0 count=20\ntotal=9 count=50\ntotal=10 count=30",
    " 0 | ## 20\n 9 | ##### 50\n10 | ### 30",
    "total\n9     50\n10    30\n0     20\nName: count, dtype: int64",
    "       count\ntotal\n0     20\n9     50\n10    30",
]


@pytest.mark.parametrize("text", HISTOGRAMS)
def test_histograms(text):
    claims = read(text)
    assert {claim.total: (claim.low, claim.high) for claim in claims.claims if claim.is_count} == {
        None: (20, 20),
        9: (50, 50),
        10: (30, 30),
    }
    assert (claims.setup.rules.players, claims.complete) == (1, {0: 100})


@pytest.mark.parametrize(
    "text",
    [
        "total,p1,p2\n0,200,400\n9,800,\n10,,600",
        "seat,total,count\n1,0,200\n1,9,800\n2,0,400\n2,10,600",
        "Seat 1\n0: 200\n9: 800\nSeat 2\nout: 400\n10: 600",
        "Player 0: Counter({9: 800, 0: 200})\nPlayer 1: Counter({10: 600, 0: 400})",
        '{"finals": [{"0": 200, "9": 800}, {"0": 400, "10": 600}]}',
        '{"seats": [{"seat": 1, "finals": {"out": 200, "9": 800}}, {"seat": 2, "finals": {"out": 400, "10": 600}}]}',
    ],
)
def test_histograms_by_seat(text):
    found = {(claim.seat, claim.total): claim.low for claim in read(text).claims}
    assert found == {(0, None): 200, (0, 9): 800, (1, None): 400, (1, 10): 600}


@pytest.mark.parametrize(
    ("written", "low", "high"),
    [
        ("43%", 4250, 4399),
        ("0.425", 4245, 4259),
        ("42.5", 4245, 4259),
        ("0%", 0, 99),
        ("100%", 9950, 10000),
        ("43", 43, 43),
    ],
)
def test_a_figure_stands_for_all_that_rounds_or_truncates_to_it(written, low, high):
    [claim] = listed_study([written], None, given(games=10000)).runs[0].claims
    assert (claim.low, claim.high) == (low, high)


def test_in_an_option_a_point_is_a_decimal_point():
    [claim] = listed_study(["42.571"], None, given(games=10**6)).runs[0].claims
    assert (claim.low, claim.high) == (425705, 425719)


@pytest.mark.parametrize("text", ["player,wins\n1,412.25\n2,587.75", "{'P1': 412.33, 'P2': 587.67}"])
def test_match_wins_give_their_own_number_of_games(text):
    claims = read(text, rounds=4)
    assert [(claim.games, round(claim.low), claim.split) for claim in claims.claims] == [
        (1000, 412, True),
        (1000, 588, True),
    ]


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("seat,win_rate\n1,0.4\n2,0.6", "row 2: rates .* number of games"),
        ("seat,games,wins\n1,100,42\n2,100,147", "row 3: 147 cannot be"),
        ("seat,games,win %\n1,100,42\n2,100,147", "row 3: 147 cannot be"),
        ("seat,games,wins\n1,100,42\n2,100,", "row 3: the cell under 'wins' is empty"),
        ("seat,games,wins\n1,100,42\n2,100", "row 3: the cell under 'wins' is empty"),
        ("seat  games  wins\n1  100  42\n2  100", "row 3: a cell is missing"),
        ("seat,games,wins\n1,100,42,5\n2,100,50,5", "row 2: it has 4 cells"),
        ("seat,games,wins\n1,100,42\n2,100,many", "row 3: 'many' under 'wins'"),
        ("seat,games,wins\n1,100,42\n2,100,-5", "row 3: '-5'"),
        ("total,count\n#DIV/0!,20\n9,50", "row 2: .* is not a total"),
        ("seat,games,wins\nn/a,100,42\n2,100,50\n3,100,50", "row 2: 'n/a' is not a seat"),
        ("seat,games,wins\n1,0,0\n2,0,0", "row 2: the number of games"),
        ("seat,games,wins\n1,100,42\n3,100,50", "nothing for seat 2"),
        ("seat,games,wins\n1,100,42\n1,100,50", "row 3: 50 is a second figure"),
        ("seat,games,wins\n1,100,42\n2,100,50\nTotal,200,93", "row 4: the row of sums"),
        ("games: 100\ngames: 200\nP1 wins: 40", "row 1: it has 100 games, but .* 200"),
        ("games: 100\ntotal,count\n0,20\n9,50", "add up to 70"),
        ("player,match_wins\n1,40\n2,60", "match wins: give .*`rounds`"),
        ("100 games\nCounter({'Red': 60, 'Blue': 40})", "order of the seats"),
        ('{"games": 100, "games": 200, "wins": [1, 2]}', "'games' is given twice"),
        ('{"games": 100,\n "wins": [1, 2', "row 1: .* cannot be read"),
        ("{'wins': __import__('os').getcwd()}", "cannot be read"),
        ("[" * 5000, "row 1"),
        ("100 games\n1 42 20\n2 50 30", "row 2: nothing says what 20 is"),
        ("hello", "no figures"),
        ("", "no figures"),
    ],
)
def test_what_is_unclear_is_refused(text, says):
    with pytest.raises(BadFileError, match=says):
        read(text)


@pytest.mark.parametrize("wins", [[True], [None], ["many"], [float("nan")], [-1], [], "1,2", 5])
def test_bad_lists(wins):
    with pytest.raises(BadValueError, match="wins"):
        listed_study(wins, None, given(games=100)).runs[0]


@pytest.mark.parametrize(
    "listed",
    [
        {"wins": {55, 60}},
        {"busts": {20, 30}},
        {"strategy": {"stop:8", "stop:9"}},
        {"play": {"sheet", "stop:9"}, "rounds": 2},
        {"scores": {1, 0}, "rounds": 2},
        {"columns": {"seat", "wins"}},
    ],
)
def test_a_set_has_no_order_of_seats_or_columns(listed):
    with pytest.raises(BadValueError, match=f"`{next(iter(listed))}` takes a list in order, not a set"):
        verify(Rules(12, 2), games=100, **{"wins": [55, 60]} | listed)
