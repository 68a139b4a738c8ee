"""Write one file, plain or gzipped."""

import gzip
import io
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, TextIO, cast

from ..files import STANDARD_STREAM, UTF8, is_gzip
from .atomic import staging
from .checks import check_file, check_name, check_writable
from .streams import is_stream, open_stream


@contextmanager
def replacing(
    path: Path, scratch: Path | None = None, *, keeps_verdicts: bool = False
) -> Iterator[Path]:
    """Yield a scratch path for a file that becomes `path`, if that loses nothing.

    `keeps_verdicts` is the caller's promise that the new file has all those of the old.
    """
    check = check_writable if keeps_verdicts else check_file
    check(path)
    with staging(path, scratch) as new:
        yield new
        # People go on working while a long job runs.
        check(path)


@contextmanager
def writing(
    path: Path, scratch: Path | None = None, *, keeps_verdicts: bool = False
) -> Iterator[TextIO]:
    """Open a text output. An earlier file stays whole until the new one is complete."""
    if path == STANDARD_STREAM:
        yield sys.stdout
        sys.stdout.flush()
        return
    check_name(path)
    with ExitStack() as stack:
        if is_stream(path):
            raw = stack.enter_context(open_stream(path))
        else:
            new = stack.enter_context(replacing(path, scratch, keeps_verdicts=keeps_verdicts))
            raw = stack.enter_context(new.open("wb"))
        # No name or time in the header: equal contents give equal bytes.
        stream = gzip.GzipFile("", "wb", 6, raw, mtime=0) if is_gzip(path) else raw
        yield stack.enter_context(io.TextIOWrapper(cast(IO[bytes], stream), UTF8, newline=""))
