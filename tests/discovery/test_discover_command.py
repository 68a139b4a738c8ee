import csv
import json

import pytest

from spacy_vmwe.formats.sheets import read_sheet
from spacy_vmwe.formats.wordlist import read_wordlist

BLANK = ("--pipeline", "blank:en")


def rows_of(path):
    header, *rows = read_sheet(path)
    return [{name: row.cell(i) for i, name in enumerate(header.cells)} for row in rows]


@pytest.fixture
def text(tmp_path):
    path = tmp_path / "text.txt"
    path.write_text("rye flour\n\n" * 5 + "oat cake\n\n" * 6, "utf-8")
    return path


def test_a_reviewed_sheet_feeds_the_identifier(cli, pipeline, sample, tmp_path):
    pipeline("fr_core_news_md")
    sheet, french = tmp_path / "sheet.tsv", ("--pipeline", "fr_core_news_md")
    command = ["discover", sample / "bakery.fr.txt", *french, "--min-count", 2, "-o", sheet]
    cli(*command)
    rows = rows_of(sheet)
    assert next(iter(rows[0])) == "expression"
    accepted = {"levain liquide", "prendre décision"}
    # As a French Excel saves it.
    with sheet.open("w", encoding="cp1252", newline="") as file:
        writer = csv.DictWriter(file, rows[0], delimiter=";")
        writer.writeheader()
        writer.writerows(row | {"verdict": "oui" * (row["expression"] in accepted)} for row in rows)
    assert {
        entry.expression for entry in read_wordlist(sheet, "cp1252") if not entry.is_rejected
    } == accepted
    assert "--lexicon-encoding" in cli(*command, check=False).stderr

    new = tmp_path / "new.txt"
    new.write_text("Les levains liquides sont prêts. Elle a pris deux décisions.", "cp1252")
    annotate = ["annotate", new, *french, "--model", "xx", "--lexicon", sheet, "--format", "jsonl"]
    assert "--lexicon-encoding" in cli(*annotate, check=False).stderr
    encodings = ("--encoding", "cp1252", "--lexicon-encoding", "cp1252")
    found = json.loads(cli(*annotate, *encodings).stdout)["vmwes"]
    assert {expression["lemma"] for expression in found} == accepted


def test_the_top_rows_load_as_a_lexicon(cli, text, tmp_path):
    sheet = tmp_path / "top.csv"
    sheet.write_text("expression,verdict\nan earlier run,\n")
    result = cli("discover", text, *BLANK, "--ranking", "count", "--top", 1, "-o", sheet)
    assert "2 candidates in 22 words" in result.stderr
    assert [entry.expression for entry in read_wordlist(sheet)] == ["oat cake"]


def test_an_empty_input_gives_a_header_and_a_hint(cli):
    result = cli("discover", "-", *BLANK)
    assert result.stdout.startswith("expression\tverdict\t")
    assert result.stdout.count("\n") == 1
    assert "--min-count" in result.stderr


def test_a_translation_and_a_glossary(cli, tmp_path):
    terms = [f"rye{i} flour{i}" for i in range(12)]
    loose = [f"big{i} box{j}" for i in range(4) for j in range(4)]
    files = {
        "en.txt": terms + loose,
        "fr.txt": ["farine"] * 12 + ["pomme terre"] * 16,
        "links": ["0-0 1-0"] * 12 + ["0-0 0-1"] * 16,
        "glossary.txt": terms,
    }
    for name, lines in files.items():
        (tmp_path / name).write_text("\n".join(lines))
    options = {
        "--parallel": "fr.txt",
        "--alignments": "links",
        "--glossary": "glossary.txt",
        "--output": "en.tsv",
        "--parallel-output": "fr.tsv",
        "--report": "report.json",
    }
    paths = [f"{option}={tmp_path / name}" for option, name in options.items()]
    cli(
        "discover",
        tmp_path / "en.txt",
        *BLANK,
        "--parallel-pipeline=blank:fr",
        "--min-count=1",
        *paths,
    )
    marks = [(row["known"], row["aligned"]) for row in rows_of(tmp_path / "en.tsv")]
    assert marks == [("yes", "yes")] * 12 + [("no", "no")] * 16
    assert [row["aligned"] for row in rows_of(tmp_path / "fr.tsv")] == ["yes"]
    report = json.loads((tmp_path / "report.json").read_text())
    assert report["methods"]["alignment"]["f"] == report["hybrid"]["subAM + align"]["f"] == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--report", "a.json"], "--report needs --glossary"),
        (["--alignments", "links"], "--alignments needs --parallel"),
        (["--ranking", "best"], "choose from default, hybrid"),
        (["--glossary", "absent.txt"], "absent.txt"),
    ],
)
def test_bad_options_get_one_line(cli, text, options, message):
    (line,) = cli("discover", text, *BLANK, *options, check=False).stderr.splitlines()
    assert message in line


def test_the_input_is_never_overwritten(cli, text):
    before = text.read_bytes()
    assert "both an input and" in cli("discover", text, *BLANK, "-o", text, check=False).stderr
    assert text.read_bytes() == before
