"""Any variant in floats, by value iteration over whole histories. It shares no code with the package."""

from functools import cache

from rollorstop import AGAIN

CLOSE = 1e-9


class EndlessError(Exception):
    pass


def _settled(start, step):
    """The values to which `step` leads, place by place."""
    values = dict(start)
    for _ in range(20_000):
        change = 0
        for place in step:
            new = step[place](values)
            change, values[place] = max(change, abs(new - values[place])), new
        if change < 1e-14:
            return values
    raise EndlessError


def _mean(nexts, values):
    return sum(values[each] for each in nexts) / len(nexts)


def _turn(variant, before, habit):
    """Each place's actions, as (name, is a throw, what follows with equal chances). An ending is ("end", final)."""
    rules = variant.rules
    most = max(rules.target, rules.min_rolls, rules.max_rolls or 0)
    options, waiting = {}, [(0, 0)]
    while waiting:
        if (place := waiting.pop()) in options or place[0] == "end":
            continue
        total, rolls, *pips = place
        if pips:
            totals = [each for each in variant.lands(total, *pips) if not variant.is_out(each)]
            found = [(each, 0, [(each, min(rolls + 1, most))]) for each in totals] or [(None, 0, [("end", None)])]
        else:
            throws = variant.throws(total, rolls, before)
            found = [(name, 1, [(total, rolls, each) for each in faces]) for name, faces in throws.items()]
            if not found or variant.may_stop(total, rolls, before):
                stop = [("stop", 0, [("end", total)])]
                found = stop + found if habit and habit(before, total, rolls) else found + stop
        options[place] = found[:1] if habit else found
        waiting += [each for *_, nexts in options[place] for each in nexts]
    return options


def _decided(options, worths):
    """The action in each place, with ties settled as the manual says."""
    start = dict.fromkeys(options, min(worths.values(), default=0)) | worths
    steps = {at: lambda values, at=at: max(_mean(n, values) for *_, n in options[at]) for at in reversed(options)}
    values = _settled(start, steps)
    best = {at: [each for each in options[at] if _mean(each[2], values) > values[at] - CLOSE] for at in options}
    if any(name is not None and name <= at[0] for at in options if at[2:] for name, *_ in options[at]):
        steps = {at: lambda left, at=at: min(cost + _mean(n, left) for _, cost, n in best[at]) for at in reversed(best)}
        left = _settled(dict.fromkeys(start, 0), steps)
        return {at: next(each for each in best[at] if each[1] + _mean(each[2], left) < left[at] + CLOSE) for at in best}

    def rank(action):
        _, is_throw, nexts = action
        return 1 if not is_throw else 2 if any(options[each][0][0] is None for each in nexts) else 0

    return {at: min(best[at], key=rank) for at in best}


def _endings(decided, ends):
    chances = {}
    for end in ends:
        start = dict.fromkeys(decided, 0) | {each: each == end for each in ends}
        steps = {at: lambda values, at=at: _mean(decided[at][2], values) for at in reversed(decided)}
        chances[end[1]] = _settled(start, steps)[0, 0]
    if sum(chances.values()) < 1 - CLOSE:
        raise EndlessError
    return {final: chance for final, chance in chances.items() if chance}


def solved(variant, habits=None):
    """Each seat's points, and its chance to go out in one playing. A habit is a function that returns True to stop."""
    players = variant.rules.players
    habits = habits or [None] * players

    def playing(replay):
        @cache
        def rest(before):
            """The points, the busts to come, and the chance of a replay, which counts for nothing here."""
            if len(before) == players or (before and variant.is_over(before)):
                points = variant.points(before)
                return [0] * 2 * players + [1] if points is AGAIN else [*map(float, points), *[0] * players, 0]
            seat = len(before)
            options = _turn(variant, before, habits[seat])
            ends = {each for found in options.values() for *_, nexts in found for each in nexts if each[0] == "end"}
            after = {final: rest((*before, final or 0)) for _, final in ends}
            worths = {end: after[end[1]][seat] + after[end[1]][-1] * replay[seat] for end in ends}
            chances = _endings(_decided(options, worths), ends)
            figures = [
                sum(chance * after[final][at] for final, chance in chances.items()) for at in range(2 * players + 1)
            ]
            figures[players + seat] += chances.get(None, 0)
            return figures

        return rest(())

    replay = [0] * players
    for _ in range(8):
        *figures, again = playing(replay)
        if again > 1 - CLOSE:
            raise EndlessError
        points = [each / (1 - again) for each in figures[:players]]
        if max(abs(new - old) for new, old in zip(points, replay, strict=True)) < 1e-13:
            return points, figures[players:]
        replay = points
    return None
