import numpy as np
import pytest
from scipy import stats

from spacy_vmwe.errors import VmweError
from spacy_vmwe.expression import Expression
from spacy_vmwe.scoring import Labelled, evaluate
from spacy_vmwe.scoring.bootstrap import compare, interval

WITH = Labelled("ab", "ab", [Expression((0, 1), "VID")])
WITHOUT = WITH._replace(expressions=[])
GOLD = np.arange(600) % 3 > 0


def system(error_rate, seed):
    return GOLD ^ (np.random.default_rng(seed).random(len(GOLD)) < error_rate)


def pairs(predicted):
    return [
        (WITH if g else WITHOUT, WITH if p else WITHOUT)
        for g, p in zip(GOLD, predicted, strict=True)
    ]


def f(gold, predicted, axis=-1):
    return 2 * (gold * predicted).sum(axis) / (gold.sum(axis) + predicted.sum(axis))


def scipy_interval(statistic, *columns):
    np.random.seed(0)
    result = stats.bootstrap(columns, statistic, paired=True, method="percentile", n_resamples=4000)
    return pytest.approx(tuple(result.confidence_interval), abs=0.003)


def test_the_interval_is_that_of_resampling_sentences():
    predicted = system(0.2, seed=1)
    result = interval(pairs(predicted))
    assert result.f == pytest.approx(evaluate(pairs(predicted)).scores["mwe"].f)
    assert (result.low, result.high) == scipy_interval(f, GOLD, predicted)


def test_the_comparison_is_paired():
    first = system(0.2, seed=1)
    # The same mistakes and a few more: the intervals overlap, yet the difference is real.
    second = system(0.23, seed=1)
    assert interval(pairs(first)).low < interval(pairs(second)).high
    result = compare(pairs(first), pairs(second))
    assert result.p_value < 0.01
    assert (result.low, result.high) == scipy_interval(
        lambda gold, a, b, axis: f(gold, a, axis) - f(gold, b, axis), GOLD, first, second
    )
    swapped = compare(pairs(second), pairs(first))
    assert swapped.difference == -result.difference < 0


def test_equally_good_systems_are_seldom_told_apart():
    results = [
        compare(pairs(system(0.2, seed)), pairs(system(0.2, seed + 100)), samples=500)
        for seed in range(20)
    ]
    assert sum(result.p_value < 0.05 for result in results) <= 3


def test_a_system_equals_itself():
    same = pairs(system(0.2, seed=1))
    assert compare(same, same)[2:] == (0, 0, 0, 1)


def test_the_seed_decides_the_draws():
    same = pairs(system(0.2, seed=1))
    assert interval(same) == interval(same, score="VID") != interval(same, seed=1)


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ({"score": "vid"}, "neither"),
        ({"samples": 0}, "one sample"),
        ({"confidence": 95}, "0 and 1"),
    ],
)
def test_bad_options(options, problem):
    with pytest.raises(VmweError, match=problem):
        interval(pairs(GOLD), **options)


def test_bad_sentences():
    with pytest.raises(VmweError, match="no sentences"):
        interval([])
    with pytest.raises(VmweError, match="same gold"):
        compare(pairs(GOLD), pairs(GOLD)[::-1])
