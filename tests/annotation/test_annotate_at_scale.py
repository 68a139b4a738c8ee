"""`annotate` in real processes, which are killed, interrupted and starved.

The corpus comes on standard input, so that the test decides how far a job has got.
"""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals and process groups")

ROOT = Path(__file__).parents[2]
CORPUS = (ROOT / "assets/sample/FR/train.cupt").read_bytes()
COPIES = 6
# The command, with shards so small that a small corpus has many.
COMMAND = """
import multiprocessing, signal, sys
from spacy_vmwe.cli import main
from spacy_vmwe.shards import cutting
cutting.SHARD_LINES, cutting.SHARD_BYTES = 400, 2000
multiprocessing.set_start_method(sys.argv.pop(1))
# A test run in the background inherits an ignored Ctrl-C.
signal.signal(signal.SIGINT, signal.default_int_handler)
main()
"""


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


@pytest.fixture(scope="module")
def launch():
    """Start a process in a group of its own, as a shell does. None outlives the tests."""
    with ExitStack() as stack:

        def launch(*arguments, **options):
            command = [sys.executable, *map(str, arguments)]
            process = subprocess.Popen(command, start_new_session=True, **options)
            stack.enter_context(process)
            stack.callback(
                lambda: process.poll() is None and os.killpg(process.pid, signal.SIGKILL)
            )
            return process

        yield launch


@pytest.fixture(scope="module")
def annotate(launch, sample_model):
    corpus = ("--model", sample_model, "--input-format", "cupt", "--format", "cupt")

    def annotate(*arguments, given=corpus, method="fork", **options):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        arguments = ("annotate", "--no-progress", *given, *arguments)
        return launch("-c", COMMAND, method, *arguments, **pipes | options)

    return annotate


def finish(process, data=CORPUS * COPIES, code=0):
    """It returns once every process that holds the pipes has ended, workers included."""
    output, errors = process.communicate(data, timeout=300)
    assert process.returncode == code, errors.decode()
    return output, errors.decode()


def feed_half(process, output):
    """Returns the shards that are done by then."""
    process.stdin.write(CORPUS * (COPIES // 2))
    process.stdin.flush()
    folder = output.with_name(f".{output.name}.shards")
    return wait_until(lambda: len(done := list(folder.glob("[!.]*"))) > 3 and done)


@pytest.fixture(scope="module")
def expected(annotate):
    output, errors = finish(annotate())
    assert output.count(b"\n") == CORPUS.count(b"\n") * COPIES
    assert errors == ""
    return output


@pytest.fixture(scope="module")
def on_text(annotate, pipeline):
    """Annotate raw text, and say whether the result is that of one process."""
    pipeline("fr_core_news_md")
    text = b"\n".join(line[9:] for line in CORPUS.splitlines() if line.startswith(b"# text"))

    def run(*arguments, **options):
        given = ("--model", "fr", "--per-line", "--format", "jsonl")
        return finish(annotate(*arguments, given=given, **options), text)

    alone = run()
    assert b"LVC.full" in alone[0]
    return lambda *arguments, **options: run(*arguments, **options) == alone


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_workers_write_the_same_bytes(annotate, expected, method):
    assert finish(annotate("--workers", 2, method=method)) == (expected, "")


def test_workers_parse_text_to_the_same_bytes(on_text):
    assert on_text("--workers", 2)


@pytest.mark.parametrize(
    ("stop", "code", "workers"),
    [
        (lambda process: process.kill(), -9, 1),
        (lambda process: process.kill(), -9, 2),
        (lambda process: process.terminate(), 143, 2),
        (lambda process: os.killpg(process.pid, signal.SIGINT), 130, 2),
    ],
    ids=["kill", "kill-with-workers", "terminate", "ctrl-c"],
)
def test_a_stopped_job_keeps_the_earlier_output_and_resumes(
    annotate, expected, tmp_path, stop, code, workers
):
    (output := tmp_path / "out.cupt").write_text("earlier")
    process = annotate("-o", output, "--workers", workers)
    done = feed_half(process, output)
    stop(process)
    process.wait(60)
    assert finish(process, None, code) == (b"", "")
    assert output.read_text() == "earlier"

    _, errors = finish(annotate("-o", output, "--workers", 3 - workers))
    assert errors.startswith("resumed: ")
    # One may have been half written.
    assert int(errors.split()[1]) >= len(done) - 1
    assert output.read_bytes() == expected
    assert list(tmp_path.iterdir()) == [output]


@pytest.mark.parametrize("workers", [1, 2])
def test_a_closed_pipe_ends_quietly(annotate, tmp_path, workers):
    (path := tmp_path / "a.cupt").write_bytes(CORPUS * COPIES)
    with path.open() as corpus:
        process = annotate("--workers", workers, stdin=corpus)
    assert process.stdout.readline().startswith(b"# global.columns")
    process.stdout.close()
    assert process.stderr.read() == b""


def test_a_full_disk_leaves_the_earlier_output_whole(annotate, tmp_path):
    import resource

    (path := tmp_path / "a.cupt").write_bytes(CORPUS)
    (source := tmp_path / "source.cupt").write_bytes(CORPUS)
    limit = (len(CORPUS) // 2,) * 2
    process = annotate(
        source, "-o", path, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, limit)
    )
    assert finish(process, None, 1)[1] == f"error: {path}: File too large\n"
    assert path.read_bytes() == CORPUS


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_standard_output_is_one_error(annotate):
    with open("/dev/full", "w") as full:
        _, errors = finish(annotate(stdout=full), CORPUS[: CORPUS.index(b"\n\n")], 1)
    assert errors == "error: No space left on device\n"


@pytest.fixture
def cluster(launch, tmp_path):
    """A scheduler and two workers on loopback, started as the manual starts them."""
    distributed = pytest.importorskip("distributed")
    local = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
    options = {"stderr": subprocess.DEVNULL, "cwd": tmp_path}
    file = tmp_path / "scheduler.json"
    dask = ("-m", "dask")
    scheduler = launch(*dask, "scheduler", *local, "--port", 0, "--scheduler-file", file, **options)

    def read_address():
        with suppress(OSError, ValueError):
            return json.loads(file.read_text())["address"]

    address = wait_until(read_address)
    worker = (*dask, "worker", address, *local, "--nthreads", 1, "--no-nanny")
    workers = [launch(*worker, "--memory-limit", 0, **options) for _ in range(2)]
    with distributed.Client(address) as client:
        client.wait_for_workers(2, timeout=120)
    yield address, scheduler, workers
    for process in (*workers, scheduler):
        process.kill()


def test_a_cluster_writes_the_same_bytes_though_a_worker_is_killed(
    annotate, expected, cluster, tmp_path
):
    import distributed

    address, _, workers = cluster
    process = annotate("-o", output := tmp_path / "out.cupt", "--scheduler", address)
    feed_half(process, output)
    with distributed.Client(address) as client:
        done = client.run(lambda dask_worker: (dask_worker.state.executed_count, os.getpid()))
    assert len(done) == 2
    busiest = next(worker for worker in workers if worker.pid == max(done.values())[1])
    # Frozen first, so that it dies holding shards.
    busiest.send_signal(signal.SIGSTOP)
    process.stdin.write(CORPUS[:40_000])
    process.stdin.flush()
    time.sleep(0.5)
    busiest.kill()
    assert finish(process, (CORPUS * (COPIES // 2))[40_000:]) == (b"", "")
    assert output.read_bytes() == expected


def test_a_cluster_parses_text_to_the_same_bytes(on_text, cluster):
    assert on_text("--scheduler", cluster[0])


def test_a_lost_scheduler_is_one_error_and_the_job_resumes_without_it(
    annotate, expected, cluster, tmp_path
):
    address, scheduler, _ = cluster
    process = annotate("-o", output := tmp_path / "out.cupt", "--scheduler", address)
    feed_half(process, output)
    scheduler.kill()
    _, errors = finish(process, CORPUS * (COPIES // 2), 1)
    assert errors == f"error: lost the Dask scheduler at {address}\n"
    assert finish(annotate("-o", output))[1].startswith("resumed: ")
    assert output.read_bytes() == expected
