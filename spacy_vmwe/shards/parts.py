"""A shard carries its own text, so a worker needs none of the files."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..errors import InputError
from ..formats import cupt
from ..formats.documents import Document
from ..parsing.docbin import unpack_docs


class Problem(NamedTuple):
    message: str
    is_left_out: bool = True
    """Otherwise the sentence was kept without its tree."""


@dataclass(slots=True)
class _Part:
    path: Path
    size: int = 0
    """About how many bytes of the file it holds, once that is decompressed."""
    skip_broken: bool = False
    skipped: list[Problem] = field(default_factory=list)
    """The broken sentences, trees and documents that were not read."""

    def on_error(self, error: InputError) -> None:
        if not self.skip_broken:
            raise error
        self.skipped.append(Problem(str(error)))


@dataclass(slots=True)
class Texts(_Part):
    """Documents of a text or JSONL file, or pieces of a long one."""

    documents: list[Document] = field(default_factory=list)


@dataclass(slots=True, kw_only=True)
class Rows(_Part):
    """Whole sentences of a .cupt or CoNLL-U file. Reading them is work for the worker."""

    text: str
    line: int
    columns: tuple[str, ...]
    """Those in force before its first line."""
    encoding: str

    def sentences(self) -> Iterator[cupt.Sentence]:
        lines = self.text.split("\n")
        sentences = cupt.parse_lines(
            lines, self.path, self.on_error, self.encoding, start=self.line, columns=self.columns
        )
        for sentence in sentences:
            if sentence.flaw:
                self.skipped.append(Problem(sentence.flaw, is_left_out=False))
            yield sentence


@dataclass(slots=True, kw_only=True)
class Docs(_Part):
    """Parsed Docs of a .spacy file."""

    docbin: bytes
    number: int
    """The first one's place in the file, from 1."""

    def docs(self, vocab: Vocab) -> Iterator[Doc]:
        return unpack_docs(self.docbin, vocab)


Part = Texts | Rows | Docs
Shard = list[Part]
"""A stretch of one file, or several small files."""
