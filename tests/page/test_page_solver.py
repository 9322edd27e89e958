"""The page's solver, in floats, against the exact one."""

import json
from dataclasses import replace

import pytest

from rollorstop import Rules, cheat_sheet, solve_match
from rollorstop.game.rules import turn_of
from tests.games import TIES
from tests.page.positions import SMALL, Position, advised, asked, setup_of, some_positions

# Persons go against the advice one time in five. Every choice and the start of every round is reported.
PLAY = """(text) => {
  const [setup, seed] = JSON.parse(text);
  const match = matchOf(setup), starts = [], choices = [];
  let state = opening(match), start;
  while (state.phase !== "over") {
    if (state.phase === "turn" && !state.turns.length && !state.throws.length) {
      start = [state.round, state.scores];
      starts.push([...start, chancesOf(match, state)]);
    }
    let move = state.phase === "draw" ? screenDraw(state, seed) : { next: true };
    if (state.phase === "turn") move = computersMove(match, state, seed);
    if (hasChoice(match, state)) {
      const at = [...start, state.turns.map((turn) => turn.final), totalOf(state), state.throws.length];
      choices.push([at, bestPlay(match, state), chancesOf(match, state)[moverOf(match, state)], Boolean(move.stop)]);
      const slips = !isComputersMove(match, state) && choices.length % 5 === 0;
      if (slips) move = move.stop ? screenThrow(match, state, seed) : { stop: true };
    }
    state = after(match, state, move);
  }
  return JSON.stringify([starts, choices]);
}"""


def play_of(kind, rules):
    """The play of `advise` that a person or a computer stands for."""
    if kind == "timid":
        return f"stop:{next(total for total, ways in enumerate(turn_of(rules).busts) if ways)}"
    if kind != "good":
        return "watch"
    if rules.scoring == "totals":
        return "sheet"
    for_average = replace(rules, scoring="totals", players=1)
    [seat] = cheat_sheet(for_average).seats[for_average]
    return f"{'beat' if rules.ties in ('first', 'none') else 'match'}:{seat.stop_at}"


def close(exact):
    return pytest.approx(float(exact), rel=1e-9, abs=1e-12)


@pytest.mark.parametrize(
    ("rules", "rounds", "kinds"),
    [
        *((Rules(**SMALL, ties=ties, hit_bonus=1), 3, "person good person") for ties in TIES),
        *(
            (Rules(**SMALL, players=6, ties=ties), 1, "person timid best good person person")
            for ties in ("all", "playoff")
        ),
        (Rules(**SMALL, scoring="totals", hit_bonus=3), 3, "person best timid"),
        (Rules(**SMALL, min_rolls=2, max_rolls=3, ties="none"), 3, "person person person"),
        (Rules(7, 2, faces=(1, 5), max_rolls=3, ties="last"), 4, "person best"),
        (Rules(12, 3, faces=(1, 10), scoring="totals"), 2, "person good person"),
        (Rules(21, 2, dice=2, one_die_from=14, hit_bonus=1, ties="playoff"), 3, "best person"),
        (Rules(12, 2), 4, "person timid"),
        (Rules(9, 2, scoring="totals"), 4, "timid person"),
        (Rules(12, 3), 4, "person person person"),
        (Rules(9, 3, scoring="totals"), 3, "person good best"),
        (Rules(9, 4), 3, "person timid best person"),
    ],
    ids=repr,
)
def test_over_a_whole_match_every_figure_and_every_computer_is_as_advise_says(opened, rules, rounds, kinds):
    setup = setup_of(rules, rounds, kinds=kinds.split())
    plays = [play_of(kind, rules) for kind in kinds.split()]
    starts, choices = json.loads(opened(rules).page.evaluate(PLAY, json.dumps([setup, 0])))
    assert len(starts) == rounds
    for round, scores, chances in starts:
        exact = solve_match(rules, rounds, plays, round=round + 1, scores=scores)
        assert chances == list(map(close, exact.shares))
    for at, said, chance, stopped in choices:
        advice = advised(rules, Position(*at), rounds=rounds, play=plays)
        action = advice.match.habit or advice.action
        assert (stopped, chance) == (action == "stop", close(getattr(advice, action)))
        if not advice.match.habit:
            assert (said["stop"], said["roll"]) == (close(advice.stop), close(advice.roll))
            assert (said["stops"], said["equal"]) == (advice.action == "stop", advice.indifferent)


@pytest.mark.parametrize(
    "rules",
    [
        *(Rules(**SMALL, players=9, ties=ties, hit_bonus=1) for ties in TIES),
        Rules(**SMALL, players=7, scoring="totals"),
    ],
    ids=repr,
)
def test_the_last_round_is_solved_at_a_large_table(opened, rules):
    phone = opened(rules)
    positions = [at._replace(round=19) for at in some_positions(rules, 12, highest=3)]
    for at, said in asked(phone, rules, positions, rounds=20):
        advice = advised(rules, at, rounds=20)
        assert (said["stop"], said["roll"]) == (close(advice.stop), close(advice.roll))
    opening = "([setup, scores]) => chancesOf(matchOf(setup), { ...opening(matchOf(setup)), round: 19, scores })"
    scores = list(positions[0].scores)
    exact = solve_match(rules, 20, round=20, scores=scores)
    assert phone.page.evaluate(opening, [setup_of(rules, 20), scores]) == list(map(close, exact.shares))


@pytest.mark.parametrize(
    ("rules", "first_to", "kinds"),
    [
        *((Rules(**SMALL, ties=ties, hit_bonus=1), 3, "person good person") for ties in ("all", "playoff")),
        (Rules(**SMALL, scoring="totals", hit_bonus=3), 7, "person best timid"),
        (Rules(**SMALL, players=2, min_rolls=3, ties="none"), 2, "person person"),
        (Rules(7, 2, faces=(1, 5), max_rolls=3, ties="last"), 3, "person best"),
        (Rules(9, 2, scoring="totals"), 15, "person person"),
        (Rules(12, 2), 3, "person person"),
    ],
    ids=repr,
)
def test_first_to_a_score_its_figures_are_those_of_advise_with_a_last_round_far_off(opened, rules, first_to, kinds):
    plays = [play_of(kind, rules) for kind in kinds.split()]
    positions = some_positions(rules, 5, rounds=3, highest=first_to - 1)
    for at, said in asked(opened(rules), rules, positions, first_to=first_to, kinds=kinds.split()):
        advice = advised(rules, at, first_to=first_to, rounds=36, play=plays)
        if not advice.match.habit:
            assert (said["stop"], said["roll"]) == (close(advice.stop), close(advice.roll))


def test_where_best_play_turns_on_that_last_round_they_are_near_to_each_answer(opened):
    rules = Rules(12, 3, ties="none")
    at = Position(1, (0, 1, 0), (7, 10), 3, 1)
    [(_, said)] = asked(opened(rules), rules, [at], first_to=3)
    even, odd = (float(advised(rules, at, first_to=3, rounds=rounds).roll) for rounds in (30, 31))
    assert abs(even - odd) > 1e-4
    assert [even, odd] == pytest.approx([said["roll"]] * 2, abs=1e-3)


def test_a_round_that_is_sure_to_end_the_match_is_solved_at_any_table(opened):
    for rules, first_to, at in [
        (Rules(12, 6, scoring="totals"), 40, Position(0, (32, 33, 32, 0, 5, 31), (9,), 8, 2)),
        (Rules(12, 6), 9, Position(0, (0, 0, 0, 0, 8, 8), (0, 5, 6, 0, 7), 7, 2)),
    ]:
        [(_, said)] = asked(opened(), rules, [at], first_to=first_to)
        advice = advised(rules, at, rounds=1)
        assert (said["stop"], said["roll"]) == (close(advice.stop), close(advice.roll))


def test_first_to_3_at_two_all_a_tie_is_not_enough(opened):
    [(_, said)] = asked(opened(), Rules(12, 2), [Position(4, (2, 2), (7,), 7, 2)], first_to=3)
    assert (said["stops"], said["lines"][0]) == (False, "Chance to win: 83% if you roll, 50% if you stop.")
    assert (said["onStop"]["grade"], said["onRoll"]["grade"]) == ("big", "praise")


def test_the_chances_after_half_a_throw_are_the_mean_of_those_after_its_last_die(opened):
    by_die = """([setup, throws]) => {
      const match = matchOf(setup);
      const state = replay(match, throws.map((faces) => ({ faces }))).at(-1);
      return [state, ...match.faces.map((face) => after(match, state, { faces: [face] }))].map((each) =>
        chancesOf(match, each)[0]);
    }"""
    rules = Rules(21, 2, dice=3)
    page = opened(rules).page
    for throws in ([[1, 2]], [[4, 4, 4], [2, 3]], [[4, 5, 5], [1, 1]], [[6, 6, 6], [6, 6]]):
        now, *later = page.evaluate(by_die, [setup_of(rules, 2), throws])
        assert now == close(sum(later) / 6)
    now, *later = page.evaluate(by_die, [setup_of(rules, 2), [[4, 4, 4], [2]]])
    assert (now, len(set(later))) == (close(sum(later) / 6), 6)


@pytest.mark.parametrize(
    ("rules", "rounds", "at", "stops", "words"),
    [
        (Rules(12, 2), 2, Position(1, (1, 1), (7,), 7, 2), False, "83% if you roll, 50% if you stop"),
        (Rules(9, 3, scoring="totals"), 3, Position(2, (14, 14, 16), (), 5, 1), False, "53% if you roll, 23% if"),
        (Rules(9, 3, scoring="totals"), 3, Position(2, (11, 8, 6), (), 8, 2), True, "1.1% if you roll, 4.8% if"),
    ],
)
def test_where_the_sheet_or_the_card_is_wrong(opened, rules, rounds, at, stops, words):
    [(_, said)] = asked(opened(), rules, [at], rounds)
    assert said["stops"] == stops == (advised(rules, at, rounds=rounds).action == "stop")
    assert words in said["lines"][0]
    assert said["onRoll" if stops else "onStop"]["grade"] in ("small", "big")


def test_before_two_timid_computers_a_stop_on_9_is_no_slip(opened):
    """The cheat sheet makes it cost half of the round, since it expects best play of the later seats."""
    rules = Rules(12, 3)
    at = Position(0, (0, 0, 0), (), 9, 2)
    [(_, said)] = asked(opened(), rules, [at], 6, kinds=["person", "timid", "timid"])
    advice = advised(rules, at, rounds=6, play=["watch", "stop:7", "stop:7"])
    assert abs(advice.stop - advice.roll) < 0.001
    assert (said["onStop"], said["lines"][0]) == (None, "Chance to win: 74.6% if you roll, 74.5% if you stop.")


def test_the_dice_on_the_screen_are_fair_and_independent(opened):
    """Each pair of faces comes up equally often: within a throw, in two throws, in two turns and in two games."""
    count = """(setup) => {
      const match = matchOf(setup), counts = [0, 1, 2, 3].map(() => Array(36).fill(0)), start = opening(match);
      for (let game = 0; game < 36_000; game += 1) {
        const state = { ...start, round: game % 6 }, seed = 2 * Math.floor(game / 6);
        const thrown = (changes, step = 0) => screenThrow(match, { ...state, ...changes }, seed + step).faces;
        const [first, second] = thrown({});
        const others = [second, thrown({ throws: [[1, 1]] })[0], thrown({ turns: [{}] })[0], thrown({}, 1)[0]];
        others.forEach((other, index) => (counts[index][6 * (first - 1) + other - 1] += 1));
      }
      return counts;
    }"""
    for counts in opened(("--dice=2",)).page.evaluate(count, setup_of(Rules(21, 2), 6)):
        assert sum((each - 1000) ** 2 / 1000 for each in counts) < 67  # chi-square with 35 degrees, at 0.001
