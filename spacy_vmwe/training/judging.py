"""Fit a judge: the classifier, then its calibration and threshold on held-out scores."""

from collections.abc import Iterable, Sequence
from itertools import islice

import numpy as np
from sklearn.linear_model import LogisticRegression

from ..engine.candidates import Candidate
from ..engine.classifiers import Encoder, Floats
from ..engine.classifiers.learners import Examples, fit
from ..engine.features import Feature, get_feature
from ..engine.model import Judge
from ..engine.model.competition import Competition
from ..errors import VmweError
from ..scoring import f_score
from ..settings import Settings
from .examples import Sentence

HeldOut = Sequence[tuple[Sentence, Sequence[Candidate]]]

_VALIDATION_FOLDS = 3
_THRESHOLDS = np.linspace(0.1, 0.7, 61)
_SMOOTHING = 11
_MIN_EXAMPLES = 5


def tabulate(
    held_out: HeldOut, features: Sequence[Feature], min_count: int = 1
) -> tuple[Encoder, Examples]:
    """A row for each candidate."""
    candidates = [candidate for _, found in held_out for candidate in found]
    labelled = np.array([(*s.label(c), s.fold) for s, found in held_out for c in found], float)
    positives = int(labelled[:, 0].sum()) if candidates else 0
    if positives < _MIN_EXAMPLES:
        raise VmweError(
            f"the corpus is too small to learn from: only {positives} of its expressions can be "
            "found from its other sentences; about 200 annotated expressions are enough"
        )
    columns = [list(map(feature.function, candidates)) for feature in features]
    encoder = Encoder.fit(columns, (feature.is_numeric for feature in features), min_count)
    labels, weights, folds = labelled.T
    table = encoder.encode(columns, len(candidates))
    return encoder, Examples(table, labels.astype(bool), weights, folds.astype(int))


def fit_judge(held_out: HeldOut, settings: Settings) -> tuple[Judge, dict[str, float]]:
    """The judge, and its cross-validated precision, recall and F."""
    features = [get_feature(name) for name in dict.fromkeys(settings.features)]
    encoder, examples = tabulate(held_out, features, 1 if settings.strict else 2)
    margins = _cross_validate(examples, settings)
    judge = Judge(features, encoder, fit(settings.classifier, examples, settings.seed))
    judge.calibration = _calibration(margins, examples)
    scores = judge.calibrate(margins)
    if settings.competition:
        scores = _compete(judge, (found for _, found in held_out), scores, examples)
    gold = sum(len(sentence.expressions) for sentence, _ in held_out)
    if settings.tune_threshold:
        curve = [_measure(scores >= threshold, examples, gold)["f"] for threshold in _THRESHOLDS]
        # The curve is flat and noisy near its top.
        padded = np.pad(curve, _SMOOTHING // 2, "edge")
        smooth = np.convolve(padded, np.ones(_SMOOTHING), "valid")
        best = _THRESHOLDS[smooth >= smooth.max() - 1e-9]
        judge.threshold = round(float(best[len(best) // 2]), 2)
    else:
        judge.threshold = float(judge.calibrate(np.array([1e-9]))[0])
    return judge, _measure(scores >= judge.threshold, examples, gold)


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


def _compete(
    judge: Judge, sentences: Iterable[Sequence[Candidate]], scores: Floats, examples: Examples
) -> Floats:
    rows = zip(scores.tolist(), examples.labels.tolist(), strict=True)
    labelled = [
        [(c, *row) for c, row in zip(found, islice(rows, len(found)), strict=True)]
        for found in sentences
    ]
    contenders = [[row for row in sentence if row[1] >= _THRESHOLDS[0]] for sentence in labelled]
    judge.competition = Competition.learn(contenders)
    settled: dict[Candidate, float] = {}
    for sentence in contenders:
        settled.update(judge.competition.settle((row[:2] for row in sentence), judge.threshold))
    return np.array([settled.get(c, score) for sentence in labelled for c, score, _ in sentence])


def _measure(
    accepted: np.typing.NDArray[np.bool_], examples: Examples, gold: int
) -> dict[str, float]:
    correct = int(examples.labels[accepted].sum())
    precision, recall = correct / max(float(examples.weights[accepted].sum()), 1), correct / gold
    scores = {"p": precision, "r": recall, "f": f_score(precision, recall)}
    return {name: round(score, 4) for name, score in scores.items()}
