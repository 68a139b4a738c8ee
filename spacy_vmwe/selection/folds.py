"""One round of cross-validation as tables. Nothing in it is learnt from the fold that tests it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..corpus import Corpus, LabelledParse, learn_forms
from ..engine.candidates import Extractor
from ..engine.classifiers import Table
from ..engine.classifiers.learners import Examples
from ..engine.features import get_feature
from ..engine.lexicon.attested import analyse
from ..errors import VmweError
from ..settings import Settings
from ..training.examples import Learner, Sentence
from ..training.judging import HeldOut, tabulate
from .frequencies import Frequencies


class Rows(NamedTuple):
    examples: Examples
    categories: NDArray[np.str_]
    """The category of each row's entry."""

    def of_category(self, category: str | None) -> "Rows":
        if category is None:
            return self
        chosen = self.categories == category
        return Rows(self.examples.rows(chosen), self.categories[chosen])


@dataclass(slots=True)
class Fold:
    train: Rows
    test: Rows
    sought: Counter[str]
    """The test fold's expressions that the lexicon looks for, by category."""


def learn_without(
    fold: int | None,
    sentences: Sequence[Sentence],
    contractions: Counter[tuple[str, ...]],
    settings: Settings,
    lang: str,
) -> Learner:
    kept = [s for s in sentences if s.fold != fold]
    corpus = Corpus("", [LabelledParse(s.parse, list(s.expressions)) for s in kept], contractions)
    return Learner(kept, learn_forms([corpus], lang), settings)


def prepare_fold(
    fold: int,
    sentences: Sequence[Sentence],
    contractions: Counter[tuple[str, ...]],
    settings: Settings,
    lang: str,
) -> tuple[Fold, Extractor, Frequencies]:
    """The fold's tables, its lexicon, and FREQ's counts on its training text.

    A number that no sentence has gives those of the whole corpus, with nothing to test on.
    """
    features = [get_feature(name) for name in settings.features]
    learner = learn_without(fold, sentences, contractions, settings, lang)
    train = list(learner.held_out())
    try:
        encoder, examples = tabulate(train, features)
    except VmweError:
        raise too_small("a fold's training part repeats too few of its expressions") from None
    extractor = learner.extractor()
    test = [(s, extractor(s.parse)) for s in sentences if s.fold == fold]
    candidates = [c for _, found in test for c in found]
    table = examples.table.rows(np.zeros(0, int))
    if candidates:
        table = encoder.encode((map(f.function, candidates) for f in features), len(candidates))
    labels, weights = label(test)
    tested = Examples(table, labels, weights, np.full(len(labels), fold))
    frequencies = Frequencies()
    for _, found in train:
        for candidate in found:
            frequencies.add(fold, candidate)
    tables = Fold(_rows(examples, train), _rows(tested, test), sought(test, extractor))
    return tables, extractor, frequencies


def label(found: HeldOut) -> tuple[NDArray[np.bool_], NDArray[np.float64]]:
    """Each candidate's class and weight."""
    pairs = np.array([s.label(c) for s, candidates in found for c in candidates], float)
    labels, weights = pairs.reshape(-1, 2).T
    return labels.astype(bool), weights


def sought(found: HeldOut, extractor: Extractor) -> Counter[str]:
    """What the paper measures recall against: the expressions of types seen often enough."""
    least, forms = extractor.matcher.conditions.min_frequency, extractor.lexicon.forms
    known = {entry.key: entry.category for entry in extractor.lexicon if entry.frequency >= least}
    counts: Counter[str] = Counter()
    for sentence, candidates in found:
        extracted = {c.members: c.category for c in candidates}
        for members, expression in {e.members: e for e in sentence.expressions}.items():
            (occurrence,) = analyse([(sentence.parse, expression)], forms, repair=False)
            if category := extracted.get(members) or known.get(occurrence.key):
                counts[category] += 1
    return counts


def too_small(reason: str) -> VmweError:
    return VmweError(
        f"the corpus is too small to cross-validate: {reason}; the study needs a few hundred "
        "annotated expressions, many of which occur three times or more"
    )


def _rows(examples: Examples, found: HeldOut) -> Rows:
    codes, numbers, size = examples.table
    narrow = examples._replace(table=Table(codes.astype(np.int32), numbers, size))
    return Rows(narrow, np.array([c.category for _, group in found for c in group], str))
