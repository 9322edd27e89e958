import re
from itertools import combinations
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollorstop import Rules, fairness
from rollorstop.render.charts.fairness import fairness_chart
from rollorstop.render.charts.layout import Frame
from rollorstop.render.charts.lettering import width_of
from rollorstop.render.charts.plot import Axis, Mark, Panel, Point, Series, chart

SVG = "{http://www.w3.org/2000/svg}"


def lines_in(element):
    lines = element.iter(f"{SVG}polyline")
    return [[[float(n) for n in point.split(",")] for point in line.get("points").split()] for line in lines]


def drawn(cli, line):
    root = ElementTree.fromstring(cli(f"{line} --format svg").out)
    return root, [text.text for text in root.iter(f"{SVG}text")], lines_in(root)


def assert_all_within_its_plot(root):
    panels = [group for group in root.iter(f"{SVG}g") if group.get("class") == "panel"]
    assert panels
    for panel in panels:
        left, top, width, height = (float(panel.find(f"{SVG}rect").get(name)) for name in ("x", "y", "width", "height"))
        assert all(left < x < left + width and top < y < top + height for line in lines_in(panel) for x, y in line)


def test_the_risk_rises_by_sixths(cli):
    root, texts, [next_throw, _] = drawn(cli, "bust --target 9")
    heights = [next_throw[0][1] - y for _, y in next_throw[-7:]]
    assert [height / heights[-1] for height in heights] == pytest.approx([n / 6 for n in range(7)], abs=0.002)
    assert {"Your total", "Chance to go out", "target 9"} <= set(texts)
    assert "83.3% from 8" in root.find(f"{SVG}desc").text


def test_the_last_seat_lies_highest_and_rotation_flat(cli):
    root, texts, [first, _, last, fixed, rotating, _] = drawn(cli, "fairness --players 3")
    assert all(high[1] < low[1] for high, low in zip(last + fixed, first + rotating, strict=True))
    assert len({y for _, y in rotating}) == 1
    assert {"seat 1", "seat 3", "rotating", "Target"} <= set(texts)
    assert "last seat is better off" in root.find(f"{SVG}desc").text


@pytest.mark.parametrize("rules", ["--hit-bonus 1", "--scoring totals"])
def test_an_amount_is_not_drawn_as_a_chance(cli, rules):
    root, _, _ = drawn(cli, f"fairness --players 2 {rules}")
    seats = next(group for group in root.iter(f"{SVG}g") if group.get("class") == "panel")
    assert not re.search("%|[Cc]hance", "".join(seats.itertext()))


def test_house_rules_lie_by_their_fairness_and_skill(cli):
    root, texts, _ = drawn(cli, "compare --target 12")
    at = {text.text: (float(text.get("x", 0)), float(text.get("y", 0))) for text in root.iter(f"{SVG}text")}
    assert at["ties: last"][1] < at["plain"][1] < at["exactly 3 throws"][1]
    assert at["exactly 3 throws"][0] < at["plain"][0] < at["hit bonus 1"][0]
    assert "Skill in a round, in expected points" in texts


def test_the_shares_of_a_match_add_up(cli, tmp_path):
    (tmp_path / "s.csv").write_text("<b>&,B\x07ob\n9,7\n3,OUT\n6,7")
    _, texts, [first, second] = drawn(cli, "score s.csv --target 9 --play match")
    assert {"<b>&", "the worst decision", "100%"} <= set(texts)
    assert [a[1] + b[1] for a, b in zip(first, second, strict=True)] == pytest.approx(
        [first[-1][1] + second[-1][1]] * 4, abs=0.2
    )
    _, texts, [first, second] = drawn(cli, "score s.csv --target 9")
    assert ("Points" in texts, first[-1][1] < second[-1][1]) == (True, True)


@pytest.mark.parametrize(
    "command",
    [
        "bust",
        "fairness --players 1,2",
        "fairness --players 2 --rounds 1-3 --first-to 2",
        "compare --players 2 --rounds 2",
    ],
)
@pytest.mark.parametrize(
    "rules", ["--target 1", "--target 9-16", "--faces 1,10 --target 12", "--target 2 --min-rolls 5"]
)
def test_lines_stay_within_their_panels(cli, command, rules):
    assert_all_within_its_plot(drawn(cli, f"{command} {rules}")[0])


def test_games_under_several_house_rules_get_a_row_each():
    root = ElementTree.fromstring(fairness_chart(fairness([Rules(9, 2), Rules(9, 2, scoring="totals")], [])))
    assert re.search(
        "Chance of a point.*totals are added up.*Expected total", " ".join(" ".join(root.itertext()).split())
    )


values = st.floats(-1e9, 1e9) | st.floats(0, 1) | st.integers(0, 30)
points = st.builds(Point, values, values, st.none() | st.tuples(values, values), st.text(max_size=12))
axes = st.builds(Axis, st.text(max_size=5), st.booleans(), st.booleans())
series = st.builds(Series, st.text(max_size=90), st.lists(points, max_size=5), st.booleans())
marks = st.lists(st.builds(Mark, values, st.text(max_size=5)), max_size=2)
panels = st.builds(Panel, st.text(max_size=5), axes, axes, st.lists(series, max_size=3), marks)


@settings(max_examples=60)
@given(st.text(), st.lists(panels, min_size=1, max_size=3))
def test_any_points_and_words_make_a_chart(words, panels):
    assert_all_within_its_plot(ElementTree.fromstring(chart(words, words, words, panels).encode()))


def test_labels_of_crowded_points_keep_apart():
    crowd = [Point(0.5 + n % 3 / 100, 0.5 + n / 200, label=f"rule {n}") for n in range(9)]
    tags = Frame(Panel("", Axis(""), Axis(""), [Series("", [Point(0, 0), *crowd, Point(1, 1)])]), 712, 290).tags
    assert len(tags) == 9
    for one, other in combinations((tag.words for tag in tags), 2):
        assert abs(one.y - other.y) >= 13 or abs(one.x - other.x) >= width_of(one.text)


def contrast(*colours):
    def luminance(colour):
        parts = [int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5)]
        linear = [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts]
        return sum(weight * part for weight, part in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


def test_every_colour_is_legible_in_light_and_dark(cli):
    svg = cli("bust --format svg").out
    light = re.search(r'class="plot".*fill="(#\w+)"', svg)[1], set(re.findall(r' color="(#\w+)"', svg))
    dark = re.search(r"\.plot \{ fill: (#\w+)", svg)[1], set(re.findall(r"\{ color: (#\w+)", svg))
    for paper, colours in (light, dark):
        assert len(colours) == 7
        assert min(contrast(paper, colour) for colour in colours) >= 4.5
