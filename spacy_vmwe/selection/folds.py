"""One round of cross-validation as tables.

No label of the fold that tests it is learnt from, but for which types occur twice in the corpus.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..corpus import Corpus, learn_forms
from ..engine.candidates import Extractor
from ..engine.classifiers import Table
from ..engine.classifiers.learners import Examples
from ..engine.features import get_feature
from ..engine.lexicon.attested import analyse
from ..errors import VmweError
from ..settings import Settings
from ..training.judging import label, tabulate
from ..training.learner import HeldOut, Learner
from ..training.sentences import TrainingSentence, assign_folds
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


def learner_of(corpora: Sequence[Corpus], folds: int, settings: Settings, lang: str) -> Learner:
    sentences = assign_folds(corpora, folds, settings.weigh_filtered)
    return Learner(sentences, learn_forms(corpora, lang), settings)


def extracted(sentences: Sequence[TrainingSentence], extractor: Extractor) -> HeldOut:
    return list(zip(sentences, extractor([s.parse for s in sentences]), strict=True))


def prepare_fold(
    fold: int, corpora: Sequence[Corpus], folds: int, settings: Settings, lang: str
) -> tuple[Fold, Extractor, Frequencies]:
    """The fold's tables, its lexicon, and FREQ's counts on its training text.

    A number that no sentence has gives those of the whole corpus, with nothing to test on.
    """
    features = [get_feature(name) for name in settings.features]
    learner = learner_of(corpora, folds, settings, lang)
    train = list(learner.held_out(fold))
    try:
        encoder, examples = tabulate(train, features)
    except VmweError:
        raise too_small("a fold's training part repeats too few of its expressions") from None
    extractor = learner.extractor(fold)
    test = extracted([s for s in learner.sentences if s.fold == fold], extractor)
    candidates = [c for _, found in test for c in found]
    table = examples.table.rows(np.zeros(0, int))
    if candidates:
        table = encoder.encode((map(f.function, candidates) for f in features), len(candidates))
    frequencies = Frequencies()
    for _, found in train:
        for candidate in found:
            frequencies.add(fold, candidate)
    tested = Examples(table, *label(test))
    tables = Fold(_rows(examples, train), _rows(tested, test), sought(test, extractor))
    return tables, extractor, frequencies


def sought(found: HeldOut, extractor: Extractor) -> Counter[str]:
    """What the paper measures recall against: the expressions of types seen often enough."""
    forms = extractor.lexicon.forms
    known = {
        e.key: e.category for e in extractor.lexicon if not extractor.conditions.is_too_rare(e)
    }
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
