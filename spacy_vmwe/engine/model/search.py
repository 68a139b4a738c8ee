"""What a caller wants a model to report."""

from collections.abc import Sequence
from dataclasses import dataclass

ALL = "all"


@dataclass(frozen=True, slots=True)
class Search:
    threshold: float | None = None
    """The lowest score to keep, or None for the model's own."""
    unseen: bool = True
    categories: str | Sequence[str] | None = None
    """ALL, some categories, or None for those that the model reports by default."""
