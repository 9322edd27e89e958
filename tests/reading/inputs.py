"""What the tests of the reader share."""

from io import StringIO

from rollorstop import Rules, verify
from rollorstop.reading.given import checked_given
from rollorstop.reading.source import read_source
from rollorstop.reading.study import file_study

SINGLE_ROUNDS = {"rounds": None, "play": None, "rotate": True, "first_to": None, "scores": None, "round": None}


def given(players=None, games=None, strategy=None, target=12, columns=None, **match):
    rules = Rules(target or 1000, players or 3)
    return checked_given(rules, players is None, target is None, games, strategy, SINGLE_ROUNDS | match, columns)


def check(text, target=12, players=None, **options):
    """The verdict on a text. With None, it gives the target or the players itself."""
    rules = Rules(target or 1000, players or 3)
    return verify(rules, StringIO(text), any_players=not players, any_target=not target, **options)


def study(file, **options):
    return file_study(read_source(StringIO(file) if isinstance(file, str) else file), given(**options))


def read(file, **options):
    """The only run in a file."""
    [run] = study(file, **options).runs
    return run
