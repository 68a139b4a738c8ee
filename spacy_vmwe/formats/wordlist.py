"""Read users' lists of expressions: lexicons, glossaries and the sheets that discovery writes."""

import logging
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from ..errors import InputError, VmweError
from ..expression import Listed, is_verbal
from .columns import (
    CATEGORY,
    EXPRESSION,
    VERDICT,
    Columns,
    is_expression_heading,
    reviewed,
    role_of,
)
from .files import UTF8, extension, read_lines
from .foreign import refuse_foreign
from .listed import checked
from .outline import with_glosses, without_headings, without_markers
from .tables import TITLE_ROWS, Row, parse_sheet

LEXICON_ENCODING = "--lexicon-encoding"

_COMMENT = re.compile(r"#(?![0-9]+$)")
_TRAILING_COMMENT = re.compile(r"(?:^| )#(?: .*|$)")
# A category whose tab an editor has turned into spaces, or that was typed after a comma.
_TRAILING_CATEGORY = re.compile(
    r"(.+?) ?[ ,;] ?(VID|IRV|MVC|IAV|MWE|NID|(?:Adj|Adv|Adp|Conj|Det|Intj|Pron)ID"
    r"|(?:LVC|I?VPC)\.[a-z]+)"
)
# A line across a list or a table, or the fence of a block of code.
_RULE = re.compile(r"[-=*_~─:]{3,}|```\w*")
_ROW_NUMBER = re.compile(r"#?[0-9]*[.)]?")
_HEADER_LINES = 200

_log = logging.getLogger(__name__)


def read_wordlist(path: Path, encoding: str = UTF8, option: str = LEXICON_ENCODING) -> list[Listed]:
    """A list's expressions in order, each once. An error names the `option` for its encoding.

    Once any row is accepted, rows without a verdict do not load.
    """
    entries = parse_wordlist(_lines(path, encoding, option), path)
    if not entries:
        _log.warning(f"{path} holds no expressions")
    return entries


def parse_wordlist(lines: Iterable[str], path: Path) -> list[Listed]:
    merged: dict[str, Listed] = {}
    for entry in _entries(*_table(lines, path), path):
        if earlier := merged.get(entry.expression):
            entry = Listed._make(a or b for a, b in zip(earlier, entry, strict=True))
        merged[entry.expression] = entry
    return list(merged.values())


def read_glossary(path: Path, encoding: str = UTF8, option: str = LEXICON_ENCODING) -> list[str]:
    """A list's expressions, and those beside them: a glossary may have a column per language."""
    columns, rows = _table(_lines(path, encoding, option), path)
    columns.roles.pop(CATEGORY, None)
    entries = _entries(columns, rows, path)
    rejected = {entry.expression for entry in entries if entry.is_rejected}
    terms = [entry.expression for entry in entries if entry.expression not in rejected]
    if VERDICT not in columns.roles:
        own = columns.roles[EXPRESSION]
        terms += [cell for row in rows for i, cell in enumerate(row.cells) if i != own and cell]
    return list(dict.fromkeys(terms))


def is_reviewed(path: Path) -> bool:
    """Whether a file may hold people's verdicts or labels.

    What this package writes is UTF-8, so any other file has been saved by somebody.
    """
    try:
        header, _ = _header(_rows(islice(read_lines(path), _HEADER_LINES), path))
        names = [cell.casefold() for cell in header]
        columns = Columns.named(header, []).roles if header else {}
        is_sample = {"label", "system"} <= set(names)
        column = names.index("label") if is_sample else columns.get(VERDICT)
        if column is None:
            return False
        return any(row.cell(column) for row in _header(_rows(read_lines(path), path))[1])
    except InputError:
        return True


def _lines(path: Path, encoding: str, option: str) -> Iterator[str]:
    refuse_foreign(path, extension(path))
    return read_lines(path, encoding, option=option)


def _rows(lines: Iterable[str], path: Path) -> list[Row]:
    rows = parse_sheet(lines, path, is_expression_heading)
    return [row for row in rows if not _RULE.fullmatch("".join(row.cells))]


def _table(lines: Iterable[str], path: Path) -> tuple[Columns, list[Row]]:
    lines = [unicodedata.normalize("NFC", line) for line in lines]
    header, rows = _header(_rows(lines, path))
    if header:
        # Lists get concatenated with their headers.
        rows = [row for row in rows if row.cells != header]
        return Columns.named(header, [row.cells for row in rows]), rows
    rows = without_headings(rows, lines, path)
    first = 0
    while any(len(row.cells) > first + 1 for row in rows) and all(
        _ROW_NUMBER.fullmatch(row.cell(first)) for row in rows
    ):
        first += 1
    if any(len(row.cells) > 1 for row in rows):
        return Columns({EXPRESSION: first, CATEGORY: first + 1}), rows
    pairs = with_glosses([_TRAILING_COMMENT.sub("", row.cells[0]) for row in rows])
    rows = [Row(row.line, list(pair)) for row, pair in zip(rows, pairs, strict=True)]
    return Columns({EXPRESSION: 0}, {"meaning": 1}), rows


def _header(rows: Sequence[Row]) -> tuple[list[str], list[Row]]:
    """The headings, if there are any, and the rows below them that are no comments."""
    body = [row for row in rows if not _COMMENT.match(row.cells[0])]
    for index, row in enumerate(body[:TITLE_ROWS]):
        if _is_header(row, body[:index]):
            return row.cells, body[index + 1 :]
    for row in reversed(rows[: rows.index(body[0])] if body else rows):
        if len(row.cells) > 1 and _is_header(row, []):
            return [row.cells[0].lstrip("# "), *row.cells[1:]], body
    return [], body


def _is_header(row: Row, above: Sequence[Row]) -> bool:
    roles = set(map(role_of, row.cells))
    if EXPRESSION not in roles or any(map(is_verbal, row.cells)):
        return False
    if not above or len(roles - {None}) > 1:
        return True
    # Lower down, one telling word may be an entry. A title is narrower, or stands apart.
    is_apart = row.line > above[-1].line + 1
    if len(row.cells) == 1:
        return row.cells[0].casefold() == EXPRESSION and (is_apart or len(above) == 1)
    return is_apart or all(len(title.cells) < len(row.cells) for title in above)


def _entries(columns: Columns, rows: Sequence[Row], path: Path) -> list[Listed]:
    rows = [row for row in rows if _TRAILING_COMMENT.sub("", columns.cell(EXPRESSION, row.cells))]
    items = without_markers([columns.cell(EXPRESSION, row.cells) for row in rows])
    judged = []
    for row, item in zip(rows, items, strict=True):
        with _blaming(path, row.line):
            entry = columns.entry(row.cells)
            expression = _TRAILING_COMMENT.sub("", item)
            category = _TRAILING_COMMENT.sub("", entry.category or "")
            if not category and (match := _TRAILING_CATEGORY.fullmatch(expression)):
                expression, category = match.groups()
            entry = checked(entry._replace(expression=expression, category=category))
            judged.append((entry, columns.verdict(row.cells)))
    return reviewed(judged)


@contextmanager
def _blaming(path: Path, line: int) -> Iterator[None]:
    try:
        yield
    except VmweError as error:
        raise InputError.at(path, line, str(error)) from None
