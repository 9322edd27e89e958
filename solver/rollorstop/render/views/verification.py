"""A verification in the common formats: the verdict, the suspects, then every check."""

from collections.abc import Iterator
from dataclasses import asdict

from rollorstop.game.ties import members
from rollorstop.game.turn import OUT
from rollorstop.render.document import Block, Heading, Record, Table, View, fields_of
from rollorstop.render.numbers import NumberFormat, count, percent
from rollorstop.render.words import game_words, match_words, play_words
from rollorstop.text import counted, listing
from rollorstop.verification.claims import BEST, BUSTS, FINAL, SHARE, WINS, SeenTurn
from rollorstop.verification.verdict import Check, Impossible, Verification

MOST_SHOWN = 4  # suspects, and impossible events
MEASURES = {WINS: "wins", BUSTS: "busts", BEST: "has the best", FINAL: "ends on", SHARE: "match wins"}
FIELDS = ("measure", "seat", "total", "claimed", "games", "exact", "low", "high", "p_value", "consistent")


def _agreement(found: Verification) -> Iterator[Block]:
    margin = NumberFormat(digits=1).points(found.margin)
    yield Heading("Consistent" + ", but too few games to mean anything" * found.too_few)
    if found.too_few:
        yield (
            f"Nothing contradicts the exact answer, but these figures could hide an error of {margin}. "
            "Play 10,000 games or more, and print counts."
        )
    else:
        yield (
            f"This agrees with the exact answer. With {counted(found.games, 'game')}, an error of up to {margin} "
            "could have been missed."
        )


def _mismatch(found: Verification) -> Iterator[Block]:
    failed = sum(not check.consistent for check in found.checks)
    yield Heading("Inconsistent")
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
            "None of the usual faults or plain strategies explains it. There may be two faults at once, or the "
            "simulator may play other rules or strategies than those stated below."
        )
    if found.untried:
        yield f"{counted(found.untried, 'explanation')} could not be worked out for a game of this size or kind."


def _impossible(each: Impossible) -> str:
    seen, again = each.seen, f" It happens {each.times:,} times." if each.times > 1 else ""
    if isinstance(seen, SeenTurn):
        ends = "goes out" if seen.final == OUT else f"ends on {seen.final}"
        lead = f"against a best of {seen.best}" if seen.best else "with nobody standing"
        return f"in row {each.row}, seat {seen.seat + 1} {ends} {lead}.{again}"
    scored, held = (listing(f"seat {seat + 1}" for seat in members(m)) if m else "nobody" for m in seen[::-1])
    return f"in row {each.row}, the round goes to {scored}, with the best total held by {held}.{again}"


def _row(check: Check, show: NumberFormat) -> list[str]:
    """The range is given in the claim's own terms."""
    what = (
        f"{'Player' if check.measure == SHARE else 'Seat'} {check.seat} {MEASURES[check.measure]} {check.total or ''}"
    )
    low, high = (count(round(end)) if check.is_count else percent(end / check.games) for end in (check.low, check.high))
    verdict = "ok" if check.consistent else "IMPOSSIBLE" if check.exact in (0, 1) else "WRONG"
    return [what.strip(), check.claimed, show.chance(check.exact), low if low == high else f"{low} to {high}", verdict]


def _blocks(found: Verification, show: NumberFormat) -> Iterator[Block]:
    yield from _agreement(found) if found.verdict == "consistent" else _mismatch(found)
    header = ["Figure", "Claimed", "Exact", "Range to expect", "Verdict"]
    yield Table(header, [_row(check, show) for check in found.checks], notes=1, whole=True)
    yield f"{' '.join(found.reading)} {counted(found.games, 'game')}."
    how = play_words(found.match.play if found.match else None, found.strategies)
    played = match_words(found.match.rounds, found.match.rotate, how) if found.match else f"In each round, {how}."
    yield f"{game_words(found.rules)} {played} The chance of a false alarm is at most {found.alpha:g}."


def _records(found: Verification) -> Iterator[Record]:
    verdict = {"verdict": found.verdict, "suspects": " ".join(suspect.id for suspect in found.suspects)}
    return (fields_of(check, *FIELDS) | verdict for check in found.checks)


def _data(found: Verification) -> Record:
    return fields_of(found, "rules", "verdict", "games", "alpha", "margin", "too_few", "reading", "untried") | {
        "checks": [fields_of(check, *FIELDS) for check in found.checks],
        "impossible": [fields_of(each, "row", "times") | {"what": _impossible(each)} for each in found.impossible],
        "suspects": list(map(asdict, found.suspects)),
    }


VIEW = View(_blocks, _records, _data)
