"""Term candidates: the paper's filters, and each candidate's association."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..parsing.parse import fold
from .measures import MEASURES, Floats, associate, bigram_table, trigram_table
from .ngrams import SHORT_SIZES, TALLIES, Ints, NgramCounts, add_by, group, sum_by
from .words import TermWord, is_function_word, is_word, spell

MIN_COUNT = 5


@dataclass
class Terms:
    """The candidates of one size, whatever their case, lemmas and tags."""

    counts: NgramCounts
    words: Ints
    """The words of each candidate's most frequent variant, as numbered in `counts`."""
    tallies: dict[str, Ints]
    examples: Ints
    table: Floats
    measures: dict[str, Floats]
    unfiltered: int
    """How many distinct n-grams there were."""

    def __len__(self) -> int:
        return len(self.examples)

    @cached_property
    def members(self) -> list[list[TermWord]]:
        return [[self.counts.words[i] for i in column] for column in self.words.T.tolist()]

    @cached_property
    def expressions(self) -> list[str]:
        return list(map(spell, self.members))


def find_terms(
    counts: NgramCounts, lang: str, min_count: int = MIN_COUNT, sizes: Sequence[int] = SHORT_SIZES
) -> list[Terms]:
    """The n-grams of each size that pass the filters. Only the short ones have measures."""
    words = counts.words
    numbers: dict[str, int] = {}
    bare = np.array([numbers.setdefault(fold(w.text), len(numbers)) for w in words], int)
    whole = [numbers.setdefault(fold(w.elided + w.text), len(numbers)) for w in words]
    is_usable = np.array([is_word(word.text) for word in words], bool)
    can_lead = np.array([not is_function_word(word, lang) for word in words], bool)
    is_lower = np.array([word.text[:1].islower() for word in words], bool)
    found = []
    for size in sizes:
        variants, tallies, examples = counts.tables[size]
        forms = [bare[variants[0]], *np.array(whole, int)[variants[1:]]]
        ngrams, distinct = group(forms)
        joint = sum_by(ngrams, tallies[0])
        # A capital that only opens a sentence or a heading is no part of the term.
        votes = tallies[0] + (is_lower[variants].sum(0, dtype=np.int64) << 48)
        rows = np.flatnonzero(joint[ngrams] >= min_count)
        usual = rows[_best(ngrams[rows], tallies[0][rows])]
        passes = is_usable[variants[:, usual]].all(0) & can_lead[variants[0, usual]]
        usual = rows[_best(ngrams[rows], votes[rows])][passes]
        kept = ngrams[usual]
        rows = rows[np.isin(ngrams[rows], kept, kind="table")]
        owners = np.searchsorted(kept, ngrams[rows])
        sums = add_by(owners, tallies.take(rows, 1), np.zeros((len(TALLIES), len(kept)), int))
        table, measures = np.zeros(0), dict.fromkeys(MEASURES, np.full(len(kept), np.nan))
        if size in SHORT_SIZES:
            table = _contingency([row[distinct] for row in forms], joint, kept)
            measures = associate(table)
        named = dict(zip(TALLIES, sums, strict=True))
        terms = Terms(
            counts, variants[:, usual], named, examples[usual], table, measures, len(joint)
        )
        found.append(terms)
    return found


def _best(groups: Ints, votes: Ints) -> Ints:
    """The place of each group's highest vote, the first of equal ones, in the groups' order."""
    order = np.lexsort((-votes, groups))
    return order.compress(np.diff(groups[order], prepend=-1) != 0)


def _contingency(forms: list[Ints], joint: Floats, kept: Ints) -> Floats:
    """Margins come from all n-grams, filtered or not."""

    def margin(*places: int) -> Floats:
        numbers = group(forms[i] for i in places)[0] if len(places) > 1 else forms[places[0]]
        return sum_by(numbers, joint)[numbers[kept]]

    if len(forms) == 2:
        return bigram_table(joint[kept], margin(0), margin(1), joint.sum())
    return trigram_table(
        n111=joint[kept],
        n1pp=margin(0),
        np1p=margin(1),
        npp1=margin(2),
        n11p=margin(0, 1),
        n1p1=margin(0, 2),
        np11=margin(1, 2),
        nppp=joint.sum(),
    )
