"""A log with a row for each round, turn or throw, read as a stream."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, groupby, islice, pairwise
from operator import itemgetter
from typing import Any

import numpy as np

from rollorstop.exact.arrays import Array
from rollorstop.game.rules import scoring_of, ties_of
from rollorstop.game.standing_arrays import sets_of
from rollorstop.game.turn import OUT
from rollorstop.progress import tracked
from rollorstop.reading.cells import CellError, entries_in, read_entry
from rollorstop.reading.figures import Settings
from rollorstop.reading.given import Given, Parameter, agrees, final_of, seating
from rollorstop.reading.numerals import read_whole
from rollorstop.reading.outcomes import FLAGS, Outcome, Roster
from rollorstop.reading.roles import FINAL, MEASURE, PARAMETER, Column, having
from rollorstop.reading.tables.grid import Grid, Row, at, fault
from rollorstop.reading.vocabulary import OPTIONS, RIVALS, ROUND, SEAT, TARGET, THRESHOLD, THROW, WINNER, Seat, label_of
from rollorstop.text import counted, listing, shown
from rollorstop.verification.claims import BUSTS, WINS, Contradiction, Setup, Study, Unchecked
from rollorstop.verification.tally import Awards, LoggedRounds, Tally, seating_of

BATCH_ROWS = 2**12  # stays in the processor's cache
UNKNOWN_BUST = 2**30  # as a total, for an OUT that may have been any total over the target


class Log:
    """Takes the grids of one log in turn, since a note between its rows breaks it into several."""

    def __init__(self, given: Given, study: Study) -> None:
        self._given, self._study = given, study
        self._tallies: dict[Setup, tuple[Tally, dict[str, int]]] = {}
        self._faults: dict[tuple[str, str], tuple[str, str, int]] = {}  # by kind and heading: place, words, times
        self._roster: Roster | None = None
        self.header: list[str] = []
        self.place = ""

    def read(self, grid: Grid, columns: list[Column], context: Settings) -> None:
        [(row, _)] = grid.peek(1)
        self.header, self.place = list(grid.header), self.place or at(grid.page, row)
        if (
            having(columns, SEAT)
            or THROW in (columns[each].label.topic for each in having(columns, FINAL))
            or _has_throws(grid, columns)
        ):
            columns = _by_round(grid, columns, self._note)
        finals = having(columns, FINAL)
        places, players, words = seating(grid.page, [columns[each].label.seat for each in finals], self._given.players)
        if self._roster and len(places) != len(self._roster.places):
            raise fault(grid.page, row, "a cell is missing or extra: the columns differ from the earlier rows'")
        if len(places) < players and (max(places.values()) or self._given.in_match):
            raise fault(grid.page, row, "a log needs the earlier seats too: give a column for each")
        finals.sort(key=lambda each: places[columns[each].label.seat])
        layout = _Layout(grid, columns, finals, places, players)
        if players == 1 and not self._given.players and having(columns, WINNER):
            self._study.doubt = f"{grid.page} has totals for one seat, and outcomes that need rivals: give `players`"
        if not self._roster:
            named = f", in the columns {listing(map(shown, (grid.header[each] for each in finals)))}"
            self._words = [named if all(grid.header[each] for each in finals) else "", words]
            self._words += (
                [f"The columns are {'seats' if layout.by_seat else 'players'}."] if self._given.in_match else []
            )
        self._list_unread(layout)
        varied = having(columns, PARAMETER)
        for _, rows in groupby(grid.rows, lambda row: itemgetter(*varied)(row[1])) if varied else [(None, grid.rows)]:
            first = next(rows)
            own = {
                (columns[c].label.topic or "", columns[c].label.seat): Parameter(
                    at(grid.page, first[0]), grid.header[c], first[1][c]
                )
                for c in varied
            }
            setup, tally = self._tally(layout, players, context | own, at(grid.page, first[0]))
            for batch, numbers in tracked(layout.batches(chain([first], rows), setup), "rows"):
                tally.add(self._logged(layout, setup, tally, batch, numbers))

    def _tally(self, layout: "_Layout", players: int, settings: Settings, place: str) -> tuple[Setup, Tally]:
        thresholds = {
            layout.places.get(seat) if seat is not None else None: each
            for (topic, seat), each in settings.items()
            if topic == THRESHOLD
        }
        setup = self._given.setup(self._given.ruled(place, players, settings.get((TARGET, None))), thresholds)
        for (topic, _), each in settings.items():
            if (
                each.place == place
                and topic not in (TARGET, THRESHOLD)
                and not (topic in OPTIONS and agrees(setup, topic, each))
            ):
                self._note("unread", each.heading, place, each.text)
        drawn = scoring_of(setup.rules).by_round and ties_of(setup.rules).drawn
        if setup.match and drawn and not layout.outcomes:
            raise fault(layout.grid.page, 1, "under `ties` playoff, a log of matches needs a column named winner")
        numbers = {TARGET: setup.rules.target} | {
            THRESHOLD if seat is None else f"seat {seat + 1} {THRESHOLD}": read_whole(each.text) or 0
            for seat, each in thresholds.items()
        }
        return setup, self._tallies.setdefault(setup, (Tally(setup), numbers))[0]

    def _list_unread(self, layout: "_Layout") -> None:
        grid = layout.grid
        for column in set(having(layout.columns, MEASURE, WINNER)) - {*layout.outcomes, *layout.throws}:
            if example := next(((number, cells[column]) for number, cells in grid.peek() if cells[column]), None):
                self._note("unread", grid.header[column] or grid.heading(column), at(grid.page, example[0]), example[1])

    def _note(self, kind: str, heading: str, place: str, words: str, times: int = 1) -> None:
        place, words, earlier = self._faults.get((kind, heading), (place, words, 0))
        self._faults[kind, heading] = place, words, earlier + times

    def _logged(self, layout: "_Layout", setup: Setup, tally: Tally, rows: list[Row], numbers: Array) -> LoggedRounds:
        grid, match = layout.grid, setup.match

        def ending(cell: str) -> tuple[int, int, int]:
            total, throws, out = read_entry(cell)
            final = OUT if out else min(final_of(setup.rules, total), UNKNOWN_BUST)
            return final, UNKNOWN_BUST if out and total <= setup.rules.target else min(total, UNKNOWN_BUST), len(throws)

        try:
            finals, totals, throws = np.array([_decoded(rows, column, ending) for column in layout.finals]).swapaxes(
                0, 1
            )
        except CellError:
            for row in rows:  # find it, to say where it is
                entries_in(grid, row, layout.finals)
            raise
        for column in layout.finals if throws.any() else ():
            firsts = {cells[column]: number for number, cells in reversed(rows)}
            for cell, times in Counter(cells[column] for _, cells in rows).items():
                tally.add_throws(read_entry(cell).throws, times, firsts[cell])
        counts = {
            seat: _decoded(rows, column, lambda cell: [read_whole(cell) or 0])[0]
            for column, seat in layout.throws.items()
        }
        highest, awards = sets_of(totals == totals.max(axis=0)), self._awards(layout, rows, finals)
        if match and not layout.by_seat:
            players = seating_of(match, numbers)
            finals, highest, counts = np.take_along_axis(finals, players, axis=0), sets_of(highest >> players & 1), {}
            awards = awards and Awards(
                sets_of(awards.winners >> players & 1), sets_of(awards.told >> players & 1), awards.tie
            )
        return LoggedRounds(np.fromiter(map(itemgetter(0), rows), np.int64), numbers, finals, highest, awards, counts)

    def _awards(self, layout: "_Layout", rows: list[Row], finals: Array) -> Awards | None:
        """What the columns about the outcome say together. Where they disagree with the totals, that is noted."""
        grid, outs = layout.grid, sets_of(finals == OUT)

        def said(roster: Roster, column: int) -> Outcome:
            label, seat = layout.columns[column].label, layout.outcomes[column]
            return Outcome(*_decoded(rows, column, lambda cell: roster.outcome(label, seat, cell)))

        def agreement(roster: Roster) -> int:
            leading = sets_of((finals == finals.max(axis=0)) & (finals != OUT))
            outcomes = [said(roster, column) for column in layout.outcomes]
            return sum(int(np.sum(each.winners & leading != 0) - np.sum(each.unclear)) for each in outcomes)

        if not self._roster:  # bare numbers count from where the winners have the best totals
            several = any(
                re.search(r"\d\W+\d", cells[column].replace(".0", ""))
                for _, cells in rows
                for column in layout.outcomes
            )
            self._roster = max((Roster(layout.places, first, several) for first in (1, 0)), key=agreement)
        winners, told, tie = np.zeros((3, len(rows)), np.int64)
        for column in layout.outcomes:
            outcome = said(self._roster, column)
            wrong = (outcome.outs ^ outs) & outcome.outs_told | (outcome.winners ^ winners) & outcome.told & told
            for kind, where in (("wrong", np.flatnonzero(wrong)), ("unclear", np.flatnonzero(outcome.unclear))):
                if len(where):
                    number, cells = rows[where[0]]
                    self._note(kind, grid.header[column], at(grid.page, number), cells[column], len(where))
            winners, told, tie = (
                winners | outcome.winners & outcome.told * (outcome.unclear == 0),
                told | outcome.told * (outcome.unclear == 0),
                tie | outcome.tie,
            )
        return Awards(winners, told, tie) if told.any() or tie.any() else None

    def finish(self) -> None:
        study, (named, *words) = self._study, self._words
        for tally, settings in self._tallies.values():
            study.runs.append(run := tally.run(self.place))
            run.settings = settings
            if tally.misended:
                raise fault(
                    self.place.rpartition(", ")[0],
                    tally.misended[0],
                    "a match does not end where `rounds` and `first_to` say",
                )
        tallies = [tally for tally, _ in self._tallies.values()]
        study.reading += [f"A log of {counted(sum(tally.rounds for tally in tallies), 'round')}{named}.", *words]
        if tallies[0].first_only and not (run.setup.match and run.setup.match.sight.lead):
            study.reading.append("Every turn is checked, and the counts by seat are those of each match's first round.")
        for (kind, heading), (place, text, times) in self._faults.items():
            rows = f" That is so in {times:,} rows." if times > 1 else ""
            if kind == "wrong":
                what = f"{shown(text)} under {shown(heading)} does not agree with the rest of the round.{rows}"
                study.contradictions.append(Contradiction(place, what.removesuffix(".")))
            else:
                why = (
                    "a column with no measure that is known"
                    if kind == "unread"
                    else f"unclear in {counted(times, 'row')}"
                )
                study.unchecked.append(Unchecked(heading, place, text, why))


class _Layout:
    """Which column of a log holds what, and for which seat."""

    def __init__(
        self, grid: Grid, columns: list[Column], finals: list[int], places: dict[Seat, int], players: int
    ) -> None:
        self.grid, self.columns, self.finals, self.places = grid, columns, finals, places
        self.by_seat = any("seat" in grid.header[column].lower() for column in finals)
        self.outcomes: dict[int, int | None] = {}
        self.throws: dict[int, int] = {}
        for column in having(columns, MEASURE, WINNER):
            label, cells = columns[column].label, [cells[column] for _, cells in grid.peek()]
            whose = next((each for each in (label.seat, label.name or None, label.number) if each is not None), None)
            is_first = whose is None and (len(places) == 1 or any(seat in RIVALS for seat in places))
            seat = 0 if is_first else places.get(whose)
            if columns[column].role == WINNER:
                self.outcomes[column] = None
            elif (
                seat is not None
                and label.topic in (WINS, BUSTS)
                and cells[0].lower() in FLAGS
                and "point" not in label.ideas
            ):
                if all(cell.lower() in FLAGS for cell in cells):
                    self.outcomes[column] = seat
            elif (
                seat is not None
                and label.topic == THROW
                and re.search("rolls|throws|count", grid.header[column].lower())
                and all(map(str.isdecimal, cells))
            ):
                self.throws[column] = seat
        if len(places) < players:  # who won cannot be told without the others' totals
            self.outcomes = {
                column: seat for column, seat in self.outcomes.items() if columns[column].label.topic == BUSTS
            }

    def batches(self, rows: Iterator[Row], setup: Setup) -> Iterator[tuple[list[Row], Array]]:
        """Rows with the numbers of their rounds, from 0. In a log of matches, each batch holds whole ones."""
        match, page = setup.match, self.grid.page
        index = {self.grid.header[column].lower(): column for column in having(self.columns, ROUND)}
        rounds = next((column for heading, column in index.items() if "round" in heading), None)
        matches = next((index[heading] for heading in index if re.match("match|game", heading)), None)
        pending: list[Row] = []
        while batch := pending + (more := list(islice(rows, BATCH_ROWS))):
            if not match:
                if (
                    rounds is not None
                    and matches is not None
                    and len({c[matches] for _, c in batch[:2]}) < len(batch[:2])
                ):
                    raise fault(page, batch[0][0], "this is a log of matches: give their `rounds` or `first_to`")
                yield batch, np.zeros(len(batch), np.int64)
                continue
            if rounds is None:
                raise fault(page, batch[0][0], "a log of matches needs a row for each round, and a column named round")
            places = np.arange(len(batch))
            if matches is not None:
                starts = np.array([True] + [a[matches] != b[matches] for (_, a), (_, b) in pairwise(batch)])
            else:
                starts = (
                    np.array([cells[rounds] == batch[0][1][rounds] for _, cells in batch])
                    if match.first_to
                    else places % (match.rounds or 1) == 0
                )
            first = np.maximum.accumulate(places * starts)
            end = int(first[-1]) if more else len(batch)
            pending = batch[end:]
            if end:
                yield batch[:end], (places - first)[:end]


def _decoded(rows: list[Row], column: int, decode: Callable[[str], Sequence[Any]]) -> Array:
    """The fields that a column's cells stand for, with a row for each field. Each different cell is read once."""
    texts = list(map(itemgetter(column), map(itemgetter(1), rows)))
    kinds = {text: kind for kind, text in enumerate(set(texts))}
    fields: Array = np.array(list(map(decode, kinds)), np.int64)[np.fromiter(map(kinds.__getitem__, texts), np.intp)].T
    return fields


def _has_throws(grid: Grid, columns: list[Column]) -> bool:
    """Is this a lone player's log with a row for each throw?"""
    index, rows = having(columns, ROUND)[-1:], grid.peek()
    throws = any(column.label.topic == THROW and column.label.seat is None for column in columns)
    return (
        throws
        and bool(index)
        and len({cells[index[0]] for _, cells in rows}) < len(rows)
        and len(having(columns, FINAL)) == 1
    )


def _by_round(grid: Grid, columns: list[Column], note: Callable[[str, str, str, str], None]) -> list[Column]:
    """Give a log of turns or throws a row for each round, with a turn's columns once for each seat."""
    sample, header, [final] = grid.peek(1000), grid.header, having(columns, FINAL)
    seat, shared = next(iter(having(columns, SEAT)), None), having(columns, ROUND, PARAMETER, WINNER)
    shared = [
        c
        for c in shared
        if not (columns[c].role == ROUND and len({cells[c] for _, cells in sample}) == len(sample) and not header[c])
        and header[c].lower() != "turn"
    ]
    index = [column for column in shared if columns[column].role == ROUND]

    def turn_of(row: Row) -> list[str]:
        return [row[1][column] for column in (*index, *([] if seat is None else [seat]))]

    names = list(dict.fromkeys(cells[seat] for _, cells in sample)) if seat is not None else [""]
    by_throw = any(turn_of(a) == turn_of(b) for a, b in pairwise(sample))
    dice = [
        c
        for c, each in enumerate(columns)
        if each.label.topic == THROW and not re.search(r"n[or]\b|num|#|count|index|s$", header[c].lower())
    ]
    die = dice[-1] if by_throw and dice else None
    own = [column for column in having(columns, MEASURE) if column != die]

    def cells_of(throws: list[Row]) -> list[str]:
        """A turn's final, as its throws if they are given, and their number."""
        number, last = throws[-1]
        if die is None:
            return [last[final], str(len(throws))]
        total = 0
        for number, cells in throws:
            total += read_whole(cells[die]) or 0
            if die != final and read_whole(cells[final]) not in (total, *((0, None) if cells is last else ())):
                note("wrong", header[final], at(grid.page, number), cells[final])
        return ["+".join(cells[die] for _, cells in throws), str(len(throws))]

    def rounds(rows: Iterator[Row]) -> Iterator[Row]:
        turns = (list(throws) for _, throws in groupby(rows, turn_of)) if by_throw else ([row] for row in rows)
        while found := list(islice(turns, len(names))):
            by_name = {"" if seat is None else throws[0][1][seat]: throws for throws in found}
            if by_name.keys() != set(names) or len({tuple(throws[0][1][c] for c in index) for throws in found}) > 1:
                raise fault(
                    grid.page, found[0][0][0], f"the round that starts here lacks a turn: it needs {len(names)}"
                )
            by_seat = ([*cells_of(by_name[name]), *(by_name[name][-1][1][c] for c in own)] for name in names)
            yield found[0][0][0], [*(found[-1][-1][1][column] for column in shared), *chain.from_iterable(by_seat)]

    grid.header, grid.rows, turned = (
        [header[column] for column in shared],
        rounds(grid.rows),
        [columns[c] for c in shared],
    )
    for name in names:
        whose = read_whole(name) if name.isdecimal() else label_of(name).seat or name or None
        title = f"{header[seat]} {name}" if seat is not None and name.isdecimal() else name or header[final]
        grid.header += [title, f"{title} throws", *(header[column] for column in own)]
        turned += [
            Column(FINAL, label_of("")._replace(seat=whose)),
            Column(MEASURE if by_throw else "blank", label_of("throws")._replace(seat=whose)),
        ]
        turned += [
            Column(
                MEASURE,
                (label_of("unknown") if by_throw and columns[c].label.topic == THROW else columns[c].label)._replace(
                    seat=whose
                ),
            )
            for c in own
        ]
    return turned
