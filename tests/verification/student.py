"""A simulator as a student would write it, with a switch for each fault. It shares no code with the package."""

import random

GAPS = {0: 5, 1: 3, 2: 2}  # below the target, by the number of players still to come


def play(games, seed, fault=None, target=12, players=3):
    """Each round's finals and the seats that score, counted from 0."""
    dice = random.Random(seed)
    faults = (fault or "").split("+")
    top, limit = 6 - ("die-short" in faults) + ("die-long" in faults), target - ("bust-at-target" in faults)
    fault = faults[-1]
    for _ in range(games):
        finals, totals = [], []
        for seat in range(players):
            best = 0 if fault == "ignores-best" else max(finals, default=0)
            enough = max(target - GAPS.get(players - seat - 1, 1), best)
            enough += {"stops-late": 1, "stops-early": -1}.get(fault, 0)
            total = 0
            while total < enough and total <= limit:
                total += round(dice.uniform(1, 6)) if "die-rounded" in faults else dice.randrange(top) + 1
            finals.append(total if total <= limit else 0)
            totals.append(total)
        if fault == "seats-reversed":
            finals.reverse()
        leaders = [seat for seat, final in enumerate(finals) if final == max(finals) > 0]
        if fault == "bust-can-win":
            leaders = [seat for seat, total in enumerate(totals) if total == max(totals)]
        scorers = {"ties-first": leaders[:1], "ties-last": leaders[-1:], "ties-none": leaders * (len(leaders) == 1)}
        yield finals, dice.sample(leaders, bool(leaders)) if fault == "ties-playoff" else scorers.get(fault, leaders)


def figures(games, seed, fault=None):
    wins, busts = [0] * 3, [0] * 3
    for finals, scorers in play(games, seed, fault):
        for seat, final in enumerate(finals):
            wins[seat] += seat in scorers
            busts[seat] += not final
    return {"games": games, "wins": wins, "busts": busts}


def log(games, seed, fault=None):
    rows = (f"{a},{b},{c},{' '.join(str(seat + 1) for seat in won)}" for (a, b, c), won in play(games, seed, fault))
    return "\n".join(["p1,p2,p3,winners", *rows])


def match_wins(matches, seed, fault=None, rounds=2):
    """Wins with ties split, when all follow the cheat sheet."""
    played, wins = play(matches * rounds, seed, fault), [0.0] * 3
    for _ in range(matches):
        scores = [0] * 3
        for number in range(rounds):
            for seat in next(played)[1]:
                scores[(seat + number * (fault != "no-rotation")) % 3] += 1
        for player, points in enumerate(scores):
            wins[player] += (points == max(scores)) / scores.count(max(scores))
    return wins
