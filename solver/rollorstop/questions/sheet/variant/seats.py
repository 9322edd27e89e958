"""What each seat of a variant may answer under best play, over every history, sorted by how the seat then stands."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

from more_itertools import first

from rollorstop.exact.variant import SolvedTurn, best_round
from rollorstop.exact.variant_places import Landing, Place, is_throw
from rollorstop.game.checked_variant import CheckedVariant
from rollorstop.game.variant import STOP, Finals
from rollorstop.meter import charge
from rollorstop.show.words import landing_words

ROLL = "roll"
THROW = "throw"
# The parts of best play when somebody stands. Whether to stop goes by how near a total is to the target, beside the
# nearest so far: level is with one player, and crowded with several. The picks are which throw, and where to land.
AHEAD, LEVEL, CROWDED, BEHIND, PICKS = "ahead", "level", "crowded", "behind", "picks"
NOTING = 25  # operations, for one decision

Topic = str | int  # of a choice: whether to STOP, which THROW to make, or where to land after so many pips


class Choice(NamedTuple):
    """A choice that can come up on a total, after so many throws."""

    topic: Topic
    rolls: int
    total: int


Best = dict[Choice, list[str]]  # the answers that are exactly as good as any, first the one that the solver takes


@dataclass
class SeatPlay:
    """The best play of one seat.

    Attributes:
        most_rolls: the highest count of throws that is told apart.
        at_first: its best answers when all before it are out, if it then gets a turn.
        parts: for each part, the answers that are best after every history. There may be none.
        gives_up: whether it ever stops where nothing can change its points. No answer is noted there.
    """

    most_rolls: int
    totals_fall: bool
    at_first: Best = field(default_factory=dict)
    parts: dict[str, Best] = field(default_factory=lambda: defaultdict(dict))
    gives_up: bool = False

    def note(self, part: str, choice: Choice, best: list[str]) -> None:
        """Keep only those answers to a choice that are best once more."""
        self.parts[part][choice] = [answer for answer in self.parts[part].get(choice, best) if answer in best]

    def usual(self) -> dict[Choice, str]:
        """Return the answers for the sheet's tables: best when all before are out, and if possible also when not."""
        later = self.parts[LEVEL] | self.parts[AHEAD] | self.parts[PICKS]
        return {
            choice: first((answer for answer in best if answer in later.get(choice, best)), best[0])
            for choice, best in (later | self.at_first).items()
            if best
        }


def seat_plays(variant: CheckedVariant) -> list[SeatPlay]:
    """Return the best play of every seat."""
    played = best_round(variant)
    rules = variant.rules

    def miss(total: int) -> float:
        return abs(total - rules.target) if total else inf

    def nearest(before: Finals) -> tuple[float, bool]:
        """Return the least miss so far, and whether several seats have it."""
        misses = sorted([*map(miss, before), inf, inf])
        return misses[0], misses[0] == misses[1]

    plays = []
    # A summary may merge histories in which a seat stands differently, and the sheet's words must hold in each.
    for seat, histories in enumerate(played.histories.by_seat(lambda h: (played.histories.key(h), nearest(h)))):
        all_out = (0,) * seat
        gets_a_turn = not any(variant.has_ended(all_out[:turns]) for turns in range(seat + 1))
        befores = [all_out] * gets_a_turn + list(filter(any, histories))
        turns = [(nearest(before), played.solved(before)) for before in befores]
        play = SeatPlay(
            most_rolls=max((place.rolls for _, solved in turns for place in solved.decisions), default=0),
            totals_fall=any(solved.turn.falls for _, solved in turns),
        )
        for (to_match, is_shared), solved in turns:
            answers = _answers(solved, up_to=None if rules.max_rolls else play.most_rolls)
            if to_match == inf:
                play.at_first = _with_last_stop({choice: best for _, choice, best in answers}, solved)
                continue
            for place, choice, best in answers:
                own = miss(place.total)
                stands = AHEAD if own < to_match else BEHIND if own > to_match else CROWDED if is_shared else LEVEL
                if place in solved.hopeless:
                    play.gives_up |= best[0] == STOP
                else:
                    play.note(stands if choice.topic == STOP else PICKS, choice, best)
        plays.append(play)
    return plays


def _answers(solved: SolvedTurn, up_to: int | None) -> Iterator[tuple[Place, Choice, list[str]]]:
    """Yield each choice of a turn with its best answers. Its highest count of throws stands for all `up_to` one."""
    charge(NOTING * len(solved.decisions))
    highest = max(place.rolls for place in solved.decisions)
    for place, action in solved.decisions.items():
        offered = solved.turn.actions[place]
        best = solved.as_good.get(place, [action])
        answers: dict[Topic, list[str]] = {}
        if isinstance(place, Landing):
            answers[place.pips] = [landing_words(place.total, int(total)) for total in best]
        if STOP in offered and len(offered) > 1:
            answers[STOP] = [ROLL if is_throw(each) else STOP for each in best]
        if any(map(is_throw, best)) and sum(map(is_throw, offered)) > 1:
            answers[THROW] = [str(each) for each in best if is_throw(each)]
        for rolls in range(place.rolls, 1 + (up_to if up_to and place.rolls == highest else place.rolls)):
            yield from ((place, Choice(topic, rolls, place.total), each) for topic, each in answers.items())


def _with_last_stop(answers: Best, solved: SolvedTurn) -> Best:
    """Return the answers, with a stop on the total at which the rule ends a turn that has always rolled on."""
    choices = [choice for choice in answers if choice.topic == STOP]
    highest = max((choice.total for choice in choices), default=inf)
    beyond = [place.total for place, action in solved.decisions.items() if action == STOP and place.total > highest]
    rolling = (choice for choice in choices if beyond and choice.total == highest and answers[choice][0] == ROLL)
    return answers | {choice._replace(total=min(beyond)): [STOP] for choice in rolling}
