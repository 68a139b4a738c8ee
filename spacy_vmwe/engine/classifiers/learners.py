"""Fit scikit-learn's estimators and keep their arrays. Importing this module is slow."""

import warnings
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import MultinomialNB
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier
from threadpoolctl import ThreadpoolController

from ...errors import VmweError
from .classifier import Classifier
from .encoding import Floats, Integers, Table
from .forest import Forest, Tree

# A code's rate of positives is drawn towards the mean as if by this many examples.
_RATE_PRIOR = 5.0
_USUAL_SHARE = 0.9
# Finding the libraries' thread pools takes longer than a small fit.
_THREADS = ThreadpoolController()


class Examples(NamedTuple):
    table: Table
    labels: NDArray[np.bool_]
    weights: Floats
    folds: Integers

    def rows(self, selection: NDArray[Any]) -> "Examples":
        labels, weights, folds = self.labels, self.weights, self.folds
        return Examples(
            self.table.rows(selection), labels[selection], weights[selection], folds[selection]
        )


def fit(learner: str, examples: Examples, seed: int = 0) -> Classifier:
    if examples.labels.all() or not examples.labels.any():
        return _linear(examples.table, bias=1.0 if examples.labels.any() else -1.0)
    # Threads gain little on tables this size, and stall when another job holds a core.
    with warnings.catch_warnings(), _THREADS.limit(limits=1):
        warnings.simplefilter("ignore", ConvergenceWarning)
        return LEARNERS[learner](examples, seed)


def one_hot(table: Table) -> sparse.csr_matrix:
    """A column for each code, then the numbers."""
    rows, width = table.codes.shape
    ones = (np.ones(rows * width), table.codes.ravel(), np.arange(rows + 1) * width)
    codes = sparse.csr_matrix(ones, (rows, table.size))
    return sparse.hstack([codes, table.numbers], "csr") if table.numbers.size else codes


def _lean_one_hot(table: Table) -> sparse.csr_matrix:
    """Empty for a feature's usual value, if it has one other value or seldom any other.

    The other columns imply it, and a table of many such features is fitted tens of times faster.
    """
    codes, matrix = table.codes, one_hot(table)
    counts = np.bincount(codes.ravel(), minlength=table.size)[codes]
    most, least = counts.max(axis=0), counts.min(axis=0)
    usual = codes[counts.argmax(axis=0), np.arange(codes.shape[1])]
    is_kept = np.ones(matrix.shape[1], bool)
    is_kept[usual] = (most + least != len(codes)) & (most < _USUAL_SHARE * len(codes))
    matrix.data *= is_kept[matrix.indices]
    matrix.eliminate_zeros()
    return matrix


def _naive_bayes(examples: Examples, seed: int) -> Classifier:
    table, labels, weights, _ = examples
    if table.numbers.size:
        raise VmweError("naive Bayes takes ABS_ and REL_ features only")
    fitted = MultinomialNB(alpha=0.5).fit(one_hot(table), labels, weights)
    odds = np.diff(fitted.feature_log_prob_, axis=0)[0]
    # A value that neither class has shown is no evidence.
    odds[fitted.feature_count_.sum(axis=0) == 0] = 0
    return _linear(table, odds, np.diff(fitted.class_log_prior_)[0])


def _svm(examples: Examples, seed: int) -> Classifier:
    return _fit_linear(LinearSVC(dual=False), examples, _lean_one_hot)


def _logistic(examples: Examples, seed: int) -> Classifier:
    # This is C=0.8, said in a way that every supported scikit-learn takes without a warning.
    examples = examples._replace(weights=0.8 * examples.weights)
    return _fit_linear(LogisticRegression(tol=3e-4), examples)


def _tree(examples: Examples, seed: int) -> Classifier:
    table, labels, weights, _ = examples
    inputs = _lean_one_hot(table)
    tree = DecisionTreeClassifier(random_state=seed).fit(inputs, labels, weights).tree_
    is_flag = (tree.feature >= 0) & (tree.feature < table.size)
    codes, flag = np.unique(tree.feature[is_flag], return_inverse=True)
    columns = tree.feature - table.size
    columns[is_flag] = table.numbers.shape[1] + flag
    # Laplace's correction keeps the log-odds of a pure leaf finite.
    counts = tree.value[:, 0] * tree.weighted_n_node_samples[:, None] + 1
    odds = np.log(counts[:, 1] / counts[:, 0])
    sides = (tree.children_left, tree.children_right)
    classifier = _linear(table)
    classifier.forest = Forest.of([Tree(*sides, columns, tree.threshold, odds, counts.sum(axis=1))])
    classifier.flags = np.array([np.searchsorted(table.codes.max(axis=0), codes), codes], np.intp)
    return classifier


def _boosted(examples: Examples, seed: int) -> Classifier:
    """Logistic regression, which is best with rare words, plus trees, for interactions."""
    table, labels, weights, folds = examples
    # Milder weights suit the linear half: heavy rows make its rare codes swing.
    classifier = _logistic(examples._replace(weights=np.sqrt(weights)), seed)
    classifier.rates = _rates(examples)
    rates = np.empty(table.codes.shape)
    for fold in np.unique(folds):
        rates[folds == fold] = _rates(examples.rows(folds != fold))[table.codes[folds == fold]]
    fitted = HistGradientBoostingClassifier(
        max_iter=80,
        learning_rate=0.11,
        max_depth=5,
        max_leaf_nodes=16,
        min_samples_leaf=30,
        l2_regularization=5,
        max_features=0.3,
        max_bins=63,
        early_stopping=False,
        random_state=seed,
    ).fit(np.hstack([table.numbers, rates]), labels, weights)
    # This estimator has no public arrays. A test checks that these give its scores.
    fields = ("left", "right", "feature_idx", "num_threshold", "value", "count")
    trees = (Tree(*(tree.nodes[name] for name in fields)) for (tree,) in fitted._predictors)
    classifier.forest = Forest.of(trees)
    classifier.bias += fitted._baseline_prediction.item()
    return classifier


def _rates(examples: Examples) -> Floats:
    table, labels, weights, _ = examples
    codes, width = table.codes.ravel(), table.codes.shape[1]
    positive, total = (
        np.bincount(codes, v.repeat(width), table.size) for v in (labels * weights, weights)
    )
    prior = _RATE_PRIOR * labels.sum() / (len(labels) + 1)
    rates: Floats = (positive + prior) / (total + _RATE_PRIOR)
    return rates


def _fit_linear(
    estimator: Any, examples: Examples, encode: Callable[[Table], Any] = one_hot
) -> Classifier:
    table, labels, weights, _ = examples
    numbers = table.numbers.astype(float)
    mean, scale = numbers.mean(axis=0), 2 * numbers.std(axis=0) + 1e-3
    estimator.fit(encode(table._replace(numbers=(numbers - mean) / scale)), labels, weights)
    coefficients = estimator.coef_[0].copy()
    coefficients[table.size :] /= scale
    return _linear(table, coefficients, estimator.intercept_[0] - mean @ coefficients[table.size :])


def _linear(table: Table, weights: Floats | None = None, bias: float = 0.0) -> Classifier:
    weights = np.zeros(table.size + table.numbers.shape[1]) if weights is None else weights
    return Classifier(weights[: table.size], weights[table.size :], np.array(bias))


LEARNERS: dict[str, Callable[[Examples, int], Classifier]] = {
    "naive_bayes": _naive_bayes,
    "svm": _svm,
    "tree": _tree,
    "logistic": _logistic,
    "boosted": _boosted,
}
