"""Measure held-out scores, and choose the threshold that does best on every kind of data."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..engine.classifiers import Floats
from ..expression import is_nonverbal
from ..scoring import f_score
from .learner import HeldOut
from .sentences import TrainingSentence

LOWEST = 0.1

Scores = dict[str, float]

_THRESHOLDS = np.linspace(LOWEST, 0.7, 61)
_SMOOTHING = 11
_CORPUS = "cross-validation"
_MATCHES = "cross-validation, labelled matches"


class Trial(NamedTuple):
    """Held-out candidates of one kind of data."""

    scores: Floats
    labels: Floats
    weights: Floats
    gold: int

    @classmethod
    def of(cls, held_out: HeldOut) -> dict[str, "Trial"]:
        rows: dict[str, list[tuple[float, bool, float]]] = defaultdict(list)
        gold: Counter[str] = Counter()
        for sentence, found in held_out:
            gold.update(_kind(sentence, e.category) for e in sentence.expressions)
            for c in found:
                is_right, weight = sentence.label(c)
                # A corpus is measured by its own labels, however little its silence teaches.
                weight = weight if is_right else sentence.weight(c.members)
                rows[_kind(sentence, c.category)].append((c.score, is_right, weight))
        # Matches are picked for being hard, so whole sentences say more where there are any.
        names = [name for name in gold if name != _MATCHES] or [_MATCHES]
        columns = {name: np.array(rows[name], float).reshape(-1, 3).T for name in names}
        return {name: cls(c[0], c[1], c[2], gold[name]) for name, c in columns.items()}

    def measure(self, threshold: float) -> Scores:
        accepted = self.scores >= threshold
        correct = float(self.labels[accepted].sum())
        p, r = correct / max(float(self.weights[accepted].sum()), 1), correct / self.gold
        return {"p": round(p, 4), "r": round(r, 4), "f": round(f_score(p, r), 4)}


def best_threshold(trials: Sequence[Trial]) -> float:
    curve = [sum(trial.measure(threshold)["f"] for trial in trials) for threshold in _THRESHOLDS]
    # The curve is flat and noisy near its top.
    smooth = np.convolve(np.pad(curve, _SMOOTHING // 2, "edge"), np.ones(_SMOOTHING), "valid")
    best = _THRESHOLDS[smooth >= smooth.max() - 1e-9]
    return round(float(best[len(best) // 2]), 2)


def _kind(sentence: TrainingSentence, category: str) -> str:
    if not sentence.is_complete:
        return _MATCHES
    name = _CORPUS if sentence.review is None else f"{_CORPUS}, labelled sentences"
    return f"{name}, non-verbal" if is_nonverbal(category) else name
