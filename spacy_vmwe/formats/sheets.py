"""Write tables that open safely in a spreadsheet, and read them back as spreadsheets save them."""

import math
import re
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path

from .files import UTF8, extension, read_lines
from .outputs import check_name, is_stream, writing
from .tables import FORMULA, Row, parse_sheet

SHEETS = (".tsv", ".csv")

Cell = str | int | float | None

# Import dialogues often split at commas and semicolons too, which could lay a formula bare.
_NEEDS_QUOTES = re.compile(r'[",;]')


def write_sheet(
    path: Path,
    header: Sequence[str],
    rows: Iterable[Sequence[Cell]],
    *,
    keeps_verdicts: bool = False,
) -> None:
    """Write a row a line, with tabs, or with commas in a .csv. None and NaN are empty cells."""
    check_name(path, SHEETS)
    separator = "," if extension(path) == ".csv" else "\t"
    with writing(path, keeps_verdicts=keeps_verdicts) as sheet:
        if not is_stream(path):
            # Without the mark, Excel reads UTF-8 in the system's code page.
            sheet.write("\ufeff")
        for row in chain([header], rows):
            sheet.write(separator.join(map(_format, row)) + "\n")


def read_sheet(path: Path, encoding: str = UTF8) -> list[Row]:
    """The rows that hold something, the header among them."""
    return parse_sheet(read_lines(path, encoding), path)


def _format(cell: Cell) -> str:
    if isinstance(cell, str):
        text = " ".join(cell.split())
        text = "'" + text if FORMULA.match(text) else text
        return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
    if isinstance(cell, float):
        return "" if math.isnan(cell) else f"{cell:.6g}"
    return "" if cell is None else str(cell)
