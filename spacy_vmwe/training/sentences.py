"""Training sentences: their folds, and what each says of a candidate."""

import math
from collections import Counter
from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from ..corpus import Corpus
from ..corpus.labelled import Review
from ..engine.candidates import Candidate
from ..expression import Expression, is_nonverbal, share_most
from ..parsing.parse import Parse

_BLOCKS_PER_FOLD = 4
_MAX_WEIGHT = 10.0
# The weight of a corpus's silence on a well-formed match of a listed entry: one that it may have
# overlooked, and one that it never labels.
_OVERSIGHT, _HABIT = 0.3, 0.03


class TrainingSentence(NamedTuple):
    parse: Parse
    expressions: Sequence[Expression]
    fold: int
    missing: float = 1.0
    """How many sentences an ordinary co-occurrence in this one stands for."""
    review: Review | None = None
    """None in a corpus, which has all its expressions labelled, by its own habits."""
    is_verbal_only: bool = False
    """Whether its corpus labels no other kind."""
    never_labelled: Container[str] = ()
    """The keys of entries that sheets of labels accept, and that no corpus labels."""

    @property
    def is_complete(self) -> bool:
        return self.review is None or self.review.is_complete

    def label(self, candidate: Candidate) -> tuple[bool, float]:
        """Whether a candidate is an expression, and its weight: 0 where nobody has said."""
        members = candidate.members
        if any(members == expression.members for expression in self.expressions):
            return True, 1.0
        if review := self.review:
            if any(share_most(members, doubtful.members) for doubtful in review.doubtful):
                return False, 0.0
            is_rejected = any(members == rejected.members for rejected in review.rejected)
            return False, float(review.is_complete or is_rejected)
        if not self.covers(candidate.category):
            return False, 0.0
        if not self.overlooks(candidate):
            return False, self.weight(members)
        is_habit = candidate.key in self.never_labelled
        return False, _HABIT if is_habit else _OVERSIGHT * self.weight(members)

    def covers(self, category: str) -> bool:
        """Whether it would have a label for every expression of this category."""
        return self.is_complete and not (self.is_verbal_only and is_nonverbal(category))

    def overlooks(self, candidate: Candidate) -> bool:
        """Whether a corpus may have left an idiom unlabelled out of habit or by oversight."""
        listed = candidate.listed
        return (
            self.review is None
            and listed is not None
            and (listed.literal == "rarely" or candidate.key in self.never_labelled)
            and candidate.pieces == 1
            and not any(share_most(candidate.members, e.members) for e in self.expressions)
        )

    def weight(self, words: Sequence[int]) -> float:
        """Words of an expression are there because of it, so they stand only for themselves."""
        if self.missing > 1 and any(i in e.members for e in self.expressions for i in words):
            return 1.0
        return self.missing


def assign_folds(
    corpora: Iterable[Corpus], folds: int, weigh_filtered: bool = True
) -> list[TrainingSentence]:
    """Folds are runs of sentences, because a text repeats its own expressions."""
    sentences = []
    for corpus in corpora:
        labelled = [e for _, expressions in corpus.sentences for e in expressions]
        is_verbal_only = not any(is_nonverbal(expression.category) for expression in labelled)
        missing = _sampling_weight(corpus.tally) if weigh_filtered and not corpus.reviews else 1.0
        passed = 0
        for i, (parse, expressions) in enumerate(corpus.sentences):
            fold = passed * folds * _BLOCKS_PER_FOLD // (len(labelled) + 1) % folds
            passed += len(expressions)
            # A sheet has the matches of one entry side by side, and they come from anywhere.
            fold, review = (i % folds, corpus.reviews[i]) if corpus.reviews else (fold, None)
            sentences.append(
                TrainingSentence(parse, expressions, fold, missing, review, is_verbal_only)
            )
    return sentences


def _sampling_weight(tally: Counter[int]) -> float:
    """A file that keeps only sentences with an expression lacks most literal co-occurrences.

    It has those that happen to share a sentence with an expression. How likely that is follows
    from the mean number of expressions in a sentence, taken as a Poisson without its zeros.
    """
    if not tally or tally[0] > 0.02 * tally.total():
        return 1.0
    rate = mean = sum(count * sentences for count, sentences in tally.items()) / tally.total()
    for _ in range(200):
        rate = mean * -math.expm1(-rate)
    return 1 / max(-math.expm1(-rate), 1 / _MAX_WEIGHT)
