"""What each kind of input brings to the outputs."""

import json
from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc
from typer.testing import CliRunner

from spacy_vmwe.annotation.formats import Jsonl
from spacy_vmwe.annotation.results import AnnotatedDoc
from spacy_vmwe.cli import app
from spacy_vmwe.expression import Expression
from spacy_vmwe.formats import pieces
from spacy_vmwe.parsing.export import to_sentences

SRT = """\
1
00:00:01,000 --> 00:00:02,000
Het is laat en hij is

2
00:00:03,000 --> 00:00:04,000
<i>op</i>

3
00:00:05,000 --> 00:00:06,500
zoek.
"""
CONLLU = "1\tOp\top\tADP\t_\t_\t2\tcase\t_\t_\n2\tzoek\tzoek\tNOUN\t_\t_\t0\troot\t_\t_\n\n"


@pytest.fixture
def annotate(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("list.txt").write_text("op zoek")

    def annotate(name, text, *options):
        Path(name).write_text(text, "utf-8")
        command = [
            "annotate",
            name,
            "--pipeline=blank:nl",
            "--model=xx",
            "--lexicon=list.txt",
            *options,
        ]
        return CliRunner().invoke(app, command, catch_exceptions=False).stdout

    return annotate


@pytest.mark.parametrize("piece_length", [24, 1000])
def test_a_hit_in_subtitles_has_its_time(annotate, monkeypatch, piece_length):
    monkeypatch.setattr(pieces, "MAX_CHARACTERS", piece_length)
    record = json.loads(annotate("a.srt", SRT, "--format=jsonl"))
    assert (record["text"], record["line"]) == ("Het is laat en hij is op zoek.", 2)
    assert [hit["time"] for hit in record["vmwes"]] == [{"start": 3, "end": 6.5}]
    assert "\top zoek\t00:00:03.000\t" in annotate("a.srt", SRT)


def test_conllu_gains_the_comments_that_cupt_requires(annotate):
    output = annotate(
        "a.conllu", f"# sent_id = s1\n# text = Op zoek\n{CONLLU * 2}", "--format=cupt"
    )
    assert [line for line in output.splitlines()[1:] if line.startswith("#")] == [
        "# sent_id = s1",
        "# text = Op zoek",
        "# source_sent_id = . a.conllu s1",
        "# source_sent_id = . a.conllu 6",
        "# text = Op zoek",
    ]


def test_a_sentence_with_a_broken_tree_is_kept_with_a_warning(annotate, caplog):
    output = annotate("a.conllu", CONLLU + CONLLU.replace("\t0\t", "\t1\t"), "--format=cupt")
    assert output.count("1:MWE") == 2
    assert caplog.messages == [
        "a.conllu:4: the heads form a cycle; the sentence counts as unparsed"
    ]


def test_a_foreign_file_can_be_skipped(annotate, caplog):
    assert annotate("a.pdf", "%PDF", "--skip-broken") == ""
    assert "skipped a.pdf:1: a .pdf file is a PDF" in caplog.text


def test_exported_features_are_sorted_without_regard_to_case():
    morphs = ["NumType=Ord|Number=Sing"]
    doc = Doc(spacy.blank("nl").vocab, ["e\u0301e\u0301n"], morphs=morphs, tags=["TW rang"])
    (sentence,) = to_sentences(doc, [], Path("a.txt"), "1")
    assert sentence.rows[0][:6] == ["1", "één", "_", "_", "TW_rang", "Number=Sing|NumType=Ord"]


def test_jsonl_gives_the_headword_and_the_users_data():
    hit = Expression((0, 1), "VID", "op zoek", headword="op zoek zijn", data=(("id", "7"),))
    (line,) = Jsonl().render([AnnotatedDoc(spacy.blank("nl")("op zoek"), [hit], Path("a.txt"), 1)])
    (found,) = json.loads(line)["vmwes"]
    assert (found["headword"], found["data"]) == ("op zoek zijn", {"id": "7"})
