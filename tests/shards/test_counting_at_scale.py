"""Discovery's counting and FREQ run on the shard runner, as `annotate` does."""

import logging
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from spacy_vmwe.cli import app
from spacy_vmwe.shards import cutting

ROOT = Path(__file__).parents[2]
SAMPLE = ROOT / "assets/sample/FR/train.cupt"
COMMANDS = {
    "discover": (["discover", "--pipeline=blank:fr", "--min-count=2", "-o", "out.tsv"], "out.tsv"),
    "select": (
        [
            "select",
            SAMPLE,
            "--folds=3",
            "--every=1",
            "--no-by-category",
            "-o",
            "out",
            "--unlabelled",
        ],
        "out/results.json",
    ),
}


@pytest.mark.parametrize("name", COMMANDS)
def test_workers_and_a_resumed_run_give_the_same_bytes(name, tmp_path, monkeypatch, caplog):
    arguments, output = COMMANDS[name]
    arguments = [*map(str, arguments), "corpus.cupt", "--no-progress"]
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(cutting, "SHARD_LINES", 500)

    def run(*options):
        CliRunner().invoke(app, [*arguments, *options], catch_exceptions=False)
        result = (tmp_path / output).read_bytes()
        (tmp_path / output).unlink()
        return result

    (corpus := tmp_path / "corpus.cupt").write_bytes(SAMPLE.read_bytes())
    expected = run("--workers=1")

    # In a process of its own, where sets have another order.
    corpus.write_bytes(SAMPLE.read_bytes() + b"1\tbroken\n")
    small = "from spacy_vmwe import cli, shards; shards.cutting.SHARD_LINES = 500; cli.main()"
    failed = subprocess.run(
        [sys.executable, "-c", small, *arguments, "--workers=1"], capture_output=True
    )
    assert failed.stderr.startswith(b"error: corpus.cupt:")

    corpus.write_bytes(SAMPLE.read_bytes())
    with caplog.at_level(logging.INFO, "spacy_vmwe"):
        assert run("--workers=2") == expected
    assert "resumed: 5 of 6 shards" in caplog.text
    assert not list(tmp_path.glob(".*"))
