"""A verification in the common formats: the verdict and what it leaves out, the suspects, then every check."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import asdict

from more_itertools import map_reduce

from rollorstop.render.document import Block, Heading, Record, Table, View, fields_of
from rollorstop.render.numbers import NumberFormat, count, percent
from rollorstop.render.views.mismatch import impossible_words, mismatch, place_words, run_words
from rollorstop.render.words import game_words, match_words, play_words, spans
from rollorstop.text import counted, listing
from rollorstop.verification.claims import AMOUNTS, FILE, FINAL, Unchecked, subject_of
from rollorstop.verification.sweep import SURE, BestThreshold
from rollorstop.verification.verdict import Check, Verification

MOST_LABELS = 12  # of the figures that are not checked
FIELDS = ("measure", "seat", "total", "claimed", "games", "exact", "low", "high", "p_value", "consistent")
COLUMNS = ("Claimed", "Exact", "Range to expect", "Verdict")


def verdict_words(found: Verification) -> str:
    """Return the verdict as a heading."""
    return (
        f"Consistent, as far as {counted(found.games, 'game')} can show"
        if found.too_few
        else found.verdict.capitalize()
    )


def stated_words(found: Verification) -> str:
    match, how = found.match, play_words(found.match.play if found.match else None, found.strategies)
    played = match_words(match.rounds, match.rotate, how, match.first_to) if match else f"In each round, {how}."
    start = (
        f" From the scores {listing(match.scores)} before round {match.played + 1}." if match and match.scores else ""
    )
    target, players, rest = game_words(found.rules).split("; ", 2)
    if targets := [run["target"] for run in found.runs if "target" in run]:
        target = f"Targets {spans(targets)}"
    if sizes := [run["players"] for run in found.runs if "players" in run]:
        players = f"{spans(sizes)} players"
    return f"{target}; {players}; {rest} {played}{start}"


def _agreement(found: Verification) -> Iterator[Block]:
    """Yield what figures that agree show, and what they do not."""
    margins = [NumberFormat(digits=1).points(found.margin)] if found.margin or not found.mean_margin else []
    margin = ", or ".join(margins + ([f"{found.mean_margin:.2f} in a mean"] if found.mean_margin else []))
    if found.too_few:
        checked = "what was checked" if found.unchecked else "these figures"
        yield f"No mistake shows: luck can explain every difference between {checked} and the exact answer."
        are_counts = all(check.is_count for check in found.checks)
        yield (
            f"That is no proof. With too few games{'' if are_counts else ' or digits'}, a mistake can pass for luck: "
            f"here a figure could be off by up to {margin}. "
            + ("Four times the games would about halve that." if are_counts else "Play more, and report counts.")
        )
        return
    subject = "What was checked agrees" if found.unchecked else "This agrees"
    parts = counted(len(found.files), "file") if found.files else counted(len(found.runs), "run")
    yield (
        f"{subject} with the exact answer. With {counted(found.games, 'game')}{f' in {parts}' if found.runs else ''}, "
        f"an error of up to {margin} could have been missed."
    )


def _unchecked(found: Verification) -> str:
    by_label: dict[str, list[Unchecked]] = defaultdict(list)
    for figure in found.unchecked:
        by_label[figure.label].append(figure)
    parts = [
        f"{label or 'no label'} ({first.text[:30]} in {place_words(found, first.place)}"
        + (f", and {len(more):,} more)" if more else ")")
        for label, (first, *more) in by_label.items()
    ]
    rest = f"; and {len(parts) - MOST_LABELS:,} more, which --format json lists" if len(parts) > MOST_LABELS else ""
    return f"Not checked: {'; '.join(parts[:MOST_LABELS])}{rest}."


def _best(best: BestThreshold, show: NumberFormat) -> str:
    what, among = subject_of(best.measure, best.seat, None), f"With {run_words(best.among)}: " if best.among else ""
    exact = _exact(best.measure, best.exact, show)
    unswept = f" Better still is {best.unswept}, which the sweep leaves out." if best.unswept else ""
    if best.next_best is None:
        return f"{among}All these thresholds are equally good ({what}: {exact}).{unswept}"
    named = f"threshold is {best.best[0]}" if len(best.best) == 1 else f"thresholds are {spans(best.best)}"
    return (
        f"{among}Of these, the truly best {named} ({what}: {exact}), and the next is {best.next_best} "
        f"({_exact(best.measure, best.next_exact, show)}). The games {'sufficed' if best.enough else 'were too few'} "
        f"to tell them apart: with about {best.games_needed:,} for each, the better comes out ahead "
        f"{SURE * 100:.0f} times in 100.{unswept}"
    )


def _exact(measure: str, value: object, show: NumberFormat) -> str:
    return NumberFormat(show.exact, 3).amount(value) if measure in AMOUNTS else show.chance(value)


def _subject(check: Check) -> str:
    return subject_of(check.measure, check.seat, check.total).capitalize()


def _verdict(check: Check) -> str:
    is_certain = check.exact in (0, 1) and check.measure not in AMOUNTS
    return "ok" if check.consistent else "IMPOSSIBLE" if is_certain else "WRONG"


def _row(check: Check, show: NumberFormat) -> list[str]:
    """The range is given in the claim's own terms."""

    def in_terms(end: float) -> str:
        mean = end / (check.games * check.turns)
        return count(round(end)) if check.is_count else f"{mean:.3f}" if check.measure in AMOUNTS else percent(mean)

    low, high = in_terms(check.low), in_terms(check.high)
    exact = _exact(check.measure, check.exact, show)
    return [_subject(check), check.claimed, exact, low if low == high else f"{low} to {high}", _verdict(check)]


def _sweep_tables(found: Verification, show: NumberFormat) -> Iterator[Table]:
    """One for each figure, with a row for each run."""
    names = list(dict.fromkeys(name for run in found.runs for name in run))
    cells: dict[tuple[str, ...], dict[str, Check]] = defaultdict(dict)
    for check in sorted(found.checks, key=lambda check: not check.consistent):
        cells[tuple(f"{check.run[name]:,}" if name in check.run else "" for name in names)][_subject(check)] = check
    order = dict.fromkeys(tuple(f"{run[name]:,}" if name in run else "" for name in names) for run in found.runs)
    for subject in dict.fromkeys(map(_subject, found.checks)):
        rows = [[*run, *_row(cells[run][subject], show)[1:]] for run in order if subject in cells[run]]
        header = [*(name.capitalize() for name in names), subject, *COLUMNS[1:]]
        yield Table(header, rows, labels=0, notes=1, whole=True)


def _table(checks: Iterable[Check], show: NumberFormat) -> Table:
    return Table(["Figure", *COLUMNS], [_row(check, show) for check in checks], notes=1, whole=True)


def _files_table(found: Verification) -> Table:
    rows = [[str(number), file.name, f"{file.games:,}", file.verdict] for number, file in enumerate(found.files, 1)]
    return Table(["File", "Name", "Games", "Verdict"], rows, labels=2, notes=1, whole=True)


def _tables_of_runs(found: Verification, show: NumberFormat) -> Iterator[Block]:
    """Yield the checks of several runs, and of their pools. Of files, only those that fail are shown one by one."""
    yield from (_best(best, show) for best in found.best)
    if not found.files:
        yield from _sweep_tables(found, show)
    alone = [check for check in found.pooled if not check.runs_pooled]
    if failed := [check for check in [*(found.checks if found.files else ()), *alone] if not check.consistent]:
        rows = [[run_words(check.run).capitalize(), *_row(check, show)] for check in failed]
        yield Table(["Run", "Figure", *COLUMNS], rows, labels=2, notes=1, whole=True)
    pooled = (check for check in found.pooled if check.runs_pooled)
    for (game, games), checks in map_reduce(pooled, lambda check: (run_words(check.run), check.games)).items():
        has_all_seats = any(check.measure == FINAL and check.seat is None for check in checks)
        shown = [c for c in checks if not (has_all_seats and c.measure == FINAL and c.seat and c.consistent)]
        yield f"Added together{game and f' ({game})'}, in {counted(games, 'game')}:"
        yield _table(shown, show)


def _blocks(found: Verification, show: NumberFormat) -> Iterator[Block]:
    yield Heading(verdict_words(found))
    yield from _agreement(found) if found else mismatch(found)
    yield from [_unchecked(found)] if found.unchecked else []
    yield from [_files_table(found)] if found.files else []
    yield from _tables_of_runs(found, show) if found.runs else [_table([*found.checks, *found.pooled], show)]
    yield f"{' '.join(found.reading)} {counted(found.games, 'game')}."
    yield f"{stated_words(found)} The chance of a false alarm is at most {found.alpha:g}."


def _records(found: Verification) -> Iterator[Record]:
    verdict = {"verdict": found.verdict, "suspects": " ".join(suspect.id for suspect in found.suspects)}
    unchecked = {"unchecked": "; ".join(dict.fromkeys(each.label or each.text for each in found.unchecked))}
    for check in (*found.checks, *found.pooled):
        yield (
            fields_of(check, *FIELDS)
            | verdict
            | fields_of(check, "number", "place")
            | unchecked
            | {"run": run_words(check.run)}
            | ({"file_verdict": found.files[check.run[FILE] - 1].verdict} if FILE in check.run else {})
        )


def _data(found: Verification) -> Record:
    return fields_of(found, "rules", "verdict", "games", "alpha", "margin", "too_few", "reading", "untried") | {
        "checks": [fields_of(check, *FIELDS, "number", "place", "run") for check in found.checks],
        "pooled": [fields_of(check, *FIELDS, "number", "run", "runs_pooled") for check in found.pooled],
        "impossible": [
            fields_of(each, "row", "times", "place") | {"what": impossible_words(found, each)}
            for each in found.impossible
        ],
        "suspects": list(map(asdict, found.suspects)),
        "deciders": list(map(asdict, found.deciders)),
        "repeats": [fields_of(each, "place", "earlier_place", "games") for each in found.repeats],
        "files": list(map(asdict, found.files)),
        "unchecked": list(map(asdict, found.unchecked)),
        "contradictions": list(map(asdict, found.contradictions)),
        "mean_margin": found.mean_margin,
        "runs": found.runs,
        "best": [dict(vars(best)) for best in found.best],
    }


VIEW = View(_blocks, _records, _data)
