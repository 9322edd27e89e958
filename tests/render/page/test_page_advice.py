"""The page's advice, asked of its pure functions in many positions, against the solver."""

import json
import random
from collections import Counter
from dataclasses import replace
from typing import NamedTuple

import pytest

from rollorstop import Rules, advise
from rollorstop.exact.card import fitted_card
from rollorstop.game.rules import scoring_of
from rollorstop.render.numbers import NumberFormat
from tests import naive
from tests.games import TIES

ASK = """([rules, rounds, firstTo, positions]) => positions.map(([round, scores, before, total, rolls]) => {
  const players = scores.map(() => ({ name: "", kind: "person" }));
  const match = { ...matchOf({ ...rules, players, ending: "rounds", length: rounds ?? Infinity }) };
  match.firstTo = firstTo ?? Infinity;
  const holding = (state, total, rolls) => ({ ...state, throws: [[total], ...Array(rolls - 1).fill([0])] });
  const ended = (state, final) => after(match, holding(state, final || match.target + 1, 1), { stop: true });
  const state = holding(before.reduce(ended, { ...opening(match), round, scores }), total, rolls);
  const advice = adviceFor(match, state);
  return { ...advice, texts: [advice.call.stop, advice.call.roll].map((value) => aimText(match, value)) };
})"""
FOR_THE_MATCH = ("lost", "at mercy", "long shot", "won")
SMALL = {"target": 5, "faces": (1, 2, 3)}


class Position(NamedTuple):
    round: int
    scores: tuple[int, ...]
    before: tuple[int, ...]
    total: int
    rolls: int


def some_positions(rules, count, rounds=1, highest=0):
    """Seeded positions with a choice, in any of so many rounds, with scores up to the `highest`."""
    dice, solver = random.Random(1), naive.Round(rules)
    finals = solver.finals()
    choices = [(total, rolls) for total, rolls in solver.positions() if rules.min_rolls <= rolls != rules.max_rolls]
    for _ in range(count):
        scores = tuple(dice.randint(0, highest) for _ in range(rules.players))
        before = tuple(dice.choices(finals, [1 + final**2 for final in finals], k=dice.randrange(rules.players)))
        yield Position(dice.randrange(rounds), scores, before, *dice.choice(choices))


def asked(phone, rules, positions, rounds, first_to=None):
    positions = list(dict.fromkeys(positions))
    game = {"target": rules.target, "scoring": rules.scoring}
    as_text = f"(text) => JSON.stringify(({ASK})(JSON.parse(text)))"  # Playwright passes one text far more quickly
    answers = phone.page.evaluate(as_text, json.dumps([game, rounds, first_to, positions]))
    return zip(positions, json.loads(answers), strict=True)


@pytest.mark.parametrize(
    "rules",
    [
        *(Rules(9, 4, ties=ties) for ties in TIES),
        Rules(21, 3, dice=2, one_die_from=14, hit_bonus=1, ties="playoff"),
        Rules(12, 3, faces=(1, 10), ties="first"),
        Rules(11, 3, min_rolls=2, max_rolls=4, ties="none"),
        Rules(8, 3, faces=(1, 2), min_rolls=3),
        Rules(10, 2, hit_bonus=30, scoring="totals"),
    ],
    ids=repr,
)
def test_the_figures_for_a_round_are_those_of_advise(opened, rules):
    for at, said in asked(opened(rules), rules, some_positions(rules, 150), rounds=99):
        advice = advise(rules, at.total, at.before, rolls=at.rolls)
        assert (said["call"]["stops"], said["call"]["equal"]) == (advice.action == "stop", advice.indifferent)
        assert said["texts"] == [NumberFormat().aim(value, scoring_of(rules)) for value in (advice.stop, advice.roll)]
        assert said["stops"] == said["call"]["stops"]


@pytest.mark.parametrize(
    "rules", [Rules(9, 3), Rules(12, 2, hit_bonus=3), Rules(12, 3, faces=(1, 10)), Rules(10, 2, max_rolls=3)], ids=repr
)
def test_under_totals_it_follows_the_card_unless_the_match_is_at_stake(opened, rules):
    totals = replace(rules, scoring="totals")
    card = fitted_card(totals)
    as_json = {"credit": card.credit, "rows": [row._asdict() for row in card.rows]}
    follower, bases = naive.Match(totals, 4, [as_json] * rules.players), set()
    for at, said in asked(opened(rules), totals, some_positions(rules, 600, rounds=4, highest=14), rounds=4):
        bases.add(said["basis"])
        if said["basis"] not in FOR_THE_MATCH:
            assert said["stops"] == follower.stops(at[:3], at.total, at.rolls)
    assert "card" in bases


def check_stakes(phone, rules, rounds, first_to, highest):
    """Every stop, and all that is said about the match, against the player's shares of it."""
    positions, bases = some_positions(rules, 500, rounds or 2, highest), Counter()
    for at, said in asked(phone, rules, positions, rounds, first_to):
        bases[said["basis"]] += 1
        if (said["stops"] or said["basis"] in FOR_THE_MATCH) and bases[said["basis"]] <= 40:
            where = {"rounds": rounds, "first_to": first_to, "round": at.round + 1, "scores": at.scores}
            advice = advise(rules, at.total, at.before, rolls=at.rolls, **where)
            assert not (said["stops"] and advice.stop == 0 < advice.roll), at
            assert advice.stop == {"lost": 0, "won": 1}.get(said["basis"], advice.stop), at
            if said["basis"] == "at mercy" and rounds:
                assert advice.roll > 0, at
                assert advice.stop == 0 or rules.players > 2, at
    assert bases["lost"]


@pytest.mark.parametrize(
    "rules",
    [
        *(Rules(**SMALL, ties=ties, hit_bonus=1) for ties in TIES),
        Rules(**SMALL, players=2, ties="none"),
        Rules(**SMALL, scoring="totals", hit_bonus=3),
        Rules(**SMALL, min_rolls=2, max_rolls=3, ties="none"),
        Rules(6, 2, faces=(1, 2), dice=2, one_die_from=4, scoring="totals"),
        Rules(7, 2, faces=(1, 5), max_rolls=3, ties="last"),
    ],
    ids=repr,
)
def test_no_stop_is_advised_that_surely_loses_a_match_which_rolling_could_win(opened, rules):
    highest, phone = 3 if rules.scoring == "wins" else 8, opened(rules)
    for first_to in (None, highest + 1):
        check_stakes(phone, rules, 2, first_to, highest)


@pytest.mark.parametrize(
    ("rules", "rounds", "first_to", "highest"),
    [
        (Rules(9, 3), 3, None, 2),
        (Rules(10, 4), 1, None, 2),
        (Rules(9, 3, scoring="totals"), 1, None, 12),
        (Rules(12, 2, scoring="totals"), 3, None, 25),
        (Rules(9, 2), None, 3, 2),
        (Rules(9, 2, scoring="totals"), None, 15, 14),
    ],
    ids=repr,
)
def test_nor_in_a_familys_match(opened, rules, rounds, first_to, highest):
    check_stakes(opened(), rules, rounds, first_to, highest)


def test_a_tie_that_would_lose_the_match_is_no_place_to_stop(opened):
    phone = opened().start(["Ann", "Ben", "Cy"], target=9, rounds=3)
    phone.tap(1, "stop", 6, "stop", 1, "stop", "next", 1, "stop", 6, "stop", 1, "stop", "next", 5, 3, "stop", 5, 3)
    assert phone.lines()[-1] == ["0", "1", "1"]
    assert "Total 8 ROLL A stop surely loses the match." in phone.text("call")


@pytest.mark.parametrize("scoring", ["wins", "totals"])
def test_each_computer_beats_the_one_below_it(opened, scoring):
    share = """([scoring, kinds]) => {
      let seed = 1, won = 0;
      const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
      const players = kinds.map((kind) => ({ name: "", kind }));
      const match = matchOf({ players, target: 9, scoring, ending: "rounds", length: 2 });
      for (let game = 0; game < 10000; game++) {
        let state = opening(match);
        while (state.phase !== "over") {
          state = after(match, state, state.phase === "result" ? { next: true } : computersMove(match, state, random));
        }
        won += winnersOf(state).includes(0) / winnersOf(state).length;
      }
      return won / 10000;
    }"""
    page = opened().page
    for kinds in (["good", "timid"], ["best", "good"]):
        assert page.evaluate(share, [scoring, kinds]) > 0.515  # three standard errors
