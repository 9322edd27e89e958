"""The charts are held to the results' numbers, as matplotlib's figures have them when they are saved."""

import os
import subprocess
import sys
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import matplotlib
import pytest
from matplotlib.figure import Figure
from PIL import Image

from rollorstop import Rules, bust_tables, compare, explain, fairness, house_rules, score, verify
from tests.questions.verify import student

pytestmark = pytest.mark.filterwarnings("error::UserWarning")  # as of a missing glyph, or a layout that collapses

SVG = "{http://www.w3.org/2000/svg}"
ODD_NAMES = ["$x$", "_Ann", "<b>&", "B\x07ob", "李小龍", "محمد", "W" * 200]


@pytest.fixture
def saved(cli, monkeypatch):
    """The figures that have been saved."""
    figures = []
    savefig = Figure.savefig

    def remember(figure, *arguments, **options):
        savefig(figure, *arguments, **options)
        figures.append(figure)

    monkeypatch.setattr(Figure, "savefig", remember)
    return figures


@pytest.fixture
def drawn(saved):
    """Returns the figure of a result."""

    def draw(result):
        result.save("chart.svg")
        return saved[-1]

    return draw


def lines_of(axes):
    return {line.get_label(): dict(line.get_xydata().tolist()) for line in axes.lines}


def floats(pairs):
    return {x: pytest.approx(float(y)) for x, y in pairs}


def texts_of(path):
    return [text.text for text in ElementTree.parse(path).iter(f"{SVG}text")]


def caption_of(figure):
    return " ".join(figure.get_supxlabel().split())


def scoresheet(names, rounds):
    rows = [[str(5 + (round + player**2) % 5) for player in range(len(names))] for round in range(rounds)]
    return [",".join(row) for row in (names, *rows)]


def test_the_risk_rises_by_sixths(drawn):
    tables = bust_tables([Rules(12), Rules(9)])
    throw, turn = map(lines_of, drawn(tables).axes)
    assert throw["target 9"] == floats((total, max(0, total - 3) / 6) for total in range(1, 10))
    assert turn["target 12"] == floats((row.stop_at, row.bust) for row in tables[0].thresholds)


def test_stopping_overtakes_rolling_at_the_mark(drawn):
    why = explain(Rules(9))
    lines = lines_of(drawn(why).axes[0])
    assert lines["if you stop"] == floats((working.total, working.stop) for working in why.totals)
    assert lines["if you roll"] == floats((working.total, working.roll) for working in why.totals)
    assert list(lines["stop from 7"]) == [6.5]


def test_every_crossing_is_marked(drawn):
    [axes] = drawn(explain(Rules(12, 2, faces=(1, 10)))).axes
    assert [line.get_xdata()[0] for line in axes.lines[2:]] == [2.5, 7.5, 9.5]


def test_fairness_has_the_seats_and_each_way_to_play_on_one_scale(drawn):
    games = fairness([Rules(target, players) for players in (2, 3) for target in (6, 9)])
    seats, *ways = drawn(games).axes[4:]
    assert lines_of(seats)["target 9"] == floats(enumerate(games[3].points, 1))
    for axes, match in zip(ways, games[3].matches, strict=True):
        assert lines_of(axes)["target 9"] == floats(enumerate(match.shares, 1))
        assert ("rotating" in axes.get_title("left"), "watch" in axes.get_title("left")) == (
            match.rotate,
            match is games[3].matches[2],
        )
    [(low, high)] = {axes.get_ylim() for axes in ways}
    assert low <= 0 < max(games[3].matches[0].shares) < high


def test_matches_of_several_lengths_are_drawn_by_their_spread(drawn):
    [game] = fairness(Rules(9, 2), [3, 1, 2])
    rotating = lines_of(drawn(game).axes[2])["target 9"]
    assert rotating == floats((match.rounds, match.spread) for match in game.matches[1::3])
    assert list(rotating) == [1, 2, 3]


@pytest.mark.parametrize("rules", [Rules(9, 2, hit_bonus=1), Rules(9, 2, scoring="totals")])
def test_an_amount_is_not_drawn_as_a_chance(drawn, rules):
    [game] = fairness(rules, [])
    [seats] = drawn(game).axes
    assert lines_of(seats)["target 9"] == floats(enumerate(game.scores, 1))
    assert not any("%" in text for text in texts_of("chart.svg"))


def test_house_rules_are_bars_with_the_fairest_on_top(drawn):
    ratings = compare(house_rules(Rules(12)))
    spread, skill = drawn(ratings).axes
    assert [bar.get_width() for bar in spread.patches] == pytest.approx([float(game.spread) for game in ratings])
    assert [bar.get_width() for bar in skill.patches] == pytest.approx([float(game.skill) for game in ratings])
    names = [label.get_text() for label in spread.get_yticklabels()]
    assert (names[0], names[-1], spread.yaxis_inverted()) == ("exactly 3 throws (no choices)", "ties: last", True)
    assert [name for name, value in zip(names, skill.texts, strict=True) if " pt" in value.get_text()] == [
        "hit bonus 1"
    ]


def test_a_match_sets_the_bars_and_one_that_is_too_large_says_so(drawn):
    ratings = compare([Rules(6, 2), Rules(6, 2, hit_bonus=1)], rounds=2)
    unsolved = replace(ratings[1], match=replace(ratings[1].match, shares=None, spread=None))
    spread, _ = drawn(type(ratings)([ratings[0], unsolved])).axes
    assert [bar.get_width() for bar in spread.patches] == pytest.approx([float(ratings[0].match_spread), 0])
    assert [text.get_text() for text in spread.texts] == [f"{float(ratings[0].match_spread):.2%}", "too large"]


def test_a_high_target_is_explained_near_its_crossing(drawn):
    why = explain(Rules(300))
    [axes] = drawn(why).axes
    assert (list(axes.lines[0].get_xdata()), why.crossings) == (list(range(275, 301)), ((297, 298),))


def test_a_review_has_the_scores_or_the_shares(drawn):
    sheet = ["Ann,Bob", "9,7", "3,OUT", "6,7"]
    assert lines_of(drawn(score(Rules(9, 2), sheet)).axes[0]) == {
        "Ann\n2 points, total 18": {0: 0, 1: 1, 2: 2, 3: 2},
        "Bob\n1 point, total 14": {0: 0, 1: 0, 2: 0, 3: 1},
    }
    review = score(Rules(9, 2), sheet, play="watch")
    _, bob, worst = lines_of(drawn(review).axes[0]).values()
    assert bob == floats(enumerate(shares[1] for shares in (review.opening_shares, *review.shares)))
    assert list(worst) == [review.worst.round - 0.5]


def test_players_named_for_colours_are_drawn_in_them(drawn):
    green, red = drawn(score(Rules(9, 2), ["Red,Green", "7,8"])).axes[0].lines
    assert (red.get_color(), green.get_color()) == ("#d55e00", "#009e73")


def test_a_wrong_figure_stands_out_with_a_bar_that_misses_the_exact_value(drawn):
    found = verify(Rules(9), games=1000, wins=[410, 465, 700])
    [axes] = drawn(found).axes
    lines = lines_of(axes)
    assert lines["exact"] == floats((check.seat, check.exact) for check in found.checks)
    assert (lines["claimed"], lines["wrong"]) == ({1: 0.41, 2: 0.465}, {3: 0.7})
    bars = axes.collections[0].get_segments()
    assert [low < lines["exact"][seat] < high for (seat, low), (_, high) in bars] == [True, True, False]


def test_the_wrong_file_of_a_class_comes_first(drawn):
    for group in range(1, 8):
        Path(f"{group}.csv").write_text(student.scorepad(12, group, group == 3 and "stops-late", target=9, stop=6))
    files = [f"{group}.csv" for group in range(1, 8)]
    figure = drawn(verify(Rules(9), files, strategy="stop:6", scoresheet=True))
    assert (figure.axes[0].get_xlabel(), list(lines_of(figure.axes[0])["wrong"])) == ("File", [3])
    assert "Drawn: 8 of the" in caption_of(figure)


@pytest.mark.parametrize(
    ("result", "said"),
    [
        (lambda: bust_tables(map(Rules, range(1, 21))), "7 of the 20 games"),
        (lambda: bust_tables([Rules(9), Rules(9, dice=2)]), "1 of the 2 games"),
        (lambda: fairness([Rules(3, players) for players in range(1, 10)], []), "7 of the 9 games"),
        (lambda: compare([Rules(target, 1) for target in range(1, 32)]), "30 of the 31 rows"),
        (lambda: score(Rules(9, 8), scoresheet(list("ABCDEFGH"), 2)), "7 of the 8 players"),
    ],
)
def test_a_chart_of_a_part_says_so(drawn, result, said):
    assert said in caption_of(drawn(result()))


def test_names_are_text(cli):
    score(Rules(9, 7), scoresheet(ODD_NAMES, 3)).save("chart.svg")
    assert {"$x$", "_Ann", "<b>&", "B ob", "李小龍", "محمد", "W" * 18 + "…"} <= set(texts_of("chart.svg"))


def test_players_whose_names_are_cut_alike_are_both_in_the_legend(drawn):
    figure = drawn(score(Rules(9, 2), [f"{'A' * 30}x,{'A' * 30}y", "8,8"]))
    assert len(figure.axes[0].get_legend().texts) == 2


@pytest.mark.parametrize(
    "line",
    [
        "bust --target 1",
        "bust --target 9,500,1000 --stop-at 997",
        "explain --target 9 --players 30 --before " + ",".join(["out"] * 29),
        "explain --target 2 --min-rolls 5",
        "explain --target 9 --players 1 --faces " + ",".join(map(str, range(1000, 900, -1))),
        "fairness --target 6-12 --players 1-3 --scoring totals --rounds 1",
        "fairness --target 9 --players 2 --rounds 1-3 --first-to 2",
        "fairness --target 3 --players 30 --hit-bonus 1",
        "compare --target 9 --players 2 --sides 3-5 --dice 2 --one-die-from 5,6 --min-rolls 2 --max-rolls 4 "
        "--ties playoff --hit-bonus 1,1000 --rounds 1",
        "score names.csv --target 9",
        "score two.csv --target 9 --play watch",
        "verify --target 9 --players 12 --games 99 --busts " + ",".join(["30"] * 12),
        "verify --target 9 --players 2 --rounds 2 --games 99 --wins 50,49",
    ],
)
def test_no_words_are_cut_off_or_cover_others(cli, monkeypatch, line):
    Path("names.csv").write_text("\n".join(scoresheet(ODD_NAMES, 100)))
    Path("two.csv").write_text("\n".join(scoresheet(["李" * 60, "W" * 60], 3)))
    boxes = {}
    draw = matplotlib.text.Text.draw

    def measure(text, renderer):
        draw(text, renderer)
        if text.get_visible() and text.get_text():
            boxes[text] = text.get_window_extent(renderer).padded(-1)

    def forget_the_trial(figure, renderer, draw=Figure.draw):
        boxes.clear()
        draw(figure, renderer)

    monkeypatch.setattr(matplotlib.text.Text, "draw", measure)
    monkeypatch.setattr(Figure, "draw", forget_the_trial)
    assert cli(f"{line} -o chart.png").err == ""
    width, height = Image.open("chart.png").size
    assert len(boxes) > 5
    assert [
        text for text, box in boxes.items() if not (0 < box.x0 < box.x1 < width and 0 < box.y0 < box.y1 < height)
    ] == []
    assert [pair for pair in combinations(boxes, 2) if boxes[pair[0]].overlaps(boxes[pair[1]])] == []


def test_a_chart_has_its_own_paper_and_words_for_a_screen_reader(cli):
    cli("bust -o chart.png")
    assert Image.open("chart.png").convert("RGBA").getpixel((0, 0)) == (255, 255, 255, 255)
    root = ElementTree.fromstring(cli("bust --format svg").out)
    assert root.find(f"{SVG}title").text == "The chance of going out"
    assert root.find(".//{*}description").text == "Targets 9 to 15; one die."


@pytest.mark.parametrize("format", ["svg", "png"])
def test_the_users_setup_of_matplotlib_changes_no_byte_and_says_nothing(cli, tmp_path, format):
    line = f"bust --target 6,7 --format {format}"
    cli(f"{line} -o usual")
    settings = ["font.size: 30", "text.usetex: True", "savefig.transparent: True", "savefig.bbox: tight", "no: such"]
    Path("matplotlibrc").write_text("\n".join(settings))
    environment = os.environ | {"MPLCONFIGDIR": str(tmp_path / "usual" / "no folder"), "MPLBACKEND": "no such"}
    ran = subprocess.run([sys.executable, "-m", "rollorstop", *line.split()], env=environment, capture_output=True)
    assert (ran.stderr, ran.stdout) == (b"", Path("usual").read_bytes())


def test_a_chart_leaves_the_users_settings_as_they_were(cli):
    with matplotlib.rc_context({"font.size": 30}):
        before = dict(matplotlib.rcParams.copy())
        bust_tables(Rules(9)).save("chart.svg")
        assert dict(matplotlib.rcParams.copy()) == before


def test_a_notebook_gets_the_chart_without_the_head_of_a_file():
    html = bust_tables(Rules(9))._repr_html_()
    assert ("<svg" in html, "<?xml" in html, "DOCTYPE" in html) == (True, False, False)


def test_a_png_is_not_written_to_the_terminal(cli, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    ran = cli("bust --format png")
    assert (ran.status, ran.out, "a PNG cannot go to the terminal: add --output chart.png" in ran.err) == (2, "", True)
