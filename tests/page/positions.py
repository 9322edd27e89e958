"""Positions of a match, and what the page's pure functions say in them."""

import json
import random
from typing import NamedTuple

from rollorstop import advise
from tests import naive

SMALL = {"target": 5, "faces": (1, 2, 3)}
ASK = """(text) => {
  const [setup, positions] = JSON.parse(text);
  const match = matchOf(setup);
  const holding = (state, total, rolls) => ({ ...state, throws: [[total], ...Array(rolls - 1).fill([0])] });
  const ended = (state, final) => after(match, holding(state, final || match.target + 1, 1), { stop: true });
  return JSON.stringify(positions.map(([round, scores, before, total, rolls]) => {
    const state = holding(before.reduce(ended, { ...opening(match), round, scores }), total, rolls);
    const analysis = { chances: chancesOf(match, state), fate: fateOf(match, state), advice: adviceFor(match, state) };
    const [onStop, onRoll] = [{ stop: true }, { faces: [1] }].map((move) => remarkOn(match, state, move));
    const said = (remark) => remark && { grade: remark.grade, words: remarkWords(match, remark) };
    const { lines } = panelWords(match, state, analysis, { advised: true });
    return { ...analysis.advice, chances: analysis.chances, lines, onStop: said(onStop), onRoll: said(onRoll) };
  }));
}"""


class Position(NamedTuple):
    round: int
    scores: tuple[int, ...]
    before: tuple[int, ...]
    total: int
    rolls: int


def some_positions(rules, count, rounds=1, highest=0):
    """Seeded positions with a choice, in any of so many rounds, with scores up to the `highest`."""
    dice = random.Random(1)
    solver = naive.Round(rules)
    finals = solver.finals()
    choices = [(total, rolls) for total, rolls in solver.positions() if rules.min_rolls <= rolls != rules.max_rolls]
    for _ in range(count):
        scores = tuple(dice.randint(0, highest) for _ in range(rules.players))
        before = tuple(dice.choices(finals, [1 + final**2 for final in finals], k=dice.randrange(rules.players)))
        yield Position(dice.randrange(rounds), scores, before, *dice.choice(choices))


def setup_of(rules, rounds=None, first_to=None, kinds=None):
    players = [{"name": "", "kind": kind} for kind in kinds or ["person"] * rules.players]
    ending = {"ending": "rounds", "length": rounds} if rounds else {"ending": "firstTo", "length": first_to}
    return {"players": players, "target": rules.target, "scoring": rules.scoring, **ending}


def asked(phone, rules, positions, rounds=None, first_to=None, kinds=None):
    """Each position with what the page says in it. Playwright passes one text far more quickly than many values."""
    positions = list(dict.fromkeys(positions))
    answers = phone.page.evaluate(ASK, json.dumps([setup_of(rules, rounds, first_to, kinds), positions]))
    return zip(positions, json.loads(answers), strict=True)


def advised(rules, at, **match):
    return advise(rules, at.total, at.before, rolls=at.rolls, round=at.round + 1, scores=at.scores, **match)
