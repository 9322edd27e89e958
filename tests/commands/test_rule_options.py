"""Flags, and lists and ranges of rules on the commands that cover many games."""

import pytest

from rollorstop.commands.main import COMMANDS, rollorstop

MANY = ["sheet", "bust", "fairness --players 2", "compare"]


def games(cli, line, *names):
    return sorted(tuple(game["rules"][name] for name in names) for game in cli(f"{line} --format json").json["games"])


@pytest.mark.parametrize("command", MANY)
@pytest.mark.parametrize(("start", "targets"), [(14, range(20, 27)), (25, [25, 26])])
def test_default_targets_fit_one_die_from(cli, command, start, targets):
    found = games(
        cli, f"{command} --dice 2 --one-die-from {start} --hit-bonus 1", "target", "one_die_from", "hit_bonus"
    )
    assert set(found) == {(target, start, 1) for target in targets}


@pytest.mark.parametrize("command", MANY)
@pytest.mark.parametrize(
    ("options", "says"),
    [
        ("--one-die-from 5", "--one-die-from needs several dice"),
        ("--dice 2 --one-die-from 27", "--one-die-from can be at most the --target (26)"),
        ("--dice 2 --one-die-from 0", "--one-die-from takes"),
        ("--hit-bonus -1", "--hit-bonus takes"),
        ("--hit-bonus 1000001", "--hit-bonus is past its limit"),
        ("--sides 101", "--sides is past its limit"),
    ],
)
def test_refusals_name_the_option(cli, command, options, says):
    status, out, err = cli(f"{command} {options}")
    assert (status, out, says in err) == (2, "", True)


@pytest.mark.parametrize("command", MANY[:3])
@pytest.mark.parametrize("options", ["--target 12-15 --dice 2 --one-die-from 14", "--sides 4,6", "--hit-bonus 0-1"])
def test_only_compare_takes_lists_and_skips(cli, command, options):
    status, _, err = cli(f"{command} {options}")
    assert (status, options.split()[-2] in err) == (2, True)


def test_compare_says_what_it_skips(cli):
    line = "compare --target 12 --dice 1,2 --one-die-from none,5,13 --sides 4-5"
    assert len(games(cli, line, "target")) == 6
    for form in ("table", "markdown", "json", "svg"):
        ran = cli(f"{line} --format {form}")
        assert ("6 of the 12 combinations" in ran.words, ran.err) == (True, "")
    assert "--one-die-from needs several dice; --one-die-from can be at most" in cli(f"{line} --format csv").err
    assert "Skipped" not in cli("compare --target 12 --hit-bonus 0-2").out


def test_no_flag_is_on_by_default():
    """Releases of click disagree on what such a flag gives."""
    flags = [option for command in COMMANDS for option in command.params if getattr(option, "is_flag", False)]
    assert {flag.name for flag in flags} >= {"rotate", "exact"}
    assert [flag.name for flag in flags if flag.default is True] == []


@pytest.mark.parametrize("line", ["match", "advise", "simulate", "verify", "score sunday.csv"])
@pytest.mark.parametrize(("flags", "rotate"), [([], True), (["--no-rotate"], False)])
def test_the_start_rotates_unless_told_not_to(line, flags, rotate):
    name, *arguments = line.split()
    command = next(command for command in COMMANDS if command.name == name)
    parent = rollorstop.make_context("rollorstop", [name])  # without it, click would forget -h for good
    assert command.make_context(name, arguments + flags, parent).params["rotate"] is rotate
