"""Plain lists as people lay them out: under headings, numbered, or each with its meaning."""

import logging
import re
from collections.abc import Sequence
from pathlib import Path

from .listed import BULLET
from .tables import Row

_MARKER = re.compile(rf"{BULLET.pattern}|[0-9]{{1,5}}\. (?=\S+ |[^A-ZÄÖÜ])|[a-z]\) |\* ")
_HEADING = re.compile(r"(?:\S+|[^a-z].*):|\[[^\]]*\]|[-=*]{2,} .* [-=*]{2,}")
_GLOSS = re.compile(r"(\S+ .*?)(?: [-–—=:]|:) (.+)")

_log = logging.getLogger(__name__)


def without_headings(rows: Sequence[Row], lines: Sequence[str], path: Path) -> list[Row]:
    """The items of a list that has no header, each starting in the first column."""
    rows = [row for row in rows if not (_is_alone(row) and _HEADING.fullmatch(row.cells[-1]))]
    depths = [_depth(row, lines[row.line - 1]) for row in rows]
    top = min(depths, default=None)
    outer = [i for i, depth in enumerate(depths) if depth == top]
    # Stray spaces are no outline: each heading must have items.
    if all(_is_title(rows[i]) and depths[i + 1 : i + 2] not in ([], [top]) for i in outer):
        for i in outer:
            if " " in (heading := rows[i].cells[-1]):
                _log.warning(f"{path}:{rows[i].line}: {heading[:40]!r} was taken for a heading")
        rows = [row for row, depth in zip(rows, depths, strict=True) if depth != top]
    # A tab at a line's start is an indent, unless the row just lacks its first cell.
    is_table = any(row.cells[0] and len(row.cells) > 1 for row in rows)
    return rows if is_table else [Row(row.line, row.cells[_indent(row) :]) for row in rows]


def without_markers(items: Sequence[str]) -> list[str]:
    """An ordinal or a slot can start an expression too, but not most of a list's."""
    markers = list(map(_MARKER.match, items))
    if 2 * sum(map(bool, markers)) <= len(items):
        return list(items)
    return [item[m.end() :] if m else item for item, m in zip(items, markers, strict=True)]


def with_glosses(items: Sequence[str]) -> list[tuple[str, str]]:
    """Each item and its meaning, if most are written as "give up - stop trying"."""
    glosses = list(map(_GLOSS.fullmatch, items))
    if 2 * sum(map(bool, glosses)) <= len(items):
        return [(item, "") for item in items]
    return [(m[1], m[2]) if m else (item, "") for item, m in zip(items, glosses, strict=True)]


def _depth(row: Row, line: str) -> tuple[bool, bool]:
    return line[:1].isspace(), bool(_MARKER.match(row.cells[_indent(row)]))


def _indent(row: Row) -> int:
    return next(i for i, cell in enumerate(row.cells) if cell)


def _is_title(row: Row) -> bool:
    return _is_alone(row) and (row.cells[-1][0].isupper() or " " not in row.cells[-1])


def _is_alone(row: Row) -> bool:
    return _indent(row) == len(row.cells) - 1
