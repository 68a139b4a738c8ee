"""Finished shards, kept beside the output until it is whole."""

import hashlib
import pickle
from contextlib import suppress
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import Any

from joblib.hashing import Hasher

from . import serial
from .job import Job
from .parts import Shard


class Checkpoint:
    """A result's name is a digest of the job and the shard, so a stale one is never used."""

    def __init__(self, folder: Path, job: Job[Any]) -> None:
        self.folder = folder
        self._job = job

    def path_of(self, shard: Shard) -> Path:
        digest = hashlib.sha256(self._job_digest)
        digest.update(pickle.dumps(shard))
        return self.folder / digest.hexdigest()[:32]

    def load(self, path: Path) -> Any | None:
        # What a kill or a power cut left unfinished fails gzip's checksum, and is done again.
        with suppress(Exception):
            return serial.loads(path.read_bytes())
        return None

    def save(self, path: Path, result: bytes) -> None:
        path.write_bytes(result)

    @cached_property
    def _job_digest(self) -> bytes:
        versions = version("spacy-vmwe"), version("spacy")
        # Unlike a plain pickle, this depends neither on a set's order nor on what objects share.
        hasher = Hasher("sha256")
        hasher.fast = True
        return str(hasher.hash((versions, self._job))).encode()
