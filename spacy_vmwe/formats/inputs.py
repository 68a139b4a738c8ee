"""The files that a user means by names, folders and globs, and what each holds."""

import errno
import glob
import os
from collections.abc import Iterable, Iterator
from enum import StrEnum, auto
from pathlib import Path

from . import cupt
from .files import STANDARD_STREAM, extension
from .foreign import refuse_foreign


class InputFormat(StrEnum):
    TEXT = auto()
    JSONL = auto()
    CUPT = auto()
    CONLLU = auto()
    SPACY = auto()
    SRT = auto()
    VTT = auto()


_FORMATS = {
    **dict.fromkeys(cupt.EXTENSIONS, InputFormat.CUPT),
    **dict.fromkeys((".jsonl", ".ndjson"), InputFormat.JSONL),
    ".spacy": InputFormat.SPACY,
    ".srt": InputFormat.SRT,
    ".vtt": InputFormat.VTT,
}


def format_of(path: Path) -> InputFormat:
    """Raises for a format that is known not to be read."""
    refuse_foreign(path, extension(path))
    return _FORMATS.get(extension(path), InputFormat.TEXT)


def expand(paths: Iterable[Path]) -> list[Path]:
    """In the order given. A folder's files are sorted, and its hidden ones left out.

    A file that links lead to again comes once from a folder or a glob.

    """
    files: list[Path] = []
    for path in paths:
        if path == STANDARD_STREAM or (path.exists() and not path.is_dir()):
            files.append(path)
            continue
        found = _walk(path) if path.is_dir() else map(Path, glob.iglob(str(path), recursive=True))
        matches = _distinct(filter(Path.is_file, found))
        if not matches:
            problem = "the folder is empty" if path.is_dir() else os.strerror(errno.ENOENT)
            raise FileNotFoundError(errno.ENOENT, problem, str(path))
        files += matches
    return files


def _walk(top: Path) -> Iterator[Path]:
    """Each folder is entered once, and under a link's name only if it has no other."""
    folders: list[Path] = [top]
    links: list[Path] = []
    seen: set[Path] = set()
    while folders or links:
        folder = (folders or links).pop()
        if (real := folder.resolve()) in seen:
            continue
        seen.add(real)
        for path in sorted(folder.iterdir(), reverse=True):
            if path.name.startswith("."):
                continue
            if path.is_dir():
                (links if path.is_symlink() else folders).append(path)
            else:
                yield path


def _distinct(files: Iterable[Path]) -> list[Path]:
    """Sorted, each under the name with the fewest links in it."""
    names: dict[Path, list[Path]] = {}
    for file in sorted(files):
        names.setdefault(file.resolve(), []).append(file)
    return sorted(min(same, key=_links) if same[1:] else same[0] for same in names.values())


def _links(path: Path) -> int:
    return sum(map(Path.is_symlink, (path, *path.parents)))
