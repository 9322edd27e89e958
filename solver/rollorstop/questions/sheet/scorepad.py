"""The scorepad is a page for the fridge or the class: how to play, and a blank scoresheet."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil

from rollorstop.game.match import Match
from rollorstop.game.rules import Rules, scoring_of, ties_of
from rollorstop.questions.sheet.answer import CheatSheet
from rollorstop.questions.sheet.tables import said
from rollorstop.show.document import Table
from rollorstop.show.printed import Grid, Grids, Part, Section, Text
from rollorstop.show.words import dice_words, spans
from rollorstop.text import counted

ROUNDS_ALONE = 10  # at least, on a scoresheet that has the page to itself
ROUNDS_AMONG_OTHERS = 4


def scorepad(sheet: CheatSheet) -> Part:
    """Return the page, with a scoresheet for each size of table, since who starts depends on it."""
    steps = [Text(f"{number}. {step}") for number, step in enumerate(_steps(sheet), 1)]
    rounds = ROUNDS_ALONE if len(sheet.players) == 1 else ROUNDS_AMONG_OTHERS
    scoresheets = Grids([_scoresheet(replace(sheet.rules, players=players), rounds) for players in sheet.players])
    how = Text(
        "Write the names along the top, in order of play. "
        "In your box write what each throw adds, like 5+3, or your total, or OUT."
    )
    return Part("How to play", [Section("", steps), Section("Scoresheet", [how, scoresheets])])


def _steps(sheet: CheatSheet) -> Iterator[str]:
    """Yield the rules, in the order in which players need them."""
    rules = sheet.rules
    scoring = scoring_of(rules)
    rivals = sheet.players[-1] > 1
    yield said(
        {
            f"The target is {rules.target}.": len(sheet.targets) == 1,
            f"Agree on a target, from {spans(sheet.targets)}. Ours is ______.": len(sheet.targets) > 1,
            f"On your turn, throw {dice_words(rules)}, and keep adding up.": True,
            f"Once you have {rules.one_die_from} or more, throw one die only.": rules.one_die_from,
        }
    )
    yield said(
        {
            f"You must throw {rules.min_rolls} times before you stop.": rules.min_rolls > 1,
            "You may stop when you like.": rules.min_rolls == 1 != rules.max_rolls,
            f"Your turn ends after {counted(rules.max_rolls or 0, 'throw')}.": rules.max_rolls,
            "Go over the target and you are out: your total counts as 0.": True,
        }
    )
    tie = ties_of(rules).words.capitalize().replace("seat", "turn")  # at a real table, nobody changes seats
    if not scoring.by_round:
        scores = "Add your total to your score."
    elif rivals:
        scores = f"The highest total of the round scores a point. {tie}. If all are out, nobody scores."
    else:
        scores = "If you are not out, you score a point."
    bonus = f"If you score with the target itself, you get {counted(scoring.bonus, 'extra point')}."
    yield said({scores: True, bonus: scoring.bonus})
    if rivals:
        yield "Each round, the next player starts. After the last round, the highest score wins."


def _scoresheet(rules: Rules, least_rounds: int) -> Grid:
    """Return a blank scoresheet on which everybody starts equally often."""
    players = rules.players
    rounds = ceil(least_rounds / players) * players
    match = Match(rules, rounds)
    sums = "Points" if scoring_of(rules).by_round else "Sum"
    starts = "starts" if players > 1 else ""
    rows = [
        [str(round + 1), *(starts if player == match.player(round, 0) else "" for player in range(players))]
        for round in range(rounds)
    ]
    table = Table(["Round", *["name"] * players], [*rows, [sums, *[""] * players]])
    return Grid(table, counted(players, "player"), "blank")
