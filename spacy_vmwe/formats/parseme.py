"""Gather one language's PARSEME files, from the shared task's addresses or a local folder."""

import logging
from functools import partial
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import urlopen

from ..errors import InputError, VmweError
from . import cupt
from .files import read_lines
from .outputs import check_inputs, replacing_folder, writing

_BLIND = "test.blind"
_TIMEOUT = 60

_log = logging.getLogger(__name__)


def fetch(source: str, lang: str, folder: Path) -> None:
    """Fill `folder` with train/, which holds the training and development files, and test.cupt."""
    if source.startswith(("https://", "http://")):
        release = f"{source.rstrip('/')}/{quote(lang)}"
        get = partial(_download, release)
    else:
        release = str(Path(source, lang))
        check_inputs([Path(release)], [folder])
        get = partial(_copy, Path(release))
    with replacing_folder(folder) as scratch:
        (scratch / "train").mkdir()
        if not get("train", scratch / "train"):
            raise VmweError(f"there is no {release}/train.cupt")
        # Some languages have no development set.
        get("dev", scratch / "train")
        if not get("test", scratch):
            if not get(_BLIND, scratch):
                raise VmweError(f"there is no {release}/test.cupt")
            _log.warning(f"{release} has only {_BLIND}.cupt, with no labels to score against")


def _copy(release: Path, part: str, folder: Path) -> bool:
    if (file := _find(release, part)) is None:
        return False
    # A training file keeps its name, which the model records.
    name = part if part.startswith("test") else file.name.partition(".")[0]
    with writing(target := folder / f"{name}.cupt") as copy:
        copy.writelines(f"{line}\n" for line in read_lines(file))
    _verify(target, str(file))
    return True


def _find(folder: Path, part: str) -> Path | None:
    """train.cupt, or else the largest stand-in, such as train-text.cupt.gz."""
    files = [*folder.glob(f"{part}.cupt*")] or [*folder.glob(f"{part}-*.cupt*")]
    files = [file for file in files if part == _BLIND or ".blind." not in file.name]
    return max(files, key=lambda file: file.stat().st_size, default=None)


def _download(release: str, part: str, folder: Path) -> bool:
    address, target = f"{release}/{part}.cupt", folder / f"{part}.cupt"
    try:
        with urlopen(address, timeout=_TIMEOUT) as response:
            # Reading it whole raises if the connection closes early.
            target.write_bytes(response.read())
    except (OSError, HTTPException) as error:
        if isinstance(error, HTTPError) and error.code == 404:
            return False
        raise VmweError(f"cannot download {address}: {error}") from None
    _verify(target, address)
    return True


def _verify(file: Path, origin: str) -> None:
    """A server may answer with a page of its own and still report success."""
    try:
        count = sum(len(sentence.expressions) for sentence in cupt.read(file))
    except InputError as error:
        raise InputError(str(error).replace(str(file), origin)) from None
    if not count and file.stem != _BLIND:
        raise VmweError(f"{origin} has no annotated expression")
