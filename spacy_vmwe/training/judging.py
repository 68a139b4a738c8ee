"""Fit a judge: the classifier, then its calibration and threshold on held-out scores."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from ..engine.candidates import Candidate
from ..engine.classifiers import Encoder, Floats
from ..engine.classifiers.learners import Examples, fit
from ..engine.features import Feature, get_feature
from ..engine.model import Judge
from ..engine.model.competition import Competition
from ..errors import VmweError
from ..settings import Settings
from .learner import HeldOut
from .threshold import LOWEST, Scores, Trial, best_threshold

_VALIDATION_FOLDS = 3
_MIN_EXAMPLES = 5


def label(held_out: HeldOut) -> tuple[NDArray[np.bool_], Floats, NDArray[np.intp]]:
    """Each candidate's class, weight and fold."""
    rows = np.array([(*s.label(c), s.fold) for s, found in held_out for c in found], float)
    labels, weights, folds = rows.reshape(-1, 3).T
    return labels.astype(bool), weights, folds.astype(np.intp)


def tabulate(
    held_out: HeldOut, features: Sequence[Feature], min_count: int = 1
) -> tuple[Encoder, Examples]:
    """A row for each candidate."""
    candidates = [candidate for _, found in held_out for candidate in found]
    labels, weights, folds = label(held_out)
    if labels.sum() < _MIN_EXAMPLES:
        raise VmweError(
            f"the corpus is too small to learn from: only {labels.sum()} of its expressions can be "
            "found from its other sentences; about 200 annotated expressions are enough"
        )
    columns = [list(map(feature.function, candidates)) for feature in features]
    encoder = Encoder.fit(columns, (feature.is_numeric for feature in features), min_count)
    return encoder, Examples(encoder.encode(columns, len(candidates)), labels, weights, folds)


def fit_judge(held_out: HeldOut, settings: Settings) -> tuple[Judge, dict[str, Scores]]:
    """The judge, and its cross-validated precision, recall and F on each kind of data."""
    held_out = [(s, [c for c in found if s.label(c)[1]]) for s, found in held_out]
    features = [get_feature(name) for name in dict.fromkeys(settings.features)]
    encoder, examples = tabulate(held_out, features, settings.min_value_count)
    margins = _cross_validate(examples, settings)
    judge = Judge(features, encoder, fit(settings.classifier, examples, settings.seed))
    judge.calibration = _calibration(margins, examples)
    candidates = (candidate for _, found in held_out for candidate in found)
    for candidate, score in zip(candidates, judge.calibrate(margins).tolist(), strict=True):
        candidate.own_score = candidate.score = score
    if settings.competition:
        judge.competition = _compete(held_out)
    trials = Trial.of(held_out)
    if settings.tune_threshold:
        judge.threshold = best_threshold(list(trials.values()))
    else:
        judge.threshold = float(judge.calibrate(np.array([1e-9]))[0])
    return judge, {name: trial.measure(judge.threshold) for name, trial in trials.items()}


def _cross_validate(examples: Examples, settings: Settings) -> Floats:
    margins = np.zeros(len(examples.labels))
    groups = examples.folds % _VALIDATION_FOLDS
    for group in np.unique(groups):
        classifier = fit(settings.classifier, examples.rows(groups != group), settings.seed)
        margins[groups == group] = classifier.margins(examples.table.rows(groups == group))
    return margins


def _calibration(margins: Floats, examples: Examples) -> tuple[float, float]:
    """Platt's scaling. Two made-up examples at each end keep it rising, even for one class."""
    inputs = np.append(margins, [-1, -1, 1, 1])[:, None]
    labels = np.append(examples.labels, [False, False, True, True])
    fitted = LogisticRegression().fit(inputs, labels, np.append(examples.weights, np.ones(4)))
    return max(fitted.coef_.item(), 0.01), fitted.intercept_.item()


def _compete(held_out: HeldOut) -> Competition:
    contenders: list[dict[Candidate, bool]] = [
        {c: sentence.label(c)[0] for c in found if c.score >= LOWEST}
        for sentence, found in held_out
    ]
    competition = Competition.learn(contenders)
    for labels in contenders:
        competition.settle(list(labels), LOWEST)
    return competition
