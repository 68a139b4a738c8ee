"""The files that a user means by names, folders and globs."""

import errno
import glob
import os
from collections.abc import Iterable
from pathlib import Path

from .files import STANDARD_STREAM


def expand(paths: Iterable[Path]) -> list[Path]:
    """In the order given. A folder's files are sorted, and its hidden ones left out."""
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
        files += matches
    return files
