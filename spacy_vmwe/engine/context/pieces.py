"""From words to the pieces that an encoder reads, in windows and batches, and back."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...parsing.parse import plain

Vectors = NDArray[np.float32]
Bounds = Sequence[tuple[int, int]]

_NO_SPACE_BEFORE = re.compile(r"[.,;:!?)\]%…،؛؟]+$|n't$|['-]\w")
_NO_SPACE_AFTER = re.compile(r"[(\[¿¡]$|\w+'$")


class Window(NamedTuple):
    sentence: int
    read: range
    kept: range
    """The pieces whose vectors come from this window. The others are only their context."""


def join(words: Iterable[str]) -> tuple[str, Bounds]:
    """The words spaced as people type them, and the characters of each."""
    parts, bounds, end, is_open = [], [], 0, True
    for word in map(plain, words):
        space = "" if is_open or _NO_SPACE_BEFORE.match(word) else " "
        parts.append(space + word)
        end += len(parts[-1])
        bounds.append((end - len(word), end))
        is_open = bool(_NO_SPACE_AFTER.match(word))
    return "".join(parts), bounds


def windows(sentence: int, length: int, room: int) -> Iterator[Window]:
    """Windows of at most `room` pieces, which overlap so that each piece has its neighbours."""
    margin = room // 8 if length > room else 0
    for start in range(0, length, room - 2 * margin):
        kept = range(start, min(start + room - 2 * margin, length))
        yield Window(sentence, range(max(start - margin, 0), min(kept.stop + margin, length)), kept)


def batches(parts: Iterable[Window], size: int) -> Iterator[list[Window]]:
    """Windows of about one length together, so that little is padding."""
    batch: list[Window] = []
    for window in sorted(parts, key=lambda window: len(window.read)):
        if batch and (len(batch) + 1) * len(window.read) > size:
            yield batch
            batch = []
        batch.append(window)
    if batch:
        yield batch


def pool(states: Vectors, pieces: Bounds, words: Bounds) -> Vectors:
    """For each word, the mean of the pieces that overlap it, or zeros if none does."""
    starts, ends = np.array(pieces, int).reshape(-1, 2).T
    firsts = ends.searchsorted([start for start, _ in words], "right")
    stops = starts.searchsorted([end for _, end in words])
    vectors = np.zeros((len(words), states.shape[1]), np.float32)
    for vector, first, stop in zip(vectors, firsts, stops, strict=True):
        if first < stop:
            vector[:] = states[first:stop].mean(axis=0)
    return vectors
