"""A sentence's words and syntax as plain lists, whether they come from a Doc or a file."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate, groupby, pairwise
from operator import attrgetter
from sys import intern
from typing import Any

import numpy as np
from spacy.attrs import DEP, HEAD, LEMMA, MORPH, ORTH, POS, SENT_START, TAG
from spacy.strings import StringStore
from spacy.tokens import Doc

from ..formats.cupt import MISSING, NO_HEAD, Sentence

CACHED_WORDS = 100_000
UNNAMED = "dep"
"""The relation that says nothing, in every scheme."""

_LONGEST_FRAGMENT = 3
_PLAIN_MARKS = str.maketrans({"’": "'", "ʼ": "'", "‐": "-", "‑": "-", "\xad": None})
_ATTRIBUTES = [ORTH, LEMMA, POS, TAG, DEP, MORPH, HEAD, SENT_START]


def plain(word: str) -> str:
    """A word with composed accents and without typographic apostrophes and hyphens."""
    if word.isascii():
        return word
    return unicodedata.normalize("NFC", word).translate(_PLAIN_MARKS) or word


@lru_cache(CACHED_WORDS)
def fold(word: str) -> str:
    """The spelling in which words are compared. White space folds to nothing."""
    return plain(word).lower().strip()


@dataclass(slots=True)
class Parse:
    """One sentence without its white space. What is not annotated is the empty string."""

    words: list[str]
    """As written."""
    forms: list[str]
    """Folded."""
    lemmas: list[str]
    """Folded."""
    tags: list[str]
    deps: list[str]
    morphs: list[str]
    heads: list[int]
    """A root, and every word of an unparsed sentence, is its own head."""
    positions: Sequence[int]
    """Where each word stands in the Doc or the file's sentence."""
    _children: list[list[int]] | None = field(default=None, compare=False, repr=False)

    @classmethod
    def from_sentence(cls, sentence: Sentence) -> "Parse":
        def column(name: str) -> list[str]:
            return ["" if value == MISSING else value for value in sentence.column(name)]

        words = sentence.column("FORM")
        tags = column("UPOS")
        heads = [i if head == NO_HEAD else head for i, head in enumerate(sentence.heads)]
        return cls(
            words=words,
            forms=list(map(fold, words)),
            lemmas=list(map(fold, column("LEMMA"))),
            tags=tags if any(tags) else column("XPOS"),
            deps=list(map(fold, column("DEPREL"))) if heads else [""] * len(words),
            morphs=column("FEATS"),
            heads=heads or list(range(len(words))),
            positions=range(len(words)),
        )

    @classmethod
    def from_doc(cls, doc: Doc) -> list["Parse"]:
        """The sentences of a Doc."""
        return cls.from_docs([doc])[0]

    @classmethod
    def from_docs(cls, docs: Sequence[Doc]) -> list[list["Parse"]]:
        """The sentences of each Doc. A batch's columns are decoded at once, and then cut up."""
        parsed: list[list[Parse]] = []
        for vocab, run in groupby(docs, attrgetter("vocab")):
            parsed += _read_docs(list(run), vocab.strings)
        return parsed

    @property
    def is_parsed(self) -> bool:
        return any(self.deps)

    @property
    def children(self) -> list[list[int]]:
        if self._children is None:
            children: list[list[int]] = [[] for _ in self.heads]
            for word, head in enumerate(self.heads):
                if head != word:
                    children[head].append(word)
            self._children = children
        return self._children

    def path(self, start: int, end: int, limit: int) -> list[int] | None:
        """The words from `start` to `end` in the tree, if at most `limit` arcs join them."""
        heads = self.heads
        if heads[end] == start or heads[start] == end:
            return [start, end] if start != end else [start]
        up = [start]
        while len(up) <= limit and heads[up[-1]] != up[-1]:
            up.append(heads[up[-1]])
        down = [end]
        while down[-1] not in up:
            if len(down) > limit:
                return None
            down.append(heads[down[-1]])
        path = up[: up.index(down[-1])] + down[::-1]
        return path if len(path) <= limit + 1 else None

    def without_blanks(self) -> "Parse":
        kept = [i for i, form in enumerate(self.forms) if form]
        renumbered = {old: new for new, old in enumerate(kept)}
        heads = []
        for new, old in enumerate(kept):
            head = self.heads[old]
            heads.append(renumbered.get(head, renumbered.get(self.heads[head], new)))
        words, forms, lemmas, tags, deps, morphs = (
            [column[i] for i in kept]
            for column in (self.words, self.forms, self.lemmas, self.tags, self.deps, self.morphs)
        )
        positions = [self.positions[i] for i in kept]
        return Parse(words, forms, lemmas, tags, deps, morphs, heads, positions)


def _read_docs(docs: Sequence[Doc], strings: StringStore) -> list[list[Parse]]:
    table = np.concatenate([doc.to_array(_ATTRIBUTES) for doc in docs]).view(np.int64)
    documents: list[list[Parse]] = [[] for _ in docs]
    if not len(table):
        return documents
    orth, lemma, pos, tag, dep, morph, offsets, is_start = table.T
    # Each sentence's bounds in the batch, its Doc, and where it starts there.
    doc_starts = np.array([0, *accumulate(map(len, docs))])
    is_bound = np.append(is_start == 1, True)
    is_bound[doc_starts] = True
    bounds = is_bound.nonzero()[0]
    starts, sizes = bounds[:-1], bounds[1:] - bounds[:-1]
    owners = doc_starts.searchsorted(starts, "right") - 1
    # A head outside the sentence makes a root.
    places = np.arange(len(table)) - starts.repeat(sizes)
    moved = places + offsets
    heads = np.where((moved >= 0) & (moved < sizes.repeat(sizes)), moved, places).tolist()
    if not pos.all():
        has_pos = np.logical_or.reduceat(pos != 0, starts).repeat(sizes)
        pos = np.where(has_pos, pos, tag)
    keys = orth.tolist()
    words, forms = _written(keys, strings), _folded(keys, strings)
    lemmas, deps = _folded(lemma.tolist(), strings), _folded(dep.tolist(), strings)
    tags, morphs = _written(pos.tolist(), strings), _features(morph.tolist(), strings)
    has_spaces = "" in forms
    firsts = (starts - doc_starts[owners]).tolist()
    for (a, b), owner, first in zip(
        pairwise(bounds.tolist()), owners.tolist(), firsts, strict=True
    ):
        parse = Parse(
            words[a:b], forms[a:b], lemmas[a:b], tags[a:b], deps[a:b], morphs[a:b], heads[a:b],
            range(first, first + b - a),
        )  # fmt: skip
        if has_spaces and "" in parse.forms:
            parse = parse.without_blanks()
        if not parse.words:
            continue
        if (sentences := documents[owner]) and _is_cut_short(sentences[-1], parse):
            parse = _joined(sentences.pop(), parse)
        sentences.append(parse)
    return documents


def _is_cut_short(first: Parse, rest: Parse) -> bool:
    """Parsers take an imperative for a sentence of its own: "Souviens-" and "toi de moi"."""
    last, following = first.words[-1][-1], rest.words[0][0]
    return (
        len(first.words) <= _LONGEST_FRAGMENT
        and (last.isalpha() or last in "-'")
        and (following.islower() or following == "-")
        and first.positions[-1] + 1 == rest.positions[0]
        and first.is_parsed
    )


def _joined(first: Parse, rest: Parse) -> Parse:
    """The rest hangs from the first part's root."""
    size, root = len(first.words), next((i for i, h in enumerate(first.heads) if h == i), 0)
    is_root = [head == i for i, head in enumerate(rest.heads)]
    return Parse(
        first.words + rest.words,
        first.forms + rest.forms,
        first.lemmas + rest.lemmas,
        first.tags + rest.tags,
        first.deps + [UNNAMED if top else dep for top, dep in zip(is_root, rest.deps, strict=True)],
        first.morphs + rest.morphs,
        first.heads
        + [root if top else size + h for top, h in zip(is_root, rest.heads, strict=True)],
        [*first.positions, *rest.positions],
    )


def _decoder(convert: Callable[[str], str]) -> Callable[[Sequence[int], StringStore], list[str]]:
    """Turn spaCy's hashes into strings, ten times as fast as the StringStore does."""
    cache: dict[int, str] = {}

    def decode(keys: Sequence[int], strings: StringStore) -> list[str]:
        if len(cache) > CACHED_WORDS:
            cache.clear()
        values: list[Any] = [*map(cache.get, keys)]
        place = 0
        for _ in range(values.count(None)):
            key = keys[place := values.index(None, place)]
            if (value := cache.get(key)) is None:
                cache[key] = value = intern(convert(strings[key % 2**64]))
            values[place] = value
        return values

    return decode


_written = _decoder(str)
_folded = _decoder(fold.__wrapped__)
_features = _decoder(lambda features: "" if features == MISSING else features)
