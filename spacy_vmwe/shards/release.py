"""Workers must run the same code as their client, or their results differ."""

import hashlib
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from ..errors import VmweError


@dataclass(frozen=True, slots=True)
class Release:
    """Unpickling one raises, unless it is the release that is installed there."""

    version: str
    digest: str
    """Of the source, as two checkouts may have one version."""

    @staticmethod
    @cache
    def here() -> "Release":
        digest = hashlib.sha256()
        for path in sorted(Path(__file__).parents[1].rglob("*.py"), key=Path.as_posix):
            digest.update(path.read_text("utf-8").encode())
        return Release(version("spacy-vmwe"), digest.hexdigest()[:8])

    def __str__(self) -> str:
        return f"spacy-vmwe {self.version} ({self.digest})"

    def __reduce__(self) -> tuple[Any, ...]:
        return _require, (self.version, self.digest)


def _require(version: str, digest: str) -> Release:
    if (wanted := Release(version, digest)) != Release.here():
        raise VmweError(f"a worker has {Release.here()}; install {wanted} there")
    return wanted
