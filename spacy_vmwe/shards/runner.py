"""Hand shards to workers, and give their results back in order."""

from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..errors import VmweError
from ..formats.outputs import is_stream, workspace
from . import serial
from .checkpoint import Checkpoint
from .cluster import cluster
from .cutting import Source
from .job import Job, Result
from .parts import Shard
from .pools import Pool, processes, this_process
from .progress import Progress

# Fewer bytes are done again in no time.
_WORTH_SAVING = 50_000


@dataclass(slots=True)
class _Task:
    shard: Shard
    saved_at: Path | None
    future: Future[bytes] | None = None
    outcome: Any = None
    is_resumed: bool = False


@dataclass(slots=True)
class Runner:
    workers: int = 1
    """How many processes to start on this machine."""
    scheduler: str | None = None
    """The address of a Dask scheduler, whose workers do the job instead."""
    progress: bool = False
    checkpoint: Path | None = None
    """A folder for finished shards. `resumable` sets it."""

    def __post_init__(self) -> None:
        if self.workers < 1:
            raise VmweError(f"there must be at least one worker, not {self.workers}")
        if self.scheduler and self.workers > 1:
            raise VmweError("choose either --workers, on this machine, or --scheduler")

    @contextmanager
    def resumable(self, output: Path) -> Iterator[None]:
        """Until the block ends well, finished shards stay beside `output`, a file or a folder."""
        if is_stream(output):
            yield
            return
        try:
            with workspace(output) as self.checkpoint:
                yield
        finally:
            self.checkpoint = None

    def run(self, job: Job[Result], source: Source) -> Generator[Result, None, None]:
        """Each shard's result, in the order of the input. Only a few are held at a time."""
        size = source.estimated_size()
        progress = Progress(size, self.progress)
        is_short = size is not None and size < _WORTH_SAVING
        checkpoint = Checkpoint(self.checkpoint, job) if self.checkpoint and not is_short else None
        with ExitStack() as stack:
            stack.callback(progress.clear)
            pool = stack.enter_context(self._pool(job))
            for task in stack.enter_context(closing(_in_order(source, pool, checkpoint))):
                result, skipped = task.outcome
                progress.add(task.shard, skipped, task.is_resumed)
                yield result
        progress.conclude()

    def _pool(self, job: Job[Any]) -> AbstractContextManager[Pool]:
        if self.scheduler:
            return cluster(job, self.scheduler)
        return processes(job, self.workers) if self.workers > 1 else this_process(job)


def _in_order(
    source: Source, pool: Pool, checkpoint: Checkpoint | None
) -> Generator[_Task, None, None]:
    tasks: deque[_Task] = deque()
    shards = source.shards()
    unreadable = None
    while True:
        try:
            shard = next(shards)
        except StopIteration:
            break
        except (VmweError, OSError) as error:
            # The shards before it come first, as they do without workers.
            unreadable = error
            break
        tasks.append(_start(shard, pool, checkpoint))
        while tasks and (len(tasks) >= pool.capacity() or tasks[0].outcome):
            yield _finish_first(tasks, checkpoint)
    while tasks:
        yield _finish_first(tasks, checkpoint)
    if unreadable:
        raise unreadable


def _start(shard: Shard, pool: Pool, checkpoint: Checkpoint | None) -> _Task:
    path = checkpoint.path_of(shard) if checkpoint else None
    if checkpoint and path and (outcome := checkpoint.load(path)):
        return _Task(shard, path, outcome=outcome, is_resumed=True)
    return _Task(shard, path, pool.submit(shard))


def _finish_first(tasks: deque[_Task], checkpoint: Checkpoint | None) -> _Task:
    """Wait for the first task. Later ones are saved as they finish, but fail in their turn."""
    running = {task.future: task for task in tasks if task.future}
    while not tasks[0].outcome:
        for future in wait(running, return_when=FIRST_COMPLETED).done:
            task = running.pop(future)
            if task is tasks[0] or not future.exception():
                data, task.future = future.result(), None
                task.outcome = serial.loads(data)
                if checkpoint and task.saved_at:
                    checkpoint.save(task.saved_at, data)
    return tasks.popleft()
