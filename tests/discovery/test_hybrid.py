import numpy as np
import pytest
from sklearn.naive_bayes import CategoricalNB

from spacy_vmwe.discovery import Pool, Ranker, evaluate
from spacy_vmwe.discovery.bayes import BayesNet, cut_points
from spacy_vmwe.discovery.evaluation import assign_folds, average_precision
from spacy_vmwe.errors import VmweError

TERMS = [f"rye{i} flour{i}" for i in range(20)]
# Loose words meet many partners, so they are far less associated than the terms.
LOOSE = [f"big{i} box{j}" for i in range(6) for j in range(6)]


@pytest.fixture(scope="module")
def pool(english):
    return Pool.of_texts((TERMS + LOOSE) * 5 + ["the oven"] * 5 + ["rare term"], english)


def test_cuts_fall_between_classes_and_noise_gets_none():
    values = np.arange(90.0)
    assert list(cut_points(values, (values >= 30) & (values < 60))) == [29.5, 59.5]
    assert list(cut_points(values, values % 2 == 0)) == []


def test_the_network_equals_naive_bayes_on_intervals():
    random = np.random.default_rng(0)
    labels = random.random(400) < 0.3
    table = (random.random((400, 3)) < np.where(labels, 0.8, 0.2)[:, None]).astype(float)
    prior = (np.bincount(labels) + 0.5) / 401
    no, yes = CategoricalNB(alpha=0.5, class_prior=prior).fit(table, labels).predict_proba(table).T
    assert BayesNet.fit(table, labels).log_odds(table) == pytest.approx(np.log(yes / no))


def test_a_missing_value_counts_as_the_usual_interval():
    table = np.array([[0.0, np.nan]] * 30 + [[1.0, np.nan]] * 10 + [[np.nan, np.nan]] * 5)
    odds = BayesNet.fit(table, table[:, 0] == 1).log_odds(table)
    assert odds[-1] == odds[0] < 0 < odds[30]


def test_folds_are_stratified():
    labels = np.arange(200) % 10 == 0
    assert list(np.bincount(assign_folds(labels)[labels])) == [2] * 10


def test_average_precision_counts_terms_that_were_not_found():
    labels = np.array([False, True, True])
    assert average_precision(np.array([2.0, 3, 1]), labels, 4) == pytest.approx((1 + 2 / 3) / 4)


def test_the_papers_evaluation(pool):
    results = evaluate(pool, [*map(str.upper, TERMS), "the oven", "rare term", "absent term"])
    assert results["gold"] == {"2": 21, "3": 0}
    assert results["candidates"]["statistical"] == {"2": 56, "3": 0}
    assert results["methods"]["statistical"]["p"] == 20 / 56
    assert results["average_precision"]["fisher"] == pytest.approx(20 / 21)
    assert list(results["hybrid"]) == ["subAM", "allAM"]
    assert results["hybrid_bigrams"]["allAM"]["f"] == pytest.approx(40 / 41)


def test_a_glossary_too_thin_to_cross_validate(pool):
    with pytest.raises(VmweError, match="3 of 56 candidates"):
        evaluate(pool, TERMS[:3])


@pytest.mark.parametrize("ranking", ["hybrid", "default"])
def test_a_glossary_leads_to_terms_that_it_lacks(pool, ranking):
    ranked = Ranker(ranking, glossary=TERMS[:15])(pool)
    assert {c.expression for c in ranked[:20]} == set(TERMS)
    assert sum(c.is_known for c in ranked) == 15


def test_the_hybrid_ranking_needs_something_to_learn(pool):
    with pytest.raises(VmweError, match="--glossary"):
        Ranker("hybrid")
    with pytest.raises(VmweError, match="nothing to learn"):
        Ranker("hybrid", glossary=["absent term"])(pool)
