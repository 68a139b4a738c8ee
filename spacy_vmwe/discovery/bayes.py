"""The paper's hybrid classifier: the Bayesian network that Weka's BayesNet builds by default.

Each attribute has the class as its one parent. Attributes are cut into intervals by Fayyad and
Irani's method, and a missing value counts as the most frequent interval.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import entr

from .measures import Floats
from .ngrams import Ints

Flags = NDArray[np.bool_]

_PSEUDOCOUNT = 0.5


@dataclass(frozen=True, slots=True)
class Attribute:
    cuts: Floats
    usual: int
    """The interval of a missing value."""
    evidence: Floats
    """What each interval adds to the log-odds."""

    @classmethod
    def fit(cls, values: Floats, labels: Flags) -> "Attribute":
        is_known = ~np.isnan(values)
        cuts = cut_points(values[is_known], labels[is_known])
        usual = int(np.bincount(np.searchsorted(cuts, values[is_known]), minlength=1).argmax())
        intervals = _intervals(values, cuts, usual)
        yes, no = (
            np.bincount(intervals[rows], minlength=len(cuts) + 1) + _PSEUDOCOUNT
            for rows in (labels, ~labels)
        )
        return cls(cuts, usual, np.log(yes / yes.sum() / (no / no.sum())))


@dataclass(frozen=True, slots=True)
class BayesNet:
    prior: float
    attributes: list[Attribute]

    @classmethod
    def fit(cls, table: Floats, labels: Flags) -> "BayesNet":
        """`table` has a row for each candidate, and NaN for a missing value."""
        prior = np.log((labels.sum() + _PSEUDOCOUNT) / ((~labels).sum() + _PSEUDOCOUNT))
        return cls(float(prior), [Attribute.fit(column, labels) for column in table.T])

    def log_odds(self, table: Floats) -> Floats:
        odds = np.full(len(table), self.prior)
        for attribute, column in zip(self.attributes, table.T, strict=True):
            odds += attribute.evidence[_intervals(column, attribute.cuts, attribute.usual)]
        return odds


def cut_points(values: Floats, labels: Flags) -> Floats:
    """Split where the entropy falls most, for as long as a split repays its description."""
    order = values.argsort()
    values, labels = values[order], labels[order]
    running = np.pad(np.array([labels, ~labels]).cumsum(1), [(0, 0), (1, 0)])
    cuts, ranges = [], [(0, len(values))]
    while ranges:
        start, stop = ranges.pop()
        places = start + 1 + np.flatnonzero(np.diff(values[start:stop]) > 0)
        if not len(places):
            continue
        left = running[:, places] - running[:, [start]]
        right = running[:, [stop]] - running[:, places]
        best = (left.sum(0) * _entropy(left) + right.sum(0) * _entropy(right)).argmin()
        if _is_worthwhile(left[:, best], right[:, best]):
            place = places[best]
            cuts.append(values[place - 1 : place + 1].mean())
            ranges += [(start, place), (place, stop)]
    return np.sort(cuts)


def _is_worthwhile(left: Ints, right: Ints) -> bool:
    parts = np.array([left + right, left, right]).T
    sizes, entropies, classes = parts.sum(0), _entropy(parts), (parts > 0).sum(0)
    signs = np.array([1, -1, -1])
    cost = np.log2((sizes[0] - 1) * (3.0 ** classes[0] - 2)) - signs @ (classes * entropies)
    return bool(signs @ (sizes * entropies) > max(cost, 0))


def _entropy(counts: Ints) -> Floats:
    return np.asarray(entr(counts / counts.sum(0)).sum(0) / np.log(2))


def _intervals(values: Floats, cuts: Floats, usual: int) -> Ints:
    return np.where(np.isnan(values), usual, np.searchsorted(cuts, values))
