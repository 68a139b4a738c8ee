"""Run a job on a Dask cluster. Workers may join, leave or die meanwhile."""

import logging
import pickle
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from functools import lru_cache
from threading import Lock
from typing import Any

from ..errors import VmweError
from .job import Job
from .parts import Shard
from .pools import SHARDS_PER_WORKER, Pool

CONNECTION_SECONDS = 10

# A pipeline and its memory zone serve one thread at a time.
_lock = Lock()
_load_job = lru_cache(maxsize=1)(pickle.loads)


@contextmanager
def cluster(job: Job[Any], address: str) -> Iterator[Pool]:
    try:
        import distributed
    except ImportError:
        raise VmweError("--scheduler needs Dask: pip install 'spacy-vmwe[dask]'") from None
    dask: Any = distributed
    try:
        # Client is slow to give up on a malformed address.
        dask.comm.get_address_host_port(address)
        client = dask.Client(address, timeout=CONNECTION_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise VmweError(f"no Dask scheduler answers at {address} ({error})") from None

    def submit(shard: Shard) -> Future[bytes]:
        # As bytes, which Dask does not search for tasks.
        future: Future[bytes] = executor.submit(_work, shared, pickle.dumps(shard))
        return future

    try:
        # Unlike scattered data, a task's result is made again when its worker dies.
        shared = client.submit(bytes, pickle.dumps(job), pure=False)
        executor = client.get_executor(pure=False)
        if not client.nthreads():
            logging.getLogger(__name__).warning(f"waiting for workers to join {address}")
        yield Pool(submit, lambda: SHARDS_PER_WORKER * max(1, len(client.nthreads())))
    except dask.KilledWorker:
        raise VmweError("one shard has killed several workers; give them more memory") from None
    except ImportError as error:
        raise VmweError(f"install the same spacy-vmwe on every worker ({error})") from None
    except Exception as error:
        if client.status == "running" and not isinstance(error, dask.comm.CommClosedError):
            raise
        raise VmweError(f"lost the Dask scheduler at {address}") from None
    finally:
        client.close()


def _work(job: bytes, shard: bytes) -> bytes:
    with _lock:
        result: bytes = _load_job(job)(pickle.loads(shard))
        return result
