"""Read users' lists of expressions: lexicons, glossaries and the sheets that discovery writes."""

import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError
from ..expression import Listed
from .files import UTF8, open_binary, read_lines
from .sheets import Row, parse_sheet

EXPRESSION, VERDICT, CATEGORY = "expression", "verdict", "category"
MAX_WORDS = 50
MAX_CHARACTERS = 500

_HEADINGS = {
    EXPRESSION: "expression expressions term terms terme termes mwe mwes vmwe vmwes entry entries "
    "phrase phrases idiom idioms lemma lemmas",
    VERDICT: "verdict accept accepted keep",
    CATEGORY: "category categories catégorie cat type label tag class pos",
}
_ACCEPTED = "yes y x 1 true ok accept accepted keep ✓ ✔ oui vrai ja wahr sim sí si verdadero"
_REJECTED = "no n 0 false reject rejected drop ✗ ✘ non faux nein falsch não falso"
_VERDICTS = dict.fromkeys(_ACCEPTED.split(), True) | dict.fromkeys(_REJECTED.split(), False)
_TITLE_ROWS = 10

_TRAILING_COMMENT = re.compile(r"(?:^| )#(?: .*|$)")
# A category whose tab an editor has turned into spaces, or that was typed after a comma.
_TRAILING_CATEGORY = re.compile(r"(.+?) ?[ ,;] ?(VID|IRV|MVC|IAV|MWE|(?:LVC|I?VPC)\.[a-z]+)")


class _Entry(NamedTuple):
    line: int
    expression: str
    category: str
    translations: list[str]


def read_wordlist(path: Path, encoding: str = UTF8) -> list[Listed]:
    """A list's expressions in order, each once, with the first category that it was given.

    A rejected row never loads. Once any row is accepted, rows without a verdict do not either.
    """
    return parse_wordlist(read_lines(path, encoding), path)


def parse_wordlist(lines: Iterable[str], path: Path) -> list[Listed]:
    categories: dict[str, str] = {}
    for line, expression, category, _ in _entries(lines, path):
        if " " in category or ";" in category:
            problem = f"the category {category[:40]!r} holds white space or a semicolon"
            raise InputError.at(path, line, f"{problem}; use a label such as VID, or none")
        categories[expression] = categories.get(expression) or category
    return [Listed(expression, category or None) for expression, category in categories.items()]


def read_glossary(path: Path, encoding: str = UTF8) -> list[str]:
    """A list's expressions, and those beside them: a glossary may have a column per language."""
    entries = _entries(read_lines(path, encoding), path)
    terms = (term for entry in entries for term in (entry.expression, *entry.translations))
    return list(dict.fromkeys(filter(None, terms)))


def is_reviewed(path: Path) -> bool:
    """Whether a file is a sheet with verdicts, in whatever encoding it was saved."""
    # Every byte is a character in Latin-1, and UTF-16 is that with zeros between the letters.
    with open_binary(path) as file:
        text = file.read().decode("latin-1").replace("\0", "").lstrip("\xef\xbb\xbf\xff\xfe")
    columns, rows = _split_header(parse_sheet(re.split(r"\r\n?|\n", text), path))
    return any(row.cell(columns.get(VERDICT)) for row in rows)


def _entries(lines: Iterable[str], path: Path) -> list[_Entry]:
    rows = parse_sheet((unicodedata.normalize("NFC", line) for line in lines), path)
    columns, rows = _split_header([row for row in rows if not row.cells[0].startswith("#")])
    judged = [
        (_entry(row, columns, path), _verdict(row, columns.get(VERDICT), path))
        for row in rows
        if row.cell(columns[EXPRESSION])
    ]
    wanted = True if any(verdict for _, verdict in judged) else None
    rejected = {entry.expression for entry, verdict in judged if verdict is False}
    return [
        entry
        for entry, verdict in judged
        if verdict is wanted and entry.expression and entry.expression not in rejected
    ]


def _split_header(rows: list[Row]) -> tuple[dict[str, int], list[Row]]:
    """Which column holds what, and the rows below the header if there is one."""
    for index, row in enumerate(rows[:_TITLE_ROWS]):
        names = [cell.casefold() for cell in row.cells]
        columns: dict[str, int] = {}
        for role, headings in _HEADINGS.items():
            if known := [name for name in headings.split() if name in names]:
                columns[role] = names.index(known[0])
        # Below the first row, one telling word is more likely an entry than a heading.
        if EXPRESSION in columns and (len(columns) > 1 or index == columns[EXPRESSION] == 0):
            return columns, rows[index + 1 :]
    first = min((next(i for i, cell in enumerate(row.cells) if cell) for row in rows), default=0)
    return {EXPRESSION: first, CATEGORY: first + 1}, rows


def _entry(row: Row, columns: dict[str, int], path: Path) -> _Entry:
    expression = _TRAILING_COMMENT.sub("", row.cell(columns[EXPRESSION]))
    category = _TRAILING_COMMENT.sub("", row.cell(columns.get(CATEGORY)))
    if len(expression) > MAX_CHARACTERS or expression.count(" ") >= MAX_WORDS:
        limit = f"{MAX_WORDS} words or {MAX_CHARACTERS} characters"
        raise InputError.at(path, row.line, f"an entry of over {limit}; write one entry a line")
    if not category and (match := _TRAILING_CATEGORY.fullmatch(expression)):
        expression, category = match.groups()
    return _Entry(row.line, expression, category, [] if VERDICT in columns else row.cells[1:])


def _verdict(row: Row, column: int | None, path: Path) -> bool | None:
    if not (text := row.cell(column)):
        return None
    if text.casefold() not in _VERDICTS:
        problem = f"unknown verdict {text[:40]!r}; write yes or no, or leave it empty"
        raise InputError.at(path, row.line, problem)
    return _VERDICTS[text.casefold()]
