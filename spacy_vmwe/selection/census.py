"""The sizes of corpora and of what is extracted from them: the paper's Tables 1, 2 and 6."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from ..corpus import Corpus
from ..engine.candidates import Extractor
from ..engine.lexicon.attested import analyse
from ..training.judging import label
from ..training.learner import HeldOut
from ..training.trainer import describe
from .folds import sought


def corpus_row(corpora: Sequence[Corpus], extractor: Extractor) -> dict[str, Any]:
    sentences = [sentence for corpus in corpora for sentence in corpus.sentences]
    labelled = [(parse, e) for parse, expressions in sentences for e in expressions]
    known = {entry.key for entry in extractor.lexicon}
    occurrences = analyse(labelled, extractor.lexicon.forms, repair=False)
    return {
        "files": [corpus.name for corpus in corpora],
        "sentences": sum(describe(corpus)["sentences"] for corpus in corpora),
        "words": sum(len(parse.words) for parse, _ in sentences),
        "expressions": sum(describe(corpus)["expressions"] for corpus in corpora),
        "seen": sum(occurrence.key in known for occurrence in occurrences),
    }


def extraction_row(found: HeldOut, extractor: Extractor) -> dict[str, Any]:
    labels, *_ = label(found)
    return candidate_counts(len(labels), int(labels.sum()), sought(found, extractor).total())


def candidate_counts(candidates: int, positive: int, wanted: int) -> dict[str, Any]:
    return {
        "candidates": candidates,
        "positive": positive,
        "negative": candidates - positive,
        "p": round(positive / (candidates or 1), 4),
        "r": round(positive / (wanted or 1), 4),
    }


def category_rows(extractor: Extractor) -> dict[str, dict[str, int]]:
    """The types that are looked for, and their annotated occurrences."""
    types: Counter[str] = Counter()
    occurrences: Counter[str] = Counter()
    for entry in extractor.lexicon:
        if entry.frequency >= extractor.conditions.min_frequency:
            types[entry.category] += 1
            occurrences[entry.category] += entry.frequency
    return {k: {"types": types[k], "occurrences": n} for k, n in occurrences.most_common()}
