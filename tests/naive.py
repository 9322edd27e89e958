"""The game solved the slow and obvious way, in Fractions. It shares no code with the package."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product


def frac(value):
    return None if value is None else Fraction(int(value.p), int(value.q))


def throws(rules):
    sums = Counter(map(sum, product(rules.faces, repeat=rules.dice)))
    return {throw: Fraction(ways, sums.total()) for throw, ways in sums.items()}


def points(finals, ties):
    """Each seat's chance of a point, once all have played."""
    leaders = [seat for seat, final in enumerate(finals) if final == max(finals) > 0]
    scorers = {"first": leaders[:1], "last": leaders[-1:], "none": leaders * (len(leaders) == 1)}.get(ties, leaders)
    each = Fraction(1, len(leaders)) if ties == "playoff" and leaders else 1
    return tuple(each * (seat in scorers) for seat in range(len(finals)))


def mix(weighted):
    """The weighted sum of some vectors."""
    return tuple(map(sum, zip(*([chance * each for each in vector] for chance, vector in weighted), strict=True)))


def sequences(rules, stops, total=0, rolls=0):
    """Every way in which a turn can go, as its final total and its chance."""
    if total > rules.target:
        yield 0, Fraction(1)
    elif rolls == rules.max_rolls or (rolls >= rules.min_rolls and stops(total, rolls)):
        yield total, Fraction(1)
    else:
        for throw, chance in throws(rules).items():
            for final, rest in sequences(rules, stops, total + throw, rolls + 1):
                yield final, chance * rest


def rounds(rules, stops, before=()):
    """Every way in which a round can end, with its chance. `stops` takes the earlier finals, total and throws."""
    if len(before) == rules.players:
        yield before, Fraction(1)
        return
    finals = Counter()
    for final, chance in sequences(rules, lambda total, rolls: stops(before, total, rolls)):
        finals[final] += chance
    for final, chance in finals.items():
        for ended, rest in rounds(rules, stops, (*before, final)):
            yield ended, chance * rest


class Solver:
    """Backward induction over whole histories. A state is whatever precedes a turn."""

    def __init__(self, rules):
        self.rules, self.throws = rules, throws(rules)
        self.options, self.start = cache(self.options), cache(self.start)

    def options(self, state, total, rolls):
        """Everybody's values after stopping and after rolling; None where that is forbidden."""
        stop = self.ended(state, total) if rolls >= self.rules.min_rolls else None
        if rolls == self.rules.max_rolls:
            return stop, None
        return stop, mix((chance, self.value(state, total + throw, rolls + 1)) for throw, chance in self.throws.items())

    def stops(self, state, total, rolls):
        stop, roll = self.options(state, total, rolls)
        if stop is None or roll is None:
            return roll is None
        me = self.mover(state)
        return self.habit(state, total, rolls) if stop[me] == roll[me] else stop[me] > roll[me]

    def value(self, state, total, rolls):
        if total > self.rules.target:
            return self.ended(state, 0)
        return self.options(state, total, rolls)[not self.stops(state, total, rolls)]

    def start(self, state):
        return self.value(state, 0, 0)

    def positions(self):
        """The totals and counts of throws that a turn can reach."""
        reached = {(0, 0)}
        while reached:
            yield from sorted(reached)
            reached = {
                (total + throw, rolls + 1)
                for total, rolls in reached
                for throw in self.throws
                if total + throw <= self.rules.target and rolls != self.rules.max_rolls
            }

    def finals(self):
        return sorted({0} | {total for total, rolls in self.positions() if rolls >= self.rules.min_rolls})


class Round(Solver):
    """A state is the earlier seats' finals."""

    def mover(self, before):
        return len(before)

    def habit(self, before, total, rolls):
        return total + max(self.throws) > self.rules.target

    def ended(self, before, final):
        finals = (*before, final)
        if len(finals) < self.rules.players:
            return self.start(finals)
        return points(finals, self.rules.ties) if self.rules.scoring == "wins" else finals


class Match(Solver):
    """A state is the round from 0, the scores by player, and the earlier seats' finals."""

    def __init__(self, rules, rounds, play="match", rotate=True):
        super().__init__(rules)
        self.rounds, self.play, self.rotate, self.cheat_sheet = rounds, play, rotate, Round(rules)

    def shares(self):
        return self.start((0, (0,) * self.rules.players, ()))

    def mover(self, state):
        return (len(state[2]) + state[0] * self.rotate) % self.rules.players

    def habit(self, state, total, rolls):
        return self.cheat_sheet.stops(state[2], total, rolls)

    def stops(self, state, total, rolls):
        return (super().stops if self.play == "match" else self.habit)(state, total, rolls)

    def ended(self, state, final):
        played, scores, before = state
        finals, count = (*before, final), self.rules.players
        if len(finals) < count:
            return self.start((played, scores, finals))
        gains = points(finals, self.rules.ties) if self.rules.scoring == "wins" else finals
        draws = [(1, gains)]
        if any(0 < gain < 1 for gain in gains):
            draws = [(gain, [int(s == seat) for s in range(count)]) for seat, gain in enumerate(gains) if gain]
        shift = played * self.rotate
        return mix(
            (chance, self.after(played + 1, tuple(scores[p] + by_seat[(p - shift) % count] for p in range(count))))
            for chance, by_seat in draws
        )

    def after(self, played, scores):
        if played < self.rounds:
            return self.start((played, scores, ()))
        return tuple(Fraction(score == max(scores), scores.count(max(scores))) for score in scores)
