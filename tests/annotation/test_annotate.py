"""Every input and output of `annotate`."""

import gzip
import json
import os
import subprocess
import sys
from functools import cache
from pathlib import Path

import conllu
import pytest
from spacy.tokens import DocBin
from typer.testing import CliRunner

from spacy_vmwe.annotation import annotator
from spacy_vmwe.cli import app
from spacy_vmwe.errors import VmweError
from spacy_vmwe.formats import cupt, pieces
from spacy_vmwe.parsing.convert import labelled_docs, write_docs
from spacy_vmwe.shards import cutting

ROOT = Path(__file__).parents[2]
SAMPLE = ROOT / "assets/sample/FR/train.cupt"
CORPUS = SAMPLE.read_text("utf-8")
DECISION = "La décision qu'elle a prise est bonne."
NOTHING = "Le ciel est bleu."
TEXT = f"{DECISION}\n\n{NOTHING}\n"


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run the command in this process, in a folder that holds `files`."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, files=None, stdin=None):
        for name, content in (files or {}).items():
            data = content.encode() if isinstance(content, str) else content
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
        command = ["annotate", *map(str, arguments)]
        return CliRunner().invoke(app, command, stdin, catch_exceptions=False).stdout

    return run


@pytest.fixture
def given(run, sample_model):
    return lambda *args, **options: run(*args, "--model", sample_model, **options)


@pytest.fixture
def french(run, pipeline, monkeypatch):
    nlp = pipeline("fr_core_news_md")
    monkeypatch.setattr(annotator, "load_pipeline", lambda name: nlp)
    return lambda *args, **options: run(*args, "--model", "fr", **options)


@pytest.fixture
def records(french):
    def records(*arguments, **options):
        output = french(*arguments, "--format", "jsonl", **options)
        return list(map(json.loads, output.splitlines()))

    return records


def members(record):
    return [[record["text"][a:b] for a, b in found["members"]] for found in record["vmwes"]]


def without_codes(text):
    return [line.rpartition("\t")[0] or line for line in text.split("\n")]


@cache
def without_comments():
    return "".join(line for line in CORPUS.splitlines(True) if not line.startswith("#"))


class TestCorpora:
    @pytest.fixture
    def annotate(self, given):
        return lambda text, name="a.cupt": given(name, "--format", "cupt", files={name: text})

    def test_only_the_mwe_column_changes(self, annotate, monkeypatch):
        monkeypatch.setattr(cutting, "SHARD_LINES", 100)
        blank = "\n".join(
            line.rpartition("\t")[0] + "\t_" if "\t" in line else line
            for line in f"{CORPUS}\n\n{CORPUS}# the end\n".split("\n")
        )
        output = annotate(blank)
        assert without_codes(output) == without_codes(blank)
        assert "\t1:LVC.full\n" in output
        assert "\t_\n" not in output

    @pytest.mark.parametrize("name", ["EN/test", "FR/test-2018", "FA/dev"])
    def test_only_the_mwe_column_of_a_real_corpus_changes(self, run, shared_data, name):
        text = gzip.decompress((shared_data / f"parseme/{name}.cupt.gz").read_bytes()).decode()
        files = {"a.cupt": text, "list.txt": "take place\navoir lieu\n"}
        output = run("a.cupt", "--model=xx", "--lexicon=list.txt", "--format=cupt", files=files)
        assert without_codes(output) == without_codes(text)

    @pytest.mark.parametrize(
        "save",
        [
            lambda text: "\ufeff" + text,
            lambda text: text.replace("\n", "\r\n"),
            lambda text: text.partition("\n")[2],
            lambda text: text.rstrip(),
        ],
        ids=["bom", "crlf", "no-header", "no-final-blank-line"],
    )
    def test_a_file_as_it_is_really_saved(self, annotate, save):
        assert annotate(save(CORPUS)) == annotate(CORPUS)

    def test_conllu_gains_the_column_and_one_header(self, annotate, monkeypatch):
        monkeypatch.setattr(cutting, "SHARD_LINES", 100)
        ten_columns = "\n".join(without_codes(CORPUS)[1:])
        assert annotate(ten_columns, "a.conllu.gz") == annotate(CORPUS)

    def test_files_of_other_columns_each_name_theirs(self, given, tmp_path):
        rows = (line.split("\t") for line in without_comments().split("\n"))
        short = "\n".join("\t".join(row[:4] + row[6:8]) for row in rows)
        files = {
            "in/1.conllup": f"# global.columns = ID FORM LEMMA UPOS HEAD DEPREL\n{short}",
            "in/2.cupt": without_comments(),
        }
        given("in", "-o", "out.cupt", files=files)
        widths = [len(sentence.columns) for sentence in cupt.read(tmp_path / "out.cupt")]
        assert widths == [7] * (len(widths) // 2) + [11] * (len(widths) // 2)

    def test_standard_input(self, given, annotate):
        assert given("--input-format=cupt", "--format=cupt", stdin=CORPUS) == annotate(CORPUS)

    def test_gzip_in_and_out(self, given, annotate, tmp_path):
        given("a.cupt.gz", "-o", "b.cupt.gz", files={"a.cupt.gz": CORPUS})
        assert sorted(os.listdir(tmp_path)) == ["a.cupt.gz", "b.cupt.gz"]
        assert gzip.decompress((tmp_path / "b.cupt.gz").read_bytes()).decode() == annotate(CORPUS)

    def test_broken_sentences_can_be_skipped(self, given, annotate, caplog):
        broken = f"{CORPUS}1\ttoo few\n\n".encode() + b"1\t\xff\n\n" + CORPUS.encode()
        output = given("b.cupt", "--skip-broken", "--format=cupt", files={"b.cupt": broken})
        assert output == annotate(CORPUS * 2)
        assert f"b.cupt:{CORPUS.count(chr(10)) + 1}: expected 11" in caplog.messages[0]
        assert caplog.messages[-1].endswith(": 2")

    def test_a_docbin_keeps_its_parse(self, given, tmp_path, monkeypatch):
        monkeypatch.setattr(cutting, "SHARD_BYTES", 1000)
        write_docs(labelled_docs(SAMPLE), tmp_path / "a.spacy")
        from_docs, from_rows = (
            [sentence.expressions for sentence in cupt.parse_lines(output.split("\n"), SAMPLE)]
            for output in (given(path, "--format=cupt") for path in ("a.spacy", SAMPLE))
        )
        assert from_docs == from_rows
        assert any(from_rows)

    def test_a_model_with_a_pipeline_parses_the_words_again(self, french):
        words = ["Ils", "ont", "mis", "au", "à", "le", "point", "un", "vaccin", "."]
        ids = ["1", "2", "3", "4-5", "4", "5", "6", "7", "8", "9"]
        rows = "".join(f"{i}\t{word}\n" for i, word in zip(ids, words, strict=True))
        output = french(
            "a.cupt", "--format=cupt", files={"a.cupt": f"# global.columns = ID FORM\n{rows}"}
        )
        (sentence,) = cupt.parse_lines(output.split("\n"), SAMPLE)
        assert [found.members for found in sentence.expressions] == [(2, 3, 4, 5)]


class TestTexts:
    def test_jsonl(self, records):
        first, second = records(stdin=TEXT)
        (found,) = first["vmwes"]
        assert (found["lemma"], found["category"]) == ("prendre décision", "LVC.full")
        assert 0 < found["score"] <= 1
        assert members(first) == [["décision", "prise"]]
        assert second == {"text": NOTHING, "file": "-", "line": 3, "vmwes": []}
        assert found["headword"].startswith("prendre")
        assert found["data"] == {}

    def test_every_kind_of_input_gives_the_same(self, records, pipeline):
        def found(*arguments, **options):
            return [(r["text"], r["vmwes"]) for r in records(*arguments, **options)]

        nlp, texts = pipeline("fr_core_news_md"), [DECISION, NOTHING]
        lines = "".join(json.dumps({"text": text}) + "\n" for text in texts)
        files = {
            "a.txt": TEXT,
            "a.txt.gz": "\ufeff" + TEXT.replace("\n", "\r\n"),
            "a.jsonl": lines,
            "a.ndjson.gz": lines,
            "parsed.spacy": DocBin(docs=nlp.pipe(texts)).to_bytes(),
            "unparsed.spacy.gz": DocBin(docs=map(nlp.make_doc, texts)).to_bytes(),
        }
        expected = found(stdin=TEXT)
        assert found(*files, files=files) == expected * len(files)
        assert found("--input-format=jsonl", stdin=lines) == expected
        assert found("--input-format=spacy", stdin=files["parsed.spacy"]) == expected
        assert found("--per-line", stdin="\n".join(texts)) == expected
        assert found("--encoding=utf-16", stdin=TEXT.encode("utf-16")) == expected

    def test_folders_and_globs_are_read_in_order(self, records):
        files = {"in/b.txt": "B", "in/a.txt": "A", "in/.hidden": "C", "in/sub/c.md": "D"}
        found = records("in", "in/*.txt", files=files)
        assert [record["text"] for record in found] == ["A", "B", "D", "A", "B"]

    def test_other_fields_pass_through(self, records):
        fields = {"id": 10**30, "text": "a\u2028b", "meta": {"é": [None]}}
        lines = f'{json.dumps(fields)}\n{{"text": "", "line": "mine"}}'
        assert records("a.jsonl", files={"a.jsonl": lines}) == [
            fields | {"file": "a.jsonl", "line": 1, "vmwes": []},
            {"text": "", "line": "mine", "vmwe_file": "a.jsonl", "vmwe_line": 2, "vmwes": []},
        ]

    def test_hard_wrapped_text(self, records):
        (record,) = records(stdin=DECISION.replace(" ", "\n"))
        assert members(record) == [["décision", "prise"]]

    def test_a_long_document_is_still_one_line(self, records, monkeypatch, caplog):
        monkeypatch.setattr(pieces, "MAX_CHARACTERS", 150)
        monkeypatch.setattr(cutting, "SHARD_BYTES", 300)
        fields = {"id": 1, "text": f"{DECISION} {NOTHING} " * 20, "last": True}
        long, short = records("a.jsonl", files={"a.jsonl": f'{json.dumps(fields)}\n{{"text": ""}}'})
        assert list(long.items())[:3] == list(fields.items())
        assert members(long) == [["décision", "prise"]] * 20
        assert len({found["members"][0][0] for found in long["vmwes"]}) == 20
        assert short == {"text": "", "file": "a.jsonl", "line": 2, "vmwes": []}
        assert not caplog.messages

    def test_a_cut_inside_a_sentence_is_reported(self, records, monkeypatch, caplog):
        monkeypatch.setattr(pieces, "MAX_CHARACTERS", 150)
        records("a.txt", files={"a.txt": "\n" + "il y a de le faire " * 20})
        assert "in reach: 2, the first at a.txt:2" in caplog.text

    def test_text_exports_as_valid_cupt(self, french, monkeypatch):
        monkeypatch.setattr(pieces, "MAX_CHARACTERS", 100)
        text = f"  La décision\tqu'elle a\nprise\xa0est bonne. # Oui_ !\n\n{f'{NOTHING} ' * 9}"
        output = french("my file.txt", "--format=cupt", files={"my file.txt": text})
        assert output.startswith(f"# global.columns = {' '.join(cupt.CUPT_COLUMNS)}\n")
        sentences = conllu.parse(output)
        ids = [sentence.metadata["source_sent_id"] for sentence in sentences]
        assert ids[0] == ". my_file.txt 1-1"
        assert len(set(ids)) == len(ids)
        for sentence in sentences:
            assert [word["deprel"] for word in sentence if word["head"] == 0] == ["root"]
            spelt = "".join(word["form"] + " " * (not word["misc"]) for word in sentence)
            assert spelt.strip() == sentence.metadata["text"]
        assert " ".join(s.metadata["text"] for s in sentences).split() == text.split()
        coded = [(word["lemma"], word["upos"], word["parseme:mwe"]) for word in sentences[0]]
        assert (coded[1], coded[5]) == (
            ("décision", "NOUN", "1:LVC.full"),
            ("prendre", "VERB", "1"),
        )

    def test_a_pipeline_without_a_parser_exports_no_tree(self, run):
        arguments = ("--pipeline=blank:nl", "--model=xx", "--lexicon=list.txt", "--format=cupt")
        output = run(*arguments, files={"list.txt": "op zoek"}, stdin="Hij is op zoek.")
        assert output.splitlines()[5].split("\t") == ["3", "op", *"________", "1:MWE"]

    def test_the_extension_sets_the_format(self, french, tmp_path):
        for name in ("a.txt", "a.HTML", "a.jsonl", "a.cupt"):
            french("-o", name, stdin=TEXT)
        text, page, lines, table = (
            (tmp_path / name).read_text("utf-8")
            for name in ("a.txt", "a.HTML", "a.jsonl", "a.cupt")
        )
        assert text.startswith(f"{DECISION}\n  prendre décision\tLVC.full\t")
        assert page.startswith("<!doctype html>")
        assert (page.count("<article"), page.count("<mark"), page.count("</html>")) == (2, 2, 1)
        assert lines.startswith('{"text": ')
        assert table.startswith("# global.columns")


@pytest.mark.parametrize("name", ["a.txt", "a.jsonl", "a.cupt", "a.conllu.gz"])
def test_an_empty_file_gives_an_empty_output(given, tmp_path, name):
    given(name, "-o", "out.jsonl", files={name: ""})
    assert (tmp_path / "out.jsonl").read_text() == ""


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        (["corpus"], "corpus:1: this looks like cupt.*--input-format"),
        (["a.json"], "a.json:1: this looks like jsonl"),
        (["a.txt"], "a.txt: raw text needs a parser"),
        (["a.spacy"], "a.spacy: not a DocBin"),
        (["a.cupt", "-o", "out.spacy"], "cannot write .spacy"),
        (["*.cupt", "-o", "a.cupt"], "a.cupt is both an input and the output"),
        (["a.cupt", "--workers=2", "--scheduler=tcp://127.0.0.1:1"], "choose either"),
    ],
)
def test_a_likely_mistake_is_named(given, arguments, problem):
    files = {"corpus": CORPUS, "a.cupt": CORPUS, "a.json": '{"text": ""}', "a.txt": TEXT}
    with pytest.raises(VmweError, match=problem):
        given(*arguments, files=files | {"a.spacy": "no"})


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("no_color", "is_coloured"), [("", True), ("1", False)])
def test_a_terminal_gets_colour(sample_model, no_color, is_coloured):
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "spacy_vmwe", "annotate", "--model", sample_model]
    subprocess.run(
        [*command, "--input-format=cupt"],
        input="\n\n".join(CORPUS.split("\n\n")[:5]).encode(),
        stdout=theirs,
        env=os.environ | {"NO_COLOR": no_color, "TERM": "xterm"},
        check=True,
    )
    os.close(theirs)
    with open(ours, "rb", buffering=0) as terminal:
        assert (b"\x1b[" in terminal.read(4096)) == is_coloured


def test_a_universal_tag_that_the_corpus_lacks_does_not_stop_a_job(given):
    rows = "1\t:-)\t:-)\tSYM\t_\t_\t0\troot\t_\t_\n\n" * 20
    assert given("a.conllu", files={"a.conllu": rows}) == ":-)\n\n" * 20


def test_a_sentence_past_the_parsers_limit_is_refused(french):
    corpus = f"# global.columns = ID FORM\n1\t{'a' * 1_000_001}\n"
    with pytest.raises(VmweError, match="has 1,000,001 characters"):
        french("a.cupt", files={"a.cupt": corpus})
