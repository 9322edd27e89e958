"""Why a simulator's figures are inconsistent, in words: what cannot be, and what would explain it."""

from collections.abc import Iterator, Mapping, Sequence

from more_itertools import map_reduce, unique_everseen

from rollorstop.game.ties import members
from rollorstop.game.turn import OUT
from rollorstop.render.document import Block, Table
from rollorstop.render.numbers import percent
from rollorstop.text import counted, listing
from rollorstop.verification.claims import SeenAward, SeenRoll, SeenThrow, SeenTurn, subject_of
from rollorstop.verification.faults import NO_ROTATION
from rollorstop.verification.record_faults import START_ROTATES
from rollorstop.verification.suspects import Decider, Suspect
from rollorstop.verification.sweep import SAME_GAME
from rollorstop.verification.trial import Impossible
from rollorstop.verification.verdict import Verification

MOST_SHOWN = 4  # causes with their hints, impossible events, repeats, and contradictions
MOST_CAUSES = 10  # in the table of them
STARTS = (START_ROTATES, NO_ROTATION)  # suspects that an option may settle, so that their hints are always shown

Cause = Sequence[Suspect]  # those that behave alike, the likeliest first


def run_words(settings: Mapping[str, int]) -> str:
    """Return the settings of a run, as in "threshold 7, target 12"."""
    return ", ".join(f"{name} {value:,}" for name, value in settings.items())


def place_words(found: Verification, place: str) -> str:
    """Return a place in the input, which names its file only where there are several."""
    return place if found.files else place.rpartition(", ")[2]


def mismatch(found: Verification) -> Iterator[Block]:
    """Yield what is wrong, and then the suspects."""
    if found.contradictions:
        yield "The figures contradict each other."
        yield from (f"In {each.place}: {each.what}." for each in found.contradictions[:MOST_SHOWN])
    for repeat in found.repeats[:MOST_SHOWN]:
        yield (
            f"The log claims more games than it has: the {repeat.games:,} from {place_words(found, repeat.place)} on "
            f"are the same as those from {place_words(found, repeat.earlier_place)} on."
        )
    is_out_of_range = not all(check.consistent for check in (*found.checks, *found.pooled))
    if is_out_of_range or found.impossible:
        yield _disagreement(found)
    yield from (f"Impossible: {impossible_words(found, each)}" for each in found.impossible[:MOST_SHOWN])
    by_file = map_reduce(found.suspects, lambda suspect: suspect.file)
    for file, suspects in by_file.items():
        yield from _suspects(found, suspects, file)
    unexplained = [each.name for file, each in enumerate(found.files, 1) if not (each or by_file.keys() & {file, None})]
    if (is_out_of_range or found.impossible) and (unexplained or not by_file) and not found.contradictions:
        yield (
            f"None of the usual faults explains {listing(unexplained or ['it'], 'or')}, alone or in pairs, nor does a "
            "plain strategy. Other rules or strategies may have been played than those stated below."
        )
    if found.untried:
        yield f"{counted(found.untried, 'explanation')} could not be worked out for a game of this size or kind."


def _disagreement(found: Verification) -> str:
    """Return the sentence that says how much of the input disagrees."""
    if found.files:
        failed = [file.name for file in found.files if not file]
        if not failed:
            return "Each file passes by itself, but together they do not agree with the exact answer."
        which = f": {listing(failed)}" if len(failed) <= MOST_SHOWN else ""
        return f"{len(failed)} of {len(found.files)} files {'does' if len(failed) == 1 else 'do'} not pass{which}."
    if outside := sum(not check.consistent for check in found.checks):
        how = f": {outside} of {counted(len(found.checks), 'figure')} {'is' if outside == 1 else 'are'} out of range"
    else:
        how = "" if found.impossible else ": each figure passes by itself, but their sums are out of range"
    return f"This does not agree with the exact answer{how}."


def _suspects(found: Verification, suspects: Sequence[Suspect], file: int | None) -> Iterator[Block]:
    """Yield the one cause that fits a file, or all; or else the causes that may be, and what would decide."""
    name = "" if file is None else found.files[file - 1].name
    causes = list(map_reduce(suspects, lambda suspect: suspect.cause).values())
    figures = f"The figures of {name}" if name else "These figures"
    if len(causes) > 1:
        decider = next((each for each in found.deciders if each.file == file), None)
        yield from _open_causes(found, f"{figures} are too few to tell the cause", causes, decider)
    elif not suspects[0].convincing:
        yield f"{figures} are too few to be sure of the cause, though only one known one fits. {_more(found)}"
    else:
        yield _explained(found, f"{name or 'It'} behaves as if", causes[0])
        return
    for index, cause in enumerate(unique_everseen(causes, key=lambda cause: cause[0].id)):
        if index < MOST_SHOWN or cause[0].id in STARTS:
            yield _explained(found, "It would look so if", cause)


def _explained(found: Verification, opening: str, cause: Cause) -> str:
    """Return a cause's behaviour and hint, with the other suspects that come to the same."""
    if found.scoresheet and cause[0].id not in STARTS:
        # People have no code to look through, and know a habit best by its number.
        plainest = max(cause, key=lambda suspect: ":" in suspect.id)
        return f"{opening} {plainest.behaviour} ({listing(map(_name, cause), 'or')})."
    first, *alike = cause
    same = f" The same behaviour goes by {listing(map(_name, alike))} too." if alike else ""
    return f"{opening} {first.behaviour} ({_name(first)}). {first.hint}{same}"


def _open_causes(
    found: Verification, opening: str, causes: Sequence[Cause], decider: Decider | None
) -> Iterator[Block]:
    """Yield the causes, the likeliest first, and what would decide between them."""
    suspects = [cause[0] for cause in causes[:MOST_CAUSES]]
    fit = f"{opening}: {len(causes)} known ones fit"
    if decider:
        figure = subject_of(decider.measure, decider.seat, decider.total)
        game = run_words({name: value for name, value in decider.run.items() if name not in SAME_GAME})
        how = "play more games" if decider.is_given else "report that too"
        yield f'{fit}. They differ most in "{figure}"{game and f" with {game}"}: to decide, {how}.'
        rows = [[_name(each), "" if each.predicts is None else percent(each.predicts)] for each in suspects]
        yield Table(["Suspect", figure.capitalize()], rows)
    else:
        yield f"{fit}, {listing(map(_name, suspects))}. {_more(found)}"
    if causes[MOST_CAUSES:]:
        yield f"--format json lists all {len(causes)}."


def _more(found: Verification) -> str:
    """Return the sentence that asks for more than the input has."""
    has_finals = any(check.total for check in found.checks)
    return "To decide, play more games." if has_finals else "To decide, give a log, with a row for each round."


def _name(suspect: Suspect) -> str:
    """Return a suspect's id, with its seat or its load if it has one."""
    if suspect.face:
        return f"{suspect.id} with weight {suspect.weight:.3g} on {suspect.face}"
    return f"{suspect.id} in seat {suspect.seat}" if suspect.seat else suspect.id


def impossible_words(found: Verification, impossible: Impossible) -> str:
    """Return where something impossible happened, what it was, and how often."""
    seen = impossible.seen
    again = f" It happens {impossible.times:,} times." if impossible.times > 1 else ""
    if isinstance(seen, SeenThrow):
        what = f"{seen.pips} is thrown on a total of {seen.total}"
    else:
        what = _award_words(seen) if isinstance(seen, SeenAward) else _turn_words(seen)
    return f"in {place_words(found, impossible.place)}, {what}.{again}"


def _turn_words(seen: SeenTurn | SeenRoll) -> str:
    if isinstance(seen, SeenRoll):
        does = f"rolls on {seen.total}"
    else:
        does = "goes out" if seen.final == OUT else f"ends on {seen.final}"
    lead = f"against a best of {seen.best}" if seen.best else "with nobody standing"
    return f"seat {seen.seat + 1} {does} {lead}"


def _award_words(seen: SeenAward) -> str:
    if seen.tie:
        outcome = "is called a tie"
    elif seen.winners or seen.told.bit_count() > 1:
        outcome = f"goes to {_seats(seen.winners)}"
    else:
        outcome = f"does not go to {_seats(seen.told)}"
    return f"the round {outcome}, with the best total held by {_seats(seen.holders)}"


def _seats(seats: int) -> str:
    return listing(f"seat {seat + 1}" for seat in members(seats)) if seats else "nobody"
