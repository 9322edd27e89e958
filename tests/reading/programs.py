"""Right figures, printed as students' programs print them. The simulator shares no code with the package."""

# ruff: noqa: E501  (a style is easiest to read in one piece)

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
    text: str
    checks: int | None  # how many there should be
    options: dict
    unchecked: int = 0


def swept(template, players=1, joined="\n", inner="\n", stops=range(7, 13)):
    return joined.join(Found(players, stop).each(template, inner) for stop in stops)


def first_seats(template, joined="\n"):
    return joined.join(Found(2, stop).each(template).split("\n")[0] for stop in range(7, 13))


THREE, TWO, ONE = Found(), Found(2), Found(1)
STOP = {"strategy": "stop:9"}
KNOWN = STOP | {"games": GAMES}
DRAWS = TWO.ties + TWO.all_out
TARGETS = [Found(2, 8, target) for target in (9, 10, 11, 12)]
SIZES = [Found(2, games=games) for games in (100, 1000, 4000)]
SEEDS = [Found(2, seed=seed) for seed in (1, 2, 3)]
BY_STOP = {stop: Found(1, stop) for stop in range(7, 13)}

SWEEPS = [
    Output("threshold,games,mean,bust_rate\n" + swept("{k},{n},{m:.3f},{br:.4f}"), 12, {}),
    Output("stop_at  avg_score  bust%\n" + swept("{k}  {m:.2f}  {br:.1%}"), 12, {"games": GAMES}),
    Output(f"{GAMES} games each\n" + swept("Stop at {k}: average score {m:.3f}, bust rate {br:.1%}"), 12, {}),
    Output(swept("threshold={k} games={n} mean={m:.4f} busts={b}"), 12, {}),
    Output(swept("Threshold {k:2}: avg = {m:.2f}  bust = {br:.1%}"), 12, {"games": GAMES}),
    Output(swept("hold at {k} -> expected score {m:.3f}"), 6, {"games": GAMES}),
    Output(swept("k={k}: P(bust)={br:.4f}, EV={m:.3f}"), 12, {"games": GAMES}),
    Output(swept("Mean score when stopping at {k}: {m:.3f}"), 6, {"games": GAMES}),
    Output(swept("Threshold: {k}\n  Games: {n}\n  Busts: {b}\n  Mean score: {m:.3f}"), 12, {}),
    Output(swept("=== Stop at {k} ===\nBust rate: {br:.2%}\nAverage: {m:.3f}"), 12, {"games": GAMES}),
    Output("Average score by threshold:\n" + swept("{k}: {m:.3f}"), 6, {"games": GAMES}),
    Output("Mean score:\n" + swept("{k}: {m:.3f}"), 6, {"games": GAMES, "strategy": "stop:K"}),
    Output(swept("stop at {k}: mean {m:.3f}") + "\nBest threshold: 8 (mean 9.15)", 6, {"games": GAMES}, 2),
    Output("strategy,games,mean\n" + swept("stop:{k},{n},{m:.3f}"), 6, {}),
    Output("Strategy | Mean score | Bust %\n" + swept("Hold at {k} | {m:.2f} | {br:.1%}"), 12, {"games": GAMES}),
    Output(
        "   threshold   mean  bust_rate\n"
        + "\n".join(
            f"{i}  {k}  {f.means[0]:.3f}  {f.busts[0] / GAMES:.4f}" for i, (k, f) in enumerate(BY_STOP.items())
        ),
        12,
        {"games": GAMES},
    ),
    Output("            mean  bust_rate\nthreshold\n" + swept("{k}  {m:.3f}  {br:.4f}"), 12, {"games": GAMES}),
    Output("threshold\n" + swept("{k}    {m:.4f}") + "\nName: mean_score, dtype: float64", 6, {"games": GAMES}),
    Output(
        "threshold,7,8,9,10,11,12\nmean," + swept("{m:.3f}", joined=",") + "\nbusts," + swept("{b}", joined=","),
        12,
        {"games": GAMES},
    ),
    Output("[" + swept('{{"threshold": {k}, "games": {n}, "mean": {m}}}', joined=",\n") + "]", 6, {}),
    Output(
        json.dumps({"games": GAMES, "thresholds": list(BY_STOP), "means": [f.means[0] for f in BY_STOP.values()]}),
        6,
        {},
    ),
    Output(
        json.dumps(
            {"games": GAMES, "thresholds": {k: {"mean": f.means[0], "busts": f.busts[0]} for k, f in BY_STOP.items()}}
        ),
        12,
        {},
    ),
    Output(json.dumps({f"stop_{k}": {"mean": f.means[0]} for k, f in BY_STOP.items()}), 6, {"games": GAMES}),
    Output("thresholds: [7 8 9 10 11 12]\nmeans: [" + swept("{m:.3f}", joined=" ") + "]", 6, {"games": GAMES}),
    Output("threshold  mean\n" + swept("{k}  {m:.2f}").replace("\n9", "  <-- best\n9"), 6, {"games": GAMES}),
    Output("threshold,player,games,wins\n" + swept("{k},{s},{n},{w}", 2), 12, {}),
    Output(
        "threshold,games,p1_wins,p2_wins\n" + "\n".join(f"{k},{GAMES},{Found(2, k).each('{w}', ',')}" for k in BY_STOP),
        12,
        {},
    ),
    Output(
        "\n".join(f"Threshold {k}:\n" + Found(2, k).each("  Player {s} wins: {wr:.2%}") for k in BY_STOP),
        12,
        {"games": GAMES},
    ),
    Output("\n".join(f"stop at {k}: wins {Found(2, k).wins}" for k in BY_STOP), 12, {"games": GAMES}),
    Output("\n".join(f"K={k}: " + Found(2, k).each("P{s} {wr:.1%}", ", ") for k in BY_STOP), 12, {"games": GAMES}),
    Output("hold win_rate\n" + first_seats("{k} {wr}"), 6, {"games": GAMES, "players": 2}),
    Output("p1_threshold,p2_threshold,games,p1_wins\n" + first_seats("{k},{k},{n},{w}"), 6, {"players": 2}),
    Output(
        "target,games,p1_wins,p2_wins\n" + "\n".join(f"{f.target},{f.n},{f.each('{w}', ',')}" for f in TARGETS),
        8,
        {"target": None, "strategy": "stop:8"},
    ),
    Output(
        "\n".join(f"Target {f.target}: " + f.each("Player {s} wins {wr:.1%}", ", ") for f in TARGETS),
        8,
        {"target": None, "strategy": "stop:8", "games": GAMES},
    ),
    Output(
        "target,threshold,player,games,wins\n" + "\n".join(f.each("{target},{k},{s},{n},{w}") for f in TARGETS),
        8,
        {"target": None},
    ),
    Output("games,p1_win_rate,p2_win_rate\n" + "\n".join(f"{f.n},{f.each('{wr}', ',')}" for f in SIZES), 6, STOP),
    Output("\n".join(f"After {f.n} games: " + f.each("P{s} wins {wr:.1%}", ", ") for f in SIZES), 6, STOP),
    Output("\n".join(f"n={f.n}: win rate {f.wins[0] / f.n:.4f}" for f in SIZES), 3, STOP | {"players": 2}),
    Output("\n".join(f"Run {i}:\n" + f.each("Player {s} wins: {w}") for i, f in enumerate(SEEDS, 1)), 6, KNOWN),
    Output(
        "seed,games,p1_wins,p2_wins\n" + "\n".join(f"{i},{f.n},{f.each('{w}', ',')}" for i, f in enumerate(SEEDS, 41)),
        6,
        STOP,
    ),
    Output("players,games,p1_wins\n" + "\n".join(f"{len(f.wins)},{f.n},{f.wins[0]}" for f in (TWO, THREE)), 2, STOP),
]
MEASURES = [
    Output(THREE.each("Player {s}: avg score {m:.2f}, avg rolls {t:.2f}"), 6, KNOWN),
    Output(
        "player,games,outright_wins,wins,mean_total,mean_throws\n" + THREE.each("{s},{n},{o},{w},{m},{t}"), 12, STOP
    ),
    Output("player,wins,ties,losses\n" + THREE.each("{s},{o},{tied},{lost}"), 9, STOP),
    Output("player,games,wins,losses\n" + THREE.each("{s},{n},{w},{lost}"), 6, STOP),
    Output(THREE.each("Player {s} wins: {w}") + f"\nEveryone bust: {THREE.all_out}", 4, KNOWN),
    Output(THREE.each("Player {s} wins: {w}") + f"\nNo winner: {THREE.all_out} times", 4, KNOWN),
    Output(THREE.each("Player {s} wins: {o}") + f"\nTies: {THREE.ties}\nAll players busted: {THREE.all_out}", 5, KNOWN),
    Output(THREE.each("P{s} wins: {or_:.1%}", ", ") + f", ties: {THREE.ties / GAMES:.1%}", 4, KNOWN),
    Output(THREE.each("Player {s} wins: {w}") + f"\nOverall bust rate: {sum(THREE.busts) / 3 / GAMES:.2%}", 4, KNOWN),
    Output(
        THREE.each("Player {s} wins: {w}")
        + f"\nTotal busts: {sum(THREE.busts)}\nAverage score: {sum(THREE.means) / 3:.3f}\nAverage rolls per turn: {sum(THREE.rolls) / 3:.3f}",
        6,
        KNOWN,
    ),
    Output(
        THREE.each("Player {s}\n  wins: {o}")
        + f"\nTies: {THREE.ties}\nOverall bust rate: {sum(THREE.busts) / 3 / GAMES:.2%}",
        5,
        KNOWN,
    ),
    Output(f"Bust rate: {sum(THREE.busts) / 3 / GAMES:.2%} overall", 1, KNOWN | {"players": 3}),
    Output(f"Player 2 wins {THREE.wins[1]} of {GAMES} games", 1, STOP | {"players": 3}),
    Output(
        f"Games played: {GAMES}\nBusts: {ONE.busts[0]} ({ONE.busts[0] / GAMES:.1%})\nAverage final score: {ONE.means[0]:.2f}\nAverage number of rolls: {ONE.rolls[0]:.2f}",
        3,
        STOP,
    ),
    Output(f"Wins: {TWO.sole[0]}\nLosses: {TWO.sole[1]}\nDraws: {DRAWS}", 3, STOP | {"players": 2}),
    Output(f"Wins: {TWO.sole[0]}, Losses: {TWO.sole[1]}", 2, KNOWN | {"players": 2}),
    Output(f"outcome,count\nwin,{TWO.sole[0]}\nloss,{TWO.sole[1]}\ndraw,{DRAWS}", 3, STOP | {"players": 2}),
    Output(
        f"Counter({{'win': {TWO.sole[0]}, 'lose': {TWO.sole[1] - TWO.busts[0] + TWO.all_out}, 'tie': {TWO.ties}, 'bust': {TWO.busts[0]}}})",
        4,
        KNOWN | {"players": 2},
    ),
    Output(
        f"metric,value\ngames,{GAMES}\nbust_rate,{ONE.busts[0] / GAMES}\nmean_score,{ONE.means[0]}\nstd_score,3.6",
        2,
        STOP,
        1,
    ),
    Output(THREE.each("Player {s}: mean {m:.2f} (3.64), longest streak 12, wins when ahead 90%"), 3, KNOWN, 9),
    Output(THREE.each("Player {s}: {wr:.2%} wins (95% CI 38.1%-49.2%)"), 3, KNOWN, 3),
    Output("player,wins,win_rate,theoretical\n" + THREE.each("{s},{w},{wr},0.9"), 3, KNOWN, 3),
    Output(
        "Simulated:\n" + THREE.each("Player {s} wins: {wr:.3f}") + "\nExact:\n" + THREE.each("Player {s} wins: 0.9"),
        3,
        KNOWN,
        3,
    ),
    Output("player,wins,%\n" + THREE.each("{s},{w},{wr:.1%}") + f"\nTotal,{sum(THREE.wins)},", 3, KNOWN),
    Output("player,threshold,games,wins\n" + THREE.each("{s},{k},{n},{w}"), 3, {}),
    Output(
        f"Dice game: target 12, 3 players, stop at 9, {GAMES} games, seed 42\n" + THREE.each("Seat {s} won {w}"),
        3,
        {"target": None},
        1,
    ),
]
NAMES = [
    Output(
        f"Player wins: {TWO.sole[0]}\nDealer wins: {TWO.sole[1]}\nPushes: {DRAWS}\nPlayer busts: {TWO.busts[0]}\nDealer busts: {TWO.busts[1]}",
        5,
        KNOWN,
    ),
    Output(f"Computer won {TWO.wins[1]} times\nYou won {TWO.wins[0]} times", 2, KNOWN),
    Output(json.dumps({"games": GAMES, "player": TWO.sole[0], "dealer": TWO.sole[1], "tie": DRAWS}), 3, STOP),
    Output(f"games,player_wins,dealer_wins,draws\n{GAMES},{TWO.sole[0]},{TWO.sole[1]},{TWO.ties}", 3, STOP),
    Output(f"winner,count\nDealer,{TWO.sole[1]}\nPlayer,{TWO.sole[0]}\nTie,{DRAWS}", 3, KNOWN),
    Output(
        f"Outcome      Count\nPlayer wins  {TWO.sole[0]}\nDealer wins  {TWO.sole[1]}\nDraw         {DRAWS}", 3, KNOWN
    ),
    Output(f",Player,Computer\nwins,{TWO.each('{w}', ',')}\nbusts,{TWO.each('{b}', ',')}", 4, KNOWN),
    Output("who,wins\n" + TWO.each("{name},{w}", names=("Player", "Dealer")), 2, KNOWN),
    Output(THREE.each("{name} wins: {w}", names=("Max", "Ronda", "Mark 1")), 3, KNOWN),
    Output(THREE.each("{name}: {w} wins, {b} busts", names=("Max", "Ronda", "Mary Ann")), 6, KNOWN),
    Output(THREE.each("{name}'s win rate is {wr:.1%}"), 3, KNOWN),
    Output(THREE.each("Player {name} won {w} games", names="ABC"), 3, KNOWN),
    Output(THREE.each("{name}\n  wins: {w}\n  busts: {b}"), 6, KNOWN),
    Output("name,wins\n" + THREE.each("{name},{w}", names=("Win", "Mean", "Mark 2")), 3, KNOWN),
    Output(THREE.each("{name}_wins", ",", ("ann", "max", "cy")) + "\n" + THREE.each("{w}", ","), 3, KNOWN),
    Output("," + THREE.each("{name}", ",", ("Max", "Ronda", "Cy")) + "\nwins," + THREE.each("{w}", ","), 3, KNOWN),
]
HISTOGRAM = ONE.histogram
TOOLS = [
    Output("> wins / n\n[1] " + THREE.each("{wr:.5f}", " "), 3, KNOWN),
    Output(THREE.each('[1] "Player {s} wins: {wr}"'), 3, KNOWN),
    Output("$wins\n[1] " + THREE.each("{w}", " ") + "\n\n$busts\n[1] " + THREE.each("{b}", " "), 6, KNOWN),
    Output("  player wins bust_rate\n" + THREE.each("{s}      {s} {w}    {br}"), 6, KNOWN),
    Output(
        "# A tibble: 3 × 3\n  player  wins mean_score\n   <int> <int>      <dbl>\n"
        + THREE.each("{s}      {s}  {w}       {m:.2f}"),
        6,
        KNOWN,
    ),
    Output(
        "> table(totals)\ntotals\n"
        + " ".join(f"{t:4}" for t in HISTOGRAM)
        + "\n"
        + " ".join(f"{n:4}" for n in HISTOGRAM.values()),
        5,
        STOP,
    ),
    Output(
        "totals\n"
        + " ".join(f"{t:6}" for t in HISTOGRAM)
        + "\n"
        + " ".join(f"{n / GAMES:.4f}" for n in HISTOGRAM.values()),
        5,
        KNOWN,
    ),
    Output(f"winner\n  p1   p2  tie\n{TWO.sole[0]} {TWO.sole[1]} {DRAWS}", 3, KNOWN),
    Output(
        f">> dice\n\nnGames =\n\n    {GAMES}\n\nwins =\n\n    "
        + THREE.each("{w}", "    ")
        + "\n\nmeanScore =\n\n    "
        + THREE.each("{m:.4f}", "    "),
        6,
        STOP,
    ),
    Output("bustRate =\n\n" + THREE.each("    {br:.4f}"), 3, KNOWN),
    Output("win rates: [" + THREE.each("{wr}", " ") + "]\nmean totals: [" + THREE.each("{m}", " ") + "]", 6, KNOWN),
    Output("[" + " ".join(str(HISTOGRAM.get(total, 0)) for total in range(13)) + "]", 13, KNOWN),
    Output(f"(array({list(HISTOGRAM)}), array({list(HISTOGRAM.values())}))", 5, STOP),
    Output(
        "shape: (3, 3)\n┌──┬──┐\n│ seat ┆ wins ┆ mean │\n│ --- ┆ --- ┆ --- │\n│ i64 ┆ u32 ┆ f64 │\n╞══╪══╡\n"
        + THREE.each("│ {s} ┆ {w} ┆ {m} │")
        + "\n└──┴──┘",
        6,
        KNOWN,
    ),
    Output(
        f"count    {GAMES}.000000\nmean        {ONE.means[0]:.6f}\nstd         3.642265\nmin         0.000000\n25%         9.000000\nmax        12.000000\nName: total, dtype: float64",
        1,
        STOP,
        4,
    ),
    Output(
        "         count      mean       std  min\nplayer\n" + THREE.each("{s}  {n}.0  {m:.5f}  3.64  0.0"), 3, STOP, 6
    ),
    Output("player\n" + THREE.each("{s}    {br}") + "\nName: bust, dtype: float64", 3, KNOWN),
    Output(THREE.each("p{s}_win    {wr}") + "\ndtype: float64", 3, KNOWN),
    Output(
        "\n".join(f"Game {g}/{GAMES}" for g in (1000, 2000, 3000)) + "\n" + THREE.each("Player {s} wins: {w}"),
        3,
        STOP,
        3,
    ),
    Output(
        f"Simulating {GAMES} games...\nProgress: 50%\n2000 games done\n"
        + THREE.each("Player {s} wins: {w}")
        + "\nFinished in 0.4 s",
        3,
        STOP,
        3,
    ),
    Output(
        f"100%|██████████| {GAMES}/{GAMES} [00:01<00:00, 3512.11it/s]\n" + THREE.each("Player {s} wins: {w}"),
        3,
        STOP,
        None,
    ),
    Output(
        json.dumps(
            {
                "cells": [
                    {
                        "cell_type": "code",
                        "source": ["wins = [1, 2]"],
                        "outputs": [{"data": {"text/plain": ["   wins  games\n", THREE.each("{i}  {w}  {n}")]}}],
                    }
                ]
            }
        ),
        3,
        STOP,
    ),
]


def by_throw(template, found=THREE):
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


SHORT = Found(games=400)
LOGS = [
    Output("game,p1,p2,p3,winner\n" + THREE.rounds("{g},{},{},{},{won}", tie="tie"), None, STOP),
    Output("game,p1,p2,winner\n" + TWO.rounds("{g},{},{},{won}", tie="0"), None, STOP),
    Output(
        "game,player,dealer,result\n" + TWO.rounds("{g},{},{},{won}", named=("win", "loss"), tie="push"), None, STOP
    ),
    Output(
        "player_total,dealer_total,outcome\n"
        + TWO.rounds("{},{},{won}", named=("Player wins", "Dealer wins"), tie="Draw"),
        None,
        STOP,
    ),
    Output(
        "round,Max,Ronda,Mark 1,winner\n" + THREE.rounds("{g},{},{},{},{won}", named=("Max", "Ronda", "Mark 1")),
        None,
        STOP,
    ),
    Output(
        "game,target,p1,p1_bust,p2,p2_bust\n" + TWO.rounds("{g},12,{0},{out[0]},{1},{out[1]}"),
        None,
        STOP | {"target": None},
    ),
    Output("game,p1,p2,luck\n" + TWO.rounds("{g},{},{},3"), None, STOP, 1),
    Output(
        TWO.rounds(
            "Game {g}: Player 1 = {}, Player 2 = {} -> {won}", named=("Player 1 wins", "Player 2 wins"), tie="Tie"
        ),
        None,
        STOP,
    ),
    Output(
        TWO.rounds("Round {g}: player {}, dealer {}, winner: {won}", named=("player", "dealer"), tie="draw"), None, STOP
    ),
    Output(TWO.rounds("Game {g}, Player 1: {}\nGame {g}, Player 2: {}"), None, STOP),
    Output("game,winner\n" + TWO.rounds("{g},{won}", named=("Player", "Dealer"), tie="Tie"), 3, STOP),
    Output("game,player,roll,total\n" + by_throw("{g},{s},{die},{total}"), None, STOP),
    Output("game,player,roll_number,die,running_total\n" + by_throw("{g},{name},{i},{die},{total}"), None, STOP, 1),
    Output("game,player,roll,value,total\n" + by_throw("{g},{s},{i},{die},{total}"), None, STOP, 1),
    Output("game,player,dealer,result\n" + TWO.rounds("{g},{},{},{won}", named="WL", tie="D"), None, STOP),
    Output("game,p1,p2,outcome\n" + TWO.rounds("{g},{},{},{won}", tie="0"), None, STOP),
    Output("game,player,roll\n" + by_throw("{g},{s},{die}"), None, STOP),
    Output("game,roll,total\n" + by_throw("{g},{die},{total}", ONE), None, STOP),
    Output("game,player,total,rolls,bust,won\n" + by_turn("{g},{s},{total},{t},{out},{won}"), None, STOP),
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
SUMMARIES = [*SWEEPS, *MEASURES, *NAMES, *TOOLS]
