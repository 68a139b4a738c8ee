"""Short word vectors in one space for all languages, so that one check serves them all."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ...parsing.parse import Parse
from .pieces import Vectors

DATA = Path(__file__).parent / "data"
WIDTH = 48
LEVELS = 40
"""The length of a stored vector, whose parts are whole numbers."""


@dataclass(frozen=True, slots=True)
class Meanings:
    rows: dict[str, int]
    table: NDArray[np.int8]

    def of(self, parse: Parse, places: Iterable[int]) -> tuple[list[int], Vectors]:
        """The words that have a vector, and their vectors, of about unit length."""
        get, forms, lemmas = self.rows.get, parse.forms, parse.lemmas
        known = {i: row for i in places if (row := get(lemmas[i], get(forms[i]))) is not None}
        return [*known], (self.table[[*known.values()]] / LEVELS).astype(np.float32)

    def save(self, folder: Path, lang: str) -> None:
        words = np.frombuffer("\n".join(self.rows).encode(), np.uint8)
        rows = np.array([*self.rows.values()], np.uint16)
        np.savez_compressed(folder / f"{lang}.npz", words=words, rows=rows, table=self.table)


NO_MEANINGS = Meanings({}, np.zeros((0, WIDTH), np.int8))


@cache
def bundled_meanings(lang: str) -> Meanings:
    if f"{lang}.npz" not in (path.name for path in DATA.iterdir()):
        return NO_MEANINGS
    with np.load(DATA / f"{lang}.npz", allow_pickle=False) as arrays:
        words = arrays["words"].tobytes().decode().split("\n")
        return Meanings(dict(zip(words, arrays["rows"].tolist(), strict=True)), arrays["table"])
