"""A variant's sheet, read as it is printed: whoever follows it loses nothing, or it says what it leaves out."""

import re
from io import BytesIO
from pathlib import Path

import pytest
from more_itertools import only
from pypdf import PdfReader

from rollorstop import (
    Ace,
    BadValueError,
    Bank,
    ChooseDice,
    EitherSide,
    HitEnds,
    LastStands,
    OneOut,
    OneResets,
    ReplayTies,
    Rules,
    TooLargeError,
    Variant,
    cheat_sheet,
    meter,
    solve_variant,
)
from rollorstop.exact import variant_size
from rollorstop.game.named_variants import VARIANTS

TARGETS, SIZES = (9, 12), (2, 3, 4)


def sheet_of(kind, **rules):
    return cheat_sheet(kind(Rules(target, players, **rules)) for target in TARGETS for players in SIZES)


def printed(sheet):
    """The words of a sheet, and each of its tables as rows of cells."""
    text = sheet.written("markdown").replace("\\", "")
    tables = [
        [[cell.strip() for cell in row.split("|")[1:-1]] for row in table.splitlines()]
        for table in re.findall(r"(?:^\|.*\n)+", text, re.M)
    ]
    return text, tables


def within(number, found, otherwise=True):
    return (
        int(found[1]) <= number <= int(found[2] or (99 if "or more" in found[0] else found[1])) if found else otherwise
    )


def cell(table, rules, seat, rolls):
    header, _, *rows = table
    after = rules.players - seat
    fitting = [
        row
        for row in rows
        if within(after, re.match(r"(\d+)(?: to (\d+))? player", row[0]), after == 0 or row[0].startswith("Any"))
        and within(rules.players, re.search(r"table of (\d+)(?: to (\d+))?", row[0]))
        and within(rolls, re.search(r", after (\d+)(?: to (\d+)| or more)?", row[0]))
    ]
    return only(fitting, default=[""] * len(header))[header.index(str(rules.target))]


def lists(text, total):
    runs = re.findall(r"(\d+)(?:-(\d+)|(\+))?", text)
    return any(int(low) <= total <= (99 if up else int(high or low)) for low, high, up in runs)


def follower(sheet, rules):
    """The strategy of one who has only the printed sheet. It serves where no total passes the target."""
    text, (numbers, *others) = printed(sheet)

    def stops(seen):
        if seen.total < seen.best and re.search(r"Behind( or tied)? in this round\? Keep rolling", text):
            return False
        if seen.total == seen.best > 0 and re.search(r"[Tt]ied in this round\? Keep rolling", text):
            return False
        is_tied = seen.total == seen.best > 0 and "Use the table for ties" in text
        entry = cell(others[0] if is_tied else numbers, rules, seen.seat, seen.rolls)
        return lists(entry + "+" * entry.isdigit(), seen.total)

    return stops


class ThirdThrow(Variant):
    def may_stop(self, total, rolls, before):
        return rolls > 0 and rolls != 2


class Knocked(Variant):
    def points(self, finals):
        return super().points(tuple(0 if total in finals[seat + 1 :] else total for seat, total in enumerate(finals)))


class Lowest(Variant):
    def points(self, finals):
        return [int(total == min(filter(None, finals), default=None)) for total in finals]


def gains(kind, sheet, rules):
    """What each seat gains by the sheet over best play, after seats that end on anything."""
    for seat in range(rules.players):
        for earlier in ("stop:1", "match:6", "sheet") if seat else ("sheet",):
            lineup = [
                [*[earlier] * seat, own, *["sheet"] * (rules.players - seat - 1)]
                for own in (follower(sheet, rules), "sheet")
            ]
            followed, best = (solve_variant(kind(rules), strategy=each).seats[seat].point for each in lineup)
            yield followed - best


@pytest.mark.parametrize(
    ("kind", "rules"),
    [
        (OneOut, {}),
        (OneOut, {"ties": "none", "min_rolls": 2}),
        (OneOut, {"scoring": "totals", "max_rolls": 3}),
        (OneResets, {"ties": "first"}),
        (HitEnds, {"hit_bonus": 1}),
        (LastStands, {}),
        (ThirdThrow, {}),
        (Knocked, {"faces": (2, 3, 5)}),
    ],
)
def test_whoever_follows_an_exact_sheet_loses_nothing(kind, rules):
    sheet = sheet_of(kind, **rules)
    assert ("This is best play, exactly" in str(sheet), "leaves out" in str(sheet)) == (True, False)
    assert set(gains(kind, sheet, Rules(9, 3, **rules))) == {0}


@pytest.mark.parametrize(
    ("kind", "rules", "says"),
    [
        (Bank, {}, "whether to stop when you are behind"),
        (OneOut, {"ties": "playoff"}, "whether to stop when you are tied with several"),
    ],
)
def test_a_sheet_that_would_lose_something_says_so(kind, rules, says):
    sheet = sheet_of(kind, **rules)
    text, _ = printed(sheet)
    assert (says in text, "exactly" in text) == (True, False)
    assert min(gains(kind, sheet, Rules(9, 4, **rules))) < 0


def test_the_plain_game_gets_its_own_numbers():
    games = [Rules(target, players) for target in TARGETS for players in SIZES]
    sheet, plain = sheet_of(Variant), cheat_sheet(games)
    assert printed(sheet)[1] == printed(plain)[1]
    assert [[s.stop_at for s in sheet.seats[game]] for game in games] == [
        [s.stop_at for s in plain.seats[game]] for game in games
    ]


def test_nearest_on_either_side():
    text, [[*_, last, others]] = printed(sheet_of(EitherSide))
    assert (last, others) == (["You roll last", "7", "10"], ["1 to 3 players after you", "8", "11"])
    assert "exactly" in text


def test_what_to_do_with_an_ace():
    text, (_, ones) = printed(sheet_of(Ace))
    assert "When you have thrown 1, add 1 if your total before the throw is one of these:" in text
    assert "Otherwise add 6, if you can without going out." in text
    assert "can change the best choice of throw or total" in text
    for rules in (Rules(target, players) for target in TARGETS for players in SIZES):
        landings = solve_variant(Ace(rules)).landings
        assert [
            each
            for each in landings
            if (each.to == each.total + 1) != lists(cell(ones, rules, 1, each.rolls), each.total)
        ] == []


def test_which_throw_to_make():
    text, _ = printed(sheet_of(ChooseDice, dice=2))
    assert ('When you throw, choose "1 die", if it is on offer.' in text, "exactly" in text) == (True, True)


def test_a_seat_that_gets_no_turn_when_all_are_out_has_no_stop_at(cli):
    [game] = cli("sheet --variant last-stands --target 9 --players 3 --format json").json["games"]
    assert [seat["stop_at"] for seat in game["seats"]] == [7, 6, None]


def test_nothing_is_said_that_holds_only_in_the_plain_game():
    text = " ".join(str(sheet_of(ReplayTies)).split())
    assert [words for words in ("who ties", "totals instead", "edge", "risk") if words in text] == []


def test_an_option_that_a_rule_may_ignore_is_only_named():
    text = " ".join(str(cheat_sheet(Lowest(Rules(5, 2, ties="none", hit_bonus=2)))).split())
    assert text.endswith("one die; as far as that rule uses them, ties none and hit bonus 2.")


@pytest.mark.parametrize(
    ("kind", "ties", "says"), [(OneOut, "all", " as soon as a throw could go out."), (OneResets, "first", ".")]
)
def test_with_no_chance_left_the_sheet_says_what_the_solver_does(kind, ties, says):
    assert f"If nothing can change your points any more, stop{says}" in printed(sheet_of(kind, ties=ties))[0]


def test_games_that_are_too_large_are_left_out_and_named(monkeypatch, cli):
    monkeypatch.setattr(variant_size, "SHARED_WORK", meter.SECOND)
    options = "--variant bank --target 9,15 --players 2,6"
    assert [game["seats"] is None for game in cli(f"sheet {options} --format json").json["games"]] == [False, True] * 2
    assert [game["points"] is None for game in cli(f"fairness {options} --format json").json["games"]] == [
        False,
        True,
    ] * 2
    for command in ("sheet", "fairness"):
        assert (
            "Too large to solve beside the others: 6 players at target 9 and 15." in cli(f"{command} {options}").words
        )
    assert re.search(
        r"You roll last 4 \? 1 player after you 7 \?", cli("sheet --variant bank --target 9,900 --players 2").words
    )
    with pytest.raises(TooLargeError, match="fewer `players`"):
        cheat_sheet(Bank(Rules(15, 10)))


@pytest.mark.parametrize(
    "games",
    [
        [Ace(Rules(9)), OneOut(Rules(10))],
        [Ace(Rules(9)), Rules(10)],
        [Ace(Rules(9)), Ace(Rules(9))],
        [Ace(Rules(9)), Ace(Rules(10, ties="none"))],
    ],
)
def test_one_sheet_is_of_one_variant(games):
    with pytest.raises(BadValueError, match="`games`"):
        cheat_sheet(games)


def test_a_fault_in_one_of_several_games_names_that_one():
    class Low(Variant):
        def lands(self, total, pips):
            return [total + pips - 9 * (self.rules.target == 12)]

    with pytest.raises(BadValueError, match=r"^at target 12 for 2 players, lands\(\) must return no total below 0"):
        sheet_of(Low)


SUBTRACTING = '''
from rollorstop import Variant

class AddOrTake(Variant):
    """Add each throw, or <b>take</b> it off & go on."""
    def lands(self, total, pips):
        return [total + pips] + [total - pips] * (total >= pips > 1)
'''


@pytest.mark.parametrize("name", [*VARIANTS, "mine.py"])
def test_the_pdf_is_one_page_with_the_rule_in_words(cli, name):
    Path("mine.py").write_text(SUBTRACTING)
    sizes = "2-6" if name in ("ace", "mine.py") else "2"
    assert cli(f"sheet --variant {name} --players {sizes} --paper letter -o sheet.pdf") == (0, "", "")
    [page] = PdfReader(BytesIO(Path("sheet.pdf").read_bytes())).pages
    rule = VARIANTS[name].__doc__ if name in VARIANTS else "Add each throw, or <b>take</b> it off & go on."
    assert " ".join(rule.split()) in " ".join(page.extract_text().split())


def test_a_rule_that_the_font_cannot_print_is_refused(cli):
    Path("mine.py").write_text(SUBTRACTING.replace("go on", "続ける"), "utf-8")
    assert "the PDF's font cannot print" in cli("sheet --variant mine.py --target 9 -o sheet.pdf").err
