"""Gather one language's PARSEME files, from the shared task's addresses or a local folder."""

from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import urlopen

from ..errors import InputError, VmweError
from . import cupt
from .files import read_lines
from .outputs import replacing, writing

_PARTS = ("train", "dev", "test")
_TIMEOUT = 60


def fetch(source: str, lang: str, folder: Path) -> None:
    """Fill `folder` with train/, which holds the training and development files, and test.cupt."""
    if folder.exists() and not {path.name for path in folder.iterdir()} <= {"train", "test.cupt"}:
        raise VmweError(f"{folder} holds something other than a fetched corpus")
    if Path(source, lang).resolve().is_relative_to(folder.resolve()):
        raise VmweError(f"{folder} would replace the source; choose another folder")
    is_remote = source.startswith(("https://", "http://"))
    with replacing(folder) as scratch:
        (scratch / "train").mkdir(parents=True)
        for part in _PARTS:
            if is_remote:
                target = _target(scratch, part, part)
                origin = f"{source.rstrip('/')}/{quote(lang)}/{part}.cupt"
                is_found = _download(origin, target)
            else:
                origin = str(Path(source, lang, f"{part}.cupt"))
                if file := _find(Path(source, lang), part):
                    target = _target(scratch, part, file.name.partition(".")[0])
                    origin = str(file)
                    with writing(target) as copy:
                        copy.writelines(f"{line}\n" for line in read_lines(file))
                is_found = file is not None
            # Some languages have no development set.
            if not is_found and part != "dev":
                raise VmweError(f"there is no {origin}")
            if is_found:
                _verify(target, origin)


def _target(folder: Path, part: str, name: str) -> Path:
    return folder / "test.cupt" if part == "test" else folder / "train" / f"{name}.cupt"


def _find(folder: Path, part: str) -> Path | None:
    """train.cupt, or else the largest stand-in, such as train-text.cupt.gz."""
    files = [*folder.glob(f"{part}.cupt*")] or [*folder.glob(f"{part}-*.cupt*")]
    return max(files, key=lambda file: file.stat().st_size, default=None)


def _download(address: str, target: Path) -> bool:
    try:
        with urlopen(address, timeout=_TIMEOUT) as response:
            # Reading it whole raises if the connection closes early.
            target.write_bytes(response.read())
    except (OSError, HTTPException) as error:
        if isinstance(error, HTTPError) and error.code == 404:
            return False
        raise VmweError(f"cannot download {address}: {error}") from None
    return True


def _verify(file: Path, origin: str) -> None:
    """A server may answer with a page of its own and still report success."""
    try:
        count = sum(len(sentence.expressions) for sentence in cupt.read(file))
    except InputError as error:
        raise InputError(str(error).replace(str(file), origin)) from None
    if not count:
        raise VmweError(f"{origin} has no annotated expression")
