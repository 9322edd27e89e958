"""`rollorstop match`."""

from dataclasses import fields, replace
from typing import Any

import click

from rollorstop.commands.options import examples, match_options, position_options
from rollorstop.commands.output import Output, output_options
from rollorstop.commands.rule_options import GivenRules, rule_options
from rollorstop.commands.values import Value, number
from rollorstop.errors import TooLargeError
from rollorstop.game.match import Match, checked_match
from rollorstop.game.strategy import WATCH
from rollorstop.meter import SECOND, PastTheLineError

# The simulation that a refusal names.
SIMULATION_WORK = 15 * SECOND
FEWEST_GAMES = 100


@click.command(
    epilog=examples(
        "match --target 9 --players 2 --scoring totals",
        "match --target 12 --rounds 6 --play sheet --no-rotate",
        "match --target 9 --rounds 6 --play stop:5,sheet,sheet --even-for 1",
        "match --target 9 --first-to 3",
    )
)
@rule_options()
@match_options("[default: one per player, or no last round with --first-to]")
@position_options
@click.option(
    "--even-for", type=Value("PLAYER", number), help="Find the head start that makes it even for this player."
)
@output_options()
def match(given: GivenRules, out: Output, **options: Any) -> None:
    """Each player's chance to win a whole match."""
    from rollorstop.questions.match import solve_match

    rules = given.game()
    try:
        solved = solve_match(rules, **options)
    except PastTheLineError as error:
        simulation = None if options.pop("even_for") else _simulation(checked_match(rules, **options))
        raise TooLargeError(f"{error}, or estimate it with: {simulation}" if simulation else error) from None
    out.show(solved)


def _simulation(match: Match) -> str | None:
    """Return a command that plays the match with a table in place of best play, if one is quick enough to be of use."""
    from rollorstop.exact.size import round_size
    from rollorstop.questions.simulate.size import DEFAULT_GAMES, most_games, table_play

    rules = match.rules
    table = table_play(rules)
    match = replace(match, plays=tuple(table if play == WATCH else play for play in match.plays))
    rounds = match.rounds or (match.first_to or 1) * rules.players
    games = min(DEFAULT_GAMES, most_games(match, rounds, SIMULATION_WORK))
    if games < FEWEST_GAMES or round_size(rules).operations > SIMULATION_WORK:
        return None
    values = {
        field.name: getattr(rules, field.name) for field in fields(rules) if getattr(rules, field.name) != field.default
    }
    values |= {
        "rounds": match.rounds,
        "first_to": match.first_to,
        "scores": match.scores,
        "round": match.round if match.played else None,
        "games": games if games < DEFAULT_GAMES else None,
        "play": match.play,
    }
    words = [f"`{name}` {_typed(value)}" for name, value in values.items() if value]
    return " ".join(["rollorstop simulate", *words, *([] if match.rotate else ["`no_rotate`"])])


def _typed(value: object) -> str:
    return ",".join(map(str, value)) if isinstance(value, tuple) else str(value)
