"""Stream .cupt and CoNLL-U files, keeping every line as it was."""

import logging
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError
from ..expression import NOT_MWE, Expression
from .files import NOT_TEXT, UTF8, not_text_error, read_lines

EXTENSIONS = (".cupt", ".conllu", ".conllup")
MWE = "PARSEME:MWE"
CONLLU_COLUMNS = (
    "ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC",
)  # fmt: skip
CUPT_COLUMNS = (*CONLLU_COLUMNS, MWE)
MISSING = "_"
NO_MWE = "*"
NO_HEAD = -1
MAX_LINES = 200_000
"""Of one sentence. The longest real ones have a few hundred."""

_LISTED_FLAWS = 10
_HEADER = re.compile(r"#\s*global\.columns\s*=(.*)")
_RANGE = re.compile(r"([0-9]{1,9})-([0-9]{1,9})")
_EMPTY_NODE = re.compile(r"[0-9]+\.[0-9]+")
_CODE = re.compile(r"([0-9]{1,9})(?::([^\s:]\S*))?")
_NOT_IN_CATEGORY = re.compile(r"[\s;]|^:|^$")
_NO_CODE = frozenset((NO_MWE, MISSING))
_HEAD_MISSING = frozenset((MISSING, "-"))

Row = list[str]

_log = logging.getLogger(__name__)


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
    ending: str = "\n"
    """What follows the last row: blank lines and, at the end of a file, comments."""
    flaw: str = ""
    """A warning, with the file and the line, if the tree was too broken to be read."""

    @classmethod
    def from_rows(
        cls, columns: tuple[str, ...], comments: list[str], rows: list[Row], path: Path, line: int
    ) -> "Sentence":
        sentence = cls(columns, comments, rows, path, line, [], {}, [], [])
        sentence._sort_rows()
        sentence._read_heads()
        sentence.expressions = sentence.expressions_over(sentence.words)
        return sentence

    def column(self, name: str, rows: Sequence[Row] | None = None) -> list[str]:
        """One column's values for the words, or for other rows."""
        rows = self.words if rows is None else rows
        if name not in self.columns:
            return [MISSING] * len(rows)
        index = self.columns.index(name)
        return [row[index] for row in rows]

    @property
    def nodes(self) -> list[Row]:
        """The words and the empty nodes."""
        if len(self.rows) == len(self.words) + len(self.ranges):
            return self.words
        index = self.columns.index("ID")
        return [row for row in self.rows if "-" not in row[index]]

    @property
    def is_annotated(self) -> bool:
        return any(code != MISSING for code in self.column(MWE))

    def expressions_over(self, nodes: Sequence[Row]) -> list[Expression]:
        """What the MWE column says, with members as positions among `words` or among `nodes`."""
        if MWE not in self.columns:
            return []
        index = self.columns.index(MWE)
        coded = [row for row in self.rows if row[index] not in _NO_CODE]
        if not coded:
            return []
        positions = {id(row): i for i, row in enumerate(nodes)}
        parts = {id(row): self.words[start:end] for start, (end, row) in self.ranges.items()}
        # As for the official scorer, the number alone tells which MWE a word belongs to.
        members: dict[int, list[Row]] = {}
        categories: dict[int, str] = {}
        earlier: list[tuple[str, list[Row]]] = []
        for row in coded:
            for code in row[index].split(";"):
                if not (match := _CODE.fullmatch(code.strip(" "))):
                    raise self.error(row, f"bad MWE code {code!r}; expected *, _, 1 or 1:VID")
                number = int(match[1])
                if match[2] and categories.setdefault(number, match[2]) != match[2]:
                    if self.column("ID").count("1") == 1:
                        raise self.error(row, f"MWE {number} has two categories")
                    # Where the IDs start again, so may the numbers of the MWEs.
                    earlier.append((categories[number], members.pop(number)))
                    categories[number] = match[2]
                members.setdefault(number, []).extend(parts.get(id(row), [row]))
        if nameless := members.keys() - categories:
            raise self.error(members[min(nameless)][0], f"MWE {min(nameless)} has no category")
        expressions = []
        for category, rows in earlier + [(categories[n], members[n]) for n in sorted(members)]:
            places = {positions[id(row)] for row in rows if id(row) in positions}
            if places and category != NOT_MWE:
                expressions.append(Expression(tuple(sorted(places)), category))
        return expressions

    def line_of(self, row: Row) -> int:
        return self.line + next(i for i, other in enumerate(self.rows) if other is row)

    def error(self, row: Row, problem: str) -> InputError:
        return InputError.at(self.path, self.line_of(row), problem)

    def _note_flaw(self, row: Row, problem: str) -> None:
        self.flaw = self.flaw or f"{self.error(row, problem)}; the sentence counts as unparsed"

    def _sort_rows(self) -> None:
        id_column, width, words = self.columns.index("ID"), len(self.columns), self.words
        numbering = _numbering(len(self.rows).bit_length())
        ids = iter(numbering)
        next_id, covered, before = next(ids), 0, 0
        for row in self.rows:
            if len(row) != width:
                raise self.error(row, f"expected {width} tab-separated columns, found {len(row)}")
            if row[id_column] == next_id:
                words.append(row)
                next_id = next(ids)
                continue
            bounds = _RANGE.fullmatch(row[id_column])
            first = bounds[1] if bounds else row[id_column]
            if first == "1" != next_id:
                self._note_flaw(row, "the IDs start again without a blank line")
                ids, before = iter(numbering), len(words)
                next_id = next(ids)
            if first != next_id:
                if not _EMPTY_NODE.fullmatch(row[id_column]):
                    raise self.error(row, f"expected word {next_id}, found ID {row[id_column]!r}")
            elif bounds:
                if not covered <= len(words) < before + int(bounds[2]):
                    raise self.error(row, f"the range {bounds[0]} is empty or overlaps another")
                covered = before + int(bounds[2])
                self.ranges[len(words)] = (covered, row)
            else:
                words.append(row)
                next_id = next(ids)
        if not words:
            raise InputError.at(self.path, self.line, "a sentence without words")
        if covered > len(words):
            _, row = self.ranges[max(self.ranges)]
            raise self.error(row, f"the range {row[id_column]} runs past the last word")

    def _read_heads(self) -> None:
        values = self.column("HEAD")
        if self.flaw or _HEAD_MISSING.issuperset(values):
            return
        size = len(values)
        positions = _numbering(size.bit_length())
        heads = [positions.get(value, size) for value in values]
        if max(heads) >= size:
            word = next(i for i, head in enumerate(heads) if head >= size)
            self._note_flaw(self.words[word], f"HEAD {values[word]!r} is not between 0 and {size}")
            return
        # The extra item is the one at NO_HEAD, where every walk should end.
        reached_from = [-1] * size + [size]
        for start in range(size):
            word = start
            while reached_from[word] < 0:
                reached_from[word] = start
                word = heads[word]
            if reached_from[word] == start:
                self._note_flaw(self.words[word], "the heads form a cycle")
                return
        self.heads = heads


@lru_cache(maxsize=16)
def _numbering(bits: int) -> dict[str, int]:
    """Word IDs in order, then a root's HEAD, with their positions. Faster than str and int."""
    return {str(i + 1): i for i in range(1 << bits)} | dict.fromkeys(("0", *_HEAD_MISSING), NO_HEAD)


def read(
    path: Path,
    encoding: str = UTF8,
    on_error: Callable[[InputError], None] | None = None,
    *,
    needs_trees: bool = True,
) -> Iterator[Sentence]:
    """Stream a file's sentences.

    A broken one raises, or goes to `on_error` and is skipped. A broken header always raises.
    One whose tree alone is broken counts as unparsed, with a warning if the caller `needs_trees`.
    """
    flawed = 0
    for sentence in parse_lines(read_lines(path, encoding, strict=False), path, on_error, encoding):
        if sentence.flaw and needs_trees and (flawed := flawed + 1) <= _LISTED_FLAWS:
            _log.warning(sentence.flaw)
        yield sentence
    if flawed > _LISTED_FLAWS:
        _log.warning(f"{path}: sentences that count as unparsed: {flawed:,}")


def parse_lines(
    lines: Iterable[str],
    path: Path,
    on_error: Callable[[InputError], None] | None = None,
    encoding: str = UTF8,
    *,
    start: int = 1,
    columns: tuple[str, ...] = (),
) -> Iterator[Sentence]:
    """For lines from the middle of a file, give the first one's number and the columns in force."""
    for block in _blocks(lines, start):
        columns = _named_columns(block, path, encoding) or columns
        try:
            if damaged := block.first_damaged_line():
                raise not_text_error(path, damaged, encoding)
            if not block.rows:
                continue
            if len(block.rows) > MAX_LINES:
                raise too_long_error(path, block.line)
            rows = [row.split("\t") for row in block.rows]
            # Without a header, the first sound sentence tells CoNLL-U from .cupt.
            usual = CONLLU_COLUMNS if len(rows[0]) == len(CONLLU_COLUMNS) else CUPT_COLUMNS
            comments = list(block.comments.values())
            sentence = Sentence.from_rows(columns or usual, comments, rows, path, block.line)
        except InputError as error:
            if on_error is None:
                raise
            on_error(error)
        else:
            columns = sentence.columns
            sentence.ending = "\n".join([*(block.ending.values() or [""]), ""])
            yield sentence


def columns_after(
    lines: Sequence[str], path: Path, encoding: str, start: int, columns: tuple[str, ...]
) -> tuple[str, ...]:
    """The columns in force after these lines, without reading more sentences than that takes."""
    if not columns:
        sound = parse_lines(lines, path, lambda _: None, encoding, start=start)
        columns = next((sentence.columns for sentence in sound), ())
    for block in _blocks(lines, start):
        columns = _named_columns(block, path, encoding) or columns
    return columns


def too_long_error(path: Path, line: int) -> InputError:
    problem = f"a sentence of over {MAX_LINES:,} lines; put a blank line after each sentence"
    return InputError.at(path, line, problem)


def annotated(sentences: Iterable[Sentence]) -> Iterator[Sentence]:
    """A file's annotated sentences. It is an error if it has only others."""
    first, found = None, False
    for sentence in sentences:
        first = first or sentence
        if sentence.is_annotated:
            found = True
            yield sentence
    if first and not found:
        raise InputError.at(first.path, first.line, f"no sentence has a {MWE} annotation")


class _Block(NamedTuple):
    """A sentence's lines, with their numbers."""

    comments: dict[int, str]
    line: int
    rows: list[str]
    ending: dict[int, str]

    def first_damaged_line(self) -> int | None:
        if NOT_TEXT not in "".join([*self.comments.values(), *self.rows, *self.ending.values()]):
            return None
        lines = self.comments | dict(enumerate(self.rows, self.line)) | self.ending
        return next(number for number, line in lines.items() if NOT_TEXT in line)


def _blocks(lines: Iterable[str], start: int) -> Iterator[_Block]:
    block = _Block({}, 0, [], {})
    rows, ending = block.rows, block.ending
    for number, line in enumerate(lines, start):
        # A comment ends a sentence too: files get concatenated without their last blank line.
        if not (row := line.strip()) or row[0] == "#":
            ending[number] = line.lstrip()
        elif rows and not ending:
            rows.append(row)
        else:
            comments = {n: comment for n, comment in ending.items() if comment}
            if rows:
                blanks = takewhile(lambda item: not item[1], ending.items())
                yield _Block(block.comments, block.line, rows, dict(blanks))
            rows, ending = [row], {}
            block = _Block(comments, number, rows, ending)
    yield block


def _named_columns(block: _Block, path: Path, encoding: str) -> tuple[str, ...]:
    columns: tuple[str, ...] = ()
    for number, comment in block.comments.items():
        if header := _HEADER.match(comment):
            if NOT_TEXT in comment:
                raise not_text_error(path, number, encoding)
            columns = tuple(header[1].upper().split())
            if not {"ID", "FORM"} <= set(columns) or len(set(columns)) < len(columns):
                problem = "global.columns must name ID and FORM, and no column twice"
                raise InputError.at(path, number, problem)
    return columns


def serialize(
    sentence: Sentence, expressions: Iterable[Expression] | None = None, *, header: bool = False
) -> str:
    """A sentence's lines, with `expressions` in its MWE column if they are given.

    `header` is for the first sentence of a file, which must name the columns.
    """
    columns = sentence.columns
    rows: Iterable[Sequence[str]] = sentence.rows
    if expressions is not None:
        columns = columns if MWE in columns else (*columns, MWE)
        rows = _with_codes(sentence, expressions, columns.index(MWE))
    comments = sentence.comments
    if header or columns != sentence.columns:
        comments = _with_header(sentence, columns, header)
    return "\n".join([*comments, *map("\t".join, rows), sentence.ending])


def _with_header(sentence: Sentence, columns: tuple[str, ...], is_first: bool) -> list[str]:
    comments, named = sentence.comments, f"# global.columns = {' '.join(columns)}"
    if columns != sentence.columns:
        comments = [named if _HEADER.match(comment) else comment for comment in comments]
    if is_first and columns != CONLLU_COLUMNS and not any(map(_HEADER.match, comments)):
        return [named, *comments]
    return comments


def _with_codes(
    sentence: Sentence, expressions: Iterable[Expression], index: int
) -> Iterable[Sequence[str]]:
    codes: dict[int, str] = {}
    for number, expression in enumerate(sorted(expressions), 1):
        code = f"{number}:{_NOT_IN_CATEGORY.sub('_', expression.category)}"
        for position in expression.members:
            key = id(sentence.words[position])
            codes[key] = f"{codes[key]};{code}" if key in codes else code
            code = str(number)
    columns: list[Sequence[str]] = list(zip(*sentence.rows, strict=True))
    columns[index : index + 1] = [[codes.get(id(row), NO_MWE) for row in sentence.rows]]
    return zip(*columns, strict=True)
