"""A verification in the common formats: the verdict and what it leaves out, the suspects, then every check."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from more_itertools import map_reduce

from rollorstop.evidence.claims import AMOUNTS, FINAL, subject_of
from rollorstop.evidence.run import FILE
from rollorstop.questions.verify.checks.sweep import SURE, BestThreshold
from rollorstop.questions.verify.mismatch import disagrees, impossible_words, mismatch, place_words, run_words
from rollorstop.questions.verify.verdict import Check, Verification
from rollorstop.show.data import Record, fields_of
from rollorstop.show.document import Block, Heading, Table
from rollorstop.show.numbers import NumberFormat, count, percent
from rollorstop.show.words import ON_TRUST, game_words, match_words, play_words, spans, variant_words
from rollorstop.text import counted, with_flags

MOST_LABELS = 12  # of the figures that are not checked
FIELDS = ("measure", "seat", "total", "claimed", "games", "exact", "low", "high", "p_value", "consistent")
COLUMNS = ("Claimed", "Exact", "Range to expect", "Verdict")


def verdict_words(found: Verification) -> str:
    """Return the verdict as a heading."""
    if found.too_few:
        return f"Consistent, as far as {counted(found.games, 'game')} can show"
    return found.verdict.capitalize() if found or not _rest_agrees(found) else "Inconsistent only in what is left out"


def _rest_agrees(found: Verification) -> bool:
    """Return whether the files that were not refused are consistent, each alone and all together."""
    return bool(found.files) and all(file or file.refusal for file in found.files) and not disagrees(found)


def stated_words(found: Verification) -> str:
    """Return the rules and the strategies against which the figures were checked."""
    rules = found.rules
    games = [
        replace(rules, target=run.get("target", rules.target), players=run.get("players", rules.players))
        for run in found.runs or [{}]
    ]
    if found.match:
        return f"{game_words(*games)} {match_words(found.match, found.strategies)}"
    stated = variant_words(found.variant, *games) if found.variant else game_words(*games)
    return f"{stated} In each round, {play_words(found.strategies)}."


def _agreement(found: Verification) -> Iterator[Block]:
    """Yield what figures that agree show, and what they do not."""
    margins = [NumberFormat(digits=1).points(found.margin)] if found.margin or not found.mean_margin else []
    if found.mean_margin:
        margins.append(f"{found.mean_margin:.2f} in a mean")
    games = counted(found.margin_games, "game")
    games = games if found.margin_games == found.games else f"the {games} at tables of the commonest size"
    yield (
        f"What was checked agrees with the exact answer. With {games}, "
        f"an error of up to {', or '.join(margins)} could pass for luck."
    )
    if found.too_few and all(check.is_count for check in found.checks):
        yield "These are too few games to be sure. Four times as many would about halve that error."
    elif found.too_few:
        yield "These are too few games to be sure. Play more, and report counts."


def _unchecked(found: Verification) -> Iterator[Block]:
    """Yield the labels of the figures that the verdict leaves out, each with its first figure and its place."""
    by_label = map_reduce(found.unchecked, lambda figure: figure.label or "no label")
    rows = [
        [label, f"{len(figures):,}", f"{figures[0].text[:30]} in {place_words(found, figures[0].place)}"]
        for label, figures in by_label.items()
    ]
    yield Table(["Not checked", "Figures", "The first"], rows[:MOST_LABELS], notes=1, whole=True)
    if len(rows) > MOST_LABELS:
        yield f"--format json lists all {len(rows):,} labels."


def _best(best: BestThreshold, by_player: bool, show: NumberFormat) -> str:
    """Return which thresholds of a sweep are truly best, and whether its games could show that."""
    figure = f"{subject_of(best.measure, best.seat, None, by_player)}: {_exact(best.measure, best.exact, show)}"
    words = f"With {run_words(best.among)}: " if best.among else ""
    if best.next_best is None:
        words += f"All these thresholds are equally good ({figure})."
    else:
        runner_up = f"{best.next_best} ({_exact(best.measure, best.next_exact, show)})"
        words += (
            f"Truly best of these thresholds: {spans(best.best)} ({figure}). Next: {runner_up}. "
            f"The games {'sufficed' if best.enough else 'were too few'} "
            f"to tell them apart: it takes about {best.games_needed:,} each for the better to come out ahead "
            f"{SURE * 100:.0f} times in 100."
        )
    return f"{words} Better still is {best.unswept}, which the sweep leaves out." if best.unswept else words


def _exact(measure: str, value: object, show: NumberFormat) -> str:
    """Return an exact value, as an amount or as a chance."""
    return NumberFormat(show.exact, 3).amount(value) if measure in AMOUNTS else show.chance(value)


def _subject(check: Check) -> str:
    """Return what a check is of, as in "Seat 2 wins"."""
    return check.subject.capitalize()


def _cells(check: Check, show: NumberFormat) -> list[str]:
    """Return a check's cells under `COLUMNS`. The range is in the claim's own terms, and a count has its rate too."""

    def in_terms(end: float) -> str:
        mean = end / (check.games * check.turns)
        return count(round(end)) if check.is_count else f"{mean:.3f}" if check.measure in AMOUNTS else percent(mean)

    low, high = map(in_terms, (check.low, check.high))
    is_certain = check.exact in (0, 1) and check.measure not in AMOUNTS
    verdict = "ok" if check.consistent else "IMPOSSIBLE" if is_certain else "WRONG"
    return [
        f"{check.claimed} ({percent(check.rate)})" if check.is_count and check.rate <= 1 else check.claimed,
        _exact(check.measure, check.exact, show),
        low if low == high else f"{low} to {high}",
        verdict,
    ]


def _table(checks: Sequence[Check], show: NumberFormat, settings: Sequence[str] = ()) -> Table:
    """Return a row for each check, which starts with these `settings` of its run."""
    rows = [
        [
            *(f"{check.run[name]:,}" if name in check.run else "" for name in settings),
            _subject(check),
            *_cells(check, show),
        ]
        for check in checks
    ]
    header = [*map(str.capitalize, settings), "Figure", *COLUMNS]
    return Table(header, rows, labels=len(settings) + 1, notes=1, whole=True)


def _runs(found: Verification, show: NumberFormat) -> Iterator[Block]:
    """Yield the checks of several runs, and of their pools. Of files, only the checks that fail are shown."""
    settings = list(dict.fromkeys(name for run in found.runs for name in run))
    failed = [check for check in found.pooled if not (check.runs_pooled or check.consistent)]
    if found.files:
        rows = [[str(number), file.name, f"{file.games:,}", file.verdict] for number, file in enumerate(found.files, 1)]
        yield Table(["File", "Name", "Games", "Verdict"], rows, labels=2, notes=1, whole=True)
        failed = [check for check in found.checks if not check.consistent] + failed
    yield from (_best(best, found.by_player, show) for best in found.best)
    if not found.files:
        yield from (_table(checks, show, settings) for checks in map_reduce(found.checks, _subject).values())
    if failed:
        yield _table(failed, show, settings)
    pooled = (check for check in found.pooled if check.runs_pooled)
    for (game, games), checks in map_reduce(pooled, lambda check: (run_words(check.run), check.games)).items():
        has_all_seats = any(check.measure == FINAL and check.seat is None for check in checks)
        shown = [c for c in checks if not (has_all_seats and c.measure == FINAL and c.seat and c.consistent)]
        yield f"Added together{game and f' ({game})'}, in {counted(games, 'game')}:"
        yield _table(shown, show)


def blocks(found: Verification, show: NumberFormat) -> Iterator[Block]:
    """Yield the verdict and its reasons, the checks, and what was read and stated."""
    yield Heading(verdict_words(found))
    yield from (f"Left out: {with_flags(file.refusal)}." for file in found.files if file.refusal)
    yield from _agreement(found) if found or _rest_agrees(found) else mismatch(found)
    if found.unchecked:
        yield from _unchecked(found)
    yield from _runs(found, show) if found.runs else [_table([*found.checks, *found.pooled], show)]
    yield f"{' '.join(found.reading)} {counted(found.games, 'game')}."
    if found.variant and found.variant.own_summary:
        yield ON_TRUST
    yield f"{stated_words(found)} The chance of a false alarm is at most {found.alpha:g}."


def records(found: Verification) -> Iterator[Record]:
    """Yield a row of the CSV for each check."""
    verdict = {"verdict": found.verdict, "suspects": " ".join(suspect.id for suspect in found.suspects)}
    left_out = [each.label or each.text for each in found.unchecked]
    left_out += [file.name for file in found.files if file.refusal]
    unchecked = "; ".join(dict.fromkeys(left_out))
    for check in (*found.checks, *found.pooled):
        record = fields_of(check, *FIELDS) | verdict | fields_of(check, "number", "place")
        record |= {"unchecked": unchecked, "run": run_words(check.run), "by_player": check.by_player}
        if FILE in check.run:
            record["file_verdict"] = found.files[check.run[FILE] - 1].verdict
        yield record


def data(found: Verification) -> Record:
    """Return the JSON."""
    return fields_of(found, "rules", "verdict", "games", "alpha", "margin", "too_few", "reading", "untried") | {
        "variant": found.variant and found.variant.name,
        "checks": [fields_of(check, *FIELDS, "number", "place", "run", "by_player") for check in found.checks],
        "pooled": [fields_of(check, *FIELDS, "number", "run", "by_player", "runs_pooled") for check in found.pooled],
        "impossible": [
            fields_of(each, "row", "times", "place") | {"what": impossible_words(found, each)}
            for each in found.impossible
        ],
        "repeats": [fields_of(each, "place", "earlier_place", "games") for each in found.repeats],
        **fields_of(
            found, "suspects", "deciders", "files", "unchecked", "contradictions", "mean_margin", "runs", "best"
        ),
    }
