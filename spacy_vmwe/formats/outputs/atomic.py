"""Build an output out of sight, and move it into place once it is whole."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock, Timeout

from ...errors import VmweError

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS)
_SCRATCH = ".scratch-"


@contextmanager
def staging(path: Path, scratch: Path | None = None) -> Iterator[Path]:
    """Yield a scratch path, for a file or a folder, that becomes `path` if all goes well.

    It lies beside `path`, or in the folder `scratch`, which must be on the same file system.
    """
    path = path.resolve()
    scratch = scratch or path.parent
    scratch.mkdir(parents=True, exist_ok=True)
    with _blaming(path), TemporaryDirectory(prefix=_SCRATCH, dir=scratch) as folder:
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
def workspace(output: Path) -> Iterator[Path]:
    """A hidden folder for the work towards `output`, which one job has at a time.

    What it holds stays until the block ends well, so that a later job can resume.
    """
    place = output.resolve()
    folder = place / ".shards" if place.is_dir() else place.with_name(f".{place.name[:100]}.shards")
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / ".lock", blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise VmweError(f"another command is writing {output}; choose another output") from None
    try:
        # A killed job leaves its half-written output here.
        for scratch in folder.glob(f"{_SCRATCH}*"):
            shutil.rmtree(scratch, ignore_errors=True)
        yield folder
        shutil.rmtree(folder, ignore_errors=True)
    finally:
        with suppress(OSError):
            os.unlink(lock.lock_file)
        lock.release()
        with suppress(OSError):
            folder.rmdir()


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    """A failed write names no file, or a scratch one that the user does not know."""
    try:
        yield
    except OSError as error:
        if error.errno in _NO_ROOM:
            error.filename = os.fspath(path)
        raise
