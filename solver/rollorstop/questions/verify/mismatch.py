"""Why a simulator's figures are inconsistent, in words: what cannot be, and what would explain it."""

from collections.abc import Iterator, Mapping, Sequence

from more_itertools import map_reduce, unique_everseen

from rollorstop.evidence.claims import subject_of
from rollorstop.evidence.events import NO_TURN, Event, SeenAward, SeenEnding, SeenRoll, SeenRound, SeenThrow
from rollorstop.game.named_variants import VARIANTS
from rollorstop.game.strategy import SHEET
from rollorstop.game.ties import members
from rollorstop.game.turn import OUT
from rollorstop.questions.verify.checks.sweep import SAME_GAME
from rollorstop.questions.verify.checks.trial import Impossible
from rollorstop.questions.verify.diagnosis.faults import NO_ROTATION
from rollorstop.questions.verify.diagnosis.records import START_ROTATES
from rollorstop.questions.verify.diagnosis.suspects import Decider, Suspect
from rollorstop.questions.verify.leads import where_to_look
from rollorstop.questions.verify.verdict import INCONSISTENT, Verification
from rollorstop.show.data import ending_name
from rollorstop.show.document import Block, Table
from rollorstop.show.numbers import percent
from rollorstop.text import counted, listing

MOST_SHOWN = 4  # causes with their hints, impossible events, repeats, and contradictions
MOST_CAUSES = 10  # in the table of them
STARTS = (START_ROTATES, NO_ROTATION)  # suspects that an option may settle, so that their hints are always shown


def run_words(settings: Mapping[str, int]) -> str:
    """Return the settings of a run, as in "threshold 7, target 12"."""
    return ", ".join(f"{name} {value:,}" for name, value in settings.items())


def place_words(found: Verification, place: str) -> str:
    """Return a place in the input, which names its file only where there are several."""
    return place if found.files else place.rpartition(", ")[2]


def disagrees(found: Verification) -> bool:
    """Return whether some figure or event does not agree with the exact answer."""
    return bool(found.impossible) or not all(check.consistent for check in (*found.checks, *found.pooled))


def mismatch(found: Verification) -> Iterator[Block]:
    """Yield what is wrong, and then the suspects."""
    for each in found.contradictions[:MOST_SHOWN]:
        yield f"The figures contradict each other in {each.place}: {each.what}."
    for repeat in found.repeats[:MOST_SHOWN]:
        yield (
            f"The log claims more games than it has: the {repeat.games:,} from {place_words(found, repeat.place)} on "
            f"repeat those from {place_words(found, repeat.earlier_place)} on."
        )
    if disagrees(found):
        yield _disagreement(found)
    yield from (f"Impossible: {impossible_words(found, each)}" for each in found.impossible[:MOST_SHOWN])
    by_file = map_reduce(found.suspects, lambda suspect: suspect.file)
    for file, suspects in by_file.items():
        yield from _suspects(found, suspects, file)
    unexplained = {
        file: each.name
        for file, each in enumerate(found.files, 1)
        if each.verdict == INCONSISTENT and not by_file.keys() & {file, None}
    }
    if disagrees(found) and (unexplained or not by_file) and not found.contradictions:
        what = listing(unexplained.values() or ["it"], "or")
        yield f"None of the causes that were tried explains {what}. Check the rules and strategies stated below."
        yield from where_to_look(found, unexplained)
    if disagrees(found) and found.variant and SHEET in found.strategies:
        yield (
            'Best play is what the command "variant" gives. A printed sheet may leave out a part of it, or take '
            "another of two choices that are exactly equal."
        )
    if found.untried and found.variant:
        yield f"{counted(found.untried, 'explanation')} were left untried: they need the plain game, or a smaller one."
    elif found.untried:
        yield f"{counted(found.untried, 'explanation')} could not be tried for a game of this size or kind."


def _disagreement(found: Verification) -> str:
    """Return the sentences that say how much of the input disagrees: of its files, or else of its figures."""
    passes = [bool(file) for file in found.files if not file.refusal] or [check.consistent for check in found.checks]
    what = "files" if found.files else "figures"
    if all(passes):
        detail = "" if found.impossible else f" The {what} pass one by one, but not added together."
    else:
        detail = f" {what.capitalize()} that fail: {passes.count(False)} of {len(passes)}."
    return f"This does not agree with the exact answer.{detail}"


def _suspects(found: Verification, suspects: Sequence[Suspect], file: int | None) -> Iterator[Block]:
    """Yield the one cause that fits a file, or all; or else the causes that may be, and what would decide."""
    name = found.files[file - 1].name if file else "The input"
    causes = list(map_reduce(suspects, lambda suspect: suspect.cause).values())
    if len(causes) == 1 and suspects[0].convincing:
        yield _explained(found, f"{name if file else 'It'} behaves as if", causes[0])
        return
    too_few = f"{name} has too few figures to be sure of the cause. Known causes that fit: {len(causes)}."
    likeliest = [cause[0] for cause in causes[:MOST_CAUSES]]
    more = "play more games" if any(check.total for check in found.checks) else "give a log of each round"
    if not causes[1:]:
        yield f"{name} has too few figures to rule out a cause that is not known. To be sure, {more}."
    elif decider := next((each for each in found.deciders if each.file == file), None):
        yield from _deciding(too_few, likeliest, decider)
    else:
        yield f"{too_few} Suspects: {listing(map(_name, likeliest))}. To decide, {more}."
    if len(causes) > MOST_CAUSES:
        yield "--format json lists them all."
    for index, cause in enumerate(unique_everseen(causes, key=lambda cause: cause[0].id)):
        if index < MOST_SHOWN or cause[0].id in (*STARTS, *VARIANTS):
            yield _explained(found, "It would look so if", cause)


def _explained(found: Verification, opening: str, cause: Sequence[Suspect]) -> str:
    """Return the behaviour and the hint of a cause, which is the suspects that behave alike, the likeliest first."""
    names = listing(map(_name, cause), "or")
    if found.scoresheet and cause[0].id not in STARTS:
        # People have no code to look through, and know a habit best by its number.
        plainest = max(cause, key=lambda suspect: ":" in suspect.id)
        return f"{opening} {plainest.behaviour} ({names})."
    return f"{opening} {cause[0].behaviour} ({names}). {cause[0].hint}"


def _deciding(opening: str, suspects: Sequence[Suspect], decider: Decider) -> Iterator[Block]:
    """Yield the figure that would decide between the suspects, and what each of them predicts for it."""
    figure = subject_of(decider.measure, decider.seat, decider.total, decider.by_player)
    game = run_words({name: value for name, value in decider.run.items() if name not in SAME_GAME})
    how = "play more games" if decider.is_given else "report that too"
    yield f'{opening} They differ most in "{figure}"{game and f" with {game}"}: to decide, {how}.'
    rows = [[_name(each), "" if each.predicts is None else percent(each.predicts)] for each in suspects]
    yield Table(["Suspect", figure.capitalize()], rows)


def _name(suspect: Suspect) -> str:
    """Return a suspect's id, with its seat or its load if it has one."""
    if suspect.face:
        return f"{suspect.id} with weight {suspect.weight:.3g} on {suspect.face}"
    return f"{suspect.id} in seat {suspect.seat}" if suspect.seat else suspect.id


def impossible_words(found: Verification, impossible: Impossible) -> str:
    """Return where something impossible happened, what it was, and how often."""
    again = f" It happens {impossible.times:,} times." if impossible.times > 1 else ""
    return f"in {place_words(found, impossible.place)}, {_event_words(impossible.seen)}.{again}"


def _event_words(seen: Event) -> str:
    """Return what a log shows: a throw, the award of a round, or what a seat did."""
    if isinstance(seen, SeenThrow):
        return f"{seen.pips} is thrown on a total of {seen.total}"
    if isinstance(seen, SeenAward):
        return f"the round {_award_words(seen)}, with the best total held by {_seats(seen.holders)}"
    if isinstance(seen, SeenRound):
        return f"the round of {_finals_words(seen.finals)} {_award_words(seen)}"
    if isinstance(seen, SeenEnding):
        does = {NO_TURN: "gets no turn", OUT: "goes out"}.get(seen.final, f"ends on {seen.final}")
        return f"seat {len(seen.before) + 1} {does}" + (f" after {_finals_words(seen.before)}" if seen.before else "")
    if isinstance(seen, SeenRoll):
        does = f"rolls on {seen.total}"
    else:
        does = "goes out" if seen.final == OUT else f"ends on {seen.final}"
    lead = f"against a best of {seen.best}" if seen.best else "with nobody standing"
    return f"seat {seen.seat + 1} {does} {lead}"


def _finals_words(finals: Sequence[int]) -> str:
    """Return how the turns of a round ended."""
    return listing(ending_name(final) for final in finals if final != NO_TURN)


def _award_words(seen: SeenAward | SeenRound) -> str:
    """Return what a log says of who took a round."""
    if seen.tie:
        return "is called a tie"
    if seen.winners or seen.told.bit_count() > 1:
        return f"goes to {_seats(seen.winners)}"
    return f"does not go to {_seats(seen.told)}"


def _seats(seats: int) -> str:
    """Return the seats of a bit mask, in words."""
    return listing(f"seat {seat + 1}" for seat in members(seats)) if seats else "nobody"
