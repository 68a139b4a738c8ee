"""The four ways to score features. Each gives a number for each column of a table."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy.special import entr
from sklearn.ensemble import RandomForestClassifier

from ..engine.classifiers import Floats
from ..engine.classifiers.learners import Examples, one_hot
from .plan import RANKINGS

_TREES = 10
# Equal scores must stay equal, whatever order their terms were summed in.
_DIGITS = 9


def rank_features(
    examples: Examples, names: Sequence[str], peaks: Mapping[str, int], seed: int
) -> dict[str, dict[str, float]]:
    """Each ranking's features with their scores, the best first. Ties keep their order."""
    frequency = np.array([peaks.get(name, 0) for name in names], float)
    scores = (frequency, chi_squared(examples), gain(examples), importance(examples, seed))
    return {
        ranking: dict(
            sorted(zip(names, values.round(_DIGITS).tolist(), strict=True), key=lambda p: -p[1])
        )
        for ranking, values in zip(RANKINGS, scores, strict=True)
    }


def chi_squared(examples: Examples) -> Floats:
    """Pearson's statistic for the value that is most tied to the class, against all the others."""
    yes, no = _class_counts(examples)
    positive, negative = _class_totals(examples)
    total = positive + negative
    spread = (yes + no) * (total - yes - no) * positive * negative
    statistic = total * (yes * negative - no * positive) ** 2 / np.where(spread > 0, spread, np.inf)
    best: Floats = statistic[examples.table.codes].max(axis=0)
    return best


def gain(examples: Examples) -> Floats:
    """The bits of the class's entropy that a feature's values remove."""
    totals = _class_totals(examples)
    left = _by_feature(_entropy(*_class_counts(examples)), examples)
    gains: Floats = (_entropy(*totals) - left) / sum(totals) / np.log(2)
    return gains


def importance(examples: Examples, seed: int) -> Floats:
    """The share of a forest's fall in Gini impurity that is due to a feature's values."""
    forest = RandomForestClassifier(_TREES, random_state=seed)
    forest.fit(one_hot(examples.table), examples.labels, examples.weights)
    return _by_feature(forest.feature_importances_, examples)


def _class_counts(examples: Examples) -> list[Floats]:
    """The weight of the positives, and of the negatives, that have each code."""
    table, labels, weights, _ = examples
    codes, width = table.codes.ravel(), table.codes.shape[1]
    sides = ((weights * side).repeat(width) for side in (labels, ~labels))
    return [np.bincount(codes, side, table.size).astype(float) for side in sides]


def _class_totals(examples: Examples) -> list[Floats]:
    return [examples.weights[side].sum() for side in (examples.labels, ~examples.labels)]


def _entropy(yes: Floats, no: Floats) -> Floats:
    """In nats, times the number of examples."""
    entropy: Floats = entr(yes) + entr(no) - entr(yes + no)
    return entropy


def _by_feature(of_codes: Floats, examples: Examples) -> Floats:
    return np.array([of_codes[np.unique(column)].sum() for column in examples.table.codes.T])
