"""The eight association measures, as Text::NSP defines them, on arrays of contingency tables.

A table has one axis of length 2 for each word, where 0 is "this word" and 1 "any other", and a
last axis that runs over the candidates.
"""

from collections.abc import Callable
from functools import reduce
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import gammaln, xlog1py, xlogy

Floats = NDArray[np.float64]

ANY_SIZE = ("pmi", "mi", "poisson_stirling")
MEASURES = (*ANY_SIZE, "t_score", "chi_squared", "dice", "odds", "fisher")

_STIRLING_FROM = 100
_NEGLIGIBLE = 1e-17
_BLOCK_CELLS = 1 << 20


def bigram_table(n11: ArrayLike, n1p: ArrayLike, np1: ArrayLike, npp: ArrayLike) -> Floats:
    """Tables from the joint count, the counts in each position and the number of bigrams."""
    return _cells(2, n11, n1p, np1, npp)


def trigram_table(
    *,
    n111: ArrayLike,
    n1pp: ArrayLike,
    np1p: ArrayLike,
    npp1: ArrayLike,
    n11p: ArrayLike,
    n1p1: ArrayLike,
    np11: ArrayLike,
    nppp: ArrayLike,
) -> Floats:
    """Tables from NSP's counts, in whose names "p" stands for any word."""
    return _cells(3, n111, n11p, n1p1, n1pp, np11, np1p, npp1, nppp)


def associate(table: Floats) -> dict[str, Floats]:
    """All eight measures. Those that trigrams lack are NaN."""
    any_size = {"pmi": pmi, "mi": mutual_information, "poisson_stirling": poisson_stirling}
    bigrams_only: dict[str, Callable[[Floats], Floats]] = {
        "t_score": t_score,
        "chi_squared": chi_squared,
        "dice": dice,
        "odds": odds_ratio,
        "fisher": fisher,
    }
    measures = any_size | bigrams_only if table.ndim == 3 else any_size
    missing = np.full(table.shape[-1], np.nan)
    return {name: measures[name](table) if name in measures else missing for name in MEASURES}


def strength(measure: str, values: Floats) -> Floats:
    """A measure's values, turned so that higher is stronger."""
    return -values if measure == "fisher" else values


def pmi(table: Floats) -> Floats:
    return np.log2(_joint(table) / _joint(_expected(table)))


def log_likelihood(table: Floats) -> Floats:
    expected = _expected(table)
    excess = table - expected
    # The excesses sum to 0. Taking each from its term keeps huge cells from drowning the rest.
    return 2 * _total(xlog1py(table, _ratio(excess, expected)) - excess)


def mutual_information(table: Floats) -> Floats:
    return log_likelihood(table) / (2 * _total(table)) / float(np.log(2))


def poisson_stirling(table: Floats) -> Floats:
    return _joint(table) * (pmi(table) * float(np.log(2)) - 1)


def t_score(table: Floats) -> Floats:
    return _joint(table - _expected(table)) / np.sqrt(_joint(table))


def chi_squared(table: Floats) -> Floats:
    expected = _expected(table)
    # Every cell is equally far from its expectation, and the smallest shows that most exactly.
    return _joint(table - expected) ** 2 * _total(_ratio(np.ones_like(table), expected))


def dice(table: Floats) -> Floats:
    (n11, n12), (n21, _) = table
    return np.asarray(2 * n11 / (2 * n11 + n12 + n21))


def odds_ratio(table: Floats) -> Floats:
    (n11, n12), (n21, n22) = table
    return np.asarray(n11 * n22 / (np.maximum(n12, 1) * np.maximum(n21, 1)))


def fisher(table: Floats, tail: Literal["right", "left", "both"] = "right") -> Floats:
    """Fisher's exact test. On the right tail, the strongest pairs are nearest to 0."""
    if tail == "left":
        return fisher(table[::-1])
    is_above = _joint(table - _expected(table)) > 0
    if tail == "both":
        outer = np.where(is_above, table, table[::-1])
        return np.minimum(_falling_tail(outer) + _falling_tail(_opposite(outer)), 1)
    beyond = _falling_tail(np.where(is_above, table, _shift(table[::-1], 1)))
    return np.where(is_above, beyond, 1 - beyond)


def _cells(size: int, *counts: ArrayLike) -> Floats:
    """Turn "any word" into "any other word", one axis at a time."""
    columns = np.broadcast_arrays(*map(np.atleast_1d, counts))
    table = np.array(columns, np.float64).reshape(*[2] * size, len(columns[0]))
    for axis in range(size):
        this, anything = np.moveaxis(table, axis, 0)
        anything -= this
    return table


def _joint(table: Floats) -> Floats:
    return np.asarray(table[(0,) * (table.ndim - 1)])


def _total(table: Floats) -> Floats:
    return np.asarray(table.sum(tuple(range(table.ndim - 1))))


def _expected(table: Floats) -> Floats:
    axes, total = set(range(table.ndim - 1)), _total(table)
    shares = [table.sum(tuple(axes - {axis}), keepdims=True) / total for axis in axes]
    return np.asarray(reduce(np.multiply, shares, total))


def _ratio(top: Floats, bottom: Floats) -> Floats:
    return np.divide(top, bottom, out=np.zeros_like(top), where=bottom > 0)


def _shift(table: Floats, steps: ArrayLike) -> Floats:
    """The table with the same margins and a joint count that is `steps` higher."""
    return np.asarray(table + np.array([[[1], [-1]], [[-1], [1]]]) * np.asarray(steps))


def _log_probability(table: Floats) -> Floats:
    """Hypergeometric. The large terms of its factorials add up to the log-likelihood."""

    def rest(n: Floats) -> Floats:
        large = np.maximum(n, _STIRLING_FROM)
        rests = np.log(2 * np.pi * large) / 2 + (1 - 1 / (30 * large * large)) / (12 * large)
        exact = small[np.minimum(n, _STIRLING_FROM).astype(int)]
        return np.asarray(np.where(n < _STIRLING_FROM, exact, rests))

    first = np.arange(_STIRLING_FROM + 1)
    small = gammaln(first + 1) - xlogy(first, first) + first
    margins = _total(rest(np.array([table.sum(0), table.sum(1)])))
    cells = rest(_total(table)) + _total(rest(table))
    return np.asarray(margins - cells - log_likelihood(table) / 2)


def _falling_tail(table: Floats) -> Floats:
    """P(X >= n11) from the mode up, where terms soon vanish. A negative cell gives 0."""
    is_possible = table.min((0, 1)) >= 0
    table = np.maximum(table, 0)
    sums, last = np.ones((2, table.shape[-1]))
    active, done, width = np.flatnonzero(is_possible), 0, 2
    while len(active):
        steps = done + np.arange(width)[:, None]
        (n11, n12), (n21, n22) = table[..., active]
        ratios = (n12 - steps) * (n21 - steps) / ((n11 + steps + 1) * (n22 + steps + 1))
        terms = last[active] * ratios.cumprod(0)
        sums[active] += terms.sum(0)
        last[active] = terms[-1]
        active, done = active[terms[-1] > _NEGLIGIBLE], done + width
        width = min(2 * width, 1 + _BLOCK_CELLS // (1 + len(active)))
    return np.where(is_possible, np.minimum(sums * np.exp(_log_probability(table)), 1), 0)


def _opposite(table: Floats) -> Floats:
    """The likeliest table beyond the mode that is no likelier than this one, mirrored."""
    limit = _log_probability(table) + 1e-9
    mirror = table[::-1]
    near, far = np.zeros_like(limit), np.minimum(mirror[0, 1], mirror[1, 0]) + 1
    while (is_open := far - near > 1).any():
        middle = (near + far) // 2
        is_beyond = is_open & (_log_probability(_shift(mirror, middle)) <= limit)
        near, far = np.where(is_beyond, near, middle), np.where(is_beyond, middle, far)
    return _shift(mirror, far)
