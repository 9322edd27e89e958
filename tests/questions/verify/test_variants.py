"""Simulators of house rules, written as a student would: each passes with its variant, and fails with another."""

from collections import Counter
from functools import cache
from io import StringIO
from pathlib import Path
from random import Random

import pytest

from rollorstop import BadValueError, Bank, Rules, Variant, assert_consistent, solve_round, solve_variant, verify
from rollorstop.game.named_variants import VARIANTS
from tests.games import variant_with

RULES = Rules(12)
NAMES = [name for name in VARIANTS if name != "choose-dice"]


def turn(name, random, best, top=6):
    """The last total of a player who stops from 9, having matched the best. None is out."""
    total = 0
    while total < max(9, best) and not (name == "either-side" and total >= 12):
        pips = random.randint(1, top)
        if pips == 1 and name == "one-out":
            return None
        total = (
            0
            if pips == 1 and name == "one-resets"
            else total + (6 if pips == 1 and name == "ace" and total <= 6 else pips)
        )
    return total if total <= 12 or name == "either-side" else None


def playing(name, random, top=6):
    """The totals of the seats that get a turn, with 0 for out."""
    totals = []
    while (
        len(totals) < 3
        and not (name == "hit-ends" and 12 in totals)
        and not (name == "last-stands" and totals == [0, 0])
    ):
        totals.append(turn(name, random, max(totals, default=0), top) or 0)
    return totals


def wins_of(name, totals):
    if name == "bank":
        won = [total > totals[2] for total in totals[:2]]
        return [*won, won.count(False) / 2]
    if name == "last-stands" and totals == [0, 0]:
        return [0, 0, 1]
    merits = [total and (99 - abs(total - 12)) for total in totals] + [0] * (3 - len(totals))
    return [merit == max(merits) > 0 for merit in merits]


def game(name, random, top=6):
    """Every playing of one round."""
    playings = [playing(name, random, top)]
    while name == "replay-ties" and sum(wins_of(name, playings[-1])) != 1:
        playings.append(playing(name, random, top))
    return playings


@cache
def games_of(name, games=20_000, seed=1, top=6):
    random = Random(seed)
    return [game(name, random, top) for _ in range(games)]


def summary(name, games, counted=slice(-1, None)):
    rows = ["seat,games,wins,busts"]
    for seat in range(3):
        wins = sum(wins_of(name, playings[-1])[seat] for playings in games)
        busts = sum(totals[seat : seat + 1] == [0] for playings in games for totals in playings[counted])
        rows.append(f"{seat + 1},{len(games)},{wins},{busts}")
    return "\n".join(rows)


def log(name, games, blank="", counted=slice(-1, None)):
    def row(totals):
        wins = wins_of(name, totals)
        winners = [str(seat + 1) for seat, won in enumerate(wins) if won and (name != "replay-ties" or sum(wins) == 1)]
        return ",".join([*map(str, totals), *[blank] * (3 - len(totals)), " ".join(winners)])

    return "\n".join(["p1,p2,p3,winners", *(row(totals) for playings in games for totals in playings[counted])])


def checked(name, text, **options):
    return verify(VARIANTS.get(name, Variant)(RULES), StringIO(text), **{"strategy": "match:9"} | options)


@pytest.mark.parametrize("name", NAMES)
def test_a_right_simulator_passes_in_every_form(name):
    games = games_of(name)
    for text in (summary(name, games), log(name, games)):
        found = checked(name, text)
        assert (found.verdict, found.too_few, found.unchecked) == ("consistent", False, ()), found
        assert Counter(check.measure for check in found.checks) >= Counter(wins=3, busts=3)
    rounds = iter(games)
    assert_consistent(VARIANTS[name](RULES), lambda: next(rounds)[-1], strategy="match:9")


@pytest.mark.usefixtures("no_search")
@pytest.mark.parametrize("name", NAMES)
def test_the_plain_game_does_not_pass_for_it_nor_it_for_the_plain_game(name):
    for played, stated in ((name, "plain"), ("plain", name)):
        games = games_of(played)
        assert name == "last-stands" or not checked(stated, summary(played, games))  # three seldom come to that
        assert not checked(stated, log(played, games))


@pytest.mark.usefixtures("no_search")
@pytest.mark.parametrize("name", ["hit-ends", "replay-ties", "bank"])
def test_false_alarms_stay_within_alpha(name):
    alarms = [not checked(name, summary(name, games_of(name, 300, seed)), alpha=0.1) for seed in range(20)]
    assert sum(alarms) <= 4


@pytest.mark.usefixtures("no_search")
@pytest.mark.parametrize("name", ["one-resets", "either-side", "hit-ends"])
def test_final_totals_and_means(name):
    totals = [playings[-1] for playings in games_of(name)]
    finals = Counter((seat + 1, total) for each in totals for seat, total in enumerate(each))
    histogram = "\n".join(["seat,total,count", *(f"{seat},{total},{n}" for (seat, total), n in sorted(finals.items()))])
    assert checked(name, histogram, games=len(totals))
    assert not checked("last-stands", histogram, games=len(totals))
    means = [sum(sum(each[seat : seat + 1]) for each in totals) / len(totals) for seat in range(3)]
    for error, passes in ((0, True), (0.3, False)):
        text = "seat,games,mean\n" + "\n".join(f"{seat},20000,{mean + error:.4f}" for seat, mean in enumerate(means, 1))
        found = checked(name, text)
        assert (bool(found), len(found.unchecked)) == (passes, 2 * (name == "hit-ends"))


@pytest.mark.parametrize(
    ("counted", "says"),
    [(slice(1), ""), (slice(-1, None), "the playing that counts"), (slice(None), "every playing of a round")],
)
def test_busts_may_be_counted_in_any_playings(counted, says):
    found = checked("replay-ties", summary("replay-ties", games_of("replay-ties", 60_000), counted))
    assert (bool(found), [says in each for each in found.reading if "playing" in each]) == (True, [True] * bool(says))


def test_a_log_may_list_the_rounds_that_are_played_again():
    games = games_of("replay-ties")
    found = checked("replay-ties", log("replay-ties", games, counted=slice(None)))
    assert (bool(found), found.checks[0].games) == (True, len(games))
    assert found.games > len(games)


@pytest.mark.parametrize("blank", ["", "None", "0", "-"])
def test_ways_to_write_a_turn_that_is_not_taken(blank):
    games = games_of("hit-ends", 3000)
    found = checked("hit-ends", log("hit-ends", games, blank))
    busts = [check.number for check in found.checks if check.measure == "busts"]
    assert (bool(found), busts[2]) == (True, sum(totals[2:] == [0] for [totals] in games))


def test_a_log_by_turn_may_lack_the_last_seats():
    games = [[[12]], *games_of("hit-ends", 2000)]
    rows = (f"{n},{seat},{total}" for n, [totals] in enumerate(games, 1) for seat, total in enumerate(totals, 1))
    found = checked("hit-ends", "\n".join(["round,seat,total", *rows]))
    assert (bool(found), found.games) == (True, 2001)


@pytest.mark.usefixtures("no_search")
@pytest.mark.parametrize(
    ("row", "says"),
    [
        ("12,10,,1", "seat 2 ends on 10 after 12"),
        ("10,,,1", "seat 2 gets no turn after 10"),
        ("0,5,0,2", "seat 2 ends on 5 after out"),
        ("10,12,,1", "the round of 10 and 12 goes to seat 1"),
    ],
)
def test_what_cannot_happen_is_named(row, says):
    found = checked("hit-ends", f"{log('hit-ends', games_of('hit-ends', 50))}\n{row}")
    assert [each["what"] for each in found.to_dict()["impossible"]] == [f"in row 52, {says}."]


@pytest.mark.usefixtures("no_search")
@pytest.mark.parametrize("name", ["hit-ends", "replay-ties"])
@pytest.mark.parametrize("wrong", [None, 2, 3])
def test_a_log_by_turn_with_flags(name, wrong):
    rows = ["round,seat,total,bust"]
    for number, playings in enumerate(games_of(name, 2000), 1):
        for totals in playings:
            rows += [f"{number},{seat},{n},{int(not n and seat != wrong)}" for seat, n in enumerate(totals, 1)]
    found = checked(name, "\n".join(rows))
    assert (bool(found), found.unchecked, found.checks[0].games) == (not wrong, (), 2000)


def test_figures_by_turn_taken_are_not_held_against_the_rounds():
    by_seat = [[totals[seat] for [totals] in games_of("hit-ends") if totals[seat:]] for seat in range(3)]
    counts = [f"{seat},{len(totals)},{totals.count(0)}" for seat, totals in enumerate(by_seat, 1)]
    rates = [f"{seat},20000,{totals.count(0) / len(totals):.4f}" for seat, totals in enumerate(by_seat, 1)]
    for rows in (counts, rates):
        found = checked("hit-ends", "\n".join(["seat,games,busts", *rows]))
        assert (bool(found), found.games, len(found.checks), len(found.unchecked)) == (True, 20_000, 1, 2)


def test_a_stop_on_0_may_or_may_not_be_counted_as_out():
    """After one throw of a coin whose 1 resets, half of the turns end on 0, and none goes out."""
    variant = VARIANTS["one-resets"](Rules(5, 1, faces=[1, 2], max_rolls=1))
    assert [bool(verify(variant, games=1000, busts=[busts])) for busts in (0, 250, 500)] == [True, False, True]


def test_best_play_is_the_variants_own():
    variant = VARIANTS["ace"](RULES)
    seats = solve_variant(variant).seats
    figures = {
        name: [round(10**6 * getattr(seat, of)) for seat in seats]
        for name, of in (("wins", "point"), ("busts", "bust"))
    }
    assert verify(variant, games=10**6, **figures)
    assert not verify(RULES, games=10**6, **figures)


@pytest.mark.parametrize("rules", [{"hit_bonus": 2}, {"scoring": "totals"}, {"ties": "playoff"}, {"ties": "none"}])
def test_the_plain_game_as_a_variant_has_the_same_exact_values(rules):
    text = "seat,games,wins,ties,losses,busts,mean\n1,100,30,10,50,20,7\n2,100,30,10,50,20,7\n3,100,30,10,50,20,7"
    plain, found = (
        verify(kind(Rules(9, **rules)), StringIO(text), strategy="stop:6") for kind in (lambda r: r, Variant)
    )
    figures = [
        [(check.measure, check.exact, check.low, check.high) for check in each.checks] for each in (plain, found)
    ]
    assert figures[0] == figures[1]


def test_the_suspects_that_need_the_plain_game_are_left_untried():
    found = checked("one-resets", summary("one-resets", games_of("one-resets", top=5)))
    assert (found.suspects[0].id, found.untried > 0) == ("die-short", True)
    assert "were left untried: they need the plain game" in " ".join(str(found).split())
    found = checked("ace", summary("ace", games_of("ace")), strategy="stop:9")
    assert found.suspects[0].id == "match:9"


def test_a_simulator_that_forgets_its_house_rule_or_plays_another():
    for played, says in (("plain", "leave out --variant."), ("one-out", "add --variant one-out.")):
        [suspect] = checked("ace", log(played, games_of(played))).suspects
        assert (suspect.id, suspect.hint) == (played, f"If that is your rule, {says}")


@pytest.mark.parametrize(
    ("name", "is_log"), [("one-out", False), ("either-side", True), ("hit-ends", True), ("replay-ties", False)]
)
def test_the_hint_of_a_variant_makes_its_simulator_pass(cli, name, is_log):
    Path("played.csv").write_text(log(name, games_of(name), blank="0") if is_log else summary(name, games_of(name)))
    line = "verify played.csv --target 12 --strategy match:9"
    first = cli(f"{line} --format json").json["suspects"][0]
    assert (first["id"], first["hint"]) == (name, f"If that is your rule, add --variant {name}.")
    assert cli(f"{line} --variant {name}").status == 0


def test_a_variant_is_a_suspect_under_a_rule_that_it_has_no_use_for():
    text = summary("replay-ties", games_of("replay-ties"))
    [suspect] = verify(Rules(12, ties="playoff"), StringIO(text), strategy="match:9").suspects
    assert suspect.hint == "If that is your rule, add --variant replay-ties, and leave out --ties."


def test_a_variant_explains_nothing_by_passing_over_the_figures_that_fail():
    lines = [f"Player {seat.seat} busts: {round(10**5 * seat.bust)}" for seat in solve_round(RULES).seats]
    found = verify(RULES, ["Games: 100000", *lines, "Player 1 mean throws: 7.5"])
    assert ([check.measure for check in found.checks if not check.consistent], found.suspects) == (["throws"], ())


@pytest.mark.parametrize("text", ["p1,p2\n10,9\n12,", "round,seat,total\n1,1,10\n1,2,10\n2,1,12"])
def test_a_turn_that_is_not_taken_is_told_of_the_option(text):
    with pytest.raises(BadValueError, match="add `variant`, such as hit-ends"):
        verify(Rules(12, 2), StringIO(text))


def test_a_rule_need_not_know_the_dice_of_a_suspect():
    variant = variant_with(RULES, lands=lambda total, pips: [total + [0, 1, 2, 3, 4, 5, 6][pips]])
    found = verify(variant, StringIO(summary("plain", games_of("plain", top=5))), strategy="match:9")
    assert found.suspects[0].id == "die-short"


def test_what_a_variant_cannot_tell_is_listed():
    text = "Games: 100\nPlayer 1 wins: 20\nPlayer 2 wins: 20\nPlayer 3 wins: 40\nTies: 9\nPlayer 1 busts: 27"
    found = verify(Bank(RULES), StringIO(text), strategy="match:9")
    assert ([check.measure for check in found.checks], len(found.unchecked)) == (["busts"], 4)
    with pytest.raises(BadValueError, match="can be checked: the variant's points are not wins"):
        verify(variant_with(RULES, points=lambda finals: finals), games=100, wins=[30, 30, 30])


def test_throws_that_need_not_add_up_are_refused():
    with pytest.raises(BadValueError, match=r"row 2.*'1\+5' lists throws"):
        checked("ace", "p1,p2,p3\n1+5,9,10\n9,9,9")


def test_a_sweep_over_targets_makes_the_variant_for_each():
    rows = []
    for target in (9, 12):
        seat, _ = solve_variant(VARIANTS["hit-ends"](Rules(target, 2))).seats
        rows.append({"target": target, "games": 10**5, "p1 wins": round(10**5 * seat.point)})
    assert verify(Rules(1, 2), rows, variant=VARIANTS["hit-ends"], any_target=True)
    with pytest.raises(BadValueError, match="give Rules, and its class as `variant`"):
        verify(VARIANTS["hit-ends"](Rules(1, 2)), rows, any_target=True)
