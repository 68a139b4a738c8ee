"""A linear function plus a sum of trees. Every learner's result takes this one form."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .encoding import Floats, Integers, Table
from .forest import Forest

_ROWS_AT_ONCE = 256


@dataclass(slots=True)
class Classifier:
    code_weights: Floats
    number_weights: Floats
    bias: Floats
    forest: Forest = field(default_factory=lambda: Forest.of(()))
    """It reads the numbers, then `rates` of the codes, then whether a row has each of `flags`."""
    rates: Floats = field(default_factory=lambda: np.zeros(0))
    flags: Integers = field(default_factory=lambda: np.zeros((2, 0), np.intp))
    """Columns, and the code to look for in each."""

    def margins(self, table: Table) -> Floats:
        """Above 0 where the learner says yes."""
        margins: Floats = self.code_weights[table.codes].sum(axis=1) + self.bias
        margins += table.numbers @ self.number_weights
        if len(self.forest.child):
            inputs = self._inputs(table)
            # Short runs stay in the processor's cache.
            for start in range(0, len(inputs), _ROWS_AT_ONCE):
                run = slice(start, start + _ROWS_AT_ONCE)
                margins[run] += self.forest.predict(inputs[run])
        return margins

    def contributions(self, table: Table) -> tuple[Floats, Floats]:
        """What each categorical, and each numeric, feature adds to each row's margin."""
        of_codes = self.code_weights[table.codes]
        of_numbers = table.numbers * self.number_weights
        if len(self.forest.child):
            width = of_numbers.shape[1]
            moved = self.forest.contributions(self._inputs(table))
            of_numbers += moved[:, :width]
            owners = [*range(of_codes.shape[1] if len(self.rates) else 0), *self.flags[0]]
            np.add.at(of_codes.T, owners, moved[:, width:].T)
        return of_codes, of_numbers

    def to_arrays(self) -> dict[str, NDArray[Any]]:
        own = {name: getattr(self, name) for name in self.__slots__ if name != "forest"}
        return own | self.forest._asdict()

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]]) -> "Classifier":
        forest = Forest(*(arrays[name] for name in Forest._fields))
        if not 0 <= forest.shape.min() <= forest.shape.max() <= len(forest.child):
            raise ValueError("the forest is larger than its nodes")
        own = {name: arrays[name] for name in cls.__slots__ if name != "forest"}
        return cls(forest=forest, **own)

    def _inputs(self, table: Table) -> Floats:
        parts = [table.numbers]
        if len(self.rates):
            parts.append(self.rates[table.codes])
        if self.flags.size:
            parts.append(table.codes[:, self.flags[0]] == self.flags[1])
        return np.ascontiguousarray(np.concatenate(parts, axis=1, dtype=np.float64))
