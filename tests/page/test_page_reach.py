"""How far the page's solver reaches, and how it keeps within a phone's time and stack."""

from pathlib import Path

import pytest

from rollorstop import Rules
from tests.page.positions import Position, asked, setup_of

MANUAL = (Path(__file__).parents[2] / "docs" / "page.md").read_text("utf-8")


@pytest.mark.parametrize("scoring", ["wins", "totals"])
def test_thirty_players_in_their_last_round_take_little_work(opened, scoring):
    solve = "(setup) => attempt(10_000_000, () => chancesOf(matchOf(setup), opening(matchOf(setup))))"
    rules = Rules(9, 30, scoring=scoring)
    assert sum(opened(Rules(9, 30)).page.evaluate(solve, setup_of(rules, 1))) == pytest.approx(1)


def reach_of(phone):
    """The fewest rounds that are solved at any target, by scoring and players."""
    reach = """() => Object.keys(playbook.games).flatMap((name) => [2, 3, 4, 5, 6].map((count) => {
      const [scoring, target] = name.split(" ");
      const players = Array(count).fill({ name: "", kind: "person" });
      return [scoring, count, 99 - solvedFrom(matchOf({ players, scoring, target, ending: "rounds", length: 99 }))];
    }))"""
    most_first = sorted(phone.page.evaluate(reach), reverse=True)
    return {(scoring, players): rounds for scoring, players, rounds in most_first}


def test_its_reach_is_as_in_the_manual(opened):
    reach = reach_of(opened())
    for scoring, label in [("wins", "Rounds won"), ("totals", "Totals")]:
        assert f"| {label} | {' | '.join(str(reach[scoring, players]) for players in range(2, 7))} |" in MANUAL


def test_so_is_its_reach_in_a_round_that_can_end_a_match_first_to_a_score(opened):
    highest = """(scoring) => [2, 3, 4, 5, 6].map((count) => {
      const players = Array(count).fill({ name: "", kind: "person" });
      const reaches = (length) => [9, 10, 11, 12, 13, 14, 15].every((target) => {
        const match = matchOf({ players, scoring, target, ending: "firstTo", length });
        const scores = match.players.map((player) => (player ? 0 : Math.max(0, length - match.topGain)));
        return isSolvedAt(match, roundAfter(0, scores));
      });
      let length = 1;
      while (reaches(length + 1)) length += 1;
      return length;
    })"""
    page = opened().page
    for scoring, label in [("wins", "Rounds won"), ("totals", "Totals")]:
        assert f"| {label}, first to | {' | '.join(map(str, page.evaluate(highest, scoring)))} |" in MANUAL


def test_under_large_house_rules_it_still_holds_a_familys_matches(opened):
    reach = reach_of(opened(("--dice=2", "--hit-bonus=5", "--target=26")))
    assert min(reach[scoring, players] for scoring in ("wins", "totals") for players in (2, 3)) >= 6
    assert reach["wins", 4] >= 4


@pytest.mark.parametrize("rules", [Rules(2, 2, min_rolls=3), Rules(1, 2, scoring="totals")], ids=repr)
def test_a_long_match_of_few_positions_does_not_overflow_the_stack(opened, rules):
    first_solved = """(setup) => {
      const match = matchOf(setup);
      return chancesOf(match, { ...opening(match), round: solvedFrom(match) });
    }"""
    assert opened(rules).page.evaluate(first_solved, setup_of(rules, 1000)) == pytest.approx([0.5, 0.5])


@pytest.mark.parametrize(("scoring", "first_to"), [("wins", 100), ("totals", 1000)])
def test_nor_does_a_long_way_to_the_score_that_ends_it(opened, scoring, first_to):
    rules = Rules(12, 2, scoring=scoring)
    [(_, said)] = asked(opened(), rules, [Position(0, (1, first_to - 1), (), 5, 1)], first_to=first_to)
    assert said["chances"] == pytest.approx([0, 1])


def test_work_that_is_cut_short_swaps_no_shares_among_those_who_have_rolled(opened):
    """Two scoreboards differ in the order of those who have rolled. Work on one stops just as it has its answer."""
    solve = """(setup) => {
      const match = matchOf(setup), scope = wholeScope(match, match.kinds);
      const shares = (...scores) => sharesAt(scope, { round: 0, seat: 4, scores, standing: NOBODY_STANDS });
      return [attempt(0, () => shares(9, 5, 6, 7, 0)), shares(5, 9, 6, 7, 0)];
    }"""
    cut_short, shares = opened().page.evaluate(solve, setup_of(Rules(12, 5, scoring="totals"), 1))
    assert (cut_short, [share > 0 for share in shares]) == (None, [False, True, False, False, True])


@pytest.mark.parametrize("ending", [{"rounds": 3}, {"first_to": 2}], ids=repr)
def test_work_in_slices_gives_what_work_at_once_does(opened, ending):
    solve = """([setup, effort]) => {
      const match = matchOf(setup), scope = wholeScope(match, match.kinds), start = positionOf(match, opening(match));
      for (let slices = 1; ; slices += 1) {
        const shares = attempt(effort, () => sharesAt(scope, start));
        if (shares) return [slices, shares];
      }
    }"""
    page = opened().page
    setup = setup_of(Rules(9, 3), **ending)
    many, in_slices = page.evaluate(solve, [setup, 150])
    one, at_once = page.evaluate(solve, [setup, 10**9])
    assert (one, in_slices) == (1, at_once)
    assert many > 50
