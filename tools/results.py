"""Write `results/` anew, with its index. The same release always writes the same bytes."""

import shlex
import shutil
import sys
from pathlib import Path

from tabulate import tabulate

from rollorstop.commands.main import run

RESULTS = {
    "sheet.pdf": ("The cheat sheet to print, on A4", "sheet"),
    "sheet-letter.pdf": ("The same on US Letter", "sheet --paper letter"),
    "card.pdf": ("The score card, for adding up totals", "sheet --scoring totals"),
    "card.md": ("The same as tables", "sheet --scoring totals"),
    "scorepad.pdf": ("The sheet with the rules and a blank scoresheet", "sheet --scorepad"),
    "sheet.html": ("The page to play with: save it, then open it", "sheet"),
    "app": ("The same as an app, for a static web host", "sheet --format app"),
    "sheet.md": ("The cheat sheet as a table", "sheet"),
    "sheet.csv": ("Every seat's whole strategy", "sheet"),
    "pattern.md": ("The rule for every target, and the reason", "pattern"),
    "bust.md": ("Each seat's number, and its chances to go out and of a point", "bust --players 2-6"),
    "bust.csv": ("The same as exact fractions, and every threshold", "bust --players 2-6 --exact"),
    "bust.svg": ("The risk of a throw and of a turn, as a chart", "bust"),
    "fairness.md": ("First seat against last, and what rotation does", "fairness"),
    "fairness.csv": ("Its figures as exact fractions, also when all watch the score", "fairness --exact"),
    "fairness.svg": ("The same as a chart, for three players", "fairness --players 3"),
    "hidden.md": ("When to stop if nobody sees the others' turns", "hidden"),
    "house-rules.md": ("The well-known house rules, fairest first", "compare"),
    "house-rules.csv": ("The same as exact fractions", "compare --exact"),
    "house-rules.svg": ("The same as bars of spread and skill", "compare"),
    "house-rules-match.md": ("The same over a match of three rounds", "compare --rounds 3"),
    "first-to.md": ("What rotation does for a match first to 3", "fairness --players 2-4 --first-to 3"),
    "bonus.md": ("Fairness with a bonus for the target", "fairness --players 2-4 --hit-bonus 1"),
    "one-die.md": ("Fairness with two dice, and one from 14", "fairness --players 2-4 --dice 2 --one-die-from 14"),
    "hit-ends.md": ("A round that ends when somebody hits the target", "variant hit-ends --target 12"),
    "bank.md": ("A round against the bank", "variant bank --target 12"),
    "ace.pdf": ("The cheat sheet when a 1 counts as 6 or as 1", "sheet --variant ace"),
    "watching.md": ("What watching the score is worth", "match --target 9 --scoring totals --play watch,sheet,sheet"),
    "watching-card.md": ("What the card recovers of that", "match --target 9 --scoring totals --play card,sheet,sheet"),
    "why.svg": ("Why the first of three stops on 7 at target 9", "explain --target 9"),
    "simulation.md": (
        "A million random rounds beside the exact values",
        "simulate --target 12 --games 1000000 --seed 1",
    ),
}


def write(folder):
    folder.mkdir()
    for name, (_, command) in RESULTS.items():
        if run([*shlex.split(command), "--output", str(folder / name)]):
            sys.exit(f"{name} could not be made")
    rows = [
        [f"[{name}]({name})", shows, f"`rollorstop {command} -o {name}`"] for name, (shows, command) in RESULTS.items()
    ]
    index = tabulate(rows, ["File", "Shows", "Made by"], "github")
    intro = "# Results\n\nFor targets 9 to 15 and the default rules, unless the command says otherwise.\n"
    intro += "`make results` writes this folder anew."
    (folder / "README.md").write_text(f"{intro}\n\n{index}\n", newline="\n")


if __name__ == "__main__":
    results = Path(__file__).resolve().parent.parent / "results"
    shutil.rmtree(results, ignore_errors=True)
    write(results)
