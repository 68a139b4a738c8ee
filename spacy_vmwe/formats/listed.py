"""The checks on an entry of a lexicon, and entries from the values that programs give."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ValidationError

from ..errors import VmweError
from ..expression import LITERAL, Data, Listed
from .columns import CATEGORY, EXPRESSION, Columns, is_expression_heading, reviewed

MAX_WORDS = 50
MAX_CHARACTERS = 500

BULLET = re.compile(
    r"[•◦‣⁃▪■●○·➢→] ?|[-–—+] (?:\[[ xX]\] )?|\(?[0-9]{1,5}\) |[0-9]{1,5}\. (?=[a-z])"
)
"""What starts an item of a list and never an expression, unlike the number of "1. Mai"."""

# Persian spells words with the joiners U+200C and U+200D, so only those at an edge go.
_INVISIBLE = re.compile(
    "[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]"
    r"|(?<!\S)[\u200c\u200d]+|[\u200c\u200d]+(?!\S)"
)
_WRAPPED = re.compile(r'["“”„«»]([^"“”„«»]+)["“”«»]|[\'‘‚`](.+)[\'’‘`]|\*\*(.+)\*\*')
_UNDERSCORE = re.compile(r"(?<=[^\s_])_(?=[^\s_])")
_MISSING = frozenset(("None", "nan", "NaN", "<NA>", "NaT"))


def _expression(typed: str) -> str:
    """An entry without the decoration that it was typed or pasted with."""
    text = " ".join(_INVISIBLE.sub("", unicodedata.normalize("NFC", typed)).split())
    if len(text) > MAX_CHARACTERS or text.count(" ") >= MAX_WORDS:
        limit = f"{MAX_WORDS} words or {MAX_CHARACTERS} characters"
        raise ValueError(f"an entry of over {limit}; write one entry a line")
    if bullet := BULLET.match(text):
        text = text[bullet.end() :]
    text = text.rstrip(",; ")
    if wrapped := _WRAPPED.fullmatch(text):
        text = "".join(filter(None, wrapped.groups())).strip() or text
    if not text.strip(" *()/•-"):
        raise ValueError(f"an entry must have a word, unlike {typed[:40]!r}")
    return _UNDERSCORE.sub(" ", text)


def _category(label: str | None) -> str | None:
    label = _INVISIBLE.sub("", label or "").strip()
    if len(label.split()) > 1 or ";" in label:
        raise ValueError(
            f"the category {label[:40]!r} holds white space or a semicolon; use a label such as "
            "VID, or name the columns in a header such as 'expression,meaning'"
        )
    return label or None


def _literal(value: str) -> str:
    if value and value.casefold() not in LITERAL:
        raise ValueError(f"'literal' is {value[:40]!r}; write {', '.join(LITERAL)} or nothing")
    return value.casefold()


class _Checked(BaseModel):
    """The fields of a Listed that can be wrong."""

    expression: Annotated[str, AfterValidator(_expression)]
    category: Annotated[str | None, AfterValidator(_category)]
    pattern: str
    literal: Annotated[str, AfterValidator(_literal)]
    data: Data


def checked(entry: Listed) -> Listed:
    """An entry in its plain form. Raises if it could not match, or could not be saved."""
    try:
        return entry._replace(**vars(_Checked.model_validate(entry, from_attributes=True)))
    except ValidationError as error:
        first = error.errors()[0]
        problem = first.get("ctx", {}).get("error") or f"{first['loc'][0]}: {first['msg']}"
        raise VmweError(str(problem)) from None


def as_listed(expressions: Any) -> list[Listed]:
    """Checked entries from a string, a DataFrame, a dict of categories, or an iterable of rows.

    A row is a string, a pair with a category, a Listed, or a dict or a named tuple whose names
    are those of a lexicon's columns.
    """
    entries: list[Listed] = []
    for names, group in groupby(_records(expressions), _names):
        if not names:
            entries += map(checked, group)
            continue
        rows = [list(map(_text, record.values())) for record in group]
        if not any(map(is_expression_heading, names)):
            raise VmweError(f"no column is named {EXPRESSION!r}, only {', '.join(names)}")
        columns = Columns.named(names, rows)
        judged = [(columns.entry(row), columns.verdict(row)) for row in rows if any(row)]
        entries += map(checked, reviewed(judged))
    return entries


def _records(expressions: Any) -> Iterator[Any]:
    """Each row as a Listed or as a mapping."""
    if hasattr(expressions, "itertuples"):
        expressions = expressions.to_dict("records")
    elif isinstance(expressions, str | Listed) or _has_headings(expressions):
        expressions = [expressions]
    elif isinstance(expressions, Mapping):
        expressions = expressions.items()
    if not isinstance(expressions, Iterable):
        raise VmweError(f"expected expressions, not {type(expressions).__name__}")
    return map(_record, expressions)


def _record(row: Any) -> Any:
    if isinstance(row, Listed):
        return row
    if hasattr(row, "_asdict") and _has_headings(row._asdict()):
        return row._asdict()
    if isinstance(row, Mapping) and row:
        if any(isinstance(name, str) for name in row):
            return row
        row = list(row.values())
    cells = [row] if isinstance(row, str) else row
    if not isinstance(cells, Sequence) or not 0 < len(cells) <= 2 or not isinstance(cells[0], str):
        raise VmweError(
            f"expected an expression, a pair with a {CATEGORY} or a dict, not {repr(row)[:60]}"
        )
    return Listed(cells[0], *map(_text, cells[1:]))  # type: ignore[arg-type]


def _has_headings(row: Any) -> bool:
    return isinstance(row, Mapping) and any(is_expression_heading(str(name)) for name in row)


def _names(record: Any) -> list[str]:
    return [] if isinstance(record, Listed) else list(map(str, record))


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value.strip()
    # pandas turns a column of integers into floats if one is missing.
    text = str(value).removesuffix(".0")
    return "" if text in _MISSING else text
