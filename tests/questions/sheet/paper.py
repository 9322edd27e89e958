"""Reads a sheet as a person does, from its words and tables alone, and lists the decisions to hold it to."""

import re
from itertools import combinations_with_replacement
from math import inf

from tests import naive


def decisions(rules):
    """Each free choice under best play: seat from 0, best, leaders, total, throws, whether to stop, if all is lost."""
    solver = naive.Round(rules)
    for seat in range(rules.players):
        for before in combinations_with_replacement(solver.finals(), seat):
            best = max(before, default=0)
            for total, rolls in solver.positions():
                stop, roll = solver.options(before, total, rolls)
                if stop and roll:
                    counted = rolls if rules.max_rolls else rules.min_rolls
                    lead = seat, best, before.count(best) if best else 0
                    yield *lead, total, counted, solver.stops(before, total, rolls), stop[seat] == roll[seat] == 0


def pieces(content):
    return [piece for part in content.parts for section in part.sections for piece in section.pieces]


def sentences(content):
    return [piece.words for piece in pieces(content) if piece.kind == "text"]


def grids(content, style):
    found = (grid for piece in pieces(content) for grid in getattr(piece, "grids", [piece]) if grid.kind == "grid")
    return [grid for grid in found if grid.style == style]


def section(content, heading):
    return next((pieces for part in content.parts for name, pieces in part.sections if name == heading), None)


def covers(text, number):
    """Is the number in "3", "3+", "3-5" or "3 to 5"?"""
    low, more, high = re.fullmatch(r"(\d+)(\+)?(?:(?:-| to )(\d+))?", text).groups()
    return int(low) <= number <= (inf if more else int(high or low))


def cell_stops(cell, total):
    if cell.isdigit():
        return total >= int(cell)
    return cell != "roll" and any(covers(run, total) for run in cell.removesuffix(" only").split(", "))


def looked_up(table, target, followers, leaders, rolls):
    """The cell in the one row whose label fits."""

    def fits(label):
        if "You roll last" in label and followers:
            return False
        asked = {r"(\d+( to \d+)?) players? after": followers, r"(\d+( to \d+)?) leading": leaders}
        asked[r"after (\d+( to \d+)?) throw"] = rolls
        return all(covers(found[1], number) for what, number in asked.items() if (found := re.search(what, label)))

    [row] = [row for row in table.rows if fits(row[0])]
    return row[table.header.index(str(target))]


def on_card(grid, left, after, lead):
    """The cell in the one row and the one column that fit."""

    def row_fits(label):
        when, _, who = label.partition(", ")
        rounds = {"Last round": "0", "Any round": "0+"}.get(when, when.split()[0])
        return covers(rounds, left) and covers({"": "0+", "you last": "0"}.get(who) or who.split()[0], after)

    header = grid.table.header[1:]
    ahead = [name for name in header if name.endswith(" ahead") and covers(name.split()[0], lead)]
    [column] = ahead or [name for name in header if "ahead" not in name and covers(name, max(0, -lead))]
    [row] = [row for row in grid.table.rows if row_fits(row[0])]
    return row[1 + header.index(column)]


def credit_of(grid):
    return int(re.search(r"(\d+) pretend point", grid.caption)[1])
