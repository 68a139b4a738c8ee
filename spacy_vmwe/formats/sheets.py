"""Write tables that open safely in a spreadsheet, and read them back as spreadsheets save them."""

import csv
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from .files import STANDARD_STREAM, UTF8, extension, read_lines
from .outputs import writing

Cell = str | int | float | None

# Text that a spreadsheet would run. Counting apostrophes in makes the guard reversible.
_FORMULA = re.compile(r"'*[=+\-@＝＋－＠]")
# Import dialogues often split at commas and semicolons too, which could lay a formula bare.
_NEEDS_QUOTES = re.compile(r'[",;]')
_SEPARATOR_HINT = re.compile(r"sep=([\t;,])\s*")
_SAMPLE_LINES = 200


class Row(NamedTuple):
    line: int
    """The number of the row's first line, counted from 1."""
    cells: list[str]
    """Without stray white space, and without empty cells at the end."""

    def cell(self, column: int | None) -> str:
        """A cell's text, which is empty in a column that the row or the sheet lacks."""
        return self.cells[column] if column is not None and column < len(self.cells) else ""


def write_sheet(path: Path, header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    """Write a row a line, with tabs, or with commas in a .csv. None and NaN are empty cells."""
    separator = "," if extension(path) == ".csv" else "\t"
    with writing(path) as sheet:
        if path != STANDARD_STREAM:
            # Without the mark, Excel reads UTF-8 in the system's code page.
            sheet.write("\ufeff")
        for row in chain([header], rows):
            sheet.write(separator.join(map(_format, row)) + "\n")


def read_sheet(path: Path, encoding: str = UTF8) -> list[Row]:
    """The rows that hold something, the header among them."""
    return parse_sheet(read_lines(path, encoding), path)


def parse_sheet(lines: Iterable[str], path: Path) -> list[Row]:
    """Split lines at tabs, semicolons or commas, whichever the file uses."""
    lines = list(lines)
    if lines and (hint := _SEPARATOR_HINT.fullmatch(lines[0])):
        lines[0], separator = "", hint[1]
    else:
        separator = _separator(lines, is_csv=extension(path) == ".csv")
    rows = []
    for line, raw_cells in _records(lines, separator):
        cells = [_unguard(" ".join(cell.split())) for cell in raw_cells]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(line, cells))
    return rows


def _format(cell: Cell) -> str:
    if isinstance(cell, str):
        text = " ".join(cell.split())
        text = "'" + text if _FORMULA.match(text) else text
        return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
    if isinstance(cell, float):
        return "" if math.isnan(cell) else f"{cell:.6g}"
    return "" if cell is None else str(cell)


def _unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def _separator(lines: list[str], *, is_csv: bool) -> str:
    """Commas and semicolons also occur in text, but there a space follows them."""
    filled = [line for line in lines if line.strip() and not line.lstrip().startswith("#")]
    if any("\t" in line.strip() for line in filled):
        return "\t"
    sample = filled[:_SAMPLE_LINES]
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
