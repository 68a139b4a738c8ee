"""Parse a tidy copy of a Doc's text, and carry what is found back to the Doc's own tokens."""

from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, islice
from typing import Any

import numpy as np
from spacy.attrs import DEP, HEAD, IDX, LEMMA, LENGTH, MORPH, POS, SENT_START, TAG
from spacy.language import Language
from spacy.tokens import Doc

from ..expression import Expression
from .alignment import align
from .parse import Parse
from .pipelines import run_parser
from .tidy import Tidy

_LABELS: list[int | str] = [DEP, LEMMA, POS, TAG, MORPH]


class Places(list[int]):
    """The `positions` of a copy's sentence: the first of the Doc's tokens that each word is in."""

    joined: dict[int, list[int]]
    """All the tokens of a word that has several, such as "car-" and "ried", by the first."""


@dataclass(slots=True)
class Copy:
    """A stretch of a Doc's text, tidied. Its paragraphs are parsed apart, as a file's are."""

    doc: Doc
    paragraphs: list[Doc] = field(default_factory=list)
    _sources: list[tuple[str, Sequence[int]]] = field(default_factory=list)

    @classmethod
    def of(cls, doc: Doc, tidy: Tidy, nlp: Language, start: int, end: int) -> "Copy":
        """Of the Doc's characters from `start` to `end`."""
        copy = cls(doc)
        start, end = bisect_left(tidy.origins, start), bisect_left(tidy.origins, end)
        for text in tidy.text[start:end].split("\n"):
            if text:
                copy.paragraphs.append(nlp.tokenizer(text))
                copy._sources.append((text, tidy.origins[start : start + len(text)]))
            start += len(text) + 1
        return copy

    def sentences(self, starts: Any) -> list[Parse]:
        """`starts` has the offset of each of the Doc's tokens."""
        sentences = []
        for parses, bounds in zip(
            Parse.from_docs(self.paragraphs), self._bounds(starts), strict=True
        ):
            for parse in parses:
                own = [bounds[i] for i in parse.positions]
                parse.positions = places = Places(first for first, _ in own)
                places.joined = {
                    first: [i for i in range(first, last + 1) if self.doc[i].text.strip()]
                    for first, last in own
                    if first < last
                }
            sentences += parses
        return sentences

    def annotate_original(self, starts: Any) -> None:
        """Give the Doc the copy's parse, as far as its own tokens can hold it."""
        doc, everywhere = self.doc, np.arange(len(self.doc))
        values: Any = np.zeros((len(doc), len(_LABELS)), np.uint64)
        heads, is_start = np.full(len(doc), -1), np.full(len(doc), -1)
        for paragraph, bounds in zip(self.paragraphs, self._bounds(starts), strict=True):
            positions = np.array([first for first, _ in bounds], int)
            words = _leading_words(paragraph, positions.tolist())
            offsets, marks = paragraph.to_array([HEAD, SENT_START]).view(np.int64)[words].T
            values[positions[words]] = paragraph.to_array(_LABELS)[words]
            heads[positions[words]] = positions[words + offsets]
            is_start[positions[words]] = marks
        if not len(kept := np.flatnonzero(heads >= 0)):
            return
        if not values[:, 0].any():
            # Without a tree, only these marks tell where the sentences start.
            values[:, 0] = is_start.astype(np.uint64)
            doc.from_array([SENT_START, *_LABELS[1:]], values)
            return
        # What the copy lacks hangs from the word before it, as white space does in spaCy.
        rest = np.flatnonzero(heads < 0)
        heads[rest] = kept[np.maximum(np.searchsorted(kept, rest) - 1, 0)]
        values[rest, 0] = doc.vocab.strings.add("dep")
        table: Any = np.column_stack([(heads - everywhere).astype(np.uint64), values])
        doc.from_array([HEAD, *_LABELS], table)
        for token in (doc[i] for i in rest.tolist()) if doc.has_annotation("POS") else ():
            token.lemma = token.orth
            token.pos_ = "SPACE" if token.is_space else "PUNCT" if token.is_punct else "X"

    def _bounds(self, starts: Any) -> Iterator[list[list[int]]]:
        """For each word of each paragraph, the first and last of the Doc's tokens that hold it."""
        for paragraph, (text, origins) in zip(self.paragraphs, self._sources, strict=True):
            words = ((i, i + length) for i, length in paragraph.to_array([IDX, LENGTH]).tolist())
            ranges = map(align(paragraph.text, text), words)
            characters = [(origins[start], origins[end - 1]) for start, end in ranges]
            yield (np.searchsorted(starts, characters, "right") - 1).tolist()


def parse_copies(nlp: Language, copies: Collection[Copy]) -> None:
    parsed = iter(run_parser(nlp, [doc for copy in copies for doc in copy.paragraphs]))
    for copy in copies:
        copy.paragraphs = list(islice(parsed, len(copy.paragraphs)))


def token_starts(doc: Doc) -> Any:
    return doc.to_array(IDX).view(np.int64)


def on_whole_words(expressions: list[Expression], parse: Parse) -> list[Expression]:
    """A sentence's expressions, with each token of each member once however a copy divided them."""
    if not isinstance(parse.positions, Places):
        return expressions
    joined = parse.positions.joined
    return [
        e._replace(members=tuple(sorted({i for m in e.members for i in joined.get(m, (m,))})))
        for e in expressions
    ]


def _leading_words(paragraph: Doc, positions: list[int]) -> list[int]:
    """Of the words in each token, the highest in the first tree. So no cycle forms."""

    def rank(i: int) -> tuple[int, bool, int]:
        path = [word := paragraph[i], *word.ancestors]
        return path[-1].i, word.is_punct and not any(word.children), len(path)

    groups = (list(group) for _, group in groupby(range(len(positions)), positions.__getitem__))
    return [min(group, key=rank) if len(group) > 1 else group[0] for group in groups]
