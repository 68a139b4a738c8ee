"""The files that a user means by names, folders and globs, and what each holds."""

import errno
import glob
import os
from collections.abc import Iterable
from enum import StrEnum, auto
from pathlib import Path

from ..errors import VmweError
from . import cupt
from .files import STANDARD_STREAM, extension


class InputFormat(StrEnum):
    TEXT = auto()
    JSONL = auto()
    CUPT = auto()
    CONLLU = auto()
    SPACY = auto()


_FORMATS = {
    **dict.fromkeys(cupt.EXTENSIONS, InputFormat.CUPT),
    **dict.fromkeys((".jsonl", ".ndjson"), InputFormat.JSONL),
    ".spacy": InputFormat.SPACY,
}


def format_of(path: Path) -> InputFormat:
    return _FORMATS.get(extension(path), InputFormat.TEXT)


def expand(paths: Iterable[Path], output: Path | None = None) -> list[Path]:
    """In the order given. A folder's files are sorted, and its hidden ones left out.

    A folder or a glob must not hold the `output`, which a second run would take for an input.
    """
    files: list[Path] = []
    for path in paths:
        if path == STANDARD_STREAM or (path.exists() and not path.is_dir()):
            files.append(path)
            continue
        pattern = os.path.join(glob.escape(str(path)), "**") if path.is_dir() else str(path)
        matches = sorted(filter(Path.is_file, map(Path, glob.glob(pattern, recursive=True))))
        if not matches:
            problem = "the folder is empty" if path.is_dir() else os.strerror(errno.ENOENT)
            raise FileNotFoundError(errno.ENOENT, problem, str(path))
        if output and output.is_file() and any(map(output.samefile, matches)):
            raise VmweError(f"the output {output} is among the files of {path}; write it elsewhere")
        files += matches
    return files
