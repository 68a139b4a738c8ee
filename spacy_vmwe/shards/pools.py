"""Run a job in this process, or in several on this machine."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from multiprocessing.synchronize import Event
from threading import Thread
from typing import Any, NamedTuple

from ..errors import VmweError
from .job import Job
from .parts import Shard

# How many shards may be on their way for each worker. A slow one holds up the output.
SHARDS_PER_WORKER = 3


class Pool(NamedTuple):
    submit: Callable[[Shard], Future[bytes]]
    capacity: Callable[[], int]
    """How many shards to have under way."""


@contextmanager
def this_process(job: Job[Any]) -> Iterator[Pool]:
    def submit(shard: Shard) -> Future[bytes]:
        future: Future[bytes] = Future()
        future.set_result(job(shard))
        return future

    yield Pool(submit, lambda: 1)


@contextmanager
def processes(job: Job[Any], workers: int) -> Iterator[Pool]:
    stopping = multiprocessing.Event()
    executor = ProcessPoolExecutor(workers, initializer=_start, initargs=(job, stopping))
    try:
        yield Pool(lambda shard: executor.submit(_work, shard), lambda: SHARDS_PER_WORKER * workers)
    except BrokenProcessPool:
        raise VmweError("a worker died, perhaps for lack of memory; try fewer --workers") from None
    finally:
        stopping.set()
        executor.shutdown(cancel_futures=True)


_job: Job[Any]
_stopping: Event


def _start(job: Job[Any], stopping: Event) -> None:
    global _job, _stopping
    _job, _stopping = job, stopping
    # Ctrl-C reaches the whole process group, and the parent alone answers it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    Thread(target=_end_with_parent, daemon=True).start()


def _work(shard: Shard) -> bytes:
    # The executor cannot cancel the shards that it has already queued.
    return b"" if _stopping.is_set() else _job(shard)


def _end_with_parent() -> None:
    """A killed parent would leave its workers waiting for ever."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
