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
    return sum(random.randrange(6 - ("die-short" in faults) + ("die-long" in faults)) + 1 for _ in range(dice))


def enough(faults, usual, best, target, stop):
    """The total from which a player stops: the `usual` one once level with the best, or else `stop`."""
    best = 0 if "ignores-best" in faults else best
    number = stop or max(usual, best)
    for kind, _, own in (fault.partition(":") for fault in faults if ":" in fault):
        number = max(int(own), {"stop": 0, "match": best, "beat": min(best + 1, target)}[kind])
    return number + ("stops-late" in faults) - ("stops-early" in faults)


def scorers(random, fault, compared):
    """The seats that get a point, from the totals that are compared."""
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


def play(games, seed, fault=None, seat=None, target=12, players=3, dice=1, stop=None, zeroed=True):
    """Each round's finals and the seats that score, counted from 0. With a `seat`, from 1, only that has the fault.

    Unless they are `zeroed`, totals over the target are given as they fell.
    """
    random = Random(seed)
    faults = (fault or "").split("+")
    for game in range(games):
        if "games-repeated" in faults and game % (games // 4) == 0:  # four workers
            random.seed(seed)
        finals, compared, shown = [], [], []
        for mover in range(players):
            own = faults if seat in (None, mover + 1) else []
            limit = target - ("bust-at-target" in own)
            number = enough(own, target - GAPS.get(players - mover - 1, 1), max(finals, default=0), target, stop)
            total = 0
            while total < number and total <= limit:
                total += throw(random, faults, dice)
            finals.append(total if total <= limit else 0)
            compared.append(total if "bust-can-win" in own else finals[-1])
            shown.append(finals[-1] if zeroed else total)
        columns = [(column - game * ("start-rotates" in faults)) % players for column in range(players)]
        columns = columns[::-1] if "seats-reversed" in faults else columns  # the seat that each one shows
        won = scorers(random, faults[-1], compared)
        yield [shown[each] for each in columns], sorted(map(columns.index, won))


def figures(games, seed, fault=None, players=3, **game):
    wins, busts = [0] * players, [0] * players
    for finals, won in play(games, seed, fault, players=players, **game):
        for seat, final in enumerate(finals):
            wins[seat] += seat in won
            busts[seat] += not final
    return {"games": games, "wins": wins, "busts": busts}


def log(games, seed, fault=None, **game):
    rounds = play(games, seed, fault, **game)
    rows = (f"{a},{b},{c},{' '.join(str(seat + 1) for seat in won)}" for (a, b, c), won in rounds)
    return "\n".join(["p1,p2,p3,winners", *rows])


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
