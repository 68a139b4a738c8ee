"""The sheet of a sample: write it, read people's labels back, and score the system by them."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import InputError, VmweError
from ..formats.files import UTF8
from ..formats.sheets import read_sheet, write_sheet
from ..scoring import Score

YES, NO, SKIP = "yes", "no", "skip"
BANDS = ("low", "median", "high")

_ANSWERS = {
    **dict.fromkeys((YES, "y", "1", "1.0", "true"), YES),
    **dict.fromkeys((NO, "n", "0", "0.0", "false"), NO),
    **dict.fromkeys((SKIP, "?"), SKIP),
}


class Item(NamedTuple):
    """A row of the sheet."""

    label: str
    expression: str
    context: str
    category: str
    band: str
    source: str
    system: str
    """The model's verdict. It comes last, so that it can be hidden from those who label."""


def write_sample(items: Iterable[Item], path: Path) -> None:
    write_sheet(path, Item._fields, items)


def read_sample(path: Path, encoding: str = UTF8) -> list[Item]:
    """Rows and columns may have been moved, and columns added."""
    items: list[Item] = []
    columns: list[int] = []
    for row in read_sheet(path, encoding):
        names = [cell.casefold() for cell in row.cells]
        if len(set(Item._fields).intersection(names)) > len(Item._fields) / 2:
            if missing := [name for name in Item._fields if name not in names]:
                raise InputError.at(path, row.line, f"the column {missing[0]!r} is missing")
            columns = [names.index(name) for name in Item._fields]
        elif columns:
            item = Item(*map(row.cell, columns))
            label, system = (
                _ANSWERS.get(text.casefold(), "") for text in (item.label, item.system)
            )
            if item.label and not label:
                problem = f"the label is {item.label!r}; write {YES}, {NO} or {SKIP}"
                raise InputError.at(path, row.line, problem)
            if system not in (YES, NO) or item.band.casefold() not in BANDS or not item.category:
                problem = "the category, band or system cell is not as `spacy-vmwe sample` wrote it"
                raise InputError.at(path, row.line, problem)
            items.append(item._replace(label=label, system=system, band=item.band.casefold()))
    if not columns:
        raise VmweError(f"{path}: no header with the columns {', '.join(Item._fields)}")
    if not any(item.label in (YES, NO) for item in items):
        raise VmweError(f"{path}: no row is labelled yet; write {YES} or {NO} under 'label'")
    return items


def score_sample(items: Sequence[Item]) -> dict[str, Any]:
    """Skipped and unlabelled rows count towards the sample's size, and in no score."""
    labels = Counter(item.label for item in items)
    return {
        "labels": {YES: labels[YES], NO: labels[NO], SKIP: labels[SKIP], "unlabelled": labels[""]},
        "all": _score(items),
        "categories": _scores_by(lambda item: item.category, items),
        "bands": _scores_by(lambda item: item.band, items),
        "sources": _scores_by(lambda item: item.source, items),
    }


def _scores_by(key: Callable[[Item], str], items: Sequence[Item]) -> dict[str, Any]:
    sizes = Counter(sorted(map(key, items))).most_common()
    return {name: _score([item for item in items if key(item) == name]) for name, _ in sizes}


def _score(items: Sequence[Item]) -> dict[str, Any]:
    pairs = Counter((item.label, item.system) for item in items)
    correct = pairs[YES, YES]
    score = Score(correct, correct + pairs[NO, YES], correct + pairs[YES, NO])
    types = {(item.category, item.expression) for item in items}
    return {"types": len(types), "occurrences": len(items), **score.to_dict()}
