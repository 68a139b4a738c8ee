"""What a caller wants a model to report."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from ...errors import VmweError
from ...expression import is_verbal

ALL, VERBAL = "all", "verbal"


@dataclass(frozen=True, slots=True)
class Search:
    threshold: float | None = None
    """The lowest score to keep, or None for the model's own."""
    unseen: bool = True
    categories: str | Sequence[str] | None = None
    """ALL, VERBAL, some categories, or None for those that the model reports by default."""
    context: bool | str = False
    """Whether to judge with the model's encoder, or the name or folder of a copy of it."""


def chosen_categories(names: str | Sequence[str], known: Collection[str]) -> frozenset[str]:
    """Those of the known categories that the names cover, as "LVC" covers LVC.full."""
    chosen: set[str] = set()
    for name in [names] if isinstance(names, str) else names:
        covered = [category for category in known if _covers(name.casefold(), category)]
        if not covered and name.casefold() not in (ALL, VERBAL) and not is_verbal(name):
            choices = ", ".join([ALL, VERBAL, *sorted(known)])
            raise VmweError(f"the model has no category {name!r}; choose from {choices}")
        chosen.update(covered)
    return frozenset(chosen)


def _covers(name: str, category: str) -> bool:
    names = (ALL, category.casefold(), category.casefold().partition(".")[0])
    return name in names or (name == VERBAL and is_verbal(category))
