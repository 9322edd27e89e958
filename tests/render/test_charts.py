from xml.etree import ElementTree

import pytest

SVG = "{http://www.w3.org/2000/svg}"


def drawn(cli, line):
    chart = ElementTree.fromstring(cli(f"{line} --format svg").out)
    lines = [
        [[float(n) for n in p.split(",")] for p in line.get("points").split()] for line in chart.iter(f"{SVG}polyline")
    ]
    return chart, [text.text for text in chart.iter(f"{SVG}text")], lines


def test_the_risk_rises_by_sixths(cli):
    chart, texts, [next_throw, _] = drawn(cli, "bust --target 9")
    heights = [next_throw[0][1] - y for _, y in next_throw[-7:]]
    assert [height / heights[-1] for height in heights] == pytest.approx([n / 6 for n in range(7)], abs=0.002)
    assert {"Your total", "Chance to go out", "target 9"} <= set(texts)
    assert "83.3% from 8" in chart.find(f"{SVG}desc").text


def test_the_last_seat_lies_highest_and_rotation_flat(cli):
    chart, texts, [first, _, last, fixed, rotating, _] = drawn(cli, "fairness --players 3")
    assert all(high[1] < low[1] for high, low in zip(last + fixed, first + rotating, strict=True))
    assert len({y for _, y in rotating}) == 1
    assert {"seat 1", "seat 3", "rotating", "Target"} <= set(texts)
    assert "last seat is better off" in chart.find(f"{SVG}desc").text


@pytest.mark.parametrize("command", ["bust", "fairness --players 1,2"])
@pytest.mark.parametrize(
    "rules", ["--target 1", "--target 9-40", "--faces 1,10 --target 12", "--target 2 --min-rolls 5"]
)
def test_lines_stay_within_their_panels(cli, command, rules):
    _, _, lines = drawn(cli, f"{command} {rules}")
    assert lines
    assert all(30 < x < 712 and 30 < y < 400 for line in lines for x, y in line)
