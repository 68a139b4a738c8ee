"""What a reviewer has written in a sheet, carried over to the sheet of a new run."""

from codecs import BOM_UTF8
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ..errors import InputError, VmweError
from ..formats.columns import CATEGORY, EXPRESSION, VERDICT, Columns, is_expression_heading
from ..formats.files import UTF8, open_binary, read_lines
from ..formats.labels import TEXT
from ..formats.outputs import is_stream
from ..formats.sheets import Cell
from ..formats.tables import parse_sheet
from ..formats.wordlist import LEXICON_ENCODING
from .pool import glossary_key

SCORE, COUNT = "score", "count"

Record = Mapping[str, Cell]
"""A row, by its headings."""


@dataclass(slots=True)
class Review:
    headings: list[str] = field(default_factory=list)
    records: list[dict[str, str]] = field(default_factory=list)
    path: Path | None = None

    @classmethod
    def read(cls, path: Path, encoding: str = UTF8) -> "Review":
        """Empty unless the file is a sheet of expressions that has verdicts."""
        if is_stream(path) or not path.is_file():
            return cls()
        try:
            lines = list(read_lines(path, sheet_encoding(path, encoding), option=LEXICON_ENCODING))
        except InputError as error:
            raise VmweError(f"{error}; it may hold verdicts") from None
        header, *rows = [row.cells for row in parse_sheet(lines, path, is_expression_heading)] or [
            []
        ]
        if not any(map(is_expression_heading, header)):
            return cls()
        roles = {i: role for role, i in Columns.named(header, rows).roles.items()}
        headings: list[str] = []
        for i in range(max(map(len, [header, *rows]))):
            name = roles.get(i) or "".join(header[i : i + 1])
            headings.append(
                name if name and name not in headings else f"{name or 'column'} {i + 1}"
            )
        records = [dict(zip(headings, row, strict=False)) for row in rows]
        return cls(headings, records, path) if any(r.get(VERDICT) for r in records) else cls()

    def __bool__(self) -> bool:
        return bool(self.records)

    def may_replace(self, path: Path) -> bool:
        """Whether it was read from there, and is a sheet of candidates and no other list."""
        is_same = self.path is not None and self.path.resolve() == path.resolve()
        # A sheet of matches has scores too, but its verdicts are on sentences.
        headings = set(self.headings)
        return is_same and bool({SCORE, COUNT} & headings) and TEXT not in headings

    def carried(self, fresh: Iterable[Record], computed: Collection[str]) -> Iterator[Record]:
        """The new rows with what was written in them, then the old ones that must not be lost.

        `computed` are the columns in which a new value replaces the old.
        """
        by_key: dict[str, list[dict[str, str]]] = {}
        for old in self.records:
            by_key.setdefault(glossary_key(old.get(EXPRESSION, "")), []).append(old)
        for new in fresh:
            same = by_key.get(glossary_key(str(new[EXPRESSION])))
            old = same.pop(0) if same else {}
            yield {**new, **{name: text for name, text in old.items() if name not in computed}}
        guessed = {*computed, EXPRESSION, CATEGORY}
        for old in (old for same in by_key.values() for old in same):
            is_typed_in = not (old.get(SCORE) or old.get(COUNT))
            if is_typed_in or any(text for name, text in old.items() if name not in guessed):
                yield old


def sheet_encoding(path: Path, named: str) -> str:
    """A run leaves its sheet in UTF-8, so repeating the command must not garble it."""
    if is_stream(path) or not path.is_file():
        return named
    with open_binary(path) as sheet:
        return UTF8 if sheet.read(len(BOM_UTF8)) == BOM_UTF8 else named
