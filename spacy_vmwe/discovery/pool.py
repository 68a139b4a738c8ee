"""The candidates that a corpus yields, before they are ranked."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ..parsing.parse import fold
from .alignment import ParallelCorpus
from .bayes import Flags
from .counting import Counts
from .general import zipf_frequencies
from .joined import JoinedCounts
from .measures import MEASURES, Floats
from .networks import bundled, log_odds
from .ngrams import LONG_SIZES
from .reading import read_texts
from .termhood import Evidence
from .terms import MIN_COUNT, Terms, find_terms
from .words import TermWord, spell


@dataclass
class Pool:
    """Lists and arrays run over the bigrams that pass the filters, and then the trigrams."""

    counts: Counts
    min_count: int = MIN_COUNT
    joined: JoinedCounts | None = None

    @classmethod
    def of_texts(
        cls, texts: Iterable[str | Doc] | Doc, nlp: Language, min_count: int = MIN_COUNT
    ) -> "Pool":
        texts = [texts] if isinstance(texts, str | Doc) else texts
        return cls(Counts.of_sentences(read_texts(texts, nlp), str(nlp.lang)), min_count)

    @classmethod
    def of_parallel(
        cls, corpus: ParallelCorpus, nlp: Language, min_count: int = MIN_COUNT
    ) -> "Pool":
        """The candidates of the source language. Those of the target need `corpus.reversed()`."""
        joined = JoinedCounts()
        sentences = joined.watch(corpus, read_texts(corpus.source, nlp), str(nlp.lang))
        return cls(Counts.of_sentences(sentences, str(nlp.lang)), min_count, joined)

    @cached_property
    def terms(self) -> Sequence[Terms]:
        return find_terms(self.counts.ngrams, self.counts.lang, self.min_count)

    @cached_property
    def long_terms(self) -> Sequence[Terms]:
        """Those of four to six words, which the paper's methods leave out."""
        return find_terms(self.counts.ngrams, self.counts.lang, self.min_count, LONG_SIZES)

    @cached_property
    def keys(self) -> list[str]:
        """The expressions, folded."""
        return [fold(expression) for terms in self.terms for expression in terms.expressions]

    @cached_property
    def measures(self) -> dict[str, Floats]:
        return {name: np.hstack([t.measures[name] for t in self.terms]) for name in MEASURES}

    @cached_property
    def termhood(self) -> Floats:
        """The log-odds of being a term, by the bundled ranking."""
        return np.hstack([self.termhood_of(terms) for terms in self.terms])

    def termhood_of(self, terms: Terms) -> Floats:
        if not len(terms):
            return np.zeros(0)
        return log_odds(bundled()[self._evidence.network_name], self._evidence.features(terms))

    @cached_property
    def _evidence(self) -> Evidence:
        return Evidence(self.counts.ngrams, self.counts.lang, zipf_frequencies(self.counts.lang))

    @cached_property
    def aligned(self) -> dict[str, tuple[TermWord, ...]]:
        """The alignment-based candidates, n-grams or not."""
        return self.joined.filtered(self.counts.lang, self.min_count) if self.joined else {}

    @cached_property
    def is_aligned(self) -> Flags:
        return np.array([key in self.aligned for key in self.keys], bool)

    def attested(self, glossary: Iterable[str]) -> set[str]:
        """The glossary's terms that occur `min_count` times, as n-grams or as aligned words."""
        wanted, ngrams = set(map(glossary_key, glossary)), self.counts.ngrams
        openers = {term.partition(" ")[0] for term in wanted}
        can_open = np.array([fold(word.text) in openers for word in ngrams.words], bool)
        found: Counter[str] = Counter()
        for table in (ngrams.tables[2], ngrams.tables[3]):
            rows = can_open[table.words[0]]
            for ids, count in zip(
                table.words.T[rows].tolist(), table.tallies[0, rows], strict=True
            ):
                found[fold(spell([ngrams.words[i] for i in ids]))] += count
        return {term for term in wanted if found[term] >= self.min_count or term in self.aligned}


def glossary_key(term: str) -> str:
    return " ".join(fold(term).split())
