"""Control characters in a text, a category or a file name are shown, and never obeyed."""

import json
import re
from pathlib import Path

import pytest
from samples import SAMPLE, sample_model

ESCAPES = "\x1b]0;x\x07\x1b[31m\x9b"
CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


@pytest.fixture(autouse=True)
def files(tmp_path):
    corpus = (SAMPLE / "dev.cupt").read_text("utf-8")
    (tmp_path / "plain.cupt").write_text(corpus, "utf-8")
    (tmp_path / "odd.cupt").write_text(corpus.replace(":VID", ":VID\x1b[31m\x9b"), "utf-8")
    (tmp_path / "words.cupt").write_text(corpus.replace("\tla\t", f"\tla{ESCAPES}\t"), "utf-8")
    (tmp_path / "a.txt").write_text(f"Le levain liquide {ESCAPES} monte.", "utf-8")
    model = sample_model()
    model.meta.licences = [ESCAPES]
    model.save(tmp_path / "model")


@pytest.mark.parametrize(
    "command",
    [
        "discover a.txt --pipeline blank:fr --min-count 1",
        "errors odd.cupt plain.cupt",
        "evaluate odd.cupt plain.cupt",
        "evaluate odd.cupt plain.cupt --json",
        "profile odd.cupt",
        "info model",
        "info model --json",
        f"evaluate '{ESCAPES}' plain.cupt",
        f"evaluate '--{ESCAPES}'",
        f"annotate plain.cupt --model model --lexicon '{ESCAPES}'",
    ],
    ids=ascii,
)
def test_controls_are_spelt_out(run, command):
    _, out, err = run(command)
    assert not CONTROLS.search(out + err)
    assert re.search(r"\\(u00|x)1b", out + err)


def test_so_they_are_in_a_warning(run):
    Path(f"{ESCAPES}.jsonl").write_text("broken\n")
    _, _, err = run("discover '*.jsonl' --pipeline blank:fr --skip-broken")
    assert "warning: skipped \\u001b]0;x" in err


def test_json_keeps_its_value(run):
    assert json.loads(run("info model --json").out)["licences"] == [ESCAPES]


def test_a_redirected_corpus_keeps_its_words(run):
    assert f"\tla{ESCAPES}\t" in run("annotate words.cupt --model model --format cupt").out
    assert not CONTROLS.search(run("annotate words.cupt --model model").out)
