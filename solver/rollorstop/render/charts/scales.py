"""Axes: which round values they show, and where a value lies on them."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor, log10

from rollorstop.render.charts.panels import Axis

SLACK = 1e-9  # of a step, for floats that are meant to be round


@dataclass(frozen=True)
class Scale:
    """A range of values, and the words for some of them."""

    low: float
    high: float
    ticks: dict[float, str]

    def place(self, value: float, start: float, end: float) -> float:
        part = (value - self.low) / (self.high - self.low) if self.high > self.low else 0.5
        return round(start + (end - start) * part, 1)


def counting_scale(axis: Axis, values: Sequence[float], most_ticks: int) -> Scale:
    """For whole numbers or names: from the lowest to the highest."""
    if axis.names:
        return Scale(min([*values, *axis.names]) - 0.4, max([*values, *axis.names]) + 0.4, dict(axis.names))
    low, high = _range(axis, values)
    step = _round_step(max(1, (high - low) / most_ticks))
    ticks = [index * step for index in range(ceil(low / step), floor(high / step) + 1)]
    return Scale(low, high, {tick: f"{tick:,.0f}" for tick in ticks or [low]})


def measuring_scale(axis: Axis, values: Sequence[float], most_ticks: int) -> Scale:
    """For chances and amounts: from a round value to a round value, with all the values between them."""
    low, high = _range(axis, values)
    if high - low <= 1e-7 * max(abs(low), abs(high), 1e-3):  # a flat line needs a range around it
        low, high = min(low, 0), max(high, 0.1 if axis.percent else 1)
    step = _round_step((high - low) / most_ticks)
    ticks = [index * step for index in range(floor(low / step + SLACK), ceil(high / step - SLACK) + 1)]
    factor, unit = (100, "%") if axis.percent else (1, "")
    decimals = max(0, -floor(log10(step * factor) + SLACK))
    return Scale(ticks[0], ticks[-1], {tick: f"{tick * factor:,.{decimals}f}{unit}" for tick in ticks})


def _range(axis: Axis, values: Sequence[float]) -> tuple[float, float]:
    if axis.from_zero or not values:
        values = [*values, 0]
    return min(values), max(values)


def _round_step(least: float) -> float:
    power = 10.0 ** floor(log10(least))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least * (1 - SLACK))
