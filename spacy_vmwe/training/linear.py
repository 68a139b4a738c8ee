"""Fit a logistic regression on a few trusted numbers and many columns of vectors."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from ..engine.classifiers import Floats
from ..engine.context.linear import margins, probability

_GROUPS = 3


def fit_linear(
    rows: NDArray[Any],
    labels: NDArray[np.bool_],
    weights: Floats,
    folds: NDArray[np.intp],
    numbers: int,
    scales: Sequence[float],
) -> tuple[Floats, Floats]:
    """The weights, and each row's held-out margin.

    The first `numbers` columns are hardly held back. The others shrink to the best of `scales`.
    """
    mean, spread = rows.mean(axis=0), rows.std(axis=0) + 1e-3
    groups = folds % _GROUPS

    def fit(scale: float, kept: NDArray[np.bool_]) -> Floats:
        factors = np.where(np.arange(len(mean)) < numbers, 0.5, scale) / spread
        # One blank example of each class lets it fit where a fold has only one.
        inputs = np.pad((rows[kept] - mean) * factors.astype(rows.dtype), ((0, 2), (0, 0)))
        fitted = LogisticRegression(max_iter=300).fit(
            inputs, [*labels[kept], False, True], [*weights[kept], 1, 1]
        )
        own = fitted.coef_[0] * factors
        return np.append(own, fitted.intercept_[0] - own @ mean).astype(np.float32)

    held_out = {scale: np.zeros(len(rows)) for scale in scales}
    for scale, own in held_out.items():
        for group in np.unique(groups):
            own[groups == group] = margins(rows[groups == group], fit(scale, groups != group))

    def loss(scale: float) -> float:
        scores = probability(held_out[scale])
        return float(log_loss(labels, scores, sample_weight=weights, labels=[False, True]))

    best = min(scales, key=loss)
    return fit(best, np.ones(len(rows), bool)), held_out[best]
