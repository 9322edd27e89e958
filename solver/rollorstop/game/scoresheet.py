"""A scoresheet, and what each of its cells shows about a turn."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, compress
from typing import NamedTuple

from rollorstop.errors import BadFileError
from rollorstop.game.match import Match
from rollorstop.game.round import referee_of
from rollorstop.game.rules import has_draws, scoring_of, turn_of
from rollorstop.game.scoring import SCORINGS
from rollorstop.game.ties import members
from rollorstop.game.turn import OUT, Turn
from rollorstop.text import counted, listing, shown

Scores = tuple[int, ...]  # by player
ROUND_OR_SUMS = "this could be a round or the sums: add a round column, with Total for sums"
MARKS_MEAN = ("the winners", "the starter", "those on the target")


class Entry(NamedTuple):
    """One cell: the total, the throws if they are given, and whether it says that the turn went out."""

    total: int
    throws: tuple[int, ...]
    out: bool

    def final(self, target: int) -> int:
        """Return the total that counts, with out as 0."""
        return OUT if self.out or self.total > target else self.total


class Remarks(NamedTuple):
    """What a sheet says about a round beside its turns, in sets of players. None where it says nothing."""

    winners: frozenset[int] | None = None
    tie: bool = False
    starter: frozenset[int] | None = None
    marked: frozenset[int] = frozenset()  # with a star or the like


class SheetRow(NamedTuple):
    """One round of a scoresheet, and `where` in the file it stands."""

    where: str
    entries: tuple[Entry, ...]  # by player
    remarks: Remarks = Remarks()
    order: tuple[int, ...] = ()  # the player in each seat, if the sheet gives the order of play


class Sums(NamedTuple):
    """A row of sums, by player, and `where` in the file it stands."""

    where: str
    values: tuple[int, ...]


class Scoresheet(NamedTuple):
    """What a scoresheet says, and a sentence on the `reading` of its file.

    It `ends_plainly` if its last round has a number, or a row of sums follows that. It `states_rules` if it has the
    title that the page writes.
    """

    names: tuple[str, ...]
    rounds: tuple[SheetRow, ...]
    sums: tuple[Sums, ...]
    reading: str
    ends_plainly: bool
    states_rules: bool


def checked_scores(match: Match, sheet: Scoresheet) -> dict[str, list[Scores]]:
    """Return the scores at the start and after each round, under each scoring, if the sheet agrees with the rules.

    Raise BadFileError if it does not, or if it contradicts itself.
    """
    rules = match.rules
    referee = referee_of(rules)
    scorings = {name: scoring_of(replace(rules, scoring=name)) for name in SCORINGS}
    scores = {name: [match.start] for name in SCORINGS}
    meanings = set(MARKS_MEAN)
    for round, row in enumerate(sheet.rounds):
        seating = row.order or match.seating(round)
        for player in seating:
            if why := why_impossible(turn_of(rules), row.entries[player]):
                raise BadFileError(f"{row.where}: under {shown(sheet.names[player])}, {why}")
        finals = [row.entries[player].final(rules.target) for player in seating]
        standing = referee.standing_after(finals)
        takers = {seating[seat] for seat in members(standing.takers)}
        if referee.ties.drawn and standing.leaders > 1:
            takers = _drawn(row, sheet.names, takers, is_needed=has_draws(rules))
        _check_remarks(row, sheet.names, seating[0], takers, is_tie=standing.leaders != 1)
        if marked := row.remarks.marked:
            on_target = {player for player, final in zip(seating, finals, strict=True) if final == rules.target}
            meanings &= set(compress(MARKS_MEAN, [marked <= takers, marked == {seating[0]}, marked == on_target]))
            if not meanings:
                raise BadFileError(
                    f"{row.where}: {_named(sheet.names, marked)} is marked, but {_named(sheet.names, takers)} "
                    f"took the round: mark {listing(MARKS_MEAN, 'or')}, in every round alike"
                )
        for name, scoring in scorings.items():
            gains = {
                player: scoring.for_turn(final) + scoring.for_round(final) * (player in takers)
                for player, final in zip(seating, finals, strict=True)
            }
            scores[name].append(tuple(score + gains[player] for player, score in enumerate(scores[name][-1])))
    last = sheet.rounds[-1]
    written = tuple(entry.total for entry in last.entries)
    is_like_sums = any(written) and written in (by_round[-2] for by_round in scores.values())
    is_a_repeat = len(sheet.rounds) == 2 and written == scores["totals"][1]  # of the first round, as may well happen
    if is_like_sums and not (sheet.ends_plainly or is_a_repeat or any(entry.throws for entry in last.entries)):
        raise BadFileError(f"{last.where}: {ROUND_OR_SUMS}")
    for sums in sheet.sums:
        _check_sums(sums, sheet.names, scores["totals"][-1], scores["wins"][-1])
    return scores


def _drawn(row: SheetRow, names: Sequence[str], tied: set[int], is_needed: bool) -> set[int]:
    """Return who won a round's draw. Where totals are added up there need have been none, and then nobody did."""
    won = row.remarks.winners or frozenset()
    if (len(won) == 1 and won <= tied) or not (won or is_needed):
        return set(won)
    raise BadFileError(
        f"{row.where}: {_named(names, tied)} tie, and under `ties` playoff a draw settles that: "
        "name the one of them who won it, in a column Winner"
    )


def _check_remarks(row: SheetRow, names: Sequence[str], starter: int, takers: set[int], is_tie: bool) -> None:
    """Raise BadFileError if a row names another starter or winner than the rules do."""
    said = row.remarks
    if said.starter and said.starter != {starter}:
        advice = (
            "if the start does not move on, add `no_rotate`" if said.starter == {0} else "list the players in order"
        )
        raise BadFileError(
            f"{row.where}: it says {_named(names, said.starter)} started, not {names[starter]}: {advice}"
        )
    if (said.tie and not is_tie) or said.winners not in (None, takers):
        written = "a tie" if said.winners is None else f"{_named(names, said.winners)} as the winner"
        raise BadFileError(f"{row.where}: it has {written}, but by the totals and `ties` it is {_named(names, takers)}")


def _named(names: Sequence[str], players: Iterable[int]) -> str:
    return listing([names[player] for player in sorted(players)] or ["nobody"])


def _check_sums(sums: Sums, names: Sequence[str], totals: Sequence[int], points: Sequence[int]) -> None:
    """Raise BadFileError unless a row of sums holds the totals or the points."""
    if sums.values not in (totals, points):
        meant = min(totals, points, key=lambda scores: abs(sum(scores) - sum(sums.values)))
        name, written, total = next(each for each in zip(names, sums.values, meant, strict=True) if each[1] != each[2])
        raise BadFileError(f"{sums.where}: the row of sums has {written} under {shown(name)}, which adds up to {total}")


def why_impossible(turn: Turn, entry: Entry) -> str | None:
    """Return why the rules cannot have led to this cell, or None if they can."""
    total = entry.total
    throws = entry.throws
    target = turn.target
    still_in = total <= target
    if not throws:
        if total > target + turn.top_throw:
            return f"{total} is too high, even for going out. If a spreadsheet made a date of 5-3, write 5+3 instead"
        ends = entry.out or not still_in or turn.finals >> total & 1
        return None if ends else f"no turn can end on {total} under these rules"
    made = zip(throws, (turn.throw_at(before) for before in accumulate(throws, initial=0)), strict=False)
    for pips, throw in made:
        if not throw.can_be(pips):
            return f"the die has no face {pips}" if throw.dice == 1 else f"the dice cannot add up to {pips}"
    if total - throws[-1] > target:
        return (
            f"there is a throw after going out on {next(reached for reached in accumulate(throws) if reached > target)}"
        )
    if turn.max_rolls and len(throws) + (entry.out and still_in) > turn.max_rolls:
        return f"there are more throws than `max_rolls` allows ({turn.max_rolls})"
    if still_in and entry.out:
        return None if turn.busts[total] else f"no throw can go out from {total}"
    if still_in and turn.owes(len(throws)):
        return f"the turn stops after {counted(len(throws), 'throw')}, but `min_rolls` is {turn.min_rolls}"
    return None


def choices_shown(turn: Turn, entry: Entry) -> Iterator[tuple[int, Sequence[int], str]]:
    """Yield the free choices that a cell shows: the total, the possible counts of throws, and what was played."""
    stopped = entry.final(turn.target) != OUT
    if entry.throws:
        for rolls, total in enumerate(accumulate(entry.throws), 1):
            if total <= turn.target and not turn.owes(rolls) and not turn.is_over(rolls):
                yield total, [rolls], "stop" if stopped and rolls == len(entry.throws) else "roll"
    elif stopped:
        counts = [rolls for rolls in range(turn.min_rolls, turn.longest + 1) if turn.can_have(entry.total, rolls)]
        if not any(map(turn.is_over, counts)):  # or the rules may have ended the turn
            yield entry.total, sorted(set(map(turn.counted, counts))), "stop"


def hides_choices(turn: Turn, entries: Collection[Entry]) -> bool:
    """Return whether writing out the throws could show more free choices than these cells do."""
    writes_throws = any(entry.throws for entry in entries)
    counts_after_a_choice = range(turn.min_rolls + 1, turn.longest + 1)

    def hides(entry: Entry) -> bool:
        if entry.final(turn.target) == OUT:
            return any(turn.choices)
        if writes_throws and turn.min_rolls == 1 and turn.can_have(entry.total, 1):
            return False  # a turn of one throw cannot be written in any other way
        return any(turn.can_have(entry.total, rolls) for rolls in counts_after_a_choice)

    return any(hides(entry) for entry in entries if not entry.throws)
