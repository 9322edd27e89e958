"""A simulator as a student would write it, with a switch for each fault. It shares no code with the package."""

from random import Random

GAPS = {0: 5, 1: 3, 2: 2}  # below the target, by the number of players still to come


def throw(random, faults, dice):
    if "dice-flat" in faults:
        return random.randint(dice, 6 * dice)
    if "die-rounded" in faults:
        return round(random.uniform(1, 6))
    if "die-loaded" in faults:
        return random.choices(range(1, 7), [1, 1, 1, 1, 1, 2])[0]
    if "face-0" in faults:
        return random.randint(0, 6)
    sides = 6 - ("die-short" in faults) + ("die-long" in faults)
    dice = 1 if "choose-dice" in faults else dice * (1 + ("two-throws" in faults))
    return random.randrange(sides) + 1 if dice == 1 else sum(random.randrange(sides) + 1 for _ in range(dice))


def enough(faults, usual, best, target, stop):
    """The total from which a player stops: the `usual` one once level with the best, or else `stop`."""
    best = 0 if "ignores-best" in faults else best
    number = stop or max(usual, best)
    for kind, _, own in (fault.partition(":") for fault in faults if ":" in fault):
        number = max(int(own), {"stop": 0, "match": best, "beat": min(best + 1, target)}[kind])
    return number + ("stops-late" in faults) - ("stops-early" in faults)


def turn(random, faults, number, limit, dice, total):
    """The last total of a player who begins on `total`, and stops from `number`."""
    thrown = []
    while total < number and total <= limit and not ("if-for-while" in faults and thrown[1:]):
        thrown.append(thrown[0] if "throw-reused" in faults and thrown else throw(random, faults, dice))
        after = total + thrown[-1]
        if thrown[-1] == 1:
            as_six = total + 6 if total + 6 <= limit else after
            after = {"one-out": 0, "one-resets": 0, "ace": as_six}.get(faults[0], after)
        if after > limit and "bust-ignored" in faults:
            break
        total = {"bust-thrown-again": total, "bust-starts-over": 0}.get(faults[0], after) if after > limit else after
        if ("one-out" in faults and not total) or ("stops-by-lot" in faults and random.random() < 0.1):
            break
    return total


def scorers(random, fault, compared, target):
    """The seats that get a point, from the totals that are compared."""
    if fault == "bank":  # its own part of a point is drawn
        beaten = [total <= compared[-1] for total in compared[:-1]]
        return [seat for seat, lost in enumerate(beaten) if not lost] + [len(beaten)] * random.choice(beaten)
    if fault == "last-stands" and not any(compared[:-1]):
        return [len(compared) - 1]
    if fault in ("either-side", "lowest-wins"):
        aim = target if fault == "either-side" else 0
        compared = [total and 99 - abs(total - aim) for total in compared]
    level = [seat for seat, total in enumerate(compared) if total == max(compared)]
    leaders = level if max(compared) else []
    if fault == "ties-playoff":
        return random.sample(leaders, bool(leaders))
    return {
        "ties-first": leaders[:1],
        "ties-last": leaders[-1:],
        "ties-none": leaders * (len(leaders) == 1),
        "out-scores": level,
        "first-maximum": level[:1],
        "last-maximum": level[-1:],
        "out-to-last": leaders or level[-1:],
    }.get(fault, leaders)


def playing(random, faults, seat, target, players, dice, stop):
    """Each seat's final, the total that is compared, and the total as it fell. A turn that is not taken is all 0."""
    turns = []
    for mover in range(players):
        own = faults if seat in (None, mover + 1) else [""]
        finals = [final for final, _, _ in turns]
        if ("hit-ends" in own and target in finals) or ("last-stands" in own and finals == [0] * (players - 1)):
            turns.append((0, 0, 0))
            continue
        limit = target - ("bust-at-target" in own) + ("target-high" in own)
        best = max(finals[-1:] if "best-is-last" in own else finals, default=0)
        number = enough(own, target - GAPS.get(players - mover - 1, 1), best, target, stop)
        if "either-side" in own:
            number, limit = min(number, target), 99
        total = turn(random, own, number, limit, dice, turns[-1][2] if turns and "total-kept" in own else 0)
        final = total if total <= limit else 0
        turns.append((final, total if "bust-can-win" in own else final, total))
    return zip(*turns, strict=True)


def play(games, seed, fault=None, seat=None, target=12, players=3, dice=1, stop=None, zeroed=True):
    """Each round's finals and the seats that score, counted from 0. With a `seat`, from 1, only that has the fault.

    Unless they are `zeroed`, totals over the target are given as they fell.
    """
    random = Random(seed)
    faults = (fault or "").split("+")
    for game in range(games):
        if "games-repeated" in faults and game % (games // 4) == 0:  # four workers
            random.seed(seed)
        while True:
            finals, compared, fallen = playing(random, faults, seat, target, players, dice, stop)
            won = scorers(random, faults[-1], compared, target)
            if len(won) == 1 or "replay-ties" not in faults:
                break
        columns = [(column - game * ("start-rotates" in faults)) % players for column in range(players)]
        columns = columns[::-1] if "seats-reversed" in faults else columns  # the seat that each one shows
        yield [(finals if zeroed else fallen)[each] for each in columns], sorted(map(columns.index, won))


def figures(games, seed, fault=None, players=3, **game):
    wins, busts = [0] * players, [0] * players
    for finals, won in play(games, seed, fault, players=players, **game):
        for seat, final in enumerate(finals):
            wins[seat] += seat in won
            busts[seat] += not final
    return {"games": games, "wins": wins, "busts": busts}


def summary(games, seed, fault=None, columns="wins,busts,mean", **game):
    """A row for each seat, with some of its wins, busts and mean total."""
    rounds = list(play(games, seed, fault, **game))
    rows = [f"seat,games,{columns}"]
    for seat, finals in enumerate(zip(*(finals for finals, _ in rounds), strict=True)):
        turns = games - finals.count(0) * (fault == "mean-without-busts")
        own = {
            "wins": sum(seat in won for _, won in rounds),
            "busts": finals.count(0),
            "mean": f"{sum(finals) / turns:.4f}",
        }
        rows.append(",".join(map(str, [seat + 1, games, *map(own.get, columns.split(","))])))
    return "\n".join(rows)


def log(games, seed, fault=None, players=3, **game):
    rounds = play(games, seed, fault, players=players, **game)
    rows = (",".join([*map(str, finals), " ".join(str(seat + 1) for seat in won)]) for finals, won in rounds)
    return "\n".join(["".join(f"p{seat + 1}," for seat in range(players)) + "winners", *rows])


def scorepad(rounds, seed, fault=None, **game):
    """Three children's sheet, on which the start goes round."""
    played = play(rounds, seed, f"start-rotates+{fault}", **game)
    rows = (
        ",".join([str(number), *(str(final or "OUT") for final in finals)])
        for number, (finals, _) in enumerate(played, 1)
    )
    return "\n".join(["Round,Red,Green,Blue", *rows])


def sweep(games, seed, fault=None):
    """The first of three seats' rates, when all stop from 7 to 11."""
    rows, wins, busts = ["threshold,games,win rate,bust rate"], 0, 0
    for stop in range(7, 12):
        counted = figures(games, 100 * seed + stop, stop=stop)
        wins = wins * (fault == "counts-carried") + counted["wins"][0]
        busts = busts * (fault == "counts-carried") + counted["busts"][0]
        rates = (count // games if fault == "rates-truncated" else count / games for count in (wins, busts))
        rows.append(",".join([str(stop), str(games), *(f"{rate:.4f}" for rate in rates)]))
    return "\n".join(rows)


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
