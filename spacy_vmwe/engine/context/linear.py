"""A logistic regression, as the weights that scikit-learn found."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..classifiers import Floats

_MARGIN = 1e-4


def margins(rows: ArrayLike, weights: Floats) -> Floats:
    """The last weight is the bias. A row's result does not depend on the other rows."""
    sums: Floats = (np.asarray(rows) * weights[:-1]).sum(axis=1) + weights[-1]
    return sums


def probability(log_odds: Any) -> Any:
    return 0.5 + 0.5 * np.tanh(0.5 * log_odds)


def logit(score: float) -> float:
    return float(np.log((score + _MARGIN) / (1 - score + _MARGIN)))
