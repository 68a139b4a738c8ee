"""Alignment-based candidates: the words of a line that the aligner joins, even across a gap."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import dropwhile

from ..parsing.parse import fold
from ..parsing.tidy import tidy
from .alignment import Links, ParallelCorpus
from .ngrams import example_order
from .words import TermSentence, TermWord, is_function_word, is_word, spell


@dataclass(slots=True)
class JoinedCounts:
    """Sequences of two and three words, by their folded spelling."""

    variants: dict[str, Counter[tuple[TermWord, ...]]] = field(default_factory=dict)
    examples: dict[str, str] = field(default_factory=dict)

    def watch(
        self, corpus: ParallelCorpus, sentences: Iterable[TermSentence], lang: str
    ) -> Iterator[TermSentence]:
        """Count while the source's sentences pass through, so that they are parsed only once."""
        stream = iter(sentences)
        for line, links in zip(corpus.source, corpus.links, strict=True):
            words: list[TermWord] = []
            sizes = _chunk_sizes(line, lang)
            missing = sum(sizes)
            while missing > 0:
                sentence = next(stream)
                yield sentence
                words += sentence.words
                missing -= sum(len(word.elided + word.text) for word in sentence.words)
            chunks = _chunks(sizes, words)
            for positions in joined_positions(links):
                self._add(tuple(word for i in positions for word in chunks[i]), line)

    def filtered(self, lang: str, min_count: int) -> dict[str, tuple[TermWord, ...]]:
        """The sequences that pass the paper's filters, each with its usual words."""
        usual = {
            key: max(variants, key=lambda words: (variants[words], words))
            for key, variants in sorted(self.variants.items())
            if variants.total() >= min_count
        }
        return {
            key: words
            for key, words in usual.items()
            if all(is_word(word.text) for word in words) and not is_function_word(words[0], lang)
        }

    def _add(self, words: tuple[TermWord, ...], line: str) -> None:
        # A word that recurs in a line gets joined to itself, through its one translation.
        if len(words) in (2, 3) and len({fold(word.text) for word in words}) == len(words):
            key = fold(spell(words))
            self.variants.setdefault(key, Counter())[words] += 1
            self.examples[key] = min(self.examples.get(key, line), line, key=example_order)


def joined_positions(links: Links) -> list[list[int]]:
    """Groups of source positions that links connect, through one target word or several."""
    sources: dict[int, set[int]] = defaultdict(set)
    for source, target in links:
        sources[target].add(source)
    groups: list[set[int]] = []
    for shared in sources.values():
        if len(shared) > 1:
            merged = shared.union(*(group for group in groups if group & shared))
            groups = [*(group for group in groups if not group & shared), merged]
    return sorted(map(sorted, groups))


def _chunk_sizes(line: str, lang: str) -> list[int]:
    """How many characters each stretch between spaces has in the tidy text, which is parsed."""
    starts = [chunk.start() for chunk in re.finditer(r"\S+", line)]
    tidied = tidy(line, lang, keep_spelling=True)
    sizes = [0] * len(starts)
    for character, origin in zip(tidied.text, tidied.origins, strict=False):
        if not character.isspace():
            sizes[bisect_right(starts, origin) - 1] += 1
    return sizes


def _chunks(sizes: Iterable[int], words: Iterable[TermWord]) -> list[list[TermWord]]:
    """The words of each stretch between spaces, without the punctuation around them."""
    stream, chunks, missing = iter(words), [], 0
    for size in sizes:
        chunk = []
        missing += size
        while missing > 0:
            chunk.append(next(stream))
            missing -= len(chunk[-1].elided + chunk[-1].text)
        chunks.append(_trim(_trim(chunk)[::-1])[::-1] or chunk)
    return chunks


def _trim(words: list[TermWord]) -> list[TermWord]:
    return list(dropwhile(lambda word: not any(map(str.isalnum, word.text)), words))
