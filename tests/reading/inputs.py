"""What the tests of the reader share."""

import re
from io import StringIO

from rollorstop import Rules, verify
from rollorstop.files.source import read_source
from rollorstop.reading.options import checked_options
from rollorstop.reading.way_in import file_study

SINGLE_ROUNDS = {"rounds": None, "play": None, "rotate": True, "first_to": None, "scores": None, "round": None}
NOT_GIVEN = dict.fromkeys(["games", "strategy", "columns", "names", "seat", "variant"]) | {"by_player": False}


def as_file(file):
    return StringIO(file) if isinstance(file, str) else file


def check(file, target=12, players=None, **options):
    """The verdict on a text or a file. With None, it gives the target or the players itself."""
    rules = Rules(target or 1000, players or 3, ties=options.pop("ties", "all"))
    return verify(rules, as_file(file), any_players=not players, any_target=not target, **options)


def study(file, target=12, players=None, **options):
    match = {name: options.pop(name, default) for name, default in SINGLE_ROUNDS.items()}
    rules = Rules(target or 1000, players or 3)
    checked = checked_options(rules, match, any_players=not players, any_target=not target, **NOT_GIVEN | options)
    return file_study(read_source(as_file(file)), checked)


def read(file, **options):
    """The only run in a file."""
    [run] = study(file, **options).runs
    return run


def advised(refusal):
    """The options that a refusal says to add, as arguments."""
    found = re.findall(r'(?:add|and) `(\w+)` ("[^"]*"|\S+), ', str(refusal))
    return {name: int(value) if value.isdecimal() else value.strip('"') for name, value in found}
