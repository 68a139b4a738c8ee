"""Place the curves of F against the number of features on a chart's canvas."""

from math import log
from typing import NamedTuple

import numpy as np

from .comparison import SearchSummary

WIDTH, HEIGHT = 300, 200

_SIZE_TICKS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000)
_F_STEPS = (0.005, 0.01, 0.02, 0.05, 0.1, 0.2)
_MOST_TICKS = 7


class Point(NamedTuple):
    x: float
    y: float
    size: int
    f: float


class Line(NamedTuple):
    ranking: str
    points: list[Point]
    best: Point


class Chart(NamedTuple):
    """A panel for each classifier, all on the same axes."""

    panels: dict[str, list[Line]]
    x_ticks: dict[str, float]
    y_ticks: dict[str, float]
    baseline: float


def chart(search: SearchSummary) -> Chart:
    points = [point for combination in search["combinations"] for point in combination["curve"]]
    baseline = search["baselines"]["extraction"]["f"]
    scores = [baseline, *(point["f"] for point in points)]
    largest = max(2, *(point["size"] for point in points))
    step = next(s for s in _F_STEPS if max(scores) - min(scores) <= s * _MOST_TICKS)
    ticks = np.arange(min(scores) // step, max(scores) // step + 2) * step

    def x(size: int) -> float:
        return round(WIDTH * log(size) / log(largest), 1)

    def y(f: float) -> float:
        return round(float(HEIGHT * (ticks[-1] - f) / (ticks[-1] - ticks[0])), 1)

    panels: dict[str, list[Line]] = {}
    for c in search["combinations"]:
        best, *curve = (Point(x(p["size"]), y(p["f"]), p["size"], p["f"]) for p in [c, *c["curve"]])
        panels.setdefault(c["classifier"], []).append(Line(c["ranking"], curve, best))
    x_ticks = {str(size): x(size) for size in _SIZE_TICKS if size <= largest}
    return Chart(panels, x_ticks, {f"{f:.3g}": y(f) for f in ticks}, y(baseline))
