"""Where shards begin depends on the input alone, so every way of running them gives one result."""

import re
import sys
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby, islice
from pathlib import Path

from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..errors import InputError
from ..formats import cupt
from ..formats.documents import Document, read_documents
from ..formats.files import STANDARD_STREAM, UTF8, is_gzip, read_lines
from ..formats.foreign import ForeignError
from ..formats.inputs import InputFormat, format_of
from ..formats.pieces import cut_document
from ..parsing.convert import read_docs
from ..parsing.docbin import pack_docs
from .parts import Docs, Part, Problem, Rows, Shard, Texts

SHARD_BYTES = 100_000
"""Of running text: some 17,000 words, or a few seconds of parsing."""
SHARD_LINES = 20_000
"""Of CoNLL-U, where a line is a word."""

_BYTES_PER_ROW = 50
_GZIP_SAMPLE = 1 << 18
_LOOKS_LIKE = {
    InputFormat.CUPT: re.compile(r"\A# global\.columns|^1(?:\t[^\t\n]+){9,10}$", re.MULTILINE),
    InputFormat.JSONL: re.compile(r'\A\{.*"text"\s*:'),
    InputFormat.VTT: re.compile(r"\AWEBVTT\b"),
    InputFormat.SRT: re.compile(r"\A[0-9]+\s*\n[0-9:,]+ --> "),
}
_HTML = re.compile(r"\s*<(?:!doctype html|html)\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Source:
    """Files, and how to read them."""

    paths: Sequence[Path]
    encoding: str = UTF8
    per_line: bool = False
    format: InputFormat | None = None
    """By default, each file's extension tells."""
    skip_broken: bool = False

    def shards(self) -> Iterator[Shard]:
        shard: Shard = []
        filled = 0.0
        # A file that fills only once the job runs may hold its output, as after `| tee`.
        empty = set(filter(_is_empty, self.paths))
        for path in self.paths:
            if path in empty and not _is_empty(path):
                continue
            for part in self._parts(path):
                shard.append(part)
                full = SHARD_LINES * _BYTES_PER_ROW if isinstance(part, Rows) else SHARD_BYTES
                filled += part.size / full
                if filled >= 0.5 or _is_typed(path):
                    yield shard
                    shard, filled = [], 0.0
        if shard:
            yield shard

    def estimated_size(self) -> int | None:
        """The sum of the parts' sizes, if it can be foreseen."""
        total, ratio = 0.0, 0.0
        for path in self.paths:
            if not path.is_file() or self._is_docbin(path):
                return None
            ratio = ratio or (_compression(path) if is_gzip(path) else 0)
            total += path.stat().st_size * (ratio if is_gzip(path) else 1)
        return round(total)

    def _parts(self, path: Path) -> Iterator[Part]:
        try:
            match self.format or format_of(path):
                case InputFormat.CUPT | InputFormat.CONLLU:
                    yield from self._rows(path)
                case InputFormat.SPACY:
                    yield from _docs(path)
                case kind:
                    yield from self._texts(path, kind)
        except ForeignError as error:
            if not self.skip_broken:
                raise
            yield Texts(path, skipped=[Problem(str(error))])

    def _is_docbin(self, path: Path) -> bool:
        """Raises for a foreign file that would stop the job later."""
        try:
            return (self.format or format_of(path)) is InputFormat.SPACY
        except ForeignError:
            if not self.skip_broken:
                raise
            return False

    def _texts(self, path: Path, kind: InputFormat) -> Iterator[Texts]:
        current = Texts(path, skip_broken=self.skip_broken)
        documents = read_documents(path, self.encoding, self.per_line, current.on_error, kind)
        if kind is InputFormat.TEXT and self.format is None:
            documents = _only_prose(documents, path)
        for part in _pack(documents, path):
            part.skipped, current.skipped = current.skipped, []
            yield part
        if current.skipped:
            yield current

    def _rows(self, path: Path) -> Iterator[Rows]:
        line = 1
        columns: tuple[str, ...] = ()
        for lines in _runs_of_sentences(read_lines(path, self.encoding, strict=False), path):
            text = "\n".join(lines)
            yield Rows(
                path,
                len(text.encode()) + 1,
                self.skip_broken,
                text=text,
                line=line,
                columns=columns,
                encoding=self.encoding,
            )
            if not columns or "global.columns" in text:
                columns = cupt.columns_after(lines, path, self.encoding, line, columns)
            line += len(lines)


def _pack(documents: Iterable[Document], path: Path) -> Iterator[Texts]:
    part, limit = Texts(path), 0 if _is_typed(path) else SHARD_BYTES
    for document in documents:
        for piece in cut_document(document):
            part.documents.append(piece)
            others = sum(len(f"{k}{v}") + 8 for k, v in piece.fields.items() if k != "text")
            part.size += len(piece.text.encode()) + others + 1
            if part.size >= limit:
                yield part
                part = Texts(path)
    if part.documents:
        yield part


def _only_prose(documents: Iterator[Document], path: Path) -> Iterator[Document]:
    """A corpus that is piped in, or oddly named, must not pass for running text."""
    for first in islice(documents, 1):
        for kind, pattern in _LOOKS_LIKE.items():
            if pattern.search(first.text[:10_000]):
                problem = f"this looks like {kind}, not plain text; say which with --input-format"
                raise InputError.at(path, first.line, problem)
        if _HTML.match(first.text):
            problem = "this is HTML, not plain text; extract its text"
            raise ForeignError.at(path, first.line, problem)
        yield first
    yield from documents


def _runs_of_sentences(lines: Iterator[str], path: Path) -> Iterator[list[str]]:
    """Only the lines near a cut are looked at, so that one reader can feed many workers."""
    run: list[str] = []
    before = 0
    while run := [*run, *islice(lines, SHARD_LINES)]:
        first_row = last_row = 0
        following: list[str] = []
        for line in lines:
            run.append(line)
            if line.lstrip()[:1] in "#":
                continue
            if 0 < last_row < len(run) - 1:
                # Blank lines belong to the sentence before them, comments to the one after.
                cut = next(i for i in range(last_row, len(run)) if run[i].strip())
                run, following = run[:cut], run[cut:]
                break
            first_row, last_row = first_row or len(run), len(run)
            if last_row - first_row > cupt.MAX_LINES:
                raise cupt.too_long_error(path, before + first_row)
        yield run
        before += len(run)
        run = following


def _docs(path: Path) -> Iterator[Docs | Texts]:
    """A Doc without a parse counts as its text."""
    numbered = enumerate(read_docs(path, Vocab()), 1)
    for is_parsed, run in groupby(numbered, lambda pair: pair[1].has_annotation("DEP")):
        if is_parsed:
            yield from _pack_docs(run, path)
        else:
            yield from _pack((Document(doc.text, {}, number) for number, doc in run), path)


def _pack_docs(numbered: Iterator[tuple[int, Doc]], path: Path) -> Iterator[Docs]:
    for first, doc in numbered:
        docs, size = [doc], doc[:].end_char
        while size < SHARD_BYTES and (following := next(numbered, None)):
            docs.append(following[1])
            size += following[1][:].end_char + 1
        yield Docs(path, size, docbin=pack_docs(docs), number=first)


def _is_empty(path: Path) -> bool:
    return path.is_file() and not path.stat().st_size


def _is_typed(path: Path) -> bool:
    """Someone at a terminal waits for an answer to each document."""
    return path == STANDARD_STREAM and not sys.stdin.closed and sys.stdin.isatty()


def _compression(path: Path) -> float:
    with path.open("rb") as file, suppress(zlib.error, ZeroDivisionError):
        sample, inflater = file.read(_GZIP_SAMPLE), zlib.decompressobj(wbits=31)
        inflated = len(inflater.decompress(sample, 4 * _GZIP_SAMPLE))
        return inflated / (len(sample) - len(inflater.unused_data or inflater.unconsumed_tail))
    return 1
