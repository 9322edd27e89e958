"""Figures are checked against each other here, for contradictions that no game could explain."""

from collections.abc import Iterable, Iterator

from rollorstop.evidence.claims import ALONE, LOSSES, TIES, WINS, Claim, from_one, subject_of
from rollorstop.evidence.run import Contradiction, Run
from rollorstop.text import listing

FLOAT_TOLERANCE = 1e-6  # of one game: ranges that miss each other by less differ only by rounding


def reconciled(run: Run) -> tuple[list[Claim], list[Contradiction]]:
    """Return the claims without those that only repeat a more exact one, and the contradictions among them."""
    most_exact: dict[object, Claim] = {}
    implied = {claim.about: claim for claim in run.log.implied()} if run.log else {}
    kept = []
    contradictions = []
    for claim in sorted(run.claims, key=lambda claim: (not claim.is_count, claim.high - claim.low)):  # most exact first
        reference = most_exact.setdefault(claim.about, claim)
        against = [other for other in (reference, implied.get(claim.about)) if other and not agree(claim, other)]
        if against:
            what = f"{_subject(claim)}: {claim.text} does not agree with {against[0].text}"
            contradictions.append(Contradiction(claim.place, what + _elsewhere(against[0], claim)))
        if claim is reference or against:
            kept.append(claim)
    return kept, [*contradictions, *_too_many(most_exact.values())]


def agree(claim: Claim, other: Claim) -> bool:
    """Return whether the ranges of two claims overlap.

    A rate's range is of whole counts, and a count with split ties lies between those, so it may miss by less than 1.
    """
    tolerance = 1 if claim.split or other.split else FLOAT_TOLERANCE
    return max(claim.low, other.low) < min(claim.high, other.high) + tolerance


def _subject(claim: Claim) -> str:
    """Return in words what a claim is about."""
    return subject_of(claim.measure, from_one(claim.seat), claim.total)


def _elsewhere(other: Claim, claim: Claim) -> str:
    """Return the words that say where the other claim stands, or none if both stand in one place."""
    return "" if other.place == claim.place else f" in {other.place.rpartition(', ')[2]}"


def _too_many(claims: Iterable[Claim]) -> Iterator[Contradiction]:
    """Yield a contradiction for each group of outcomes that exclude each other, yet add up to more than the games.

    A round ends in one way for a seat, and in one way for the table.
    """
    outcomes = [claim for claim in claims if claim.measure in (WINS, ALONE, TIES, LOSSES)]
    for games in {claim.games for claim in outcomes}:
        by_seat = {(claim.measure, claim.seat): claim for claim in outcomes if claim.games == games}
        seats = sorted({seat for _, seat in by_seat if seat is not None})
        groups: list[list[tuple[str, int | None]]] = [[(ALONE, seat), (TIES, seat), (LOSSES, seat)] for seat in seats]
        groups += [[(WINS, seat), (LOSSES, seat)] for seat in seats]
        groups.append([*((ALONE, seat) for seat in seats), (TIES, None)])
        for group in groups:
            parts = [by_seat[key] for key in group if key in by_seat]
            if sum(part.low for part in parts) > games:
                named = listing(f"{_subject(part)} ({part.text})" for part in parts)
                yield Contradiction(parts[-1].place, f"{named} add up to more than the {games:,} games")
