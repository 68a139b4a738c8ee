"""Outputs that are written to and never replaced: pipes, devices, and files the shell opened."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from ..files import STANDARD_STREAM

STDIN, STDOUT, STDERR = 0, 1, 2

Identity = tuple[int, int]


def identity(file: Path | int) -> Identity | None:
    """What all the names and descriptors of an existing file have in common."""
    with suppress(OSError):
        status = os.stat(file)
        return status.st_dev, status.st_ino
    return None


def is_stream(path: Path) -> bool:
    if path == STANDARD_STREAM or _descriptor(path) is not None:
        return True
    return path.exists() and not (path.is_file() or path.is_dir())


def open_stream(path: Path) -> BinaryIO:
    descriptor = _descriptor(path)
    if descriptor is None:
        return path.open("ab")
    sys.stdout.flush()
    # Opening the name again would lose the shell's place in the file.
    return open(descriptor, "wb", closefd=False)


def _descriptor(path: Path) -> int | None:
    """The open descriptor that a name such as /dev/stdout or /dev/fd/3 leads to."""
    if (file := identity(path)) is None:
        return None
    if path.parent.resolve() == Path("/dev/fd").resolve():
        return int(path.name)
    return next((number for number in (STDOUT, STDERR) if identity(number) == file), None)
