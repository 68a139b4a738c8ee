"""How much of a score, or of the difference between two, is luck in the choice of sentences."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..errors import VmweError
from .evaluation import SCORES, evaluate
from .pairs import Pair
from .reference import Reference
from .score import Score

_Counts = NDArray[np.int64]
_Floats = NDArray[np.float64]
_SAMPLES_AT_ONCE = 10_000


class Interval(NamedTuple):
    """An F score and its percentile interval."""

    f: float
    low: float
    high: float


class Comparison(NamedTuple):
    """Two F scores, and the first minus the second with its percentile interval."""

    first: float
    second: float
    difference: float
    low: float
    high: float
    p_value: float
    """Two-sided, against the hypothesis that the systems are equally good."""


def interval(
    pairs: Iterable[Pair],
    reference: Reference | None = None,
    *,
    score: str = "mwe",
    samples: int = 10_000,
    confidence: float = 0.95,
    seed: int = 0,
) -> Interval:
    """Bootstrap one system's F. `score` is "mwe", "token", a subset or a category."""
    counts = _sentence_counts(pairs, reference, score)
    _check_score(score, counts)
    resampled = _f(_resample(counts, samples, seed))
    return Interval(float(_f(counts.sum(axis=0))), *_bounds(resampled, confidence))


def compare(
    first: Iterable[Pair],
    second: Iterable[Pair],
    reference: Reference | None = None,
    *,
    score: str = "mwe",
    samples: int = 10_000,
    confidence: float = 0.95,
    seed: int = 0,
) -> Comparison:
    """The paired bootstrap: both systems are scored on the same draws of the same sentences."""
    a, b = (_sentence_counts(pairs, reference, score) for pairs in (first, second))
    if not np.array_equal(a[:, -1], b[:, -1]):
        raise VmweError("the two systems must be scored on the same gold sentences")
    counts = np.hstack([a, b])
    _check_score(score, counts)
    f_first, f_second = (float(_f(side.sum(axis=0))) for side in (a, b))
    difference = f_first - f_second
    totals = _resample(counts, samples, seed)
    differences = _f(totals[:, :3]) - _f(totals[:, 3:])
    # Centred on the observed difference, the draws show what chance alone would give.
    as_large = np.abs(differences - difference) >= abs(difference) - 1e-12
    p_value = (int(as_large.sum()) + 1) / (samples + 1)
    return Comparison(f_first, f_second, difference, *_bounds(differences, confidence), p_value)


def _sentence_counts(pairs: Iterable[Pair], reference: Reference | None, name: str) -> _Counts:
    """A row for each sentence: correct, predicted, gold."""
    rows = []
    for gold, predicted in pairs:
        score = Score()
        if gold.expressions or predicted.expressions:
            evaluation = evaluate([(gold, predicted)], reference)
            score = (evaluation.scores if name in SCORES else evaluation.categories)[name]
        rows.append((score.correct, score.predicted, score.gold))
    if not rows:
        raise VmweError("there are no sentences to resample")
    return np.array(rows, dtype=np.int64)


def _check_score(name: str, counts: _Counts) -> None:
    if name not in SCORES and not counts.any():
        raise VmweError(f"{name!r} is neither a category in use nor one of {', '.join(SCORES)}")


def _resample(counts: _Counts, samples: int, seed: int) -> _Counts:
    """The column totals of each draw of as many sentences, with replacement."""
    if samples < 1:
        raise VmweError("the bootstrap needs at least one sample")
    # Sentences with equal counts are interchangeable, so it is enough to draw how many of each
    # kind a sample holds. The cost then hardly depends on the size of the corpus.
    kinds, sizes = np.unique(counts, axis=0, return_counts=True)
    generator = np.random.default_rng(seed)
    batches = (min(left, _SAMPLES_AT_ONCE) for left in range(samples, 0, -_SAMPLES_AT_ONCE))
    return np.vstack(
        [generator.multinomial(len(counts), sizes / len(counts), n) @ kinds for n in batches]
    )


def _f(totals: _Counts) -> _Floats:
    correct, predicted, gold = totals.T
    return np.asarray(2 * correct / np.maximum(predicted + gold, 1))


def _bounds(values: _Floats, confidence: float) -> tuple[float, float]:
    if not 0 < confidence < 1:
        raise VmweError(f"the confidence must lie between 0 and 1, not {confidence}")
    low, high = np.quantile(values, [(1 - confidence) / 2, (1 + confidence) / 2])
    return float(low), float(high)
