"""Counts of words and n-grams, in arrays that merge exactly and in any order."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, count
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..parsing.parse import fold
from .words import CONTENT, PUNCTUATION, STOP, TermSentence, TermWord, guess_tag

Ints = NDArray[np.integer[Any]]
Item = TypeVar("Item", bound=Hashable)

SHORT_SIZES, LONG_SIZES = (2, 3), (4, 5, 6)
"""All short n-grams are counted, and of the long ones those shaped like a noun phrase."""
SIZES = (1, *SHORT_SIZES, *LONG_SIZES)
TALLIES = (
    "count",
    "after_nominal",
    "after_determiner",
    "after_punctuation",
    "before_nominal",
    "before_preposition",
    "before_punctuation",
    "connected",
    "first_governs",
    "last_governs",
)
EXAMPLE_CHARACTERS = 120

NOMINAL_TAGS = ("NOUN", "PROPN", "ADJ", CONTENT)
_LINK_TAGS = ("ADP", "DET", "CCONJ", STOP)


class Table(NamedTuple):
    """The distinct n-grams of one size, a column each, in sorted order."""

    words: Ints
    tallies: Ints
    """A row for each of TALLIES: how many occurrences are so."""
    examples: Ints


@dataclass(slots=True, eq=False)
class NgramCounts:
    words: list[TermWord]
    """Sorted. Spellings, lemmas and tags stay apart until candidates are drawn."""
    examples: list[str]
    """The sentences that are some n-gram's example, the handiest first."""
    tables: dict[int, Table]

    @classmethod
    def of_sentences(cls, sentences: Sequence[TermSentence]) -> "NgramCounts":
        words, ids = _number(sentence.words for sentence in sentences)
        offsets = [head - i for sentence in sentences for i, head in enumerate(sentence.heads)]
        lengths = [len(sentence.words) for sentence in sentences]
        return cls._count(words, ids, lengths, [s.text for s in sentences], np.array(offsets, int))

    @classmethod
    def of_tokens(cls, sentences: Sequence[Sequence[str]], lang: str) -> "NgramCounts":
        tokens, ids = _number(sentences)
        words = [TermWord(token, fold(token), guess_tag(token, lang)) for token in tokens]
        texts = list(map(" ".join, sentences))
        return cls._count(words, ids, list(map(len, sentences)), texts, np.zeros_like(ids))

    @classmethod
    def merge(cls, parts: Sequence["NgramCounts"]) -> "NgramCounts":
        words, word_ids = _unite([part.words for part in parts])
        examples, example_ids = _unite([part.examples for part in parts], example_order)
        tables = {}
        for size in SIZES:
            renumbered = [
                Table(new_words[table.words], table.tallies, new_examples[table.examples])
                for part, new_words, new_examples in zip(parts, word_ids, example_ids, strict=True)
                for table in [part.tables[size]]
            ]
            tables[size] = _add_up(*map(np.hstack, zip(*renumbered, strict=True)))
        return cls._without_unused(words, examples, tables)

    def __len__(self) -> int:
        return sum(len(table.examples) for table in self.tables.values())

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, NgramCounts)
            and (self.words, self.examples) == (other.words, other.examples)
            and all(all(map(np.array_equal, self.tables[n], other.tables[n])) for n in SIZES)
        )

    @classmethod
    def _count(
        cls, words: list[TermWord], ids: Ints, lengths: list[int], texts: list[str], offsets: Ints
    ) -> "NgramCounts":
        """`offsets` lead from each word to its head."""
        examples, (example_ids,) = _unite([texts], example_order)
        example_ids = np.repeat(example_ids, lengths)
        remaining = np.repeat(np.cumsum(lengths, dtype=int), lengths) - np.arange(len(ids))
        before, after = _neighbours(words, ids, is_last=remaining == 1)
        tags = np.array([word.tag for word in words], str)
        is_nominal, is_link = (np.isin(tags, wanted)[ids] for wanted in (NOMINAL_TAGS, _LINK_TAGS))
        breaks = np.cumsum(~(is_nominal | is_link))
        tables = {}
        for size in SIZES:
            starts = np.flatnonzero(remaining >= size)
            if size in LONG_SIZES:
                ends = starts + size - 1
                is_whole = breaks[starts] == breaks[ends]
                starts = starts[is_nominal[starts] & is_nominal[ends] & is_whole]
            places = starts + np.arange(size)[:, None]
            flags = [np.ones(len(starts), bool)]
            flags += [*before.take(starts, 1), *after.take(places[-1], 1)]
            if offsets.any():
                heads = places + offsets[places]
                governs = (heads < starts) | (heads > places[-1]) | (heads == places)
                flags += [governs.sum(0) == 1, governs[0], governs[-1]]
            tables[size] = _add_up(ids[places], flags, example_ids[starts])
        return cls._without_unused(words, examples, tables)

    @classmethod
    def _without_unused(
        cls, words: list[TermWord], examples: list[str], tables: dict[int, Table]
    ) -> "NgramCounts":
        is_used = np.zeros(len(examples), bool)
        for table in tables.values():
            is_used[table.examples] = True
        new = (is_used.cumsum() - 1).astype(np.int32)
        tables = {n: table._replace(examples=new[table.examples]) for n, table in tables.items()}
        return cls(words, [examples[i] for i in np.flatnonzero(is_used)], tables)


def example_order(sentence: str) -> tuple[int, str]:
    """Prefer a sentence that fits a cell. The choice must not depend on what was read first."""
    return abs(len(sentence) - EXAMPLE_CHARACTERS), sentence


def group(rows: Iterable[Ints]) -> tuple[Ints, Ints]:
    """Number equal columns alike, in sorted order. Also give one column of each number."""
    keys: Ints = np.zeros(1, np.int64)
    bound = 1
    for row in rows:
        span = int(row.max(initial=0)) + 1
        if bound * span >= 2**63:
            keys, distinct = group([keys])
            bound = len(distinct)
        keys, bound = keys * span + row, bound * span
    order = keys.argsort()
    is_first = np.diff(keys[order], prepend=-1) != 0
    numbers = np.empty_like(order)
    numbers[order] = is_first.cumsum() - 1
    return numbers, order[is_first]


def sum_by(numbers: Ints, values: ArrayLike, length: int = 0) -> NDArray[np.float64]:
    return np.asarray(np.bincount(numbers, values, length), np.float64)


def add_by(numbers: Ints, rows: Iterable[NDArray[Any]], sums: Ints) -> Ints:
    for row, total in zip(rows, sums, strict=False):
        total[:] = np.bincount(numbers, row, len(total))
    return sums


def _add_up(words: Ints, tallies: Iterable[NDArray[Any]], examples: Ints) -> Table:
    numbers, distinct = group(words)
    best = examples[distinct]
    np.minimum.at(best, numbers, examples)
    sums = add_by(numbers, tallies, np.zeros((len(TALLIES), len(distinct)), np.int64))
    return Table(words.take(distinct, 1), sums, best)


def _neighbours(
    words: list[TermWord], ids: Ints, is_last: NDArray[np.bool_]
) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """What stands before and after each word, in the order of TALLIES."""
    tags = np.array([word.tag for word in words], str)
    is_elided = np.array([bool(word.elided) for word in words], bool)
    is_nominal, is_mark = np.isin(tags, NOMINAL_TAGS), tags == PUNCTUATION
    left = np.array([is_nominal, tags == "DET", is_mark]).take(np.roll(ids, 1), 1)
    right = np.array([is_nominal & ~is_elided, tags == "ADP", is_mark]).take(np.roll(ids, -1), 1)
    left[:, np.roll(is_last, 1)] = right[:, is_last] = [[False], [False], [True]]
    left[:, is_elided[ids]] = [[False], [True], [False]]
    return left, right


def _number(sentences: Iterable[Iterable[Item]]) -> tuple[list[Item], Ints]:
    """The distinct items, sorted, and each item's number."""
    seen: dict[Item, int] = defaultdict(count().__next__)
    ids = np.fromiter(map(seen.__getitem__, chain.from_iterable(sentences)), np.intp)
    items, (ranks,) = _unite([list(seen)])
    return items, ranks[ids]


def _unite(
    lists: Sequence[list[Item]], order: Callable[[Any], Any] | None = None
) -> tuple[list[Item], list[Ints]]:
    """The sorted union, and where each list's items stand in it."""
    items: list[Any] = sorted(dict.fromkeys(chain.from_iterable(lists)), key=order)
    places = dict(zip(items, count()))
    return items, [np.fromiter(map(places.__getitem__, part), np.int32) for part in lists]
