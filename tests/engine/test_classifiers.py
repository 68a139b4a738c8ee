"""The saved arrays must give the scores of the scikit-learn estimator that they came from."""

import numpy as np
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.naive_bayes import MultinomialNB
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier

from spacy_vmwe.engine.classifiers import Classifier, Encoder, learners
from spacy_vmwe.engine.classifiers.learners import Examples, fit, one_hot


def examples(numeric):
    """Positives are red and large, or blue and small, with some noise."""
    rng = np.random.default_rng(0)
    colours, shapes = rng.choice(["red", "blue", "green"], 600), rng.choice(list("abcde"), 600)
    sizes = rng.normal(size=600)
    labels = np.where(sizes > -0.5, colours == "red", colours == "blue") ^ (rng.random(600) < 0.05)
    columns = [colours.tolist(), shapes.tolist(), sizes.tolist()][: 2 + numeric]
    table = Encoder.fit(columns, [False, False, True][: len(columns)]).encode(columns, 600)
    return Examples(table, labels, np.ones(600), np.arange(600) % 5)


def test_naive_bayes():
    data = examples(numeric=False)
    matrix = one_hot(data.table)
    expected = np.diff(MultinomialNB(alpha=0.5).fit(matrix, data.labels).predict_log_proba(matrix))
    assert fit("naive_bayes", data).margins(data.table) == pytest.approx(expected.ravel())


def test_svm():
    data = examples(numeric=False)
    matrix = one_hot(data.table)
    expected = LinearSVC(random_state=0).fit(matrix, data.labels).decision_function(matrix)
    assert fit("svm", data).margins(data.table) == pytest.approx(expected, abs=1e-3)


def test_tree():
    data = examples(numeric=True)
    matrix = one_hot(data.table)
    expected = DecisionTreeClassifier(random_state=0).fit(matrix, data.labels).predict(matrix)
    assert ((fit("tree", data).margins(data.table) > 0) == expected).all()


def test_boosted_trees(monkeypatch):
    fitted = []

    class Spy(HistGradientBoostingClassifier):
        def fit(self, *args):
            fitted.append(self)
            return super().fit(*args)

    monkeypatch.setattr(learners, "HistGradientBoostingClassifier", Spy)
    data = examples(numeric=True)
    classifier, table = fit("boosted", data), data.table
    trees = fitted[0].decision_function(np.hstack([table.numbers, classifier.rates[table.codes]]))
    linear = fit("logistic", data).margins(table)
    assert classifier.margins(table) == pytest.approx(trees + linear, abs=1e-5)
    # No linear function separates these classes.
    assert ((classifier.margins(table) > 0) == data.labels).mean() > 0.85


@pytest.mark.parametrize("learner", ["svm", "tree", "logistic", "boosted"])
def test_contributions_add_up_and_arrays_round_trip(learner):
    data = examples(numeric=True)
    classifier = Classifier.from_arrays(fit(learner, data).to_arrays())
    explained = sum(part.sum(axis=1) for part in classifier.contributions(data.table))
    assert np.ptp(classifier.margins(data.table) - explained) < 1e-5


def test_one_class_gives_a_constant_answer():
    data = examples(numeric=True)
    assert (fit("boosted", data.rows(data.labels)).margins(data.table) > 0).all()


def test_unknown_values_share_a_code_of_their_own_feature():
    encoder = Encoder.fit([["a", "a", "b"], ["a", "a", "a"]], [False, False], min_count=2)
    assert encoder.encode([["a", "b", "z"], ["a", "z", "a"]], 3).codes.tolist() == [
        [1, 3],
        [0, 2],
        [0, 3],
    ]
