"""Every command meets every kind of broken file with one line, and leaves its output alone."""

import gzip
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
CORPUS = (ROOT / "assets/sample/FR/train.cupt").read_bytes()
LINE = CORPUS.count(b"\n") + 1

COMMANDS = {
    "annotate": "annotate {} --model model -o out.cupt",
    "annotate-with-workers": "annotate {} --model model -o out.cupt --workers 2",
    "train": "train {} -o out",
    "convert": "convert {} -o out.spacy",
    "evaluate-gold": "evaluate {} good.cupt",
    "evaluate-predicted": "evaluate good.cupt {}",
    "evaluate-train": "evaluate good.cupt good.cupt --train {}",
    "errors": "errors good.cupt {} -o out.tsv",
    "compare": "compare good.cupt good.cupt {}",
    "profile": "profile {} -o out.tsv",
    "explain": f"explain --file {{}} --model model --line {LINE}",
    "select": "select {} -o out --no-progress",
    "sample": "sample {} --model model -o new.tsv --no-progress",
    "discover": "discover {} --pipeline blank:fr -o out.tsv",
}


def sentence(*changes, lemma=b"va"):
    heads_and_codes = changes or [("0", "*")]
    rows = (
        b"%d\tva\t%s\tVERB\t_\t_\t%s\troot\t_\t_\t%s\n" % (i, lemma, head.encode(), code.encode())
        for i, (head, code) in enumerate(heads_and_codes, 1)
    )
    return CORPUS + b"".join(rows)


BROKEN = {
    "columns.cupt": (CORPUS + b"1\tva\n", f":{LINE}: expected 11 tab-separated columns"),
    "a.xlsx": (b"PK\x03\x04\0", "a .xlsx file is an Excel workbook"),
    "code.cupt": (sentence(("0", "one:VID")), f":{LINE}: bad MWE code"),
    "bytes.cupt": (sentence(lemma=b"\xe9t\xe9"), f":{LINE}: not utf-8 text"),
    "cut.cupt.gz": (gzip.compress(sentence())[:-12], "truncated gzip"),
    "missing.cupt": (None, "No such file"),
}


@pytest.fixture
def refusal(run, tmp_path, sample_model):
    """The message of a command that fails without changing any file."""
    (tmp_path / "model").symlink_to(sample_model)
    (tmp_path / "good.cupt").write_bytes(sentence())
    for suffix in (".cupt", ".spacy", ".tsv"):
        (tmp_path / f"out{suffix}").write_text("earlier")

    def contents():
        return {path: path.is_file() and path.read_bytes() for path in tmp_path.iterdir()}

    def refusal(command):
        before = contents()
        outcome = run(command)
        assert contents() == before
        (message,) = outcome.code.splitlines()
        assert message.startswith("error: ")
        return message

    return refusal


@pytest.mark.parametrize("command", COMMANDS)
def test_a_broken_corpus(refusal, tmp_path, command):
    for name, (content, problem) in BROKEN.items():
        if content:
            (tmp_path / name).write_bytes(content)
        message = refusal(COMMANDS[command].format(name))
        assert message.startswith(f"error: {name}:")
        assert problem in message


@pytest.mark.parametrize(
    "command",
    [
        "annotate {} --pipeline blank:nl --model xx --lexicon list.txt -o out.cupt",
        "explain --file {} --pipeline blank:nl --model xx --lexicon list.txt",
        "discover {} --pipeline blank:nl -o out.tsv",
    ],
    ids=lambda command: command.split()[0],
)
def test_a_broken_text(refusal, tmp_path, command):
    (tmp_path / "list.txt").write_text("op zoek")
    for name, content, problem in [
        ("a.txt", b"Hij is op zoek.\n\ncaf\xe9\n", "3: not utf-8 text"),
        ("a.jsonl", b'{"text": ""}\n{"text": "', "2: not one JSON object"),
        ("b.jsonl", b'{"body": ""}', '1: expected an object with a string under "text"'),
        ("c.jsonl", b'{"text": "", "a": %s}' % (b"[" * 600 + b"]" * 600), "1: JSON too deep"),
        ("a.txt.gz", b"not gzip", "1: damaged or truncated gzip"),
    ]:
        (tmp_path / name).write_bytes(content)
        assert refusal(command.format(name)).startswith(f"error: {name}:{problem}")


@pytest.mark.parametrize(
    "command",
    [
        "annotate good.cupt --model damaged",
        "explain --file good.cupt --model damaged",
        "sample good.cupt --model damaged -o new.tsv",
        "assemble damaged -o out",
        "info damaged",
        "entries damaged",
    ],
    ids=lambda command: command.split()[0],
)
def test_a_damaged_model(refusal, tmp_path, sample_model, command):
    (tmp_path / "damaged").mkdir()
    for path in sample_model.iterdir():
        content = path.read_bytes()
        (tmp_path / "damaged" / path.name).write_bytes(
            content[: -9 if path.suffix == ".npz" else None]
        )
    assert "classifier.npz: damaged model" in refusal(command)


@pytest.mark.parametrize(
    ("command", "problem"),
    [
        ("evaluate good.cupt short.cupt", f"good.cupt:{LINE}"),
        ("annotate good.cupt --model model --encoding nonsense", "unknown encoding"),
        ("annotate good.cupt --model model -o good.cupt/out.cupt", "good.cupt"),
        ("annotate good.cupt --model model -o model", "model: Is a directory"),
        ("annotate good.cupt --model model --lexicon model", "model: Is a directory"),
        ("annotate good.cupt --pipeline nonsense", "python -m spacy download nonsense"),
        ("annotate good.cupt --pipeline model", "cannot load the spaCy pipeline"),
        ("annotate good.cupt --pipeline blank:nonsense", "cannot load the spaCy pipeline"),
        ("annotate good.cupt", "name a --model"),
    ],
)
def test_a_wrong_argument(refusal, tmp_path, command, problem):
    (tmp_path / "short.cupt").write_bytes(CORPUS)
    assert problem in refusal(command)
