"""Figures that cannot all be true, whatever the game."""

from collections.abc import Iterator, Sequence

from rollorstop.text import listing
from rollorstop.verification.claims import ALONE, LOSSES, TIES, WINS, Claim, Contradiction, Run, subject_of


def reconciled(run: Run) -> tuple[list[Claim], list[Contradiction]]:
    """The claims without those that only repeat a more exact one, and the contradictions among them."""
    firsts: dict[object, Claim] = {}
    implied = {claim.about: claim for claim in run.implied}
    kept, found = [], []
    for claim in sorted(run.claims, key=lambda each: (not each.is_count, each.high - each.low)):
        first = firsts.setdefault(claim.about, claim)
        against = [other for other in (first, implied.get(claim.about)) if other and not _agree(claim, other)]
        if against:
            what = f"{_subject(claim)}: {claim.text} does not agree with {against[0].text}"
            found.append(Contradiction(claim.place, what + _elsewhere(against[0], claim)))
        if claim is first or against:
            kept.append(claim)
    return kept, [*found, *_too_many(list(firsts.values()))]


def _agree(one: Claim, other: Claim) -> bool:
    """A rate's range is of whole counts, and a count with split ties lies between those."""
    return max(one.low, other.low) < min(one.high, other.high) + (1 if one.split or other.split else 1e-6)


def _subject(claim: Claim) -> str:
    return subject_of(claim.measure, None if claim.seat is None else claim.seat + 1, claim.total)


def _elsewhere(other: Claim, claim: Claim) -> str:
    return "" if other.place == claim.place else f" in {other.place.rpartition(', ')[2]}"


def _too_many(claims: Sequence[Claim]) -> Iterator[Contradiction]:
    """A round ends in one way for a seat, and in one way for the table."""
    ways = [claim for claim in claims if claim.measure in (WINS, ALONE, TIES, LOSSES)]
    for games in {claim.games for claim in ways}:
        by_seat = {(claim.measure, claim.seat): claim for claim in ways if claim.games == games}
        seats = sorted({seat for _, seat in by_seat if seat is not None})
        groups: list[list[tuple[str, int | None]]] = [[(ALONE, seat), (TIES, seat), (LOSSES, seat)] for seat in seats]
        groups += [[(WINS, seat), (LOSSES, seat)] for seat in seats]
        groups.append([*((ALONE, seat) for seat in seats), (TIES, None)])
        for group in groups:
            parts = [by_seat[key] for key in group if key in by_seat]
            if sum(part.low for part in parts) > games:
                named = listing(f"{_subject(part)} ({part.text})" for part in parts)
                yield Contradiction(parts[-1].place, f"{named} add up to more than the {games:,} games")
