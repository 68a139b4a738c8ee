"""The PARSEME shared task's scores. `bootstrap` needs NumPy, so it is imported by its own name."""

from .average import macro_average
from .evaluation import KIND_SUBSETS, REFERENCE_SUBSETS, SUBSETS, Evaluation, evaluate
from .mistakes import Mistake, find_mistakes
from .pairs import Labelled, read_pairs
from .reference import Reference
from .score import Score, f_score

__all__ = [
    "KIND_SUBSETS",
    "REFERENCE_SUBSETS",
    "SUBSETS",
    "Evaluation",
    "Labelled",
    "Mistake",
    "Reference",
    "Score",
    "evaluate",
    "f_score",
    "find_mistakes",
    "macro_average",
    "read_pairs",
]
