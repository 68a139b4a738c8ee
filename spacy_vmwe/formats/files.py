"""Read text files and write outputs atomically, plain or gzipped."""

import codecs
import errno
import gzip
import io
import os
import shutil
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, TextIO, cast

from ..errors import InputError, VmweError

STANDARD_STREAM = Path("-")
UTF8 = "utf-8"
NOT_TEXT = "\0"
"""No text holds this character, so it also stands for the bytes that cannot be decoded."""

_BATCH_SIZE = 8192
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS)
_MARK_NOT_TEXT = "spacy_vmwe.mark"
codecs.register_error(_MARK_NOT_TEXT, lambda error: (NOT_TEXT, cast(UnicodeDecodeError, error).end))


def extension(path: Path) -> str:
    """The extension that tells a file's format: ".cupt" for both a.cupt and a.cupt.gz."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def open_binary(path: Path) -> IO[bytes]:
    if path == STANDARD_STREAM:
        if sys.stdin.closed:
            raise VmweError("standard input can be read only once")
        return sys.stdin.buffer
    return cast(IO[bytes], gzip.open(path)) if is_gzip(path) else path.open("rb")


def read_lines(path: Path, encoding: str = UTF8, *, strict: bool = True) -> Iterator[str]:
    """Stream a file's lines without their line ends or byte-order marks.

    Unless `strict`, a line may hold NOT_TEXT, for a caller that can skip it and read on.
    """
    number = 0
    try:
        with (
            open_binary(path) as binary,
            io.TextIOWrapper(binary, encoding, _MARK_NOT_TEXT) as stream,
        ):
            # Lines are cheaper by the batch, but a pipe's writer may wait for an answer to each.
            batch_size = _BATCH_SIZE if binary.seekable() else 0
            while batch := stream.read(batch_size) + stream.readline():
                lines = batch.removesuffix("\n").split("\n")
                if "\ufeff" in batch:
                    # Concatenated files have a mark in the middle too.
                    lines = [line.lstrip("\ufeff") for line in lines]
                if strict and NOT_TEXT in batch:
                    number += batch.count("\n", 0, batch.index(NOT_TEXT))
                    raise not_text_error(path, number + 1, encoding)
                number += len(lines)
                yield from lines
    except UnicodeError:
        raise not_text_error(path, number + 1, encoding) from None
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise InputError.at(path, number + 1, f"damaged or truncated gzip ({error})") from None
    except LookupError:
        raise VmweError(f"unknown encoding {encoding!r}") from None


def not_text_error(path: Path, line: int, encoding: str) -> InputError:
    advice = "name the file's encoding with --encoding, such as cp1252 or utf-16"
    return InputError.at(path, line, f"not {encoding} text; {advice}")


@contextmanager
def replacing(path: Path, scratch: Path | None = None) -> Iterator[Path]:
    """Yield a scratch path, for a file or a folder, that becomes `path` if all goes well.

    It lies beside `path`, or in the folder `scratch`, which must be on the same file system.
    """
    path = path.resolve()
    scratch = scratch or path.parent
    scratch.mkdir(parents=True, exist_ok=True)
    with _blaming(path), TemporaryDirectory(prefix=f".{path.name[:40]}.", dir=scratch) as folder:
        new, old = Path(folder, "new"), Path(folder, "old")
        yield new
        if path.exists():
            shutil.copymode(path, new)
        try:
            # A rename replaces a file, but not a folder that holds something.
            if new.is_dir() and path.is_dir():
                path.rename(old)
            os.replace(new, path)
        finally:
            if old.exists() and not path.exists():
                old.rename(path)


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    """A failed write names no file, or a scratch one that the user does not know."""
    try:
        yield
    except OSError as error:
        if error.errno in _NO_ROOM:
            error.filename = os.fspath(path)
        raise


@contextmanager
def writing(path: Path, encoding: str = UTF8, scratch: Path | None = None) -> Iterator[TextIO]:
    """Open a text output. An earlier file stays whole until the new one is complete."""
    if path == STANDARD_STREAM:
        yield sys.stdout
        sys.stdout.flush()
        return
    destination = nullcontext(path) if is_stream(path) else replacing(path, scratch)
    with destination as target, target.open("wb") as raw:
        # No name or time in the header: equal contents give equal bytes.
        stream = gzip.GzipFile("", "wb", 6, raw, mtime=0) if is_gzip(path) else raw
        with io.TextIOWrapper(cast(IO[bytes], stream), encoding, newline="") as text:
            yield text


def is_stream(path: Path) -> bool:
    """Standard output, a device or a pipe must not be renamed over."""
    return path == STANDARD_STREAM or (path.exists() and not path.is_file())


def is_gzip(path: Path) -> bool:
    return path.suffix.lower() == ".gz"
