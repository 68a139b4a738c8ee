"""Write outputs atomically, plain or gzipped."""

import errno
import gzip
import io
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, TextIO, cast

from .files import STANDARD_STREAM, UTF8, is_gzip

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS)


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
