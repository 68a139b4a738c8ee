"""The list of distinct expressions, as a sheet."""

import csv
from pathlib import Path

import spacy
from typer.testing import CliRunner

from spacy_vmwe.annotation.results import AnnotatedDoc
from spacy_vmwe.annotation.sheet import examples
from spacy_vmwe.cli import app
from spacy_vmwe.expression import Expression
from spacy_vmwe.formats.wordlist import read_wordlist
from spacy_vmwe.views.glossary import Example, Glossary

SRT = """\
1
00:00:01,000 --> 00:00:02,000
Ja, in orde.

2
00:01:03,000 --> 00:01:04,000
Op zoek, op zoek.
"""


def test_command_writes_a_row_for_each_expression(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("list.txt").write_text("op zoek\nin orde")
    Path("a.srt").write_text(SRT)
    command = ["annotate", "a.srt", "--pipeline=blank:nl", "--model=xx", "--lexicon=list.txt"]
    CliRunner().invoke(app, [*command, "-o", "words.csv"], catch_exceptions=False)
    rows = list(csv.reader(Path("words.csv").read_text("utf-8-sig").splitlines()))
    assert rows == [
        ["headword", "type", "count", "example", "time", "file", "category"],
        ["op zoek", "expression", "2", "Op zoek, op zoek.", "00:01:03.000", "a.srt", "MWE"],
        ["in orde", "expression", "1", "Ja, in orde.", "00:00:01.000", "a.srt", "MWE"],
    ]
    assert [row.expression for row in read_wordlist(Path("words.csv"))] == ["op zoek", "in orde"]
    printed = CliRunner().invoke(app, [*command, "--format=sheet"]).stdout
    assert list(csv.reader(printed.splitlines(), delimiter="\t")) == rows


def test_the_example_is_the_sentence_of_the_doc():
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    doc = nlp("Rain. Mr. Li gave up. Snow.")
    document = AnnotatedDoc(doc, [Expression((4, 5), "VPC.full")], Path("a.txt"), 1)
    assert [example.sentence for _, example in examples(document)] == ["Mr. Li gave up."]


def test_rows_have_the_surest_example_the_usual_category_and_the_users_columns():
    glossary = Glossary()
    for category, score in ("VID", 0.5), ("LVC.full", 0.9), ("LVC.full", 0.6):
        found = Expression((0,), category, "take walk", headword="take a walk", data=(("id", "7"),))
        glossary.add(found, Example(score, f"at {score}", "", "a.txt"))
    glossary.add(Expression((0,), "term", "hot dog", data=(("Example", "Yum."),)))
    assert glossary.header()[7:] == ["id", "your Example"]
    assert list(glossary.rows()) == [
        ["take a walk", "verb + noun", 3, "at 0.9", "", "a.txt", "LVC.full", "7", None],
        ["hot dog", "term", 1, "", "", "", "term", None, "Yum."],
    ]
