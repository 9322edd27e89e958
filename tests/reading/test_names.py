"""Players may be called anything, the reader's own words included."""

import csv
from io import StringIO

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from rollorstop import BadFileError, RollOrStopError, Rules, score
from rollorstop.reading import vocabulary
from rollorstop.reading.cells import is_value, read_entry
from rollorstop.reading.sheets.scoresheet import read_scoresheet
from rollorstop.reading.source import read_source
from tests.reading.inputs import check, read
from tests.reading.programs import GAMES, THREE, Found

PLAIN = ["Max", "Ronda", "Mark 1", "Zoë", "Mary Ann", "Drew", "A", "Min", "李", "Яна", "سارة", "Ζωή", "O'Neil"]
PLAIN += ["राम", "रमा", "ยิ้ม"]
WORDS = sorted({word.title() for word in vocabulary._IDEA_OF if word.isalpha()} | {"MC", "First", "Second", "Nobody"})
# Words that say nothing about a figure, and so are names in a sentence too.
IDLE = [word for word in WORDS if not any(vocabulary.label_of(word)[:3]) and not word.endswith(("ed", "al"))]
IDLE += ["Sim"]


def names(words, plain=PLAIN):
    return st.lists(st.sampled_from(plain) | st.sampled_from(words), min_size=2, max_size=4, unique_by=str.lower)


def is_for_all(name):
    """Whether a last row with this name is one of sums, of averages or of ties."""
    label = vocabulary.label_of(name)
    return label.topic in ("total", "mean", "ties", "nobody", "all_out") or "all" in label.ideas


TABLES = [
    ("player,games,wins,busts,mean", "{name},{n},{w},{b},{m}"),
    ("Name;Mean score;Busts;Wins;Games", "{name};{m};{b};{w};{n}"),
    ("Player    Wins    Busts    Avg    Games", "{name}    {w:,}    {b:,}    {m}    {n:,}"),
    ("| Player | Games | Wins | Busts | Mean |\n|-|-|-|-|-|", "| {name} | {n} | {w} | {b} | {m} |"),
    ("", '{{"name": "{name}", "games": {n}, "wins": {w}, "busts": {b}, "mean": {m}}}'),
]
SENTENCES = [
    ("Games: {n}", "{name}: {w} wins, {b} busts, mean {m}"),
    ("{n:,} games:", "{name} won {w:,} times and went bust {b:,} times, average score {m}"),
    ("{n} games", "{name} wins: {w}\n{name} busts: {b}\n{name}'s mean: {m}"),
    ("n = {n}", "Player {s} wins={w} busts={b} avg={m}"),
]


def assert_comes_back_whole(style, names, games, random):
    seats = [(random.randint(0, games), random.randint(0, games), random.randint(100, 1100) / 100) for _ in names]
    rows = (style[1].format(s=s, name=names[s - 1], n=games, w=w, b=b, m=m) for s, (w, b, m) in enumerate(seats, 1))
    run = read("\n".join([style[0].format(n=games), *rows]))
    found = {(claim.seat, claim.measure): (claim.number, claim.games) for claim in run.claims}
    measures = ("wins", "busts", "mean")
    assert found == {(s, m): (n, games) for s, seat in enumerate(seats) for m, n in zip(measures, seat, strict=True)}


@settings(max_examples=3 * settings.default.max_examples)
@given(st.sampled_from(TABLES), names(WORDS), st.integers(200, 10**6), st.randoms())
def test_under_player_any_word_is_a_name(style, names, games, random):
    assert_comes_back_whole(style, [*names, "Last"] if is_for_all(names[-1]) else names, games, random)


@settings(max_examples=3 * settings.default.max_examples)
@given(
    st.sampled_from(SENTENCES),
    names(IDLE, [name for name in PLAIN if name not in ("Mark 1", "Min")]),
    st.integers(200, 10**6),
    st.randoms(),
)
def test_in_sentences_that_are_alike_the_word_that_differs_is_a_name(style, names, games, random):
    assert_comes_back_whole(style, names, games, random)


def test_idle_words_are_those_that_players_have_been_called():
    assert {"MC", "Data", "Info"} <= set(IDLE)


LATE = Found(3, 11)  # whose figures for two of the seats are far from those of a game for two
WRITTEN = [
    lambda names: LATE.each("{name} wins: {w}", names=names),
    lambda names: LATE.each("{name} wins {w}", ", ", names),
    lambda names: LATE.each("Wins for {name}: {w}", names=names),
    lambda names: LATE.each("{name}: {w} wins, {b} busts", names=names),
    lambda names: LATE.each("{name}: {wr:.2%}", names=names),
    lambda names: LATE.each("{name}\n  wins: {w}", names=names),
    lambda names: "who,wins\n" + LATE.each("{name},{w}", names=names),
    lambda names: "player,wins\n" + LATE.each("{name},{w}", names=names),
    lambda names: LATE.each("{name}_wins", ",", names) + "\n" + LATE.each("{w}", ","),
    lambda names: "," + ",".join(names) + "\nwins," + LATE.each("{w}", ","),
    lambda names: "{" + LATE.each('"{name}": {w}', ", ", names) + "}",
    lambda names: "{" + LATE.each('"{name}": {{"wins": {w}}}', ", ", names) + "}",
    lambda names: f"round,{','.join(names)}\n" + LATE.rounds("{g},{},{},{}", 100),
]


@settings(max_examples=6 * settings.default.max_examples)
@given(st.sampled_from(WRITTEN), st.sampled_from(WORDS), st.integers(0, 2))
def test_no_name_makes_right_figures_inconsistent(written, word, seat):
    names = ["Ann", "Bob"]
    names.insert(seat, word)
    text = written(names)
    if vocabulary.label_of(word).topic in ("ties", "nobody", "all_out", "busts", "losses", "alone", "best"):
        return  # such a word says of itself what is counted
    try:
        found = check(text, strategy="stop:11", games=None if text.startswith("round") else GAMES)
    except RollOrStopError:
        return
    assert found.verdict == "consistent", text[:100]


@pytest.mark.parametrize("name", ["Sim", "Data", "Total", "Best", "Winner", "Target", "Games"])
def test_in_a_log_a_column_of_turns_is_a_players(name):
    found = check(f"round,Ann,{name},Cy\n" + THREE.rounds("{g},{},{},{}"), strategy="stop:9")
    assert (found.verdict, found.rules.players, found.unchecked) == ("consistent", 3, ())


@pytest.mark.parametrize("names", [("Ann", "Bob", "Sim"), ("Sim", "MC", "Data"), ("Day", "Info", "Cy")])
def test_names_that_share_a_line_or_a_header(names):
    header = THREE.each("{name}_wins", ",", names) + "\n" + THREE.each("{w}", ",")
    for text in (THREE.each("{name} wins {w}", ", ", names), header):
        assert [each.number for each in check(text, strategy="stop:9", games=GAMES).checks] == THREE.wins


@pytest.mark.parametrize("line", ["Best win rate: 0.469", "Average wins: 1832.0", "Closest to 12 wins", "Took 2 s"])
def test_a_line_that_is_no_players_leaves_the_verdict(line):
    for top, verdict in ((6, "consistent"), (5, "inconsistent")):
        text = Found(top=top).each("{name} wins: {w}\n{name} busts: {b}") + f"\n{line}"
        assert check(text, strategy="stop:9", games=GAMES).verdict == verdict


def test_a_dealer_among_names_is_last_only_if_the_figures_agree():
    text = f"{GAMES} games\n" + Found(2).each("{name} wins: {w}", names=("Ann", "Dealer"))
    assert check(text, strategy="stop:9").verdict == "consistent"
    with pytest.raises(BadFileError, match="`columns`"):
        check("20000 games\nAi wins: 10648\nAnn wins: 13162", target=10, strategy="match:7")


CELLS = st.sampled_from(["7", "8", "9", "10", "OUT", "5+3", "6+4", "4+4+5"])
LAYOUTS = [
    lambda names, rows: "\n".join(map(",".join, [names, *rows])),
    lambda names, rows: "\n".join(";".join([str(n or "Round"), *row]) for n, row in enumerate([names, *rows])),
    lambda names, rows: "\n".join(map("   ".join, [names, *rows])),
    lambda names, rows: "\n".join(map("\t".join, zip(names, *rows, strict=True))),
    lambda names, rows: "\n".join(f"{name}: {', '.join(cells)}" for name, *cells in zip(names, *rows, strict=True)),
    lambda names, rows: "\n".join(
        f"Round {n}: " + ", ".join(map(": ".join, zip(names, row, strict=True))) for n, row in enumerate(rows, 1)
    ),
    lambda names, rows: "\n".join(", ".join(map(" ".join, zip(names, row, strict=True))) for row in rows),
]


@settings(max_examples=6 * settings.default.max_examples)
@given(names([word for word in WORDS if not is_value(word)]), st.sampled_from(LAYOUTS), st.data())
def test_a_sheet_comes_back_whole(names, layout, data):
    """With a column for each player it always does, given their number. Else it may be refused for a word."""
    rows = data.draw(st.lists(st.lists(CELLS, min_size=len(names), max_size=len(names)), min_size=2, max_size=4))
    try:
        sheet = read_scoresheet(read_source(StringIO(layout(names, rows))), Rules(10), len(names))
    except BadFileError as error:
        assume("could be a round or the sums" not in str(error))
        # Down the side, the first name stands where a heading may; above, "Round" is one.
        assert layout not in LAYOUTS[:3] or "Round" in names
        assert not set(names) <= set(PLAIN) - {"Mark 1"}
        return
    assert list(sheet.names) == names
    assert [list(row.entries) for row in sheet.rounds] == [list(map(read_entry, row)) for row in rows]


ODD = ["total", "A total", "A", "R1", "R2", "a=1", "[x]", "{", "B: 2", "5 Mai", "out", 'Al, "Bo"', "a;b", "# A tibble"]
THROWS = st.sampled_from(["1", "2", "3", "6", "1+2", "4+4+5"])


@settings(max_examples=3 * settings.default.max_examples)
@given(st.lists(st.sampled_from(WORDS) | st.sampled_from(ODD), min_size=1, max_size=4, unique=True), st.data())
def test_what_the_page_saves_is_always_read(names, data):
    rows = data.draw(st.lists(st.lists(THROWS, min_size=len(names), max_size=len(names)), min_size=1, max_size=4))
    file = StringIO()
    file.write("\ufeff")
    csv.writer(file).writerows([["round", *names], *([number, *row] for number, row in enumerate(rows, 1))])
    sheet = read_scoresheet(read_source(StringIO(file.getvalue())), Rules(9), None)
    assert list(sheet.names) == names
    assert [list(row.entries) for row in sheet.rounds] == [list(map(read_entry, row)) for row in rows]


@pytest.mark.parametrize("name", ["Total", "Best", "Winner"])
def test_the_pages_sheet_is_known_without_its_byte_order_mark(name):
    found = score(Rules(7), StringIO(f"round,Ann,{name}\n1,3+3,6\n2,4+5,5\n"), any_players=True)
    assert found.winners == {"wins": (name,), "totals": (name,)}
