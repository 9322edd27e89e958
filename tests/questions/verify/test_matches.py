"""All that `simulate` prints or logs verifies, under every rule and option of a match."""

from io import StringIO
from itertools import cycle

import pytest

from rollorstop import BadFileError, Rules, simulate, verify
from rollorstop.game import ties

OPTIONS = [
    "--strategy stop:5,beat:6,exploit --hit-bonus 1",
    "--dice 2 --one-die-from 5 --min-rolls 2 --max-rolls 3 --ties playoff --strategy match:6",
    "--faces 1,2,3,3,7 --scoring totals --hit-bonus 2 --rounds 2 --play card,sheet,stop:4",
    "--rounds 3 --play stop:5,sheet,watch --hit-bonus 1",
    "--first-to 2 --play stop:4,sheet,beat:6 --ties none",
    "--first-to 2 --rounds 3 --no-rotate --ties playoff",
    "--first-to 15 --scoring totals --hit-bonus 3 --strategy stop:5,stop:6,sheet",
]
OUTPUTS = ["run.txt", "run.md", "run.csv", "run.json", "run.txt --exact"]


@pytest.mark.parametrize(("options", "output"), list(zip(OPTIONS, cycle(OUTPUTS))))
def test_the_output_and_the_log(cli, options, output):
    assert cli(f"simulate --target 9 --games 400 --seed 1 {options} --log log.csv -o {output}").status == 0
    for file in [output.split()[0], "log.csv"]:
        ran = cli(f"verify {file} --target 9 {options} --format json")
        assert (file, ran.err, ran.status) == (file, "", 0)
        measures = {check["measure"] for check in ran.json["checks"]}
        assert (ran.json["games"], "length" in measures) == (400, "--first-to" in options)
        assert ("share" if "--rounds" in options or "--first-to" in options else "wins") in measures


def test_a_match_from_some_scores(cli):
    options = "--target 9 --rounds 3 --round 2 --scores 1,0"
    cli(f"simulate {options} --players 2 --seed 1 -o run.txt")
    assert cli(f"verify run.txt {options}").status == 0
    assert cli("verify run.txt --target 9 --rounds 3").status == 1


def logged(rules, **match):
    simulate(rules, 3000, seed=1, log=(log := StringIO()), **match)
    return log.getvalue()


def test_a_log_of_matches_of_another_length_is_refused():
    with pytest.raises(BadFileError, match="a match does not end where"):
        verify(Rules(9), StringIO(logged(Rules(9), first_to=2)), first_to=3)


def test_a_habit_is_followed_round_the_table():
    log = logged(Rules(9), rounds=3, play="stop:5,sheet,sheet")
    found = verify(Rules(9), StringIO(log), rounds=3, play="stop:6,sheet,sheet")
    assert {(each.seen.seat, each.seen.final) for each in found.impossible} == {(0, 5), (1, 5), (2, 5)}


@pytest.mark.parametrize("match", [{}, {"rounds": 4, "play": "sheet"}, {"rounds": 4}])
def test_a_mean_length_that_is_one_part_in_fifty_out(match):
    run = simulate(Rules(9, 2), 20_000, seed=1, first_to=3, **match)
    for factor, verdict in ((1, "consistent"), (1.02, "inconsistent")):
        rows = {"games": 20_000, "mean length": run.length * factor, "match wins": run.match_wins}
        assert verify(Rules(9, 2), rows, first_to=3, **match).verdict == verdict


def test_a_new_tie_rule_needs_no_change_here(monkeypatch):
    monkeypatch.setitem(ties.TIES, "lot", ties.TieRule(keeps=True, joins=True, drawn=True, words="lots are drawn"))
    found = verify(Rules(12), games=50_000, wins=[14399, 16196, 19405])
    assert {"ties-lot", "ties-playoff"} == {suspect.id for suspect in found.suspects}


def test_a_mean_length_past_every_float_is_not_passed(cli, tmp_path):
    (tmp_path / "long.csv").write_text("games,100\nplayer 1 wins,50\nplayer 2 wins,50\nmean length,12\n")
    status, _, err = cli("verify long.csv --target 400 --players 2 --min-rolls 400 --first-to 1")
    assert (status, "over 10^100 rounds" in err) == (2, True)
