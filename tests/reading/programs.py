"""Right figures, printed as students' programs print them. The simulator shares no code with the package."""

import json
import random
from collections import Counter
from functools import cache
from typing import NamedTuple

GAMES = 4000


@cache
def played(players=3, stop=9, target=12, games=GAMES, seed=0, top=6):
    """For each round, each seat's throws. Everyone stops from `stop` up."""
    dice = random.Random(f"{players} {stop} {target} {games} {seed}")

    def turn():
        throws = []
        while sum(throws) < stop:
            throws.append(dice.randint(1, top))
        return throws

    return [[turn() for _ in range(players)] for _ in range(games)]


class Found:
    """What a program would count. Lists are by seat."""

    def __init__(self, players=3, stop=9, target=12, games=GAMES, seed=0, top=6):
        self.n, self.k, self.target, seats = games, stop, target, range(players)
        self.throws = played(players, stop, target, games, seed, top)
        self.raw = [[sum(turn) for turn in turns] for turns in self.throws]
        self.finals = [[total * (total <= target) for total in totals] for totals in self.raw]
        self.leaders = [[seat for seat in seats if finals[seat] == max(finals) > 0] for finals in self.finals]
        self.wins = [sum(seat in leaders for leaders in self.leaders) for seat in seats]
        self.sole = [self.leaders.count([seat]) for seat in seats]
        self.busts = [sum(not finals[seat] for finals in self.finals) for seat in seats]
        self.means = [sum(finals[seat] for finals in self.finals) / games for seat in seats]
        self.rolls = [sum(len(turns[seat]) for turns in self.throws) / games for seat in seats]
        self.all_out = self.leaders.count([])
        self.ties = games - sum(self.sole) - self.all_out
        self.histogram = dict(sorted(Counter(finals[0] for finals in self.finals).items()))

    def each(self, template, joined="\n", names=("Ann", "Bob", "Cy")):
        """For each seat: its number s and name, its wins w, sole wins o, busts b, mean m and throws t, and rates."""
        columns = zip(self.wins, self.sole, self.busts, self.means, self.rolls, names, strict=False)
        return joined.join(
            template.format(
                s=i + 1,
                i=i,
                name=name,
                n=self.n,
                k=self.k,
                target=self.target,
                m=m,
                t=t,
                w=w,
                o=o,
                b=b,
                wr=w / self.n,
                or_=o / self.n,
                br=b / self.n,
                tied=w - o,
                lost=self.n - w,
            )
            for i, (w, o, b, m, t, name) in enumerate(columns)
        )

    def rounds(self, template, count=400, named=("1", "2", "3"), tie=None):
        """A line for each round, with the totals as they fell, and who won."""
        return "\n".join(
            template.format(
                *totals,
                g=game,
                out=[total > self.target for total in totals],
                won=tie if tie and len(leaders) != 1 else " ".join(named[seat] for seat in leaders),
            )
            for game, (totals, leaders) in enumerate(zip(self.raw[:count], self.leaders, strict=False), 1)
        )


class Output(NamedTuple):
    """A program's output, how many checks it should get, the options that it needs, and how many figures it lists."""

    text: str
    checks: int | None
    options: dict
    unchecked: int = 0


def swept(template, players=1, joined="\n"):
    return joined.join(Found(players, stop).each(template) for stop in range(7, 13))


def first_seats(template):
    return "\n".join(Found(2, stop).each(template).split("\n")[0] for stop in range(7, 13))


def by_throw(template, found):
    return "\n".join(
        template.format(g=game, s=seat, name="ABC"[seat - 1], i=index, die=die, total=sum(throws[:index]))
        for game, turns in enumerate(found.throws[:200], 1)
        for seat, throws in enumerate(turns, 1)
        for index, die in enumerate(throws, 1)
    )


def by_turn(template):
    return "\n".join(
        template.format(
            g=game, s=seat + 1, total=sum(throws), t=len(throws), out=sum(throws) > 12, won=int(seat in won)
        )
        for game, (turns, won) in enumerate(zip(THREE.throws[:200], THREE.leaders, strict=False), 1)
        for seat, throws in enumerate(turns)
    )


def backwards(lines):
    return "\n".join(lines.splitlines()[::-1])


THREE, TWO, ONE, SHORT = Found(), Found(2), Found(1), Found(games=400)
STOP = {"strategy": "stop:9"}
KNOWN = STOP | {"games": GAMES}
NAMED = KNOWN | {"names": "Ann,Bob,Cy"}
DEALER = KNOWN | {"names": "Player,Dealer"}
DRAWS = TWO.ties + TWO.all_out
TARGETS = [Found(2, 8, target) for target in (9, 10, 11, 12)]
SIZES = [Found(2, games=games) for games in (100, 1000, 4000)]
SEEDS = [Found(2, seed=seed) for seed in (1, 2, 3)]
WINS = THREE.each("Player {s} wins: {w}")
HISTOGRAM = "\n".join(f"{total},{count}" for total, count in ONE.histogram.items())

TABLES = [
    Output("┏━┳━┓\n┃ Player ┃ Wins ┃\n┡━╇━┩\n" + THREE.each("│ {s} │ {w} │") + "\n└─┴─┘", 3, KNOWN),
    Output("seat,wins,ties\n" + THREE.each("{s},{w},{tied}"), 6, KNOWN),
    Output(f"Player 1:\ntotal,count\n{HISTOGRAM}", 5, KNOWN | {"players": 2}),
    Output(backwards(THREE.each("p{s}: {w}")), 3, KNOWN | {"columns": "wins"}),
    Output("seat,games,wins,busts\n" + THREE.each("{s},{n},{w},{b}"), 6, STOP),
    Output(" PLAYER , Games , WINS \n\n" + THREE.each(" {i} , {n} , {w} ", "\n,,\n"), 3, STOP),
    Output("sep=;\nMy run;;\nSeat;Games;Win %\n" + THREE.each("Seat {s};4 000;{wr:.2%}").replace(".", ","), 3, STOP),
    Output("seat\tn_games\twinRate\tp_bust\n" + THREE.each("P{s}\t4e3\t{wr}\t{br}"), 6, STOP),
    Output('"seat","win\nrate"\n' + THREE.each("{s},{wr}"), 3, KNOWN),
    Output("| **Seat** | Games | Wins |\n|:-|-:|-:|\n" + THREE.each("| {s} | {n:,} | {w:,} |"), 3, STOP),
    Output("Player    Win rate   Avg score\n------    ---\n" + THREE.each("Player {s}  {wr:.1%}   {m:.2f}"), 6, KNOWN),
    Output("   seat  wins\n" + THREE.each("{i}     {s}  {w}") + "\n\n[3 rows x 2 columns]", 3, KNOWN),
    Output("N = 4000\nplayer wins mean_throws\n" + THREE.each("{s} {w} {t}"), 6, STOP),
    Output("games,p1_wins,p2_wins,ties\n" + TWO.each("{o}", ",").join([f"{GAMES},", f",{DRAWS}"]), 3, STOP),
    Output("player,wins,ties,losses\n" + THREE.each("{s},{o},{tied},{lost}"), 9, KNOWN),
    Output("player,outright wins,wins\n" + THREE.each("{s},{o},{w}"), 6, KNOWN),
    Output("player,wins\n" + THREE.each("{s},{o}") + f"\nTies,{THREE.ties}\nGames,{GAMES}", 4, STOP),
    Output("player,wins,luck\n" + THREE.each("{s},{w},3") + "\nTotal,5285,9\nAverage,1761.7,3", 3, KNOWN, 7),
    Output("player,wins,share\n" + THREE.each("{s},{w},0.33"), 3, KNOWN, 3),
    Output("player,threshold,games,wins\n" + THREE.each("{s},{k},{n},{w}"), 3, {}),
    Output("position,name,wins\n" + backwards(THREE.each("1,{name},{w}")), 3, NAMED),
    Output("who,wins\n" + TWO.each("{name},{w}", names=("Player", "Dealer")), 2, DEALER),
    Output(f"winner,count\nDealer,{TWO.sole[1]}\nPlayer,{TWO.sole[0]}\nTie,{DRAWS}", 3, DEALER),
    Output(f"metric,value\ngames,{GAMES}\nbusts,{ONE.busts[0]}\nmean_score,{ONE.means[0]}\nspread,3.6", 2, STOP, 1),
    Output("wins,busts\n" + THREE.each("{w},{b}"), 6, KNOWN | {"players": 3}),
    Output(
        json.dumps({"games": GAMES, "seats": [{"seat": 1, "wins": TWO.wins[0]}, {"seat": 2, "wins": TWO.wins[1]}]}),
        2,
        STOP,
    ),
    Output(json.dumps({"config": {"games": GAMES, "players": 3}, "wins": THREE.wins}), 3, STOP),
    Output(json.dumps({"results": {"Cy": {"wins": THREE.wins[2]}, "Ann": {"wins": THREE.wins[0]}}}), 2, NAMED),
    Output(f'{{"games": {GAMES}}}\n' + THREE.each('{{"seat": {s}, "wins": {w}}}'), 3, STOP),
    Output(f"total,count\n{HISTOGRAM}", 5, STOP),
    Output(f"Final score,n\n{HISTOGRAM}\nTotal,{GAMES}".replace("\n0,", "\nbust,"), 5, STOP, 1),
    Output(
        "total,p1,p2\n"
        + "\n".join(
            f"{total},{[each[0] for each in TWO.raw].count(total)},{[each[1] for each in TWO.raw].count(total)}"
            for total in range(9, 15)
        ),
        10,
        STOP,
    ),
]
SWEEPS = [
    Output("threshold,games,mean,bust_rate\n" + swept("{k},{n},{m:.3f},{br:.4f}") + "\nBest,,8,", 12, {}, 2),
    Output("stop_at  avg_score  bust%\n" + swept("{k}  {m:.2f}  {br:.1%}"), 12, {"games": GAMES}),
    Output("strategy,games,mean\n" + swept("stop:{k},{n},{m:.3f}"), 6, {}),
    Output("[" + swept('{{"threshold": {k}, "games": {n}, "mean": {m}}}', joined=",\n") + "]", 6, {}),
    Output("threshold,player,games,wins\n" + swept("{k},{s},{n},{w}", 2), 12, {}),
    Output("hold win_rate\n" + first_seats("{k} {wr}"), 6, {"games": GAMES, "players": 2, "seat": 1}),
    Output("p1_threshold,p2_threshold,games,p1_wins\n" + first_seats("{k},{k},{n},{w}"), 6, {"players": 2}),
    Output(
        "target,games,p1_wins,p2_wins\n" + "\n".join(f"{f.target},{f.n},{f.each('{w}', ',')}" for f in TARGETS),
        8,
        {"target": None, "strategy": "stop:8"},
    ),
    Output("games,p1_win_rate,p2_win_rate\n" + "\n".join(f"{f.n},{f.each('{wr}', ',')}" for f in SIZES), 6, STOP),
    Output("p1_wins,p2_wins\n" + "\n".join(f.each("{w}", ",") for f in SEEDS), 6, KNOWN),
    Output("\n".join("seat,games,wins\n" + f.each("{s},{n},{w}") for f in SEEDS), 6, STOP),
    Output("players,games,p1_wins\n" + "\n".join(f"{len(f.wins)},{f.n},{f.wins[0]}" for f in (TWO, THREE)), 2, STOP),
    Output(f"{GAMES} games each\n" + swept("Stop at {k}: average score {m:.3f}, bust rate {br:.1%}"), 12, {}),
    Output(swept("k={k}: P(bust)={br:.4f}, EV={m:.3f}"), 12, {"games": GAMES}),
    Output(
        swept("=== Stop at {k} ===\nBust rate: {br:.2%}\nAverage: {m:.3f}") + "\nBest threshold: 8",
        12,
        {"games": GAMES},
        1,
    ),
    Output(
        "\n".join(f"Threshold {k}:\n" + Found(2, k).each("  Player {s} wins: {wr:.2%}") for k in (8, 9)),
        4,
        {"games": GAMES},
    ),
    Output("\n".join(f"After {f.n} games: " + f.each("P{s} wins {wr:.1%}", ", ") for f in SIZES), 6, STOP),
    Output("\n".join(f"Run {i}:\n" + f.each("Player {s} wins: {w}") for i, f in enumerate(SEEDS, 1)), 6, KNOWN),
]
LINES = [
    Output(f"Game 1000: P1 wins 437, P2 wins 409\nBust > 12\nTies: all\n{WINS}", 3, KNOWN, 2),
    Output("Wins: " + TWO.each("P{s}={w}", ", ") + f", busts: {sum(TWO.busts)}", 3, KNOWN),
    Output(f"1st player wins: {TWO.wins[0] / 40:.1f} percent\n2nd player wins: {TWO.wins[1]}", 2, KNOWN),
    Output(TWO.each("Player {s}:\n  Busts: {b}") + f"\nTotal busts: {sum(TWO.busts)}", 3, KNOWN),
    Output("\n".join(f"P{s} busts: {b} ({b / sum(TWO.busts):.1%})" for s, b in enumerate(TWO.busts, 1)), 2, KNOWN, 2),
    Output(f"Games: {GAMES}\n{WINS}", 3, STOP),
    Output(f"{WINS}\n{GAMES:,} games", 3, STOP),
    Output(THREE.each("Player {s} wins: {w}/{n} ({wr:.1%})"), 3, STOP),
    Output(THREE.each("Player {s} won {w:,} of {n:,} games ({wr:.2%})"), 3, STOP),
    Output(THREE.each("Player {s} won {w} games and went bust {b} times"), 6, KNOWN),
    Output(f"games={GAMES} seed=1\n" + THREE.each("seat={i} wins={w} busts={b}"), 6, STOP, 1),
    Output(f"Simulating {GAMES:,} games...\n" + THREE.each("Player {s}: {w} wins ({wr:.1%}), {b} busts"), 6, STOP),
    Output(THREE.each("Player {s} wins {wr:.1%} of the time"), 3, KNOWN),
    Output(THREE.each("P(player {s} wins) = {wr} ± 0.008"), 3, KNOWN, 3),
    Output(THREE.each("{{'seat': {s}, 'wins': {w}}}"), 3, KNOWN),
    Output(f"First player wins: {TWO.wins[0]}\nSecond player wins: {TWO.wins[1]}", 2, KNOWN),
    Output(THREE.each("P{s} wins: {or_:.1%}", ", ") + f", ties: {THREE.ties / GAMES:.1%}", 4, KNOWN),
    Output(THREE.each("Player {s} wins: {o}") + f"\nTies: {THREE.ties}\nAll players busted: {THREE.all_out}", 5, KNOWN),
    Output(f"{WINS}\nTotal busts: {sum(THREE.busts)}\nAverage score: {sum(THREE.means) / 3:.3f}", 5, KNOWN),
    Output(f"{WINS}\nTotal wins: {sum(THREE.wins)}\nAverage: 1761.7\nMost wins: 1770\nElapsed: 0.4 s", 3, KNOWN, 4),
    Output(f"{WINS} <- luckiest", 2, KNOWN, 1),
    Output(THREE.each("Player {s}:\n  wins: {o}\n  busts: {b}") + f"\nTies: {THREE.ties}", 7, KNOWN),
    Output(THREE.each("== Player {s} ==\nWins: {o}\nBusts: {b}") + f"\nTies: {THREE.ties}", 7, KNOWN),
    Output(
        "Wins:\n" + THREE.each("  Player {s}: {w}") + "\nBust rates:\n" + THREE.each("  Player {s}: {br}"), 6, KNOWN
    ),
    Output(backwards(THREE.each("1. {name} wins: {w}")) + "\nMost wins: 1770\nAnn leads Cy by 1 win", 3, NAMED, 2),
    Output(THREE.each("{name}'s win rate is {wr:.1%}", names=("ANN", "bob", "Cy")), 3, NAMED),
    Output(THREE.each("{name}: {w} wins", names=("Max", "Win", "Mark 1")), 3, KNOWN | {"names": "Max,Win,Mark 1"}),
    Output(f"Dealer wins: {TWO.sole[1]}\nPlayer wins: {TWO.sole[0]}\nPushes: {DRAWS}", 3, DEALER),
    Output(f"Wins: {TWO.sole[1]}\nLosses: {TWO.sole[0]}\nDraws: {DRAWS}", 3, KNOWN | {"players": 2, "seat": 2}),
    Output(f"Player 2 wins {THREE.wins[1]} of {GAMES} games", 1, STOP | {"players": 3}),
    Output(f"Player 1 stops at 10\nPlayer 2 busts with 13\nPlayer 3 busts (14)\nPlayer 1 wins!\n{WINS}", 3, KNOWN, 3),
]
LOGS = [
    Output("game,p1,p2,winner\n" + TWO.rounds("{g},{},{},{won}", named="01", tie="2"), None, STOP),
    Output("game,winner\n" + TWO.rounds("{g},{won}", tie="0"), 3, STOP | {"players": 2}),
    Output("round,player,seat,total\n1,1,1,11\n1,2,2,13\n2,2,1,9\n2,1,2,12", None, {"strategy": "match:9"}, 2),
    Output("# p1 p2\n" + TWO.rounds("{:.18e} {:.18e}"), None, STOP),
    Output("p1,p2\n-,-\n" + TWO.rounds("{},{}"), None, STOP),
    Output("game,p1,p2,p3,winner\n" + THREE.rounds("{g},{},{},{},{won}", tie="tie"), None, STOP),
    Output("p1,p2,winners\n" + TWO.rounds("{},{},{won}"), None, STOP),
    *(
        Output("game,p1,p2,winner\n" + TWO.rounds("{g},{},{},{won}", tie=tie), None, STOP)
        for tie in (" ", "None", "-", "0")
    ),
    Output("game,p1,p2,winner\n" + TWO.rounds("{g},{},{},{won}", named="01", tie="-1"), None, STOP),
    Output("p2,p1,round\n" + TWO.rounds("{1},{0},{g}") + "\n3611,3598,Total", None, STOP, 1),
    Output("Seat 0\tSeat 1\n" + TWO.rounds("{}\t{}").replace("13", "OUT").replace("14", "-1") + "\nDone", None, STOP),
    Output("round,1,2\n" + TWO.rounds("{g},{},{}").replace("\n99,", "\nhalf way\n99,"), None, STOP),
    Output(
        "game,dealer,player,result\n" + TWO.rounds("{g},{1},{0},{won}", named="WL", tie="D"),
        None,
        STOP | {"names": "Player,Dealer", "seat": 1},
    ),
    Output(
        "player_total,dealer_total,outcome\n"
        + TWO.rounds("{},{},{won}", named=("Player wins", "Dealer wins"), tie="Draw"),
        None,
        STOP | {"names": "Player,Dealer"},
    ),
    Output(
        "game,target,p1,p1_bust,p2,p2_bust\n" + TWO.rounds("{g},12,{0},{out[0]},{1},{out[1]}"),
        None,
        STOP | {"target": None},
    ),
    Output("game,p1,p2,luck\n" + TWO.rounds("{g},{},{},3"), None, STOP, 1),
    Output(
        "[" + TWO.rounds('{{"p1": {}, "p2": {}, "winner": {won}}}', tie="null").replace("\n", ",") + "]", None, STOP
    ),
    Output(
        "game,winner\n" + TWO.rounds("{g},{won}", named=("Player", "Dealer"), tie="Tie"),
        3,
        STOP | {"names": "Player,Dealer"},
    ),
    Output("game,player,roll,total\n" + by_throw("{g},{s},{die},{total}", THREE), None, STOP),
    Output("game,name,roll_number,die\n" + by_throw("{g},{name},{i},{die}", THREE), None, STOP | {"names": "A,B,C"}, 3),
    Output("game,roll,total\n" + by_throw("{g},{die},{total}", ONE), None, STOP),
    Output("game,turn,player,total,rolls,bust,won\n" + by_turn("{g},{s},{s},{total},{t},{out},{won}"), None, STOP, 3),
    Output(
        "game,p1,p2,p3\n"
        + SHORT.rounds("{g},{},{},{}")
        + "\n\nGames: 400\n"
        + SHORT.each("Player {s}: {w} wins, mean {m:.2f}"),
        None,
        STOP,
    ),
    Output("threshold,game,total\n" + "\n".join(Found(1, k).rounds(f"{k},{{g}},{{}}", 200) for k in (8, 9)), None, {}),
]
SUMMARIES = [*TABLES, *SWEEPS, *LINES]
# Right figures again, in layouts that the manual does not promise.
OTHERS = [
    Output(TWO.each("Player {s} wins: {o}") + f"\nNo winner: {DRAWS}", None, KNOWN),
    Output("Matches: 2000\nPlayer 1 wins: 796\nPlayer 2 wins: 769\nTies: 435", None, {"rounds": 4, "play": "stop:9"}),
    Output("total,p1_wins,p2_wins\n9,338,350\n10,685,623", None, KNOWN),
    Output("Excluding busts:\n" + TWO.each("Player {s} average score: 10.24"), None, KNOWN),
    Output(swept("Threshold {k}:\n  mean: {m}") + "\nBest threshold: 8\nBust rate: 0.04", None, {"games": GAMES}),
    Output("game,p1,p2,result\n" + TWO.rounds("{g},{},{},{won}", named=("1", "-1"), tie="0"), None, STOP),
    Output("game,player,roll,value\n" + by_throw("{g},{s},{i},{die}", TWO), None, STOP),
    Output("round,player,total\n1,1,11\n1,2,13\n2,2,9\n2,1,12", None, {"strategy": "match:9"}),
    *(Output(f"{title}\n{TWO.each('{w}')}", None, KNOWN | {"columns": "wins"}) for title in ("Dice 2024", "Games: 7")),
    Output(TWO.each("{name}: {w}") + "\nMost: 2374", None, KNOWN | {"columns": "wins"}),
    Output(THREE.each("{wr}"), None, KNOWN),
    Output(THREE.each("p{s}    {m:.5f}") + "\ndtype: float64", None, KNOWN),
    Output(f"wins: {THREE.wins}\nbusts: {THREE.busts}", None, KNOWN),
    Output(THREE.each("wins[{i}] = {w}"), None, KNOWN),
    Output(f"Counter({dict(enumerate(THREE.wins))})", None, KNOWN),
    Output("[1] " + THREE.each("{wr:.5f}", " "), None, KNOWN),
    Output("bustRate =\n\n" + THREE.each("    {br:.4f}"), None, KNOWN),
    Output(f"count    {GAMES}.000000\nmean        {ONE.means[0]:.6f}\nstd         3.642265\n25%  9.0", None, STOP),
    Output("month,total\n1,5\n2,7\n3,11\n4,9", None, STOP),
    Output("game,p1,p2\n" + TWO.rounds("{g},{won},0", named="10", tie="1"), None, STOP),
    Output(f"{WINS}\n\nWinning totals\ntotal,count\n9,300\n10,700\n11,1300\n12,1650", None, KNOWN),
    Output("total,count\n9,300\n10,700\n11,1300\n12,1650", None, KNOWN | {"players": 3}),
    Output(
        "\n".join(f"Player {s}: {w} wins ({w / sum(THREE.wins):.1%})" for s, w in enumerate(THREE.wins, 1)), None, KNOWN
    ),
    Output(TWO.each("Player {s} wins: {o}") + f"\nStalemates: {DRAWS}", None, KNOWN),
    Output(TWO.each("Player {s} wins: {or_:.1%}") + f"\nGelijk: {TWO.ties / GAMES:.1%}", None, KNOWN),
    Output(f"player,wins\n1,{THREE.wins[0]}\n2,{THREE.wins[1]}\nGran,{THREE.wins[2]}", None, KNOWN),
    Output(WINS.replace("Player 3", "Dealer"), None, KNOWN),
    Output("limit,p1_wins,p2_wins\n" + "\n".join(f"{k},{Found(2, k).each('{w}', ',')}" for k in (8, 11)), None, KNOWN),
    Output(f"Wins: {THREE.wins[2]}", None, KNOWN),
    Output("p1,p2\n" + TWO.rounds("{},{}") + "\n4300,4290", None, STOP),
    Output("\n".join(f.each("Player {s} wins: {wr}") + f"\nGames: {f.n}" for f in SIZES), None, STOP),
    Output(
        TWO.rounds("Game {g}: Player 1 = {}, Player 2 = {} -> {won}", named=("P1 wins", "P2 wins"), tie="Tie"),
        None,
        STOP,
    ),
]
