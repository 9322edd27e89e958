"""Upper bounds on the scoreboards and standings of a match, without listing them."""

from collections.abc import Sequence
from math import comb, gcd, prod

from rollorstop.exact.match.scoreboards import Scoreboards
from rollorstop.game.match import Match
from rollorstop.game.rules import scoring_of, ties_of, turn_of

VAST = 10**30  # counts are cut off here, where a float still holds their products


class BoardCount:
    """For a match from the turn of `seat` in its first round."""

    def __init__(self, match: Match, seat: int = 0) -> None:
        self._match, self._turn, self._ties = match, turn_of(match.rules), ties_of(match.rules)
        self._scoring, self._top = scoring_of(match.rules), match.top_gain
        self._sight, self._level = match.sight, len(set(match.start)) == 1
        boards = Scoreboards(match, self._sight, self._top)
        self._slack, self._relative = boards.slack, boards.relative
        self._unit = 1 if self._scoring.by_round else gcd(*self._turn.pips, self._scoring.bonus) or 1
        self._at_first = match.chances_left(match.played, seat) if match.rounds else []

    def scores(self, turns: int) -> int:
        """The different scores that a player can add in so many turns. A large bonus leaves gaps between them."""
        plain = 1 if self._scoring.by_round else self._match.rules.target // self._unit
        by_finals = comb(turns + self._turn.finals.bit_count(), turns) if turns < 30 else VAST
        return min(turns * self._top // self._unit + 1, (turns * plain + 2) * (turns + 2) // 2, by_finals)

    def before(self, round: int, seat: int, hopeful: bool = False) -> float:
        """The boards before a seat's turn, or those alone on which all are still `hopeful`."""
        match, left = self._match, self._match.chances_left(round, seat)
        turns = [then - now for then, now in zip(self._at_first, left, strict=True)]
        scores = {count: self.scores(count) for count in set(turns)}
        if not self._relative:
            count = 1
            for start, each in zip(match.start, turns, strict=True):  # within a round, a score can pass `first_to`
                highest = (match.first_to or VAST) - 1 - start + self._top * (each > min(turns))
                count *= min(scores[each], highest // self._unit + 1)
        else:
            scored = [each * self._top // self._unit for each in turns]
            count = min(_differences(scored), prod(scores[each] for each in turns))
            if self._slack is not None:
                behind = [(each * self._top + self._slack) // self._unit + (not hopeful) for each in left]
                by_leading_score = (max(scored) + 1) * prod(min(pair) + 1 for pair in zip(scored, behind, strict=True))
                count = min(count, _differences(behind), by_leading_score if self._level else VAST)
        if self._scoring.by_round and self.takers(len(turns), final=True) == len(turns):
            count = min(count, self._with_one_taker(len(turns), turns[0], left[0] + (not hopeful)))
        return float(min(count, VAST))

    def _with_one_taker(self, players: int, rounds: int, gap: int) -> int:
        if self._scoring.bonus or self._slack is None or not self._level:
            kinds = players * (2 if self._scoring.bonus else 1)
            return comb(rounds + kinds, kinds)
        return _bounded_sums(players, rounds, gap) - _bounded_sums(players, rounds - players, gap - 1)

    def takers(self, seats: int, final: bool = False) -> int:
        """How many sets of takers so many seats can make, or in the end how many sets can score."""
        ties = self._ties
        return (1 << seats) - 1 if ties.keeps and ties.joins and not (final and ties.drawn) else seats

    def standings(self, seats: int, bests: int) -> int:
        """After so many seats, who can make so many different bests."""
        sight = self._sight
        if not (seats and sight.best):
            return 1
        takers = self.takers(seats) if self._scoring.by_round else 1
        return 1 + bests * takers * (seats if sight.leaders and takers <= seats else 1)


def _differences(spans: Sequence[int]) -> int:
    """The lists of numbers from 0 to these spans in which one at least is 0."""
    return prod(span + 1 for span in spans) - prod(spans)


def _bounded_sums(length: int, most: int, top: int) -> int:
    """The lists of numbers from 0 to `top` with a sum of at most `most`, by inclusion and exclusion."""
    terms = range(min(length, most // (top + 1)) + 1)
    return sum((-1) ** k * comb(length, k) * comb(most - k * (top + 1) + length, length) for k in terms)
