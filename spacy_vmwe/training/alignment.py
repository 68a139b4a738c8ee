"""Tie each label to the dictionary's entry that matches it, if one does."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..engine.candidates import Candidate, Extractor
from ..engine.lexicon.attested import Occurrence, analyse
from ..expression import Expression, is_verbal, share_most
from .sentences import TrainingSentence


class Aligned(NamedTuple):
    sentences: list[TrainingSentence]
    occurrences: list[Occurrence]
    """One for each of their expressions."""


def align(sentences: Iterable[TrainingSentence], dictionary: Extractor) -> Aligned:
    """A sheet's label takes the words of the entry, since people differ over small words."""
    aligned: list[TrainingSentence] = []
    listed: list[Occurrence | None] = []
    for sentence in sentences:
        parse, review = sentence.parse, sentence.review
        if not (sentence.expressions or (review and review.rejected)):
            aligned.append(sentence)
            continue
        matches = dictionary.matcher.matches(dictionary.reader.scan(parse))
        chosen = [_best(matches, e, is_loose=bool(review)) for e in sentence.expressions]
        listed += map(_occurrence, chosen)
        if review:
            rejected = [_moved(e, _best(matches, e, is_loose=True)) for e in review.rejected]
            review = review._replace(rejected=rejected)
        expressions = list(map(_moved, sentence.expressions, chosen))
        aligned.append(sentence._replace(expressions=expressions, review=review))
    labelled = [(s.parse, expression) for s in aligned for expression in s.expressions]
    others = [pair for pair, occurrence in zip(labelled, listed, strict=True) if not occurrence]
    repair = dictionary.conditions.mend_lemmas
    analysed = iter(analyse(others, dictionary.lexicon.forms, repair=repair))
    occurrences = [occurrence or next(analysed) for occurrence in listed]
    return Aligned(_with_habits(aligned, occurrences), occurrences)


def _with_habits(
    sentences: list[TrainingSentence], occurrences: Sequence[Occurrence]
) -> list[TrainingSentence]:
    """Tell each sentence which entries the corpora leave out."""
    in_sheets: set[str] = set()
    in_corpora: set[str] = set()
    reviews = (sentence.review for sentence in sentences for _ in sentence.expressions)
    for review, occurrence in zip(reviews, occurrences, strict=True):
        (in_sheets if review else in_corpora).add(occurrence.key)
    never_labelled = in_sheets - in_corpora
    return [sentence._replace(never_labelled=never_labelled) for sentence in sentences]


def _best(matches: Sequence[Candidate], label: Expression, is_loose: bool) -> Candidate | None:
    def is_named(match: Candidate) -> bool:
        return bool(match.known and label.headword in (match.known.headword, match.known.canonical))

    def fit(match: Candidate) -> tuple[int, bool, int]:
        return -len({*match.members} ^ {*label.members}), is_named(match), match.slot_fit

    fitting = [
        match
        for match in matches
        if is_verbal(match.category) == is_verbal(label.category)
        and (
            match.members == label.members
            or (is_loose and is_named(match) and share_most(match.members, label.members))
        )
    ]
    return max(fitting, key=fit, default=None)


def _moved(label: Expression, match: Candidate | None) -> Expression:
    return label._replace(members=match.members) if match else label


def _occurrence(match: Candidate | None) -> Occurrence | None:
    if match is None or match.known is None:
        return None
    return Occurrence(match.parse, match.category, match.known, tuple(match.places))
