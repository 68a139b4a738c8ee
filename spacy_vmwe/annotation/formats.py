"""The output formats. A worker renders each shard, and the results are joined in order."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple, Protocol

from ..expression import Expression
from ..formats import cupt
from ..formats.files import name_of
from ..views import html, terminal
from ..views.marking import headword, mark
from .results import Annotated, AnnotatedDoc


class Format(Protocol):
    def render(self, documents: Iterable[Annotated]) -> Iterator[Any]:
        """Plain data, which depends on these documents alone."""

    def join(self, rendered: Iterable[Any]) -> Iterator[str]:
        """The output's text, from all that was rendered."""


@dataclass(frozen=True)
class Text:
    colour: bool = False

    def render(self, documents: Iterable[Annotated]) -> Iterator[str]:
        yield "".join(terminal.document(document, self.colour) for document in documents)

    def join(self, rendered: Iterable[str]) -> Iterator[str]:
        yield from rendered


@dataclass(frozen=True)
class Html:
    files: Sequence[str] = ()
    lang: str = ""

    def render(self, documents: Iterable[Annotated]) -> Iterator[html.Shown]:
        for document in documents:
            yield html.Shown(document.text, mark(document), name_of(document.path))

    def join(self, rendered: Iterable[html.Shown]) -> Iterator[str]:
        return html.page(rendered, self.files, self.lang)


class _Table(NamedTuple):
    """Sentences that have the same columns."""

    columns: tuple[str, ...]
    header: str
    """The line that names them, unless the text has it."""
    text: str


class Cupt:
    def render(self, documents: Iterable[Annotated]) -> Iterator[_Table]:
        labelled = (pair for document in documents for pair in document.sentences())
        for columns, run in groupby(labelled, lambda pair: pair[0].columns):
            # One at a time, so that a sentence is freed once it is written.
            texts: list[str] = []
            for pair in run:
                texts.append(cupt.serialize(*pair))
                if len(texts) == 1:
                    header = cupt.serialize(*pair, header=True).removesuffix(texts[0])
            written = columns if cupt.MWE in columns else (*columns, cupt.MWE)
            yield _Table(written, header, "".join(texts))

    def join(self, rendered: Iterable[_Table]) -> Iterator[str]:
        columns = None
        for table in rendered:
            yield table.text if table.columns == columns else table.header + table.text
            columns = table.columns


class _Piece(NamedTuple):
    """Of a long document, whose line is written when its last piece has come."""

    record: dict[str, Any]
    is_continued: bool


class Jsonl:
    def render(self, documents: Iterable[Annotated]) -> Iterator[str | _Piece]:
        for document in documents:
            if isinstance(document, AnnotatedDoc) and (document.start or document.is_continued):
                yield _Piece(_record(document, document.start), document.is_continued)
            else:
                yield _line(_record(document))

    def join(self, rendered: Iterable[str | _Piece]) -> Iterator[str]:
        records = []
        for item in rendered:
            if isinstance(item, str):
                yield item
                continue
            records.append(item.record)
            if not item.is_continued:
                text = "".join(record.pop("text") for record in records[1:])
                found = [expression for record in records for expression in record["vmwes"]]
                yield _line({**records[0], "text": records[0]["text"] + text, "vmwes": found})
                records = []


def _record(document: Annotated, shift: int = 0) -> dict[str, Any]:
    fields = document.fields
    prefix = "vmwe_" if "file" in fields or "line" in fields else ""
    place = {f"{prefix}file": name_of(document.path), f"{prefix}line": document.line}
    found = [_hit(document, expression, shift) for expression in document.expressions]
    return {**fields, "text": document.text, **place, "vmwes": found}


def _hit(document: Annotated, expression: Expression, shift: int) -> dict[str, Any]:
    hit = {
        "lemma": expression.lemma,
        "headword": headword(expression),
        "category": expression.category,
        "score": expression.score,
        "source": expression.source,
        "members": [(shift + start, shift + end) for start, end in document.offsets(expression)],
        "data": dict(expression.data),
    }
    time = document.time(expression)
    return hit | {"time": time._asdict()} if time else hit


def _line(record: dict[str, Any]) -> str:
    line = json.dumps(record, ensure_ascii=False)
    # JSON allows these in a string, but many readers take them for the end of a line.
    for separator in "\x85\u2028\u2029":
        line = line.replace(separator, f"\\u{ord(separator):04x}")
    return f"{line}\n"
