from decimal import Decimal, localcontext

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import fisher_exact, hypergeom

from spacy_vmwe.discovery.measures import (
    ANY_SIZE,
    MEASURES,
    associate,
    bigram_table,
    fisher,
    log_likelihood,
    trigram_table,
)

# Text::NSP's values for (n11, n1p, np1, npp) = (10, 20, 20, 60) and (5, 5, 8, 1000).
NSP = {
    "pmi": (0.5849625007, 6.965784285),
    "mi": (0.04411041775, 0.03777922031),
    "poisson_stirling": (-5.945348919, 19.14156869),
    "t_score": (1.054092553, 2.218179434),
    "chi_squared": (3.75, 623.1155779),
    "dice": (0.5, 0.7692307692),
    "odds": (3, 1653.333333),
    "fisher": (0.05101084403, 6.787639163e-12),
}
TABLE = bigram_table([10, 5], [20, 5], [20, 8], [60, 1000])


def close(expected, rel=1e-8):
    return pytest.approx(expected, rel=rel, abs=0)


@pytest.mark.parametrize("name", MEASURES)
def test_bigram_measures_equal_nsp(name):
    assert tuple(associate(TABLE)[name]) == close(NSP[name])


def test_log_likelihood_and_the_other_tails_equal_nsp():
    assert tuple(log_likelihood(TABLE)) == close((3.669001403, 52.37312008))
    assert tuple(fisher(TABLE, "left")) == close((0.9863498854, 1))
    assert tuple(fisher(TABLE, "both")) == close((0.08094054589, 6.787639163e-12))


def test_trigrams_have_three_measures():
    table = trigram_table(n111=10, n1pp=40, np1p=45, npp1=42, n11p=20, n1p1=23, np11=21, nppp=100)
    values = associate(table)
    assert [values[name][0] for name in ANY_SIZE] == close(
        [0.4035418604, 0.0806671733, -7.202860972]
    )
    assert all(np.isnan(values[name][0]) for name in MEASURES if name not in ANY_SIZE)


@given(st.integers(1, 40), st.integers(0, 40), st.integers(0, 40), st.integers(0, 400))
def test_fisher_equals_scipy(n11, n12, n21, n22):
    table = bigram_table(n11, n11 + n12, n11 + n21, n11 + n12 + n21 + n22)
    assert all(np.isfinite(values[0]) for values in associate(table).values())
    for ours, theirs in (("right", "greater"), ("left", "less"), ("both", "two-sided")):
        assert fisher(table, ours)[0] == close(fisher_exact([[n11, n12], [n21, n22]], theirs)[1])


@pytest.mark.parametrize(
    "counts",
    [
        (5, 7, 9, 5 * 10**9),
        (2 * 10**9, 3 * 10**9, 4 * 10**9, 9 * 10**9),
        (1_000_300, 10**8, 10**8, 10**10),
    ],
)
def test_billions_lose_no_precision(counts):
    with localcontext(prec=60):
        n11, n1p, np1, npp = map(Decimal, counts)
        cells = [n11, n1p - n11, np1 - n11, npp - n1p - np1 + n11]
        expected = [row * column / npp for row in (n1p, npp - n1p) for column in (np1, npp - np1)]
        pairs = list(zip(cells, expected, strict=True))
        information = sum(n * (n / m).ln() for n, m in pairs) / npp / Decimal(2).ln()
        chi_squared = sum((n - m) ** 2 / m for n, m in pairs)
    values = associate(bigram_table(*counts))
    assert values["mi"][0] == close(float(information))
    assert values["chi_squared"][0] == close(float(chi_squared))
    tail = hypergeom.sf(counts[0] - 1, counts[3], counts[1], counts[2])
    assert values["fisher"][0] == close(tail, rel=1e-4)
