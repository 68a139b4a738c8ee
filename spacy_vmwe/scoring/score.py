"""Precision, recall and F over expressions or over their tokens."""

from dataclasses import dataclass
from itertools import permutations
from typing import Any

Members = tuple[int, ...]

_MOST_TO_TRY = 5


@dataclass(slots=True)
class Score:
    correct: int = 0
    predicted: int = 0
    gold: int = 0

    @property
    def p(self) -> float:
        return self.correct / self.predicted if self.predicted else 0.0

    @property
    def r(self) -> float:
        return self.correct / self.gold if self.gold else 0.0

    @property
    def f(self) -> float:
        return f_score(self.p, self.r)

    def add_expressions(self, gold: set[Members], predicted: set[Members]) -> None:
        self.correct += len(gold & predicted)
        self.predicted += len(predicted)
        self.gold += len(gold)

    def add_tokens(self, gold: set[Members], predicted: set[Members]) -> None:
        self.correct += _shared_tokens(gold, predicted)
        self.predicted += sum(map(len, predicted))
        self.gold += sum(map(len, gold))

    def to_dict(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in ("p", "r", "f", "correct", "predicted", "gold")}


def f_score(precision: float, recall: float) -> float:
    return 2 * precision * recall / (precision + recall) if precision + recall else 0.0


def _shared_tokens(gold: set[Members], predicted: set[Members]) -> int:
    """The tokens that the best one-to-one pairing of expressions shares."""
    # No pairing gains by parting two equal expressions.
    shared = sum(map(len, gold & predicted))
    rest = predicted - gold
    overlaps = [[len(set(g).intersection(p)) for p in rest] for g in gold - predicted]
    overlaps = [row for row in overlaps if any(row)]
    return shared + _best_pairing(overlaps) if overlaps else shared


def _best_pairing(overlaps: list[list[int]]) -> int:
    size = max(len(overlaps), len(overlaps[0]))
    if size <= _MOST_TO_TRY:
        return max(
            sum(row[i] for row, i in zip(overlaps, order, strict=False) if i < len(row))
            for order in permutations(range(size))
        )
    # Rarely needed, and slower to import than most files are to score.
    from scipy.optimize import linear_sum_assignment

    pairing = zip(*linear_sum_assignment(overlaps, maximize=True), strict=True)
    return sum(overlaps[row][column] for row, column in pairing)
