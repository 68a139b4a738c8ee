"""A shard carries its own text, so a worker needs none of the files."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..errors import InputError
from ..formats import cupt
from ..formats.documents import Document
from ..parsing.docbin import unpack_docs


@dataclass(slots=True)
class _Part:
    path: Path
    size: int = 0
    """About how many bytes of the file it holds, once that is decompressed."""
    skip_broken: bool = False
    skipped: list[str] = field(default_factory=list)
    """The error of each broken sentence or document that was left out."""

    def on_error(self, error: InputError) -> None:
        if not self.skip_broken:
            raise error
        self.skipped.append(str(error))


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
        return cupt.parse_lines(
            lines, self.path, self.on_error, self.encoding, start=self.line, columns=self.columns
        )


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
