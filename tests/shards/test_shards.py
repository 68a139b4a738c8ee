"""Cutting a corpus into shards, and running a job on them."""

import gzip
import logging
import os
import pickle
from collections import Counter
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_vmwe.errors import InputError, VmweError
from spacy_vmwe.expression import Expression
from spacy_vmwe.formats import cupt
from spacy_vmwe.formats.inputs import expand
from spacy_vmwe.shards import Job, Runner, Source, cutting, progress, serial

WORDS = ["1\tgive\t_\t_\t_\t_\t0\troot\t_\t_\t*", "2\tup\t_\t_\t_\t_\t1\tprt\t_\t_\t*"]
BLOCKS = [
    "\n".join(WORDS) + "\n",
    "\n".join(WORDS) + "\n\n",
    "\n".join(word.removesuffix("\t*") for word in WORDS) + "\n\n",
    "1\tgive\n2\tup\n\n",
    "# global.columns = ID FORM\n",
    f"# global.columns = {' '.join(cupt.CUPT_COLUMNS)}\n",
    "# a comment\n",
    "\n",
    " \t\n",
    "broken\n",
]


def texts(shard, nlp):
    return [document.text for part in shard for document in part.documents]


def record_calls(shard, nlp, log):
    with log.open("a") as file:
        file.write(f"{shard[0].documents[0].text}\n")
    if "fail" in texts(shard, nlp):
        raise VmweError("the job failed")
    return texts(shard, nlp)


def die(shard, nlp):
    os._exit(9)


def count_strings(shard, nlp):
    list(nlp.pipe(texts(shard, nlp)))
    return len(nlp.vocab.strings)


@pytest.fixture
def lines(tmp_path, monkeypatch):
    """A source with a shard for each line."""
    monkeypatch.setattr(cutting, "SHARD_BYTES", 1)

    def write(*lines, **options):
        (path := tmp_path / "a.txt").write_bytes("\n".join(lines).encode("latin-1"))
        return Source([path], per_line=True, **options)

    return write


@given(st.lists(st.sampled_from(BLOCKS), max_size=30), st.integers(1, 6))
def test_shards_read_as_the_whole_file_does(tmp_path_factory, blocks, size):
    path = tmp_path_factory.getbasetemp() / "whole.cupt"
    path.write_text("".join(blocks * 3))
    errors = []
    expected = list(cupt.read(path, on_error=errors.append))
    with patch.object(cutting, "SHARD_LINES", size):
        parts = [part for shard in Source([path], skip_broken=True).shards() for part in shard]
    assert [sentence for part in parts for sentence in part.sentences()] == expected
    problems = [problem for part in parts for problem in part.skipped]
    assert [p.message for p in problems if p.is_left_out] == list(map(str, errors))
    assert [p.message for p in problems if not p.is_left_out] == [
        s.flaw for s in expected if s.flaw
    ]


def test_one_large_file_is_cut_and_small_files_are_packed(tmp_path):
    for number in range(100):
        (tmp_path / f"{number:03}.txt").write_text("He gave up.")
    (tmp_path / "large.txt.gz").write_bytes(gzip.compress(b"She took a walk.\n\n" * 30_000))
    source = Source(expand([tmp_path]))
    shards = list(source.shards())
    assert [len(shard) for shard in shards] == [101, 1, 1, 1, 1, 1]
    size = sum(part.size for shard in shards for part in shard)
    assert source.estimated_size() == pytest.approx(size, rel=0.1)


def test_an_endless_sentence_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(cupt, "MAX_LINES", 50)
    monkeypatch.setattr(cutting, "SHARD_LINES", 10)
    (path := tmp_path / "a.cupt").write_text("".join(f"{i}\tword\n" for i in range(1, 100)))
    for read in (cupt.read(path), Source([path]).shards()):
        with pytest.raises(InputError, match=r"a.cupt:\d+: a sentence of over 50 lines"):
            list(read)


@pytest.mark.parametrize("workers", [1, 3])
def test_results_come_in_order(lines, workers):
    numbers = list(map(str, range(40)))
    assert list(Runner(workers).run(Job(texts, None), lines(*numbers))) == [[n] for n in numbers]


@pytest.mark.parametrize("workers", [1, 2])
def test_the_first_error_comes_after_the_results_before_it(lines, tmp_path, workers):
    job = Job(record_calls, None, tmp_path / "log")
    running = Runner(workers).run(job, lines("a", "b", "fail", "\xff"))
    assert [next(running), next(running)] == [["a"], ["b"]]
    with pytest.raises(VmweError, match="the job failed"):
        next(running)
    running = Runner(workers).run(job, lines("a", "\xff"))
    assert next(running) == ["a"]
    with pytest.raises(InputError, match=r"a.txt:2: not utf-8"):
        next(running)


def test_a_dead_worker_is_an_error(lines):
    with pytest.raises(VmweError, match="a worker died"):
        list(Runner(2).run(Job(die, None), lines("a", "b")))


class TestResuming:
    @pytest.fixture
    def run(self, lines, tmp_path, monkeypatch):
        monkeypatch.setattr("spacy_vmwe.shards.runner._WORTH_SAVING", 0)

        def run(*texts, log="log"):
            runner, log = Runner(), tmp_path / log
            log.write_text("")
            with runner.resumable(tmp_path / "out"):
                found = list(runner.run(Job(record_calls, None, log), lines(*texts)))
            assert found == [[text] for text in texts]
            assert not (tmp_path / ".out.shards").exists()
            return log.read_text().split()

        with pytest.raises(VmweError):
            run("a", "b", "fail", "d")
        return run

    def test_finished_shards_are_not_done_again(self, run):
        assert run("a", "b", "c", "d") == ["c", "d"]

    def test_a_changed_shard_is(self, run):
        assert run("A", "b", "c") == ["A", "c"]

    def test_those_of_another_job_are(self, run):
        assert run("a", "b", "c", log="other") == ["a", "b", "c"]

    def test_a_half_written_one_is(self, run, tmp_path):
        for saved in (tmp_path / ".out.shards").iterdir():
            saved.write_bytes(saved.read_bytes()[:-3])
        assert run("a", "b") == ["a", "b"]


def test_a_saved_result_holds_values_and_runs_no_code():
    value = [Counter(a=1), Expression((1, 2), "VID"), {"b": (None, 1.5)}]
    assert serial.loads(serial.dumps(value)) == value
    assert serial.loads(serial.dumps(np.arange(3))).tolist() == [0, 1, 2]
    for other in (os.getcwd, Path, expand, Job):
        with pytest.raises(pickle.UnpicklingError):
            serial.loads(serial.dumps(other))


def test_the_vocabulary_does_not_grow(lines):
    nlp = spacy.blank("en")
    source = lines(*(" ".join(f"w{i}x{j}" for j in range(100)) for i in range(20)))
    first, *later = Runner().run(Job(count_strings, nlp), source)
    assert len(nlp.vocab.strings) == first
    assert max(later) < first + 400


def test_skipped_documents_are_counted_and_the_first_are_named(lines, caplog):
    source = lines("a", *["\xff"] * 15, "b", "\xff", skip_broken=True)
    with caplog.at_level(logging.WARNING):
        found = [text for shard in Runner().run(Job(texts, None), source) for text in shard]
    assert found == ["a", "b"]
    assert "a.txt:2: not utf-8" in caplog.messages[0]
    assert caplog.messages[progress.LISTED_ERRORS :] == [
        "skipped broken sentences or documents: 16"
    ]


def test_a_long_job_shows_progress(lines, capsys, monkeypatch):
    source, job = lines("a", "b", "c", "d", ""), Job(texts, None)
    list(Runner(progress=True).run(job, source))
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(progress, "_LOG_INTERVAL", 0)
    list(Runner(progress=True).run(job, source))
    shown = [line.split("|")[0] for line in capsys.readouterr().err.splitlines()]
    assert shown == ["1 shards:  25%", "2 shards:  50%", "3 shards:  75%", "4 shards: 100%"]


def test_a_malformed_scheduler_address_is_refused(lines):
    pytest.importorskip("distributed")
    with pytest.raises(VmweError, match="no Dask scheduler answers at nonsense://"):
        list(Runner(scheduler="nonsense://").run(Job(texts, None), lines("a")))


def test_a_cluster_leaves_other_loggers_alone(lines, monkeypatch):
    pytest.importorskip("distributed")
    loggers = [logging.getLogger(name) for name in [*logging.root.manager.loggerDict]]
    # The command line, which other tests run in this process, does silence some.
    for logger in loggers:
        monkeypatch.setattr(logger, "disabled", False)
    before = [(logger.level, False) for logger in loggers]
    with pytest.raises(VmweError):
        list(Runner(scheduler="nonsense://").run(Job(texts, None), lines("a")))
    assert [(logger.level, logger.disabled) for logger in loggers] == before
