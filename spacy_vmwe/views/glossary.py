"""The distinct expressions of some texts, as a page lists them and as a sheet."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ..expression import Data, Expression
from ..formats.sheets import Cell
from .categories import describe
from .marking import headword

_COLUMNS = ("headword", "type", "count", "example", "time", "file", "category")


class Example(NamedTuple):
    score: float
    sentence: str
    time: str
    file: str


@dataclass(slots=True)
class Item:
    number: int
    headword: str
    data: Data
    categories: Counter[str] = field(default_factory=Counter)
    example: Example = Example(-1, "", "", "")  # noqa: RUF009
    links: list[tuple[int, str]] = field(default_factory=list)
    """On a page, each occurrence's number and time."""

    @property
    def count(self) -> int:
        return self.categories.total()

    @property
    def category(self) -> str:
        return max(self.categories, key=self.categories.__getitem__)


class Glossary:
    def __init__(self) -> None:
        self._items: dict[tuple[str, Data], Item] = {}

    def add(self, expression: Expression, example: Example | None = None) -> Item:
        """Count an occurrence. The example that is kept is the one least likely to be wrong."""
        key = headword(expression), expression.data
        if (item := self._items.get(key)) is None:
            item = self._items[key] = Item(len(self._items) + 1, *key)
        item.categories[expression.category] += 1
        if example and example.score > item.example.score:
            item.example = example
        return item

    def items(self) -> list[Item]:
        """The most frequent first, and otherwise in the order of the text."""
        return sorted(self._items.values(), key=lambda item: -item.count)

    def categories(self) -> list[str]:
        return sorted({code for item in self._items.values() for code in item.categories})

    def header(self) -> list[str]:
        """The user's own columns come last, under names that are not taken."""
        own = (f"your {name}" if name.casefold() in _COLUMNS else name for name in self._own())
        return [*_COLUMNS, *own]

    def rows(self) -> Iterator[list[Cell]]:
        own = self._own()
        for item in self.items():
            known = item.headword, describe(item.category).name, item.count, *item.example[1:]
            yield [*known, item.category, *map(dict(item.data).get, own)]

    def _own(self) -> list[str]:
        return list(dict.fromkeys(name for _, data in self._items for name, _ in data))
