"""The greedy search: each classifier on longer and longer heads of each ranking."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from ..engine.classifiers import Table
from ..engine.classifiers.learners import Examples, fit
from ..scoring import f_score
from ..settings import Settings
from .folds import Fold
from .plan import CLASSIFIERS, PAPER
from .ranking import rank_features

Trial = tuple[str, str, int]
"""A ranking, a classifier and a number of features."""

# Systems to compare with, which need no ranking.
ACCEPT_ALL: Trial = ("extraction", "", 0)
PAPER_SET: Trial = (PAPER, "", 0)
WITHOUT_LEMMAS: Trial = ("paper_without_lemmas", "", 0)


@dataclass(slots=True)
class Outcome:
    """What one fold gives. The counts are by category."""

    rankings: dict[str, list[str]]
    correct: dict[Trial, dict[str, float]]
    accepted: dict[Trial, dict[str, float]]
    sought: Counter[str]

    def score(self, trial: Trial, category: str | None) -> tuple[float, float, float] | None:
        """Precision, recall and F, unless the fold has nothing to find."""
        correct, accepted, sought = (
            sum(count for kind, count in counts.items() if category in (None, kind))
            for counts in (self.correct[trial], self.accepted[trial], self.sought)
        )
        if not sought:
            return None
        precision, recall = correct / (accepted or 1), correct / sought
        return precision, recall, f_score(precision, recall)


def rank_varying(
    examples: Examples, names: Sequence[str], peaks: Mapping[str, int], seed: int
) -> dict[str, dict[str, float]]:
    """A feature with one value can change no verdict, and would only take up FREQ's top."""
    codes = examples.table.codes
    columns = np.flatnonzero((codes != codes[0]).any(axis=0)).tolist() or [0]
    (varying,) = _narrow([examples], columns)
    return rank_features(varying, [names[i] for i in columns], peaks, seed)


def search_fold(
    fold: Fold,
    category: str | None,
    names: Sequence[str],
    peaks: Mapping[str, int],
    sizes: Sequence[int],
    seed: int,
) -> Outcome:
    """Rank and fit on the training folds' rows of one category, or of all, and test."""
    train, test = (rows.of_category(category) for rows in (fold.train, fold.test))
    scores = rank_varying(train.examples, names, peaks, seed)
    outcome = Outcome({ranking: list(of) for ranking, of in scores.items()}, {}, {}, fold.sought)
    column_of = {name: column for column, name in enumerate(names)}
    masks = {str(kind): test.categories == kind for kind in np.unique(test.categories)}

    # Rankings agree on some of their heads, and on the whole.
    @cache
    def verdicts(features: frozenset[str]) -> dict[str, np.typing.NDArray[np.bool_]]:
        seen, new = _narrow([train.examples, test.examples], [column_of[f] for f in features])
        return {name: fit(name, seen, seed).margins(new.table) > 0 for name in CLASSIFIERS}

    def record(trial: Trial, accepted: np.typing.NDArray[np.bool_]) -> None:
        _, labels, weights, _ = test.examples
        outcome.correct[trial] = {k: int(labels[accepted & m].sum()) for k, m in masks.items()}
        outcome.accepted[trial] = {k: weights[accepted & m].sum() for k, m in masks.items()}

    for ranking, features in outcome.rankings.items():
        for size in sizes:
            for classifier, accepted in verdicts(frozenset(features[:size])).items():
                record((ranking, classifier, size), accepted)
    paper = Settings.of(PAPER)
    unlexical = frozenset(name for name in paper.features if "LEMMA" not in name)
    record(PAPER_SET, verdicts(frozenset(paper.features))[paper.classifier])
    record(WITHOUT_LEMMAS, verdicts(unlexical)[paper.classifier])
    record(ACCEPT_ALL, np.ones(len(test.categories), bool))
    return outcome


def _narrow(parts: Sequence[Examples], columns: Iterable[int]) -> list[Examples]:
    """Only some features, with their codes numbered anew so that learners see no others."""
    chosen = sorted(columns)
    tables = [part.table.codes[:, chosen] for part in parts]
    is_used = np.zeros(parts[0].table.size, bool)
    for codes in tables:
        is_used[codes] = True
    renumbered = is_used.cumsum() - 1
    return [
        part._replace(table=Table(renumbered[codes], part.table.numbers, int(is_used.sum())))
        for part, codes in zip(parts, tables, strict=True)
    ]
