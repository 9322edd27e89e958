"""Print the score card's yield, for docs/sheet.md: at every family target, and for every place at the table."""

from statistics import mean

from tabulate import tabulate

from rollorstop import Rules, solve_match

TARGETS = range(9, 16)
ROUNDS = {2: range(1, 7), 3: range(1, 10), 4: range(4, 5)}  # by players


def yields(target, players, rounds):
    """For each place where best play gains over the cheat sheet: the part of that which the card gains."""
    rules = Rules(target, players, scoring="totals")
    for place in range(players):
        sheet, card, best = (
            solve_match(rules, rounds, [play if each == place else "sheet" for each in range(players)]).shares[place]
            for play in ("sheet", "card", "watch")
        )
        if best > sheet:
            yield (card - sheet) / (best - sheet)
        elif card < sheet:
            raise ValueError(f"the card loses for player {place + 1} over {rounds} rounds of {rules}")


if __name__ == "__main__":
    found = {
        (players, f"{lengths[0]} to {lengths[-1]}" if len(lengths) > 1 else lengths[0]): [
            float(each) for target in TARGETS for rounds in lengths for each in yields(target, players, rounds)
        ]
        for players, lengths in ROUNDS.items()
    }
    found["All", ""] = [each for part in found.values() for each in part]
    rows = [[*games, len(part), f"{min(part):.1%}", f"{mean(part):.1%}"] for games, part in found.items()]
    print(tabulate(rows, ["Players", "Rounds", "Games", "Least yield", "Mean yield"], "github"))
