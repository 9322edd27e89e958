"""The working of a turn in the common formats: both choices on every total, then some of them worked by hand."""

from collections.abc import Iterator

from rollorstop.answers.explanation import MOST_WORKED, Explanation, Working, check_every_throw_fits
from rollorstop.game.rules import scoring_of, turn_of
from rollorstop.render.document import Block, Heading, Record, Table, View, ending_name, fields_of, rule_columns
from rollorstop.render.numbers import NumberFormat
from rollorstop.render.views.by_hand import worked_by_hand
from rollorstop.render.words import game_words, spans
from rollorstop.text import counted, listing

FIELDS = ("total", "action", "stop", "roll", "bust", "can_occur")


def title(why: Explanation) -> str:
    if len(why.crossings) == 1:
        below, above = (why.totals[total - 1] for total in why.crossings[0])
        if below.action == "roll" and (below.stop != below.roll or above.stop != above.roll):
            return f"Why stop from {above.total}?"
    return "Roll or stop, total by total"


def position_words(why: Explanation) -> str:
    rules, turn, after = why.rules, turn_of(why.rules), why.rules.players - why.seat
    words = [game_words(rules)]
    if rules.players > 1:
        before = f", after {listing(map(ending_name, why.before))}" if why.before else ""
        to_come = counted(after, "player") if after else "nobody"
        words.append(f"You are in seat {why.seat}{before}, with {to_come} to come.")
    if why.before and not scoring_of(rules).by_round:
        words.append("What the others have does not change your own score.")
    if why.rolls and not turn.counts_rolls:
        words.append("The number of throws made changes nothing under these rules.")
    elif why.rolls and turn.counted(why.rolls + 1) == turn.counted(why.rolls):
        words.append(f"You have made at least {counted(rules.min_rolls, 'throw')}.")
    elif why.rolls:
        words.append(f"You have made {counted(why.rolls, 'throw')}.")
    return " ".join(words)


def verdict_words(why: Explanation) -> str:
    """What to do on the totals that can occur."""
    occurring = [each for each in why.totals if each.can_occur]
    if not occurring:
        return "Nobody is still in after so many throws. The figures are what each total would be worth."
    if occurring[0].stop is None:
        return "There is no choice: you still owe a throw, and must roll on every total."
    if occurring[0].roll is None:
        return "There is no choice: your throws are used up, and you must stop on every total."
    forms = {"roll": "Roll on {}.", "stop": "Stop on {}.", "equal": "On {}, both are worth exactly the same."}
    where = {better: [each.total for each in occurring if _better(each) == better] for better in forms}
    words = [forms[better].format(spans(totals)) for better, totals in where.items() if totals]
    if where["equal"]:
        words.append("The cheat sheet then rolls if the throw cannot go out, and otherwise stops.")
    if len(why.crossings) > 1:
        words.append(f"No one number says it: the choice changes {len(why.crossings)} times.")
    return " ".join(words)


def _better(working: Working) -> str:
    return "equal" if working.stop == working.roll else working.action


def _blocks(why: Explanation, show: NumberFormat) -> Iterator[Block]:
    yield Heading(title(why))
    yield position_words(why)
    yield verdict_words(why)
    yield f"What each total is worth, as your {scoring_of(why.rules).aim}, with best play from there on:"
    yield _table(why, show)
    if len(why.crossings) > MOST_WORKED:
        yield f"The first {MOST_WORKED} crossings are worked through."
    for total in why.worked:
        yield from worked_by_hand(why, why.totals[total - 1], show)
    if not show.exact:
        yield "The figures are rounded, so your own sums may differ a little. --exact gives the fractions."


def _table(why: Explanation, show: NumberFormat) -> Table:
    scoring, crossed = scoring_of(why.rules), {above for _, above in why.crossings}

    def row(working: Working) -> list[str]:
        values = ["-" if value is None else show.aim(value, scoring) for value in (working.stop, working.roll)]
        choice = working.action
        if working.stop is None or working.roll is None:
            choice = f"must {working.action}"
        elif working.stop == working.roll:
            choice = f"{working.action} (equal)"
        if working.total in crossed:
            choice += "  <- crossing"
        return [str(working.total), *values, choice if working.can_occur else f"{choice} (cannot occur)"]

    return Table(["Total", "If you stop", "If you roll", "Best"], list(map(row, why.totals)), notes=1, whole=True)


def _records(why: Explanation) -> Iterator[Record]:
    position = {"seat": why.seat, "before": " ".join(map(ending_name, why.before)), "rolls": why.rolls}
    return (rule_columns(why.rules) | position | fields_of(working, *FIELDS) for working in why.totals)


def _data(why: Explanation) -> Record:
    check_every_throw_fits(why.rules, why.before, why.rolls)
    totals = [
        fields_of(working, *FIELDS) | {"throws": [fields_of(each, "throw", "p", "value") for each in working.throws]}
        for working in why.totals
    ]
    return fields_of(why, "rules", "seat", "before", "rolls", "crossings") | {"totals": totals}


VIEW = View(_blocks, _records, _data)
