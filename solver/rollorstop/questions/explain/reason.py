"""The reason for a choice as a child can follow it: count the faces, and average what they lead to."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from rollorstop.exact.fractions import as_rational
from rollorstop.game.rules import scoring_of, turn_of
from rollorstop.questions.explain.answer import Explanation, Working
from rollorstop.show.numbers import NumberFormat, fraction
from rollorstop.text import counted, listing

if TYPE_CHECKING:
    from sympy import Rational

MOST_DIGITS = 6  # after the point
TOO_FINE = "The reason lies in chances too fine to show in a few digits. --exact gives it in fractions."
EQUAL = "They are exactly equal. The cheat sheet then rolls if the throw cannot go out, and otherwise stops."


class Figures(NamedTuple):
    """How the reason shows a worth: `times` as large, and rounded to so many `digits`, or with None as a fraction."""

    times: int
    digits: int | None

    def given(self, worth: Rational) -> Rational:
        """Return the number that stands for a worth."""
        return self.rounded(self.times * worth)

    def rounded(self, number: Rational) -> Rational:
        """Return a number to the digits that are shown, with a half rounded up."""
        if self.digits is None:
            return number
        return as_rational(Fraction(int(2 * number * 10**self.digits + 1) // 2, 10**self.digits))

    def average(self, working: Working) -> Rational:
        """Return the worth of rolling that a reader finds from the given numbers."""
        return sum(throw.p * self.given(throw.value) for throw in working.throws)

    def text(self, number: Rational) -> str:
        """Return a number as it is written."""
        if self.digits is None or number.is_integer:
            return fraction(number)
        return NumberFormat(digits=self.digits).amount(number)

    def tells_apart(self, working: Working) -> bool:
        """Return whether the rounded numbers give the same average and choice as the exact ones, and hide no chance."""
        worths = [working.stop or 0, working.roll or 0, *(throw.value for throw in working.throws)]
        if any(worth and not self.given(worth) for worth in worths):
            return False
        if working.roll and self.rounded(self.average(working)) != self.given(working.roll):
            return False
        if working.stop is None or working.roll is None:
            return True
        return bool(working.stop == working.roll or self.given(working.stop) != self.given(working.roll))


def reasons(why: Explanation, show: NumberFormat) -> Iterator[str]:
    """Yield what the numbers mean, and a paragraph for each total that is worked through, in the fewest digits."""
    worked = [why.totals[total - 1] for total in why.worked]
    scoring = scoring_of(why.rules)
    rounded = (Figures(100 if scoring.aim_is_chance else 1, digits) for digits in range(MOST_DIGITS + 1))
    clear = (each for each in rounded if all(map(each.tells_apart, worked)))
    figures = Figures(times=1, digits=None) if show.exact else next(clear, None)
    if not figures:
        yield TOO_FINE
        return
    worth = "your chance to win with it" if scoring.aim_is_chance else "the points that you can expect from it"
    meaning = f"A total is worth {worth}."
    if figures.times == 100:
        meaning = "Imagine 100 rounds: a total is worth the number of them that it wins."
    source = "from the table below" + ", rounded" * (figures.digits is not None)
    turn = turn_of(why.rules)
    if why.rolls and turn.counted(why.rolls + 1) != turn.counted(why.rolls):
        source += f"; after a further throw, from that of --rolls {why.rolls + 1}"
    yield f"{meaning} Take these numbers as given: they are {source}."
    for working in worked:
        yield _reason(why, working, figures)


def _reason(why: Explanation, working: Working, figures: Figures) -> str:
    """Return what to do on a total, and the sum that says so."""
    if working.roll is None:
        return f"On {working.total}, you must stop. That is worth {figures.text(figures.given(working.stop))}."
    rolling = _rolling(why, working, figures)
    if working.stop is None:
        return f"On {working.total}, you must roll. {rolling}."
    only = "only " * bool(0 < working.stop < working.roll)
    compared = f"{rolling}, and a stop {only}{figures.text(figures.given(working.stop))}."
    return f"On {working.total}, {working.action}. {compared}" + (f" {EQUAL}" if working.stop == working.roll else "")


def _rolling(why: Explanation, working: Working, figures: Figures) -> str:
    """Return how many faces go out, where the others lead, and the average of what that is worth."""
    throw = turn_of(why.rules).throw_at(working.total)
    ways = len(throw.faces) ** throw.dice  # as a child counts them, with repeated faces apart
    every = counted(ways, "face") if throw.dice == 1 else f"{counted(ways, 'way')} for the dice to fall"
    out = int(working.bust * ways)
    if out == ways:
        return "Every throw puts you out, so a roll is worth 0"
    opening = f"None of the {every} puts you out. They lead"
    if out:
        others = "one leads" if ways - out == 1 else f"{ways - out} lead"
        opening = f"{out} of the {every} put{'s' * (out == 1)} you out, which is worth 0. The other {others}"
    staying = [each for each in working.throws if each.action]
    worths = [figures.text(figures.given(each.value)) for each in staying]
    terms = [f"{each.p * ways} x " * (each.p * ways != 1) + worth for each, worth in zip(staying, worths, strict=True)]
    added = terms[0] if ways - out == 1 and "/" not in terms[0] else f"({' + '.join(terms)})"
    average = figures.average(working)
    result = "about " * (figures.rounded(average) != average) + figures.text(figures.rounded(average))
    totals = listing((each.leads_to for each in staying), "or")
    return f"{opening} to {totals}, worth {listing(worths)}. So a roll is worth {added} / {ways} = {result}"
