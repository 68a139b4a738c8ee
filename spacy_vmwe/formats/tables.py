"""Split lines into cells, as spreadsheets save them and as people type them."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from .files import extension

FORMULA = re.compile(r"'*[=+\-@＝＋－＠]")
"""Text that a spreadsheet would run. Counting apostrophes in makes the guard reversible."""
TITLE_ROWS = 10
"""How far down a header may stand."""

_SEPARATOR_HINT = re.compile(r"sep=([\t;,])\s*")
_QUOTED_CELL = re.compile(r'(?:^|(?<=[,;])) *"(?:[^"]|"")*+"(?=[,;]|$)', re.MULTILINE)
_SAMPLE_LINES = 200


class Row(NamedTuple):
    line: int
    """The number of the row's first line, counted from 1."""
    cells: list[str]
    """Without stray white space, and without empty cells at the end."""

    def cell(self, column: int | None) -> str:
        """A cell's text, which is empty in a column that the row or the sheet lacks."""
        return self.cells[column] if column is not None and column < len(self.cells) else ""


def parse_sheet(
    lines: Iterable[str], path: Path, is_heading: Callable[[str], bool] = lambda _: False
) -> list[Row]:
    """Split lines at tabs, semicolons, commas or Markdown's bars, whichever the file uses.

    A row with a cell that `is_heading` shows which one that is, and how many cells a row has.
    """
    lines, width = list(lines), 0
    if lines and (hint := _SEPARATOR_HINT.fullmatch(lines[0])):
        lines[0], separator = "", hint[1]
    else:
        filled = [line for line in lines if line.strip() and not line.lstrip().startswith("#")]
        separator, width = _header_layout(filled, is_heading)
        separator = separator or _separator(filled, is_csv=extension(path) == ".csv")
    rows = []
    for line, raw_cells in _records(lines, separator):
        if 0 < width < len(raw_cells) and separator in ";," and '"' not in lines[line - 1]:
            raw_cells = _with_commas_in_text(lines[line - 1], separator, width)
        cells = [_unguard(" ".join(cell.split())) for cell in raw_cells]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(line, cells))
    return rows


def _unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and FORMULA.match(text) else text


def _with_commas_in_text(line: str, separator: str, width: int) -> list[str]:
    """The cells of a line that was typed without the quotes that it needs."""
    cells = re.split(f"{separator}(?! )", line)
    return cells if len(cells) >= width else line.split(separator, width - 1)


def _header_layout(lines: list[str], is_heading: Callable[[str], bool]) -> tuple[str, int]:
    for separator in "\t;,|":
        for _, cells in islice(_records(lines, separator), TITLE_ROWS):
            if len(cells) > 1 and any(map(is_heading, cells)):
                return separator, len(cells)
    return "", 0


def _separator(lines: list[str], *, is_csv: bool) -> str:
    """Commas and semicolons also occur in text, but there a space follows them."""
    if "\t" in _QUOTED_CELL.sub("", "\n".join(map(str.strip, lines))):
        return "\t"
    sample = lines[:_SAMPLE_LINES]
    votes = {"\t": 0.0 if is_csv else len(sample) / 2}
    for separator in ";,":
        seconds = [cells[1] for _, cells in _records(sample, separator) if len(cells) > 1]
        mostly_split = is_csv and len(seconds) > len(sample) / 2
        votes[separator] = sum(mostly_split or not cell.startswith(" ") for cell in seconds)
    return max(votes, key=votes.__getitem__)


def _records(lines: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each record with its line number. Quotes that CSV's rules do not explain are text."""
    start = 0
    while start < len(lines):
        cells, length = lines[start].split(separator), 1
        if '"' in lines[start]:
            rest = (lines[i] + "\n" for i in range(start, len(lines)))
            reader = csv.reader(rest, delimiter=separator, strict=True, skipinitialspace=True)
            with suppress(csv.Error):
                cells, length = next(reader), reader.line_num
        yield start + 1, cells
        start += length
