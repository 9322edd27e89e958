"""Every public function, and what its result can do in a notebook. A new function must be added to `CALLS`."""

import copy
import csv
import inspect
import json
import pickle
import re
from html.parser import HTMLParser

import numpy as np
import pytest

import rollorstop
from rollorstop import BadFileError, BadValueError, Rules
from rollorstop.commands.main import COMMANDS
from rollorstop.show.formats import FOLDER_FORMATS
from rollorstop.show.result import Result

RULES = Rules(6)
# For each function: its command, its other arguments, and figures of the answer that its repr must show.
CALLS = {
    "advise": ("advise --total 5", {"total": 5}, lambda advice: [advice.stop, advice.roll]),
    "bust_tables": ("bust", {}, lambda tables: tables[0].next_roll),
    "cheat_sheet": ("sheet", {}, lambda sheet: [seat.stop_at for seat in sheet.seats[RULES]]),
    "compare": ("compare --ties all", {}, lambda ratings: [ratings[0].spread]),
    "explain": ("explain", {}, lambda why: why.crossings[0]),
    "fairness": ("fairness", {}, lambda games: games[0].points),
    "hidden_turns": ("hidden", {}, lambda games: [games[0].stop_at, games[0].stable[0].point]),
    "pattern": ("pattern", {}, lambda games: [seat.point for seat in games[0].seats]),
    "score": ("score scores.csv", {"file": "scores.csv"}, lambda review: [each.total for each in review.players]),
    "simulate": ("simulate --games 500 --seed 1", {"games": 500, "seed": 1}, lambda run: [run.seats[0].wins]),
    "solve_chain": ("chain", {}, lambda chain: chain.finals.values()),
    "solve_match": ("match --first-to 2", {"first_to": 2}, lambda match: [*match.shares, match.length]),
    "solve_round": ("round --strategy stop:3", {"strategy": "stop:3"}, lambda played: [played.seats[2].point]),
    "solve_variant": ("variant bank --before 4", {"before": [4]}, lambda bank: [bank.seats[2].point, bank.spread]),
    "verify": ("verify --games 99 --wins 99,4,5", {"games": 99, "wins": [99, 4, 5]}, lambda found: [found.verdict]),
}
# These give None, a list of rules, a server, some pips and a networkx graph.
NO_RESULT = ["assert_consistent", "house_rules", "page_server", "pips_of", "turn_chain"]
NAME = "<script>$1&$"

each_result = pytest.mark.parametrize("name", CALLS)


@pytest.fixture(autouse=True)
def scores(cli, tmp_path):
    (tmp_path / "scores.csv").write_text(f"{NAME},B,C\n3,6,6\n")


def call(name, rules=RULES):
    first = rollorstop.Bank(rules) if name == "solve_variant" else rules
    return getattr(rollorstop, name)(first, **(CALLS[name][1] if name in CALLS else {}))


def line(name):
    return f"{CALLS[name][0]} --players 3" + " --target 6" * (name != "pattern")


def formats_of(name):
    """As the command's help lists them."""
    [command] = [command for command in COMMANDS if command.name == line(name).split()[0]]
    [option] = [option for option in command.params if option.name == "format"]
    return re.split(", | or ", option.help.partition(".")[0])


class Shown(HTMLParser):
    """The tags of a piece of HTML, and its words outside any chart."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.words = set(), []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        if "svg" not in self.tags:
            self.words += data.split()


def test_no_function_or_result_is_left_out():
    public = {name: getattr(rollorstop, name) for name in rollorstop.__all__}
    assert {name for name, each in public.items() if inspect.isfunction(each)} == {*CALLS, *NO_RESULT}
    assert {line(name).split()[0] for name in CALLS} | {"serve"} == {command.name for command in COMMANDS}
    returned = {type(each[0] if isinstance(each, tuple) else each) for each in map(call, CALLS)}
    others = rollorstop.SeatResult, rollorstop.VariantSheet, rollorstop.VariantFairness
    assert set(Result.__subclasses__()) == {*returned, *others} <= set(public.values())


@pytest.mark.parametrize("name", ["cheat_sheet", "fairness"])
def test_a_variant_in_place_of_the_rules_gives_what_the_command_does(cli, name):
    result = pickle.loads(pickle.dumps(call(name, rollorstop.Ace(RULES))))
    assert f"{result}\n" == cli(f"{line(name)} --variant ace").out
    assert result.to_dict() == cli(f"{line(name)} --variant ace --format json").json
    assert [row["variant"] for row in result.rows()] == ["ace"] * 3
    assert "table" in Shown(result._repr_html_()).tags


@pytest.mark.parametrize("name", [*CALLS, *NO_RESULT])
def test_each_function_has_an_example_and_wants_rules(name):
    assert ">>>" in getattr(rollorstop, name).__doc__
    for rules in (9, None, "9"):
        with pytest.raises(BadValueError):
            call(name, rules)


@each_result
def test_a_result_prints_as_its_table_and_turns_into_its_json(cli, name):
    result = pickle.loads(pickle.dumps(call(name)))
    assert f"{result}\n" == cli(line(name)).out
    assert result.to_dict() == cli(f"{line(name)} --format json").json


@each_result
def test_rows_are_the_csv_in_plain_numbers_and_text(cli, name):
    rows = call(name).rows()
    written = list(csv.DictReader(cli(f"{line(name)} --format csv").out.splitlines()))
    assert [list(row) for row in rows] == [list(row) for row in written]
    for value, cell in (
        pair
        for row, cells in zip(rows, written, strict=True)
        for pair in zip(row.values(), cells.values(), strict=True)
    ):
        assert type(value) in (int, float, str, bool, type(None))
        assert (
            value == pytest.approx(float(cell))
            if type(value) is float
            else cell.lower() == str("" if value is None else value).lower()
        )


def test_rows_keep_a_name_as_it_was_typed_and_cover_a_part_of_a_result():
    assert rollorstop.score(Rules(6, 2), ["Round,@mum,Dad", "1,5,6"]).rows()[0]["name"] == "@mum"
    played = call("solve_round")
    assert [f"{row['point']:.2%}" for seat in played.seats for row in seat.rows()] == [
        f"{float(seat.point):.2%}" for seat in played.seats
    ]
    games = call("fairness", [Rules(5), RULES])
    assert games.rows() == games[0].rows() + games[1].rows()


@each_result
def test_a_result_equals_its_copies(name):
    result = call(name)
    assert result == call(name) == copy.deepcopy(result) == pickle.loads(pickle.dumps(result))
    assert result != call(name, Rules(7))


@pytest.mark.parametrize("name", ["advise", "score", "simulate", "solve_match"])
def test_numpys_bools_are_flags_too(name):
    def with_flag(rotate):
        return getattr(rollorstop, name)(RULES, **CALLS[name][1], rounds=2, rotate=rotate).to_dict()

    assert (with_flag(np.False_), with_flag(np.True_)) == (with_flag(False), with_flag(True))


@each_result
def test_a_repr_is_short_and_shows_the_answer(name):
    result = call(name)
    for figure in CALLS[name][2](result):
        assert str(figure) in repr(result) or f"~{float(figure):.4g}" in repr(result)
    assert len(repr(call(name, Rules(40)))) < 1000


@each_result
def test_a_notebook_shows_the_same_words_and_any_chart(cli, name):
    shown = Shown(call(name)._repr_html_())
    markdown = re.sub(r"(?m)^\|[-:|]+$|^## |\||\\", " ", cli(f"{line(name)} --format markdown").out)
    assert "".join(shown.words) == "".join(markdown.split())
    assert ("table" in shown.tags, "svg" in shown.tags) == (True, "svg" in formats_of(name))
    assert "script" not in shown.tags


@each_result
def test_a_result_saves_what_its_command_writes(cli, tmp_path, name):
    result = call(name)
    for format in sorted(set(formats_of(name)) - {"png", *FOLDER_FORMATS}):  # those have their own tests
        exact = format in ("table", "csv")
        cli(f"{line(name)} --format {format} -o written {'--exact' if exact else ''}")
        result.save(tmp_path / "saved", format, exact=exact)
        assert (tmp_path / "saved").read_bytes() == (tmp_path / "written").read_bytes()


@pytest.mark.parametrize(
    ("ending", "flags", "options"),
    [("pdf", "--paper letter --scorepad", {"paper": "Letter", "scorepad": True}), ("html", "", {}), ("md", "", {})],
)
def test_a_sheet_takes_the_options_of_its_command(cli, tmp_path, ending, flags, options):
    cli(f"{line('cheat_sheet')} --title 'Sunday  <dice>' {flags} -o written.{ending}")
    call("cheat_sheet").save(f"saved.{ending}", title="Sunday  <dice>", **options)
    assert (tmp_path / f"saved.{ending}").read_bytes() == (tmp_path / f"written.{ending}").read_bytes()


@pytest.mark.parametrize("name", ["bust_tables", "compare", "fairness", "hidden_turns"])
def test_one_of_many_games_and_a_run_of_them(cli, tmp_path, name):
    results = call(name, [Rules(5), RULES, Rules(7)])
    [result] = [each for each in results if each.rules == RULES]
    assert [each.to_dict() for each in results] == results.to_dict()["games"]
    assert results[:2].to_dict()["games"] == results.to_dict()["games"][:2]
    assert f"{result}\n" == cli(line(name)).out
    result.save("one.json")
    assert json.loads((tmp_path / "one.json").read_text()) == cli(f"{line(name)} --format json").json


def test_one_seat_of_a_round():
    played, best = call("solve_round"), rollorstop.solve_round(RULES)
    assert [seat.to_dict() for seat in played.seats] == played.to_dict()["seats"]
    assert [seat.point - seat.gain for seat in played.seats] == [seat.point for seat in best.seats]
    assert {seat.gain for seat in best.seats} == {0}
    [row] = [row for row in str(played.seats[1]).splitlines() if "stop:3" in row]
    assert row.split() in [each.split() for each in str(played).splitlines()]


@pytest.mark.parametrize(
    ("name", "output", "options", "says"),
    [
        ("solve_round", "kept.pdf", {}, "ending in"),
        ("solve_round", "kept.csv", {"format": "json"}, "make them agree"),
        ("solve_round", "kept.csv", {"format": "xml"}, "`format` takes"),
        ("solve_round", "kept.csv", {"exact": "yes"}, "`exact` takes"),
        ("solve_round", "kept.csv", {"title": "Sunday"}, "`title` has no meaning"),
        ("cheat_sheet", "kept.csv", {"scorepad": True}, "`scorepad` has no meaning"),
        ("cheat_sheet", "kept.md", {"title": 7}, "`title` takes text"),
        ("cheat_sheet", "kept.pdf", {"paper": "a3"}, "a4 or letter"),
        ("solve_round", None, {}, "name of a file"),
        ("solve_round", "", {}, "is a folder"),
    ],
)
def test_a_refused_save_leaves_files_as_they_were(tmp_path, name, output, options, says):
    for kept in ("kept.csv", "kept.pdf"):
        (tmp_path / kept).write_text("kept")
    with pytest.raises(BadValueError, match=says):
        call(name).save(output, **options)
    assert [path.read_text() for path in tmp_path.iterdir() if path.name != "scores.csv"] == ["kept"] * 2


def test_saving_to_a_missing_folder():
    with pytest.raises(BadFileError, match="no folder"):
        call("solve_round").save("nowhere/round.csv")


def test_unknown_names():
    assert not hasattr(rollorstop, "solve")
