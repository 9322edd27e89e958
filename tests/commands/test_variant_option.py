"""A user's file stands wherever the name of a variant does, and its errors show its own line."""

from pathlib import Path

import pytest

import rollorstop
from rollorstop import Ace, BadValueError, Rules
from rollorstop.commands.main import COMMANDS

ACE = '''
from rollorstop import Variant


class Ace(Variant):
    """A 1 counts as 6 or as 1, as you choose when it falls."""

    def lands(self, total, pips):
        return [total + 6, total + 1] if pips == 1 else [total + pips]
'''
USES = [
    "variant {} --target 9",
    "sheet --variant {} --target 9",
    "fairness --variant {} --target 9",
    "verify --variant {} --target 9 --games 100 --wins 55,70",
]


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize(
    "source",
    [
        ACE.encode(),
        ACE.replace("\n", "\r\n").encode("utf-8-sig"),
        f"# coding: latin-1\n# für Zoë{ACE}".encode("latin-1"),
        f"{ACE}print('hello')\nif __name__ == '__main__':\n    raise SystemExit".encode(),
        ACE.replace("import Variant", "import Bank, Variant").encode(),
    ],
)
def test_a_file_works_as_a_name_does(cli, use, source):
    Path("my rule.py").write_bytes(source)
    assert cli(use.format("'my rule.py'"))[:2] == cli(use.format("ace"))[:2]
    assert [each.name for each in Path().iterdir()] == ["my rule.py"]


def test_one_of_several_is_picked_by_name(cli):
    Path("rules.py").write_text(f"{ACE}\nclass Other(Ace):\n    def is_out(self, total):\n        return total > 8")
    assert cli("variant rules.py:Ace --target 9") == cli("variant ace --target 9")
    assert "rules.py has Ace and Other: pick one, as in rules.py:Other" in cli("variant rules.py --target 9").err
    assert "but no Third" in cli("variant rules.py:Third --target 9").err


def test_a_file_may_import_its_neighbour_and_be_a_dataclass(cli):
    Path("rules").mkdir()
    Path("rules/neighbour_of_mine.py").write_text("HIGH = 6")
    imports = "from __future__ import annotations\nfrom dataclasses import dataclass\nfrom neighbour_of_mine import *"
    source = ACE.replace("class", "@dataclass\nclass").replace("    def", "    rules: object\n    def")
    Path("rules/mine.py").write_text(imports + source.replace("+ 6", "+ HIGH"))
    assert cli("variant rules/mine.py --target 9") == cli("variant ace --target 9")


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("total + pips]", "totl + pips]", "mine.py, line 9: NameError: name 'totl' is not defined, in: return ["),
        ("pips):", "pips)", "mine.py, line 8: expected ':', in: def lands"),
        ("import Variant", "import Variant, Dice", "mine.py, line 2: ImportError: cannot import name 'Dice'"),
        ("else [total + pips]", "else exit()", "mine.py, line 9: SystemExit"),
        ("else [total + pips]", "else total + pips", "numbers for 2 on a total of 0, not 2 (mine.py, line 8)"),
        ("(self, total, pips)", "(self, total)", "lands() must take (self, total, pips) (mine.py, line 8)"),
        ("class Ace(Variant)", "class Ace", "mine.py has no subclass of Variant"),
        ("    def", "    def __init__(self, rules, high): ...\n    def", "Ace() gets only the rules"),
        ("class", "\0class", "mine.py: source code string cannot contain null bytes"),
    ],
)
def test_an_error_shows_its_line(cli, use, old, new, says):
    Path("mine.py").write_text(ACE.replace(old, new))
    status, out, err = cli(use.format("mine.py"))
    assert (status, out, says in err, err.count("\n")) == (2, "", True, 1), err


def test_nothing_but_a_python_file_is_run_and_it_is_not_written_over(cli):
    for name in ("mine.txt", "mine.py"):
        Path(name).write_text(ACE)
    assert "name a variant" in cli("variant mine.txt --target 9").err
    assert "cannot read other.py: No such file" in cli("variant other.py --target 9").err
    assert "is also the variant" in cli("variant mine.py --target 9 --format json -o mine.py").err
    assert Path("mine.py").read_text() == ACE


@pytest.mark.parametrize("name", sorted({each.name for each in COMMANDS} - {"sheet", "fairness", "verify"}))
def test_the_other_commands_say_what_takes_a_variant(cli, name):
    status, _, err = cli(f"{name} --variant ace --target 9")
    assert (status, "only sheet, fairness and verify take --variant" in err) == (2, True)


@pytest.mark.parametrize("name", ["solve_round", "solve_match", "simulate", "compare", "pattern", "page_server"])
def test_so_do_the_other_functions(name):
    with pytest.raises(BadValueError, match="only solve_variant, cheat_sheet, fairness, verify and assert_consistent"):
        getattr(rollorstop, name)(Ace(Rules(9)))


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("sheet -o sheet.html", "the page is for the plain game"),
        ("sheet --format app -o app", "the page is for the plain game"),
        ("sheet --scorepad -o pad.pdf", "--scorepad is for the plain game"),
        ("fairness --rounds 3", "a variant is one round"),
        ("fairness --first-to 3", "a variant is one round"),
        ("verify --target 9 --rounds 3 --games 10 --wins 5,5", "a variant is one round"),
    ],
)
def test_what_needs_the_plain_game_is_refused(cli, line, says):
    status, _, err = cli(f"{line} --variant ace")
    assert (status, says in err, list(Path().iterdir())) == (2, True, [])
