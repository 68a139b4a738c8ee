"""Turn each pipeline's word vectors onto the English ones, and shorten them."""

from collections.abc import Iterable
from itertools import chain, islice
from typing import Any, NamedTuple

import numpy as np
from scipy.linalg import orthogonal_procrustes
from spacy.vocab import Vocab

from ..engine.context.meanings import LEVELS, WIDTH, Meanings
from ..parsing.parse import fold

_WORDS = 40_000
_COMMON = 6_000
_ROUNDS = 8
_NEIGHBOURS = 10


class Space(NamedTuple):
    rows: dict[str, int]
    vectors: Any
    """Centred and of unit length, the commonest first."""

    @classmethod
    def of(cls, vocab: Vocab, common: Iterable[str]) -> "Space":
        """`common` are words that it should not lack, the most frequent first."""
        listed = (vocab.strings[key] for key in vocab.vectors.key2row if key in vocab.strings)
        spellings: dict[str, str] = {}
        for word in chain(common, islice(listed, 3 * _WORDS)):
            if len(spellings) < _WORDS and word.isalpha() and vocab.has_vector(word):
                spellings.setdefault(fold(word), word)
        # A pipeline gives many rare words the vector of a common one.
        distinct: dict[bytes, int] = {}
        rows = {
            form: distinct.setdefault(np.asarray(vocab.get_vector(word)).tobytes(), len(distinct))
            for form, word in spellings.items()
        }
        vectors = _unit(np.array([np.frombuffer(vector, np.float32) for vector in distinct]))
        return cls(rows, _unit(vectors - vectors.mean(axis=0)))


def shortened(space: Space, pivot: Space) -> Meanings:
    vectors = space.vectors if space is pivot else space.vectors @ _rotation(space, pivot)
    axes = np.linalg.svd(pivot.vectors[:_COMMON], full_matrices=False)[2][:WIDTH]
    return Meanings(space.rows, np.round(LEVELS * _unit(vectors @ axes.T)).astype(np.int8))


def _rotation(space: Space, pivot: Space) -> Any:
    """From the words spelt alike, then from mutual neighbours (Conneau et al. 2018)."""
    ours, theirs = np.array(
        [(i, pivot.rows[w]) for w, i in space.rows.items() if w in pivot.rows]
    ).T
    for _ in range(_ROUNDS):
        rotation = orthogonal_procrustes(space.vectors[ours], pivot.vectors[theirs])[0]
        near = space.vectors[:_COMMON] @ rotation @ pivot.vectors[:_COMMON].T
        # Some words are close to everything.
        near = 2 * near - _crowding(near)[:, None] - _crowding(near.T)
        best = near.argmax(axis=1)
        ours = np.flatnonzero(near.argmax(axis=0)[best] == np.arange(len(best)))
        theirs = best[ours]
    return rotation


def _crowding(near: Any) -> Any:
    return np.partition(near, -_NEIGHBOURS, axis=1)[:, -_NEIGHBOURS:].mean(axis=1)


def _unit(vectors: Any) -> Any:
    return vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9)
