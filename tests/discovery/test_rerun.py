import pytest
from typer.testing import CliRunner

from spacy_vmwe.cli import app
from spacy_vmwe.discovery import discover, write_candidates
from spacy_vmwe.formats.sheets import read_sheet

REVIEWED = """\
count;Term;keep;category;note;score
5;Rye flour;oui;NID;à voir;0,5
6;oat cake;non;;;0,4
2;spelt bread;non;;;0,3
2;stale row;;;;0,2
2;noted row;;;ask;0,2
;typed in
"""
KEPT = {
    "Rye flour": ["oui", "NID", "7", "à voir"],
    "oat cake": ["non", "", "6", ""],
    "corn meal": ["", "", "5", ""],
    "spelt bread": ["non", "", "2", ""],
    "noted row": ["", "", "2", "ask"],
    "typed in": ["", "", "", ""],
}
TEXTS = ["rye flour"] * 7 + ["oat cake"] * 6 + ["corn meal"] * 5


def summary(path):
    header, *rows = read_sheet(path)
    columns = [header.cells.index(name) for name in ("verdict", "category", "count", "note")]
    return {row.cells[0]: [row.cell(i) for i in columns] for row in rows}


@pytest.mark.parametrize(
    "options",
    [
        "-o old.csv",
        "-o old.csv --glossary old.csv",
        "-o new.tsv --glossary old.csv",
    ],
)
def test_a_rerun_keeps_what_the_reviewer_wrote(options, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "text.txt").write_text("\n\n".join(TEXTS))
    (tmp_path / "old.csv").write_text(REVIEWED, "cp1252")
    command = f"discover text.txt --pipeline blank:en --lexicon-encoding cp1252 {options}"
    # The second run reads the first one's UTF-8.
    for _ in range(2):
        result = CliRunner().invoke(app, command.split())
        assert result.exit_code == 0, result.output
        assert summary(tmp_path / options.split()[1]) == KEPT


def test_so_does_the_function_however_often(english, tmp_path):
    (sheet := tmp_path / "old.csv").write_text(REVIEWED, "utf-8")
    for _ in range(2):
        write_candidates(sheet, discover(TEXTS, english))
        assert summary(sheet) == KEPT
