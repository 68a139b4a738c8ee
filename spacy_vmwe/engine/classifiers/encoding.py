"""Turn columns of feature values into arrays."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import count, repeat
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Column = Iterable[Any]
Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]


class Table(NamedTuple):
    """One row for each candidate."""

    codes: Integers
    """A column for each categorical feature. No two features share a code."""
    numbers: Floats
    """A column for each numeric feature."""
    size: int
    """How many codes there are."""

    def rows(self, selection: NDArray[Any]) -> "Table":
        return Table(self.codes[selection], self.numbers[selection], self.size)


class Encoder:
    def __init__(self, values: Sequence[list[str] | None]) -> None:
        """`values` holds those of each categorical feature, and None for a numeric one."""
        self.values = values
        codes = count()
        # Each feature's first code stands for all the values that it has not seen.
        self._codes = [
            None if known is None else (next(codes), dict(zip(known, codes, strict=False)))
            for known in values
        ]
        self._size = next(codes)

    @classmethod
    def fit(
        cls, columns: Iterable[Column], numeric: Iterable[bool], min_count: int = 1
    ) -> "Encoder":
        return cls(
            [
                None if is_numeric else [v for v, n in Counter(column).items() if n >= min_count]
                for column, is_numeric in zip(columns, numeric, strict=True)
            ]
        )

    def encode(self, columns: Iterable[Column], rows: int) -> Table:
        codes: list[int] = []
        numbers: list[float] = []
        for column, known in zip(columns, self._codes, strict=True):
            if known is None:
                numbers += column
            else:
                codes += map(known[1].get, column, repeat(known[0]))
        return Table(
            np.fromiter(codes, np.intp, len(codes)).reshape(-1, rows).T,
            np.fromiter(numbers, np.float32, len(numbers)).reshape(-1, rows).T,
            self._size,
        )
