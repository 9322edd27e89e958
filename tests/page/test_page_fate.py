"""What the page says of a match that is lost or safe, against every way in which it can go on."""

from functools import cache

import pytest

from rollorstop import Rules
from tests import naive
from tests.page.positions import SMALL, Position, advised, asked, some_positions

LOST, HOPE = "The match is lost.", "The match is lost, unless the others slip."
SAFE, DOUBT = "The match is safe: nobody can catch you.", "The match is safe, unless you slip."


@cache
def possible_shares(rules, rounds, me, round, scores, before):
    """The shares with which a player can end, whatever anybody throws and does. With a 1, any total can be."""
    if round == rounds:
        return {(scores[me] == max(scores)) / scores.count(max(scores))}
    if len(before) < rules.players:
        later = [(round, scores, (*before, final)) for final in range(rules.target + 1)]
    else:
        by_seat = [gains for _, gains in naive.scored(rules, before)]
        later = [
            (round + 1, tuple(score + gains[(at - round) % rules.players] for at, score in enumerate(scores)), ())
            for gains in by_seat
        ]
    return set().union(*(possible_shares(rules, rounds, me, *each) for each in later))


def possible_after(rules, rounds, at):
    """Those shares after a stop, and after a throw."""
    me = (at.round + len(at.before)) % rules.players
    higher = set(range(at.total + 1, rules.target + 1))
    return [
        set().union(*(possible_shares(rules, rounds, me, at.round, at.scores, (*at.before, each)) for each in finals))
        for finals in ({at.total}, {0, *higher})
    ]


@pytest.mark.parametrize(
    "rules",
    [
        *(Rules(**SMALL, ties=ties) for ties in ("all", "none", "playoff")),
        Rules(4, 3, faces=(1, 2), scoring="totals"),
        Rules(12, 2, scoring="totals"),
        Rules(7, 2, scoring="totals", hit_bonus=2),
    ],
    ids=repr,
)
def test_lost_and_safe_are_true_and_the_advice_keeps_the_hope_and_ends_the_doubt(opened, rules):
    positions = some_positions(rules, 80, rounds=2, highest=2 if rules.scoring == "wins" else 2 * rules.target)
    seen = set()
    for at, said in asked(opened(rules), rules, positions, rounds=2):
        advice = advised(rules, at, rounds=2)
        share = max(advice.stop, advice.roll)
        stopping, rolling = possible_after(rules, 2, at)
        is_sure = len(stopping | rolling) == 1
        fate = {0: LOST if is_sure else HOPE, 1: SAFE if is_sure else DOUBT}.get(share, "")
        assert said["lines"][1] == fate, at
        if fate == HOPE:
            assert (stopping if said["stops"] else rolling) != {0}, at
        elif fate == DOUBT and stopping == {1}:
            assert said["stops"], at
        elif not (fate == DOUBT and advice.indifferent):
            assert said["stops"] == (advice.action == "stop"), at
        seen.add(fate)
    assert seen >= {"", LOST, SAFE, DOUBT, *[HOPE] * (rules.scoring == "totals")}


@pytest.mark.parametrize(
    ("at", "kinds", "stops", "lines"),
    [
        (Position(1, (11, 0), (), 8, 2), None, False, ["A throw leaves the most hope.", HOPE]),
        (Position(1, (11, 0), (), 8, 2), ["best", "person"], True, ["Chance to win: 0% either way.", LOST]),
        (Position(1, (0, 11), (9,), 8, 2), None, True, ["Chance to win: 0% either way.", LOST]),
        (Position(1, (9, 0), (9,), 3, 1), None, True, ["A stop leaves the least doubt.", DOUBT]),
    ],
)
def test_in_the_last_of_two_rounds_of_totals(opened, at, kinds, stops, lines):
    [(_, said)] = asked(opened(), Rules(12, 2, scoring="totals"), [at], rounds=2, kinds=kinds)
    assert (said["stops"], said["lines"][:2], said["onStop"], said["onRoll"]) == (stops, lines, None, None)


def test_first_to_a_score_it_still_rolls_for_a_rival_who_may_go_out(opened):
    """One rival has 41, so a stop on 38 loses. The other passes 42 with safe throws, but may risk more."""
    at = Position(0, (32, 30, 39), (9,), 8, 2)
    [(_, said)] = asked(opened(), Rules(12, 3, scoring="totals"), [at], first_to=40)
    assert (said["chances"][1], said["stops"], said["lines"][1]) == (0, False, HOPE)
