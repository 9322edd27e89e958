"""A verification in the common formats: the verdict and what it leaves out, the suspects, then every check."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import asdict

from rollorstop.game.ties import members
from rollorstop.game.turn import OUT
from rollorstop.render.document import Block, Heading, Record, Table, View, fields_of
from rollorstop.render.numbers import NumberFormat, count, percent
from rollorstop.render.words import game_words, match_words, play_words, spans
from rollorstop.text import counted, listing
from rollorstop.verification.claims import AMOUNTS, SeenThrow, SeenTurn, Unchecked, subject_of
from rollorstop.verification.sweep import SURE, BestThreshold
from rollorstop.verification.trial import Impossible
from rollorstop.verification.verdict import Check, Verification

MOST_SHOWN = 4  # suspects, impossible events, and contradictions
MOST_LABELS = 12  # of the figures that are not checked
FIELDS = ("measure", "seat", "total", "claimed", "games", "exact", "low", "high", "p_value", "consistent")


def verdict_words(found: Verification) -> str:
    return "Consistent, but too few games to mean anything" if found.too_few else found.verdict.capitalize()


def run_words(settings: Mapping[str, int]) -> str:
    return ", ".join(f"{name} {value:,}" for name, value in settings.items())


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
    margins = [NumberFormat(digits=1).points(found.margin)] if found.margin or not found.mean_margin else []
    margin = ", or ".join(margins + ([f"{found.mean_margin:.2f} in a mean"] if found.mean_margin else []))
    subject = "What was checked agrees" if found.unchecked else "This agrees"
    runs = f" in {counted(len(found.runs), 'run')}" if found.runs else ""
    if found.too_few:
        yield (
            f"Nothing contradicts the exact answer, but these figures could hide an error of {margin}. "
            "Play 10,000 games or more, and print counts."
        )
    else:
        yield (
            f"{subject} with the exact answer. With {counted(found.games, 'game')}{runs}, an error of up to {margin} "
            "could have been missed."
        )


def _mismatch(found: Verification) -> Iterator[Block]:
    failed = sum(not check.consistent for check in found.checks)
    if found.contradictions:
        yield "The figures contradict each other."
        yield from (f"In {each.place}: {each.what}." for each in found.contradictions[:MOST_SHOWN])
    if not (failed or found.impossible):
        return
    outside = f": {failed} of {counted(len(found.checks), 'figure')} {'is' if failed == 1 else 'are'} out of range"
    yield f"This does not agree with the exact answer{outside if failed else ''}."
    yield from (f"Impossible: {_impossible(each)}" for each in found.impossible[:MOST_SHOWN])
    for index, suspect in enumerate(found.suspects[:MOST_SHOWN]):
        opening = "It would also look so if" if index else "It behaves as if"
        yield f"{opening} {suspect.behaviour} ({suspect.id}). {suspect.hint}"
    if rest := found.suspects[MOST_SHOWN:]:
        yield f"These fit as well: {listing(suspect.id for suspect in rest)}. More games, or a log, would tell."
    if not found.suspects:
        yield (
            "None of the usual faults explains it, alone or in pairs, nor does a plain strategy. The simulator may "
            "play other rules or strategies than those stated below."
        )
    if found.untried:
        yield f"{counted(found.untried, 'explanation')} could not be worked out for a game of this size or kind."


def _impossible(each: Impossible) -> str:
    seen, again = each.seen, f" It happens {each.times:,} times." if each.times > 1 else ""
    if isinstance(seen, SeenThrow):
        return f"in row {each.row}, {seen.pips} is thrown on a total of {seen.total}.{again}"
    if isinstance(seen, SeenTurn):
        ends = "goes out" if seen.final == OUT else f"ends on {seen.final}"
        lead = f"against a best of {seen.best}" if seen.best else "with nobody standing"
        return f"in row {each.row}, seat {seen.seat + 1} {ends} {lead}.{again}"
    if seen.tie:
        outcome = "is called a tie"
    elif seen.winners or seen.told.bit_count() > 1:
        outcome = f"goes to {_seats(seen.winners)}"
    else:
        outcome = f"does not go to {_seats(seen.told)}"
    return f"in row {each.row}, the round {outcome}, with the best total held by {_seats(seen.holders)}.{again}"


def _seats(seats: int) -> str:
    return listing(f"seat {seat + 1}" for seat in members(seats)) if seats else "nobody"


def _unchecked(figures: tuple[Unchecked, ...]) -> str:
    by_label: dict[str, list[Unchecked]] = defaultdict(list)
    for figure in figures:
        by_label[figure.label].append(figure)
    parts = [
        f"{label or 'no label'} ({first.text[:30]} in {first.place.rpartition(', ')[2]}"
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
        header = [*(name.capitalize() for name in names), subject, "Exact", "Range to expect", "Verdict"]
        yield Table(header, rows, labels=0, notes=1, whole=True)


def _blocks(found: Verification, show: NumberFormat) -> Iterator[Block]:
    yield Heading(verdict_words(found))
    yield from _agreement(found) if found.verdict == "consistent" else _mismatch(found)
    yield from [_unchecked(found.unchecked)] if found.unchecked else []
    if found.runs:
        yield from (_best(best, show) for best in found.best)
        yield from _sweep_tables(found, show)
    else:
        header = ["Figure", "Claimed", "Exact", "Range to expect", "Verdict"]
        yield Table(header, [_row(check, show) for check in found.checks], notes=1, whole=True)
    yield f"{' '.join(found.reading)} {counted(found.games, 'game')}."
    yield f"{stated_words(found)} The chance of a false alarm is at most {found.alpha:g}."


def _records(found: Verification) -> Iterator[Record]:
    verdict = {"verdict": found.verdict, "suspects": " ".join(suspect.id for suspect in found.suspects)}
    unchecked = {"unchecked": "; ".join(dict.fromkeys(each.label or each.text for each in found.unchecked))}
    for check in found.checks:
        yield (
            fields_of(check, *FIELDS)
            | verdict
            | fields_of(check, "number", "place")
            | unchecked
            | {"run": run_words(check.run)}
        )


def _data(found: Verification) -> Record:
    return fields_of(found, "rules", "verdict", "games", "alpha", "margin", "too_few", "reading", "untried") | {
        "checks": [fields_of(check, *FIELDS, "number", "place", "run") for check in found.checks],
        "impossible": [fields_of(each, "row", "times") | {"what": _impossible(each)} for each in found.impossible],
        "suspects": list(map(asdict, found.suspects)),
        "unchecked": list(map(asdict, found.unchecked)),
        "contradictions": list(map(asdict, found.contradictions)),
        "mean_margin": found.mean_margin,
        "runs": found.runs,
        "best": [dict(vars(best)) for best in found.best],
    }


VIEW = View(_blocks, _records, _data)
