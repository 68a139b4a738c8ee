"""A model's parts as files, and back from the files of any release."""

import json
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import BaseModel, ValidationError

from ...errors import ModelError, VmweError
from ...expression import USER
from ..candidates import Conditions, Extractor, Templates
from ..context import Head
from ..lexicon import Entry, Lexicon, WordForms
from ..lexicon.jsonl import cause, read_entries, write_entries
from . import storage
from .judge import Judge
from .metadata import Metadata
from .scheme import Scheme


class Parts(NamedTuple):
    meta: Metadata
    scheme: Scheme
    extractor: Extractor
    judge: Judge
    user_entries: list[Entry]
    head: Head | None


class _Header(BaseModel):
    """What meta.json holds besides the metadata."""

    scheme: dict[str, list[str]]
    checksums: dict[str, int]
    settings: Conditions


def to_files(parts: Parts) -> dict[str, bytes]:
    meta, scheme, extractor, judge, user_entries, head = parts
    files = {
        storage.WORDS: _to_json(extractor.lexicon.forms.to_dict()),
        storage.TEMPLATES: _to_json(extractor.templates.to_dict()),
        **judge.to_files(storage.JUDGE),
        **(head.to_files(storage.HEAD) if head else {}),
    }
    described = {
        "format": storage.FORMAT,
        **meta.model_dump(),
        "scheme": {"tags": scheme.tags, "relations": scheme.relations},
        "checksums": {name: zlib.crc32(content) for name, content in files.items()},
    }
    files[storage.META] = f"{json.dumps(described, ensure_ascii=False, indent=1)}\n".encode()
    files[storage.LEXICON] = write_entries([*extractor.lexicon, *user_entries]).encode()
    return files


def from_files(files: Mapping[str, bytes], folder: Path) -> Parts:
    with _reading(folder / storage.META):
        values = _migrated(json.loads(files[storage.META]), folder)
        header = _Header.model_validate_json(_to_json(values), strict=True)
        del values["scheme"], values["checksums"]
        meta, scheme = Metadata.model_validate(values), Scheme(**header.scheme)
    for name, checksum in header.checksums.items():
        with _reading(folder / name):
            if zlib.crc32(files[name]) != checksum:
                raise ValueError("it has changed since it was saved")
    with _reading(folder / storage.LEXICON):
        text = files[storage.LEXICON].decode("utf-8-sig")
        entries = list(read_entries(text, str(folder / storage.LEXICON)))
    with _reading(folder):
        lexicon = Lexicon((e for e in entries if e.source != USER), read_forms(files))
        templates = Templates.from_dict(json.loads(files[storage.TEMPLATES]))
        judge = Judge.from_files(files, storage.JUDGE)
        has_head = f"{storage.HEAD}.json" in header.checksums
        head = Head.from_files(files, storage.HEAD) if has_head else None
    extractor = Extractor(lexicon, header.settings, templates)
    return Parts(meta, scheme, extractor, judge, [e for e in entries if e.source == USER], head)


def read_forms(files: Mapping[str, bytes]) -> WordForms:
    return WordForms.from_dict(json.loads(files[storage.WORDS]))


def _migrated(values: dict[str, Any], folder: Path) -> dict[str, Any]:
    if (version := values.pop("format")) > storage.FORMAT:
        raise ModelError(
            f"{folder} has format {version}, and this release reads up to "
            f"{storage.FORMAT}; upgrade spacy-vmwe"
        )
    if version == 1:
        # One setting stood for both.
        values["settings"]["mend_lemmas"] = not values["settings"]["strict"]
    return values


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except VmweError:
        raise
    except Exception as error:
        problem = f"{error} is missing" if isinstance(error, KeyError) else error
        problem = cause(error) if isinstance(error, ValidationError) else problem
        raise ModelError(f"{path}: damaged model ({problem}); restore it or train again") from None


def _to_json(value: Any) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()
