"""The sentences to explain, parsed as `annotate` would parse them."""

from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

from spacy.language import Language

from ...errors import SchemeError, VmweError
from ...formats import cupt
from ...formats.documents import Document, read_documents
from ...formats.files import extension
from ...parsing.convert import DOCBIN
from ...parsing.parse import Parse
from ...parsing.reading import NEEDS_PARSER, Item, read

_Item = TypeVar("_Item", cupt.Sentence, Document)


def parse_text(text: str, nlp: Language | None) -> list[Parse]:
    if nlp is None:
        raise SchemeError(f"{NEEDS_PARSER}, or give a parsed file with --file")
    return _sentences([Document(text, {}, 1)], nlp)


def parse_file(path: Path, nlp: Language | None, line: int | None, encoding: str) -> list[Parse]:
    if extension(path) == DOCBIN:
        raise VmweError(f"{path}: explain a DocBin's Docs in Python, with spacy_vmwe.explain")
    if extension(path) in cupt.EXTENSIONS:
        return _sentences(_at_line(cupt.read(path, encoding), line, path), nlp)
    return _sentences(_at_line(read_documents(path, encoding), line, path), nlp)


def _sentences(items: Iterable[Item], nlp: Language | None) -> list[Parse]:
    return [parse for reading in read(items, nlp) for parse in reading.sentences]


def _at_line(items: Iterable[_Item], line: int | None, path: Path) -> list[_Item]:
    """All, or the first that does not end before the line."""
    if line is None:
        return list(items)
    for item in items:
        if isinstance(item, cupt.Sentence):
            height = len(item.rows)
        else:
            height = 1 if item.fields else item.text.count("\n") + 1
        if line < item.line + height:
            return [item]
    raise VmweError(f"{path} ends before line {line}")
