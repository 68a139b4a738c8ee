"""The paper's evaluation against a glossary: each method, each measure and the classifier."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from ..errors import VmweError
from ..scoring import Score
from .bayes import BayesNet, Flags
from .measures import ANY_SIZE, MEASURES, Floats, strength
from .ngrams import Ints
from .pool import Pool

FOLDS = 10
ALIGNED = "aligned"
FEATURE_SETS = {
    "subAM": ANY_SIZE,
    "subAM + align": (*ANY_SIZE, ALIGNED),
    "allAM": MEASURES,
    "allAM + align": (*MEASURES, ALIGNED),
}


def evaluate(pool: Pool, glossary: Iterable[str]) -> dict[str, Any]:
    """Counterparts of Tables 2 and 4 to 7. Scores run from 0 to 1.

    The paper's glossary was drawn from its corpus. So here, recall counts the glossary's terms of
    two and three words that are frequent enough in the text, whatever the other filters say.
    """
    gold = pool.attested(glossary)
    labels = np.array([key in gold for key in pool.keys], bool)
    if min(labels.sum(), (~labels).sum()) < FOLDS:
        raise VmweError(
            f"{labels.sum()} of {len(labels)} candidates are in the glossary, but "
            f"cross-validation needs {FOLDS} inside it and {FOLDS} outside; lower --min-count"
        )
    is_bigram = np.arange(len(labels)) < len(pool.terms[0])
    methods = {"statistical": set(pool.keys)}
    candidates = {
        "statistical, unfiltered": {str(len(t.words)): t.unfiltered for t in pool.terms},
        "statistical": _sizes(pool.keys),
    }
    if pool.joined is not None:
        methods["alignment"] = set(pool.aligned)
        candidates["alignment, unfiltered"] = _sizes(pool.joined.variants)
        candidates["alignment"] = _sizes(pool.aligned)
        candidates["both"] = _sizes(methods["statistical"] & methods["alignment"])
    precisions = {}
    for name, values in pool.measures.items():
        rows = ~np.isnan(values)
        found = len(gold) if name in ANY_SIZE else _sizes(gold)["2"]
        precisions[name] = average_precision(strength(name, values)[rows], labels[rows], found)
    return {
        "gold": _sizes(gold),
        "candidates": candidates,
        "methods": {
            n: Score(len(k & gold), len(k), len(gold)).to_dict() for n, k in methods.items()
        },
        "average_precision": precisions,
        "hybrid": _hybrid(pool, labels, np.ones_like(labels), len(gold)),
        "hybrid_bigrams": _hybrid(pool, labels, is_bigram, _sizes(gold)["2"]),
    }


def average_precision(scores: Floats, labels: Flags, gold: int) -> float:
    """`gold` counts the gold terms, found or not."""
    hits = labels[np.argsort(-scores, kind="stable")]
    return float((hits.cumsum() / np.arange(1, len(hits) + 1))[hits].sum() / max(gold, 1))


def feature_tables(pool: Pool) -> Iterator[tuple[str, Floats]]:
    """Each feature set that the pool has, with a row for each n-gram."""
    columns = dict(pool.measures)
    if pool.joined is not None:
        columns[ALIGNED] = pool.is_aligned.astype(float)
    for name, features in FEATURE_SETS.items():
        if columns.keys() >= set(features):
            yield name, np.column_stack([columns[feature] for feature in features])


def assign_folds(labels: Flags) -> Ints:
    """Each row's fold: stratified, and the same in every run."""
    order = np.lexsort((np.random.default_rng(0).random(len(labels)), labels))
    return order.argsort() % FOLDS


def cross_validate(table: Floats, labels: Flags) -> Floats:
    """Each row's log-odds, by a network that has not seen it."""
    folds, odds = assign_folds(labels), np.zeros(len(labels))
    for fold in range(FOLDS):
        rows = folds == fold
        odds[rows] = BayesNet.fit(table[~rows], labels[~rows]).log_odds(table[rows])
    return odds


def _hybrid(pool: Pool, labels: Flags, rows: Flags, gold: int) -> dict[str, dict[str, float]]:
    scores = {}
    for name, table in feature_tables(pool):
        is_chosen = cross_validate(table[rows], labels[rows]) > 0
        correct, predicted = int(labels[rows][is_chosen].sum()), int(is_chosen.sum())
        scores[name] = Score(correct, predicted, gold).to_dict()
    return scores


def _sizes(expressions: Iterable[str]) -> dict[str, int]:
    lengths = [len(expression.split()) for expression in expressions]
    return {str(size): lengths.count(size) for size in (2, 3)}
