import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chi2_contingency
from sklearn.metrics import mutual_info_score

from spacy_vmwe.engine.classifiers import Encoder
from spacy_vmwe.engine.classifiers.learners import Examples, fit
from spacy_vmwe.selection.plan import CLASSIFIERS, Plan
from spacy_vmwe.selection.ranking import chi_squared, gain, rank_features
from spacy_vmwe.selection.search import rank_varying

ROWS = st.lists(st.tuples(st.sampled_from("abc"), st.booleans(), st.integers(1, 3)), min_size=2)
BOTH_CLASSES = ROWS.filter(lambda rows: len({label for _, label, _ in rows}) == 2)


def examples(columns, labels, weights=None):
    table = Encoder.fit(columns, [False] * len(columns)).encode(columns, len(labels))
    weights = np.array(weights or [1] * len(labels), float)
    return Examples(table, np.array(labels, bool), weights, np.zeros(len(labels), int))


@given(BOTH_CLASSES)
def test_scores_equal_the_libraries_on_repeated_rows(rows):
    column, labels, weights = zip(*rows, strict=True)
    weighted = examples([column], labels, weights)
    column, labels = np.repeat(column, weights), np.repeat(labels, weights)
    tables = (
        [[np.sum(has & side) for side in (labels, ~labels)] for has in (column == v, column != v)]
        for v in set(column)
        if (column != v).any()
    )
    pearson = max((chi2_contingency(t, correction=False).statistic for t in tables), default=0)
    assert chi_squared(weighted)[0] == pytest.approx(pearson, abs=1e-9)
    assert gain(weighted)[0] == pytest.approx(
        mutual_info_score(column, labels) / np.log(2), abs=1e-9
    )


def test_chi2_ranks_by_the_best_value_and_gain_by_all_values():
    columns = {
        # Each value is pure, but none covers much.
        "many": "abcd" * 10 + "efgh" * 10,
        # One value covers most positives, and is not pure.
        "binary": "yyyyyyyyyn" * 4 + "nnnnnnnnny" * 4,
        "noise": "pq" * 40,
        "constant": "k" * 80,
    }
    table = examples(list(columns.values()), [True] * 40 + [False] * 40)
    peaks = {"constant": 80, "noise": 70, "many": 10}
    ranked = {k: list(v) for k, v in rank_varying(table, list(columns), peaks, 0).items()}
    assert ranked["CHI2"] == ["binary", "many", "noise"]
    assert ranked["GAIN"] == ["many", "binary", "noise"]
    assert ranked["FREQ"] == ["noise", "many", "binary"]
    assert ranked["FOREST"][-1] == "noise"


def test_the_forest_is_seeded_and_its_shares_add_up():
    rng = np.random.default_rng(0)
    table = examples(rng.choice(list("abc"), (5, 60)).tolist(), rng.random(60) < 0.5)
    first, again, other = (rank_features(table, "vwxyz", {}, seed)["FOREST"] for seed in (1, 1, 2))
    assert first == again != other
    assert sum(first.values()) == pytest.approx(1)


@pytest.mark.parametrize("classifier", CLASSIFIERS)
def test_classifiers_learn_from_a_rare_value_and_from_a_usual_one(classifier):
    rare, binary = "r" * 10 + "u" * 190, "a" * 120 + "b" * 80
    for column, labels in (rare, [v == "u" for v in rare]), (binary, [v == "b" for v in binary]):
        table = examples(["k" * 200, column], labels)
        assert (fit(classifier, table).margins(table.table) > 0).tolist() == labels


def test_sizes_run_from_one_to_all():
    assert Plan(every=3).sizes(12) == [1, 2, 3, 4, 5, 6, 8, 10, 12]
    assert Plan(every=1000).sizes(400) == list(range(1, 401))
    assert Plan().sizes(1) == [1]
