"""Write folders. Each keeps a hidden record of its files, to tell them from a person's work."""

import errno
import hashlib
import os
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from ...errors import VmweError
from .atomic import staging
from .checks import check_writable

RECORD = ".spacy-vmwe.json"

Digests = dict[str, str]
"""By the path inside the folder."""
Unedited = Callable[[Path], Iterable[str]]
"""Names the files that are known to be ours in a folder from before there were records."""

_DIGESTS = TypeAdapter(Digests)


def check_folder(
    folder: Path, unedited: Unedited | None = None, only: Collection[str] | None = None
) -> None:
    """Raise unless we wrote everything in the folder, or `only` these files, as it is now."""
    _check(folder, unedited, only, {})


@contextmanager
def replacing_folder(folder: Path, unedited: Unedited | None = None) -> Iterator[Path]:
    """Yield an empty scratch folder that becomes `folder`, if that loses nothing."""
    _check_place(folder, is_replaced=True)
    with staging(folder) as new:
        new.mkdir()
        yield new
        digests = {name: _digest(new / name) for name in _walk(new)}
        _check(folder, unedited, None, digests)
        (new / RECORD).write_bytes(_to_json(digests))


def update_folder(
    folder: Path, files: Mapping[str, bytes], unedited: Unedited | None = None
) -> None:
    """Write some files, and leave the folder's others. None is replaced until all are written."""
    digests = {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}
    _check(folder, unedited, files, digests)
    record = _to_json(_recorded(folder, unedited) | digests)
    with ExitStack() as stack:
        for name, content in {RECORD: record, **files}.items():
            stack.enter_context(staging(folder / name)).write_bytes(content)


def _check(
    folder: Path, unedited: Unedited | None, only: Collection[str] | None, new: Digests
) -> None:
    _check_place(folder, is_replaced=only is None)
    recorded = _recorded(folder, unedited)
    for name in _walk(folder) if only is None else only:
        if not os.path.lexists(path := folder / name):
            continue
        check_writable(path)
        # Nothing is lost with a file that equals the one to come.
        harmless = {digests[name] for digests in (recorded, new) if name in digests}
        if not harmless or _digest(path) not in harmless:
            cause = "was edited" if name in recorded else "may be your own work"
            raise VmweError(f"{path} {cause}, and would be lost; move it, or choose another output")


def _check_place(folder: Path, *, is_replaced: bool) -> None:
    if folder.exists() and not folder.is_dir():
        raise NotADirectoryError(errno.ENOTDIR, os.strerror(errno.ENOTDIR), str(folder))
    check_writable(folder)
    if is_replaced and Path.cwd().is_relative_to(folder.resolve()):
        raise VmweError(f"cannot replace {folder} from inside it; choose a new folder")


def _recorded(folder: Path, unedited: Unedited | None) -> Digests:
    known = unedited(folder) if unedited and folder.is_dir() else ()
    digests = {name: _digest(folder / name) for name in known}
    with suppress(FileNotFoundError, ValidationError):
        digests |= _DIGESTS.validate_json((folder / RECORD).read_bytes())
    return digests


def _walk(folder: Path) -> Iterator[str]:
    """Lazily, so that a home folder is refused at its first file."""
    for parent, folders, files in os.walk(folder, onerror=_raise_unless_missing):
        for name in sorted({*folders, *files} - {RECORD}):
            yield Path(parent, name).relative_to(folder).as_posix()


def _raise_unless_missing(error: OSError) -> None:
    if not isinstance(error, FileNotFoundError):
        raise error


def _digest(path: Path) -> str:
    if path.is_symlink() or not path.is_file():
        return "folder" if path.is_dir() and not path.is_symlink() else "other"
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _to_json(digests: Digests) -> bytes:
    return _DIGESTS.dump_json(dict(sorted(digests.items())), indent=1) + b"\n"
