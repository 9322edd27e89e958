"""A page for the fridge or the class: how to play, and a blank scoresheet."""

from collections.abc import Iterator

from rollorstop.answers.sheet.cheat_sheet import CheatSheet
from rollorstop.game.match import Match
from rollorstop.game.rules import Rules, scoring_of, ties_of
from rollorstop.render.document import Table
from rollorstop.render.poster.printed import Grid, Grids, Part, Section, Text
from rollorstop.render.words import dice_words, spans
from rollorstop.text import counted

STARTS = "starts"
ROUNDS_ALONE, ROUNDS_AMONG_OTHERS = 10, 4  # at least, on a scoresheet that has the page to itself or shares it


def scorepad(sheet: CheatSheet) -> Part:
    """With a scoresheet for each size of table, since who starts depends on it."""
    steps = [Text(f"{number}. {step}") for number, step in enumerate(_steps(sheet), 1)]
    least = ROUNDS_ALONE if len(sheet.players) == 1 else ROUNDS_AMONG_OTHERS
    by_players = {rules.players: rules for rules in sheet.seats}
    scoresheets = Grids([_scoresheet(by_players[players], least) for players in sheet.players])
    throws = "what each throw adds, like 7+5" if sheet.rules.dice > 1 else "your throws, like 5+3"
    how = (
        f"Write the names along the top, in the order of play. In your box write {throws}, or just your total, or OUT."
    )
    return Part("How to play", [Section("", steps), Section("Scoresheet", [Text(how), scoresheets])])


def _steps(sheet: CheatSheet) -> Iterator[str]:
    rules, alone = sheet.rules, sheet.players[-1] == 1
    if len(sheet.targets) == 1:
        target = f"The target is {rules.target}."
    else:
        target = f"Agree on a target, from {spans(sheet.targets)}. Ours is ______."
    one_die = f" Once you have {rules.one_die_from} or more, throw one die only." if rules.one_die_from else ""
    yield f"{target} On your turn, throw {dice_words(rules)}, and keep adding up.{one_die}"
    yield f"{_stopping(rules)} Go over the target and you are out: your total counts as 0."
    yield _scoring(rules, alone)
    if not alone:
        yield "Each round, the next player starts. After the last round, the highest score wins."


def _stopping(rules: Rules) -> str:
    if rules.min_rolls == rules.max_rolls:
        return f"You throw exactly {counted(rules.min_rolls, 'time')}."
    least = "any throw" if rules.min_rolls == 1 else f"{rules.min_rolls} throws or more, and no sooner"
    most = f" After {rules.max_rolls} throws you must stop." if rules.max_rolls else ""
    return f"You may stop after {least}.{most}"


def _scoring(rules: Rules, alone: bool) -> str:
    scoring = scoring_of(rules)
    if not scoring.by_round:
        bonus = f" Ending on the target itself scores {scoring.bonus:,} more." if scoring.bonus else ""
        return f"Add your total to your score.{bonus}"
    bonus = f", or {1 + scoring.bonus:,} points with the target itself" if scoring.bonus else ""
    if alone:
        return f"If you are not out, you score a point{bonus}."
    tie = (
        ties_of(rules)
        .words.replace("earlier seat", "one who rolled first")
        .replace("later seat", "one who rolled last")
    )
    return (
        f"When all have had a turn, the highest total scores a point{bonus}. {tie.capitalize()}. "
        "If all are out, nobody scores."
    )


def _scoresheet(rules: Rules, least_rounds: int) -> Grid:
    """Everybody starts equally often."""
    players = range(rules.players)
    rounds = -(-least_rounds // rules.players) * rules.players
    match = Match(rules, rounds)
    rows = [
        [
            str(round + 1),
            *(STARTS if player == match.player(round, 0) and len(players) > 1 else "" for player in players),
        ]
        for round in range(rounds)
    ]
    sums = ["Points" if scoring_of(rules).by_round else "Sum", *("" for _ in players)]
    header = ["Round", *("name" for _ in players)]
    return Grid(Table(header, [*rows, sums]), counted(rules.players, "player"), "blank")
