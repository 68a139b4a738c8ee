"""Stream .cupt and CoNLL-U files, keeping every line as it was."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from .errors import InputError
from .expression import Expression
from .files import UTF8, read_lines

EXTENSIONS = (".cupt", ".conllu", ".conllup")
MWE = "PARSEME:MWE"
CONLLU_COLUMNS = (
    "ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC",
)  # fmt: skip
CUPT_COLUMNS = (*CONLLU_COLUMNS, MWE)
MISSING = "_"
NO_MWE = "*"
NO_HEAD = -1

_HEADER = re.compile(r"#\s*global\.columns\s*=(.*)")
_RANGE = re.compile(r"([0-9]{1,9})-([0-9]{1,9})")
_EMPTY_NODE = re.compile(r"[0-9]+\.[0-9]+")
_CODE = re.compile(r"([0-9]{1,9})(?::([^\s:]\S*))?")

Row = list[str]


@dataclass(slots=True)
class Sentence:
    """A sentence's lines. Positions count its words from 0, without ranges and empty nodes."""

    columns: tuple[str, ...]
    comments: list[str]
    rows: list[Row]
    path: Path
    line: int
    """The line number of the first row."""
    words: list[Row]
    ranges: dict[int, tuple[int, Row]]
    """First position of a multiword token -> the position after it, and its row."""
    heads: list[int]
    """Each word's head, or NO_HEAD for a root. Empty in an unparsed sentence."""
    expressions: list[Expression]
    blank_lines: int = 1

    @classmethod
    def from_rows(
        cls, columns: tuple[str, ...], comments: list[str], rows: list[Row], path: Path, line: int
    ) -> "Sentence":
        sentence = cls(columns, comments, rows, path, line, [], {}, [], [])
        sentence._sort_rows()
        sentence._read_heads()
        sentence._read_expressions()
        return sentence

    def column(self, name: str, rows: Sequence[Row] | None = None) -> list[str]:
        """One column's values for the words, or for other rows."""
        rows = self.words if rows is None else rows
        if name not in self.columns:
            return [MISSING] * len(rows)
        index = self.columns.index(name)
        return [row[index] for row in rows]

    @property
    def is_annotated(self) -> bool:
        return any(code != MISSING for code in self.column(MWE))

    def error(self, row: Row, problem: str) -> InputError:
        offset = next(i for i, other in enumerate(self.rows) if other is row)
        return InputError.at(self.path, self.line + offset, problem)

    def _sort_rows(self) -> None:
        id_column = self.columns.index("ID")
        for row in self.rows:
            if len(row) != len(self.columns):
                expected = f"expected {len(self.columns)} tab-separated columns"
                raise self.error(row, f"{expected}, found {len(row)}")
            position, row_id = len(self.words), row[id_column]
            if row_id == str(position + 1):
                self.words.append(row)
            elif (bounds := _RANGE.fullmatch(row_id)) and (
                position + 1 == int(bounds[1]) <= int(bounds[2])
            ):
                self.ranges[position] = (int(bounds[2]), row)
            elif not _EMPTY_NODE.fullmatch(row_id):
                raise self.error(row, f"expected word {position + 1}, found ID {row_id!r}")
        if not self.words:
            raise self.error(self.rows[0], "a sentence without words")
        for end, row in self.ranges.values():
            if end > len(self.words):
                raise self.error(row, f"the range {row[id_column]} runs past the last word")

    def _read_heads(self) -> None:
        values = self.column("HEAD")
        if all(value in (MISSING, "-") for value in values):
            return
        known = {str(i + 1): i for i in range(NO_HEAD, len(values))}
        known[MISSING] = known["-"] = NO_HEAD
        for value, row in zip(values, self.words, strict=True):
            if value not in known:
                raise self.error(row, f"HEAD {value!r} is not between 0 and {len(values)}")
            self.heads.append(known[value])
        reached_from = [-1] * len(values)
        for start in range(len(values)):
            word = start
            while word != NO_HEAD and reached_from[word] < 0:
                reached_from[word] = start
                word = self.heads[word]
            if word != NO_HEAD and reached_from[word] == start:
                raise self.error(self.words[word], "the heads form a cycle")

    def _read_expressions(self) -> None:
        if MWE not in self.columns:
            return
        index = self.columns.index(MWE)
        coded = [(i, i + 1, row) for i, row in enumerate(self.words) if row[index] != NO_MWE]
        coded += [(start, end, row) for start, (end, row) in self.ranges.items()]
        members: dict[int, set[int]] = {}
        categories: dict[int, str] = {}
        for start, end, row in coded:
            if row[index] in (NO_MWE, MISSING):
                continue
            for code in row[index].split(";"):
                if not (match := _CODE.fullmatch(code)):
                    raise self.error(row, f"bad MWE code {code!r}; expected *, _, 1 or 1:VID")
                number = int(match[1])
                members.setdefault(number, set()).update(range(start, end))
                if match[2] and categories.setdefault(number, match[2]) != match[2]:
                    raise self.error(row, f"MWE {number} has two categories")
        for number, positions in sorted(members.items()):
            if number not in categories:
                raise self.error(self.words[min(positions)], f"MWE {number} has no category")
            self.expressions.append(Expression(tuple(sorted(positions)), categories[number]))


def read(
    path: Path, encoding: str = UTF8, on_error: Callable[[InputError], None] | None = None
) -> Iterator[Sentence]:
    """Stream a file's sentences. A broken one raises, or goes to `on_error` and is skipped."""
    return parse_lines(read_lines(path, encoding), path, on_error)


def parse_lines(
    lines: Iterable[str], path: Path, on_error: Callable[[InputError], None] | None = None
) -> Iterator[Sentence]:
    columns: tuple[str, ...] = ()
    for comments, rows, line, blanks in _blocks(lines):
        for offset, comment in enumerate(comments, line - len(comments)):
            if header := _HEADER.match(comment):
                columns = tuple(header[1].split())
                if not {"ID", "FORM"} <= set(columns):
                    raise InputError.at(path, offset, "global.columns must name ID and FORM")
        if not columns:
            columns = CONLLU_COLUMNS if len(rows[0]) == len(CONLLU_COLUMNS) else CUPT_COLUMNS
        try:
            sentence = Sentence.from_rows(columns, comments, rows, path, line)
        except InputError as error:
            if on_error is None:
                raise
            on_error(error)
        else:
            sentence.blank_lines = max(blanks, 1)
            yield sentence


def _blocks(lines: Iterable[str]) -> Iterator[tuple[list[str], list[Row], int, int]]:
    """Each sentence's comments, rows, first row's line number, and blank lines after it."""
    comments: list[str] = []
    rows: list[Row] = []
    first = blanks = 0
    for number, line in enumerate(lines, 1):
        is_comment = line[:1] == "#"
        if not is_comment and not (line := line.strip()):
            blanks += 1
            continue
        # A comment ends a sentence too: files get concatenated without their last blank line.
        if rows and (blanks or is_comment):
            yield comments, rows, first, blanks
            comments, rows = [], []
        blanks = 0
        if is_comment:
            comments.append(line)
        else:
            first = first if rows else number
            rows.append(line.split("\t"))
    if rows:
        yield comments, rows, first, blanks


def serialize(
    sentence: Sentence, expressions: Iterable[Expression] | None = None, *, header: bool = False
) -> str:
    """A sentence's lines, with `expressions` in its MWE column if they are given.

    `header` is for the first sentence of a file, which must name the columns.
    """
    columns, rows = sentence.columns, sentence.rows
    if expressions is not None:
        columns = columns if MWE in columns else (*columns, MWE)
        rows = _with_codes(sentence, expressions, columns.index(MWE))
    comments = sentence.comments
    named = f"# global.columns = {' '.join(columns)}"
    if columns != sentence.columns:
        comments = [named if _HEADER.match(comment) else comment for comment in comments]
    if header and columns != CONLLU_COLUMNS and not any(map(_HEADER.match, comments)):
        comments = [named, *comments]
    return "\n".join([*comments, *map("\t".join, rows), "\n" * sentence.blank_lines])


def _with_codes(sentence: Sentence, expressions: Iterable[Expression], index: int) -> list[Row]:
    codes: dict[int, str] = {}
    for number, expression in enumerate(sorted(expressions), 1):
        code = f"{number}:{expression.category}"
        for position in expression.members:
            key = id(sentence.words[position])
            codes[key] = f"{codes[key]};{code}" if key in codes else code
            code = str(number)
    return [[*row[:index], codes.get(id(row), NO_MWE), *row[index + 1 :]] for row in sentence.rows]
