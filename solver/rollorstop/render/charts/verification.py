"""A verification as a chart: the exact values, and the claimed ones with their intervals."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from more_itertools import map_reduce

from rollorstop.exact.results import nearest_float
from rollorstop.render.charts.plot import MOST_SERIES, Axis, Mark, Panel, Point, Series, chart
from rollorstop.render.views.mismatch import run_words
from rollorstop.render.views.verification import stated_words, verdict_words
from rollorstop.verification.claims import AMOUNTS, FINAL, MEASURES, SHARE, subject_of
from rollorstop.verification.verdict import Check, Verification

MOST_PANELS = 12


def verification_chart(found: Verification) -> str:
    """A panel for each measure. Its axis is what a sweep varies, or else the seat, or the total of a histogram."""
    checks = [*found.checks, *found.pooled]
    panels = list(_of_a_sweep(found) if found.runs else _of_one_run(checks))
    pools = map_reduce((check for check in found.pooled if check.runs_pooled), lambda check: run_words(check.run))
    for game, pooled in pools.items():
        panels += _of_one_run(pooled, note=f"{game and f'{game}: '}{pooled[0].runs_pooled:,} runs together")
    left_out = f" The first {MOST_PANELS} of {len(panels)} panels are shown." if len(panels) > MOST_PANELS else ""
    caption = f"Claimed figures have a bar for the values that they allow. {stated_words(found)}{left_out}"
    failed = sum(not check.consistent for check in checks)
    summary = f"{failed} of {len(checks)} figures are out of range."
    return chart(verdict_words(found), caption, summary, panels[:MOST_PANELS])


def _of_a_sweep(found: Verification) -> Iterator[Panel]:
    names = list(found.runs[0])
    along = max(names, key=lambda name: len({run.get(name) for run in found.runs}))
    groups: dict[tuple[str, int | None, str], list[Check]] = defaultdict(list)
    for check in (*found.checks, *(check for check in found.pooled if not check.runs_pooled)):
        rest = {name: value for name, value in check.run.items() if name != along}
        groups[check.measure, check.total, run_words(rest)].append(check)
    for (measure, total, others), checks in groups.items():
        seats = list(dict.fromkeys(check.seat for check in checks))[:MOST_SERIES]
        series = []
        for look, seat in enumerate(seats):
            whose = "" if len(seats) == 1 else "all seats" if seat is None else f"{_who(measure).lower()} {seat}"
            own = sorted(((c.run.get(along, 0), c) for c in checks if c.seat == seat), key=lambda pair: pair[0])
            series += _series(own, whose, look, joined=True)
        bests = [best for best in found.best if best.measure == measure and run_words(best.among) == others]
        title = subject_of(measure, seats[0], total) if len(seats) == 1 else f"{MEASURES[measure]} {total or ''}"
        marks = [Mark(best.best[0], "best") for best in bests]
        yield Panel(title.strip().capitalize(), Axis(along.capitalize()), _axis(measure), series, marks, others)


def _of_one_run(checks: Sequence[Check], note: str = "") -> Iterator[Panel]:
    groups: dict[tuple[str, int | None], list[Check]] = defaultdict(list)
    for check in checks:
        groups[check.measure, check.seat if check.measure == FINAL else None].append(check)
    for (measure, seat), group in groups.items():
        places = [(check.total or check.seat or 0, check) for check in group]
        if measure == FINAL:
            title, along = f"Final totals of {f'seat {seat}' if seat else 'all seats'}", Axis("Total")
        else:
            title, along = (
                MEASURES[measure].capitalize(),
                Axis(_who(measure), names={x: str(x or "all") for x, _ in places}),
            )
        yield Panel(title, along, _axis(measure), _series(places, "", 0, joined=measure == FINAL), [], note)


def _series(checks: Sequence[tuple[int, Check]], whose: str, look: int, joined: bool) -> list[Series]:
    exact = [Point(x, nearest_float(check.exact)) for x, check in checks]
    claimed = [Point(x, check.rate, check.interval, "" if check.consistent else "wrong") for x, check in checks]
    if whose:
        return [Series(f"{whose}, exact", exact, joined, look), Series("", claimed, joined=False, look=look)]
    return [Series("exact", exact, joined), Series("claimed", claimed, joined=False)]


def _who(measure: str) -> str:
    return "Player" if measure == SHARE else "Seat"


def _axis(measure: str) -> Axis:
    return Axis("Mean" if measure in AMOUNTS else "Chance", percent=measure not in AMOUNTS)
