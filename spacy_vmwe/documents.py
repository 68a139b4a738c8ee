"""Read unparsed documents from plain text and JSONL."""

import json
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from .errors import InputError
from .files import UTF8, extension, read_lines


class Document(NamedTuple):
    text: str
    fields: dict[str, Any]
    """The whole object of a JSONL line, so that its other fields pass through."""
    line: int


def read_documents(path: Path, encoding: str = UTF8, per_line: bool = False) -> Iterator[Document]:
    """A .jsonl file's lines, or else a text's paragraphs (its lines, with `per_line`)."""
    lines = enumerate(read_lines(path, encoding), 1)
    if extension(path) == ".jsonl":
        return (_from_json(line, path, number) for number, line in lines if line.strip())
    if per_line:
        return (Document(line, {}, number) for number, line in lines if line.strip())
    return _paragraphs(lines)


def _paragraphs(lines: Iterable[tuple[int, str]]) -> Iterator[Document]:
    for has_text, group in groupby(lines, lambda numbered: bool(numbered[1].strip())):
        if has_text:
            numbers, texts = zip(*group, strict=True)
            yield Document("\n".join(texts), {}, numbers[0])


def _from_json(line: str, path: Path, number: int) -> Document:
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise InputError.at(path, number, f"not JSON ({error})") from None
    if not isinstance(fields, dict) or not isinstance(fields.get("text"), str):
        raise InputError.at(path, number, 'expected an object with a string under "text"')
    return Document(fields["text"], fields, number)
