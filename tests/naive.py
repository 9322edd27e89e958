"""The game solved the slow and obvious way, in Fractions. It shares no code with the package."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product


def frac(value):
    return None if value is None else Fraction(int(value.p), int(value.q))


@cache
def throws(rules, total):
    dice = 1 if rules.one_die_from and total >= rules.one_die_from else rules.dice
    sums = Counter(map(sum, product(rules.faces, repeat=dice)))
    return {throw: Fraction(ways, sums.total()) for throw, ways in sums.items()}


def points(finals, ties):
    """Each seat's chance of a point, once all have played."""
    leaders = [seat for seat, final in enumerate(finals) if final == max(finals) > 0]
    scorers = {"first": leaders[:1], "last": leaders[-1:], "none": leaders * (len(leaders) == 1)}.get(ties, leaders)
    each = Fraction(1, len(leaders)) if ties == "playoff" and leaders else 1
    return tuple(each * (seat in scorers) for seat in range(len(finals)))


def scored(rules, finals):
    """Every way in which a round that ends so can score, with its chance."""
    bonus = [rules.hit_bonus if final == rules.target else 0 for final in finals]
    if rules.scoring == "totals":
        return [(1, [final + extra for final, extra in zip(finals, bonus, strict=True)])]
    taken = points(finals, rules.ties)
    draws = [(1, taken)]
    if any(0 < point < 1 for point in taken):
        draws = [(point, [s == seat for s in range(len(finals))]) for seat, point in enumerate(taken) if point]
    return [
        (chance, [int(point) * (1 + extra) for point, extra in zip(by_seat, bonus, strict=True)])
        for chance, by_seat in draws
    ]


def habit(name, rules, before, total):
    """Does stop:K, match:K or beat:K stop?"""
    kind, number = name.split(":")
    best = max(before, default=0)
    return (
        total >= int(number)
        and {"stop": True, "match": total >= best, "beat": total > best or total == rules.target}[kind]
    )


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
        for throw, chance in throws(rules, total).items():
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
        self.rules = rules
        self.options, self.start = cache(self.options), cache(self.start)

    def options(self, state, total, rolls):
        """Everybody's values after stopping and after rolling; None where that is forbidden."""
        stop = self.ended(state, total) if rolls >= self.rules.min_rolls else None
        if rolls == self.rules.max_rolls:
            return stop, None
        chances = throws(self.rules, total).items()
        return stop, mix((chance, self.value(state, total + throw, rolls + 1)) for throw, chance in chances)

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
                for throw in throws(self.rules, total)
                if total + throw <= self.rules.target and rolls != self.rules.max_rolls
            }

    def finals(self):
        return sorted({0} | {total for total, rolls in self.positions() if rolls >= self.rules.min_rolls})


class Round(Solver):
    """A state is the earlier seats' finals."""

    def mover(self, before):
        return len(before)

    def habit(self, before, total, rolls):
        return total + max(throws(self.rules, total)) > self.rules.target

    def ended(self, before, final):
        finals = (*before, final)
        if len(finals) < self.rules.players:
            return self.start(finals)
        return mix(scored(self.rules, finals))


class Match(Solver):
    """A state is the round from 0, the scores by player, and the earlier seats' finals.

    Values are the players' shares, and last the rounds played. A play is a name, a card in the form of the JSON, or
    a function of the state, the total and the throws made.
    """

    def __init__(self, rules, rounds, play="watch", rotate=True, first_to=None):
        super().__init__(rules)
        self.rounds, self.rotate, self.first_to, self.cheat_sheet = rounds, rotate, first_to, Round(rules)
        self.plays = [play] * rules.players if isinstance(play, str) else play

    def shares(self, scores=None, played=0):
        return self.start((played, scores or (0,) * self.rules.players, ()))[:-1]

    def length(self, scores=None, played=0):
        return self.start((played, scores or (0,) * self.rules.players, ()))[-1] - played

    def player(self, played, seat):
        return (seat + played * self.rotate) % self.rules.players

    def mover(self, state):
        return self.player(state[0], len(state[2]))

    def habit(self, state, total, rolls):
        return self.cheat_sheet.stops(state[2], total, rolls)

    def stops(self, state, total, rolls):
        play = self.plays[self.mover(state)]
        if play == "watch" or rolls < self.rules.min_rolls or rolls == self.rules.max_rolls:
            return super().stops(state, total, rolls)
        if callable(play):
            return play(state, total, rolls)
        if isinstance(play, dict):
            return self.by_card(play, state, total, rolls)
        return self.habit(state, total, rolls) if play == "sheet" else habit(play, self.rules, state[2], total)

    def by_card(self, card, state, total, rolls):
        played, scores, before = state
        by_seat = [scores[self.player(played, seat)] for seat in range(self.rules.players)]
        mine, waiting = by_seat[len(before)], by_seat[len(before) + 1 :]
        [(_, added)] = scored(self.rules, before)
        rolled = [score + gain for score, gain in zip(by_seat, added, strict=False)]
        lead = mine - max(rolled + [score + card["credit"] for score in waiting], default=mine)
        known = {"left": self.rounds - played - 1, "after": len(waiting), "lead": lead}
        if not known["left"] and total < self.rules.target and any(mine + total < score for score in rolled):
            return False

        def fits(row, name):
            low, high = row[name]
            return (low is None or low <= known[name]) and (high is None or known[name] <= high)

        stop_at = next(row["stop_at"] for row in card["rows"] if all(fits(row, name) for name in known))
        return self.habit(state, total, rolls) if stop_at is None else total >= stop_at

    def ended(self, state, final):
        played, scores, before = state
        finals, count = (*before, final), self.rules.players
        if len(finals) < count:
            return self.start((played, scores, finals))
        shift = played * self.rotate
        return mix(
            (chance, self.after(played + 1, tuple(scores[p] + by_seat[(p - shift) % count] for p in range(count))))
            for chance, by_seat in scored(self.rules, finals)
        )

    def after(self, played, scores):
        if played < self.rounds and not (self.first_to and max(scores) >= self.first_to):
            return self.start((played, scores, ()))
        return *(Fraction(score == max(scores), scores.count(max(scores))) for score in scores), played


def endless(rules, plays, rotate, first_to, scores, played=0):
    """The shares and the length of a match with no last round, by Gaussian elimination over all its states."""
    match, count = Match(rules, None, plays, rotate), rules.players

    @cache
    def steps(phase):
        def stops(before, total, rolls):
            return match.stops((phase, None, before), total, rolls)

        found = Counter()
        for finals, chance in rounds(rules, stops):
            for draw, by_seat in scored(rules, finals):
                found[tuple(by_seat[(p - phase * rotate) % count] for p in range(count))] += chance * draw
        return found

    states = list(product(range(count), product(range(first_to), repeat=count)))
    rows = {}
    for phase, board in states:
        row = rows[phase, board] = Counter({"length": Fraction(1)})
        for gains, chance in steps(phase).items():
            after = tuple(map(sum, zip(board, gains, strict=True)))
            winners = [player for player in range(count) if after[player] == max(after) >= first_to]
            row.update({player: chance / len(winners) for player in winners} or {((phase + 1) % count, after): chance})
    for state in sorted(states, key=lambda state: -sum(state[1])):
        again = 1 - rows[state].pop(state, 0)
        solved = rows[state] = Counter({key: value / again for key, value in rows[state].items()})
        for row in rows.values():
            if chance := row.pop(state, 0):
                row.update({key: chance * value for key, value in solved.items()})
    start = rows[played % count, tuple(scores)]
    return tuple(start[player] for player in range(count)), start["length"]


def variant_round(variant):
    """Every seat's points and then its chance to go out, and a function for the best action. It asks no summary."""
    rules = variant.rules

    @cache
    def ended(finals):
        if len(finals) == rules.players or variant.is_over(finals):
            return *variant.points(finals), *[0] * rules.players
        return best(finals, 0, 0)[1]

    def after(before, total, rolls):
        if total <= rules.target:
            return best(before, total, rolls)[1]
        values = list(ended((*before, 0)))
        values[rules.players + len(before)] += 1
        return values

    @cache
    def best(before, total, rolls):
        options = []
        for name, pips in variant.throws(total, rolls, before).items():
            values = mix((Fraction(1, len(pips)), after(before, total + pip, rolls + 1)) for pip in pips)
            options.append((name, values, 2 if total + max(pips) <= rules.target else 0))
        if not options or variant.may_stop(total, rolls, before):
            options.append(("stop", ended((*before, total)), 1))
        return max(options, key=lambda option: (option[1][len(before)], option[2]))

    return best((), 0, 0)[1], lambda before, total, rolls: best(before, total, rolls)[0]
