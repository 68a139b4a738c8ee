"""A perceptron with one hidden layer, as the weights that scikit-learn found."""

from typing import NamedTuple

import numpy as np

from .pieces import Vectors


class Network(NamedTuple):
    hidden: Vectors
    hidden_bias: Vectors
    output: Vectors
    bias: Vectors

    def margin(self, row: Vectors) -> float:
        return float(self._units(row) @ self.output + self.bias)

    def slopes(self, row: Vectors) -> Vectors:
        """How the margin moves with each input, near this row."""
        slopes: Vectors = self.hidden @ (self.output * (self._units(row) > 0))
        return slopes

    def _units(self, row: Vectors) -> Vectors:
        units: Vectors = np.maximum(row @ self.hidden + self.hidden_bias, 0)
        return units
