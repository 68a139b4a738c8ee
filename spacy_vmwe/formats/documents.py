"""Read unparsed documents from plain text, JSONL and subtitles."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import InputError
from .files import NOT_TEXT, UTF8, not_text_error, read_lines
from .inputs import InputFormat, format_of
from .subtitles import Cue, parse_subtitles

MAX_DEPTH = 100
"""Of a JSON line. Much deeper fields could be read, but not passed on."""

_ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


class Document(NamedTuple):
    text: str
    fields: dict[str, Any]
    """The whole object of a JSONL line, so that its other fields pass through."""
    line: int
    start: int = 0
    """Where a piece of a long document starts in it."""
    is_continued: bool = False
    """Whether another piece follows."""
    cues: tuple[Cue, ...] = ()
    """Of subtitles. Their offsets are those of the whole document."""


def _raise(error: InputError) -> None:
    raise error


def read_documents(
    path: Path,
    encoding: str = UTF8,
    per_line: bool = False,
    on_error: Callable[[InputError], None] = _raise,
    format: InputFormat | None = None,
) -> Iterator[Document]:
    """JSONL lines, passages of subtitles, or a text's paragraphs (its lines, with `per_line`).

    A broken document raises, or goes to `on_error` and is skipped.
    """
    format = format or format_of(path)
    lines = read_lines(path, encoding, strict=False)
    if format in (InputFormat.SRT, InputFormat.VTT):
        passages = parse_subtitles(lines, path, format is InputFormat.VTT, encoding, on_error)
        yield from (Document(text, {}, line, cues=cues) for text, line, cues in passages)
        return
    is_jsonl, numbered = format is InputFormat.JSONL, enumerate(lines, 1)
    filled = ((number, line) for number, line in numbered if line.strip())
    for number, text in filled if is_jsonl or per_line else _paragraphs(numbered):
        try:
            if (damage := text.find(NOT_TEXT)) >= 0:
                raise not_text_error(path, number + text.count("\n", 0, damage), encoding)
            document = _from_json(text, path, number) if is_jsonl else Document(text, {}, number)
        except InputError as error:
            on_error(error)
        else:
            yield document


def _paragraphs(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    for has_text, group in groupby(lines, lambda numbered: bool(numbered[1].strip())):
        if has_text:
            numbers, texts = zip(*group, strict=True)
            yield numbers[0], "\n".join(texts)


def _from_json(line: str, path: Path, number: int) -> Document:
    try:
        fields = json.loads(line)
        if line.count("[") + line.count("{") > MAX_DEPTH and _depth(fields) > MAX_DEPTH:
            raise RecursionError
        if _ESCAPED_SURROGATE.search(line):
            # JSON can spell half a character, which can be neither parsed nor written.
            json.dumps(fields, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        problem = f"{error.msg.removesuffix(' at')} at column {error.colno}"
        raise InputError.at(path, number, f"not one JSON object a line ({problem})") from None
    except UnicodeEncodeError:
        raise InputError.at(path, number, "a \\u escape is half of a surrogate pair") from None
    except (ValueError, RecursionError):
        raise InputError.at(path, number, "JSON too deep, or with too long a number") from None
    if not isinstance(fields, dict) or not isinstance(fields.get("text"), str):
        raise InputError.at(path, number, 'expected an object with a string under "text"')
    return Document(fields["text"], fields, number)


def _depth(value: Any) -> int:
    if not isinstance(value, dict | list):
        return 0
    return 1 + max(map(_depth, value.values() if isinstance(value, dict) else value), default=0)
