import csv
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_vmwe.errors import InputError
from spacy_vmwe.formats.sheets import read_sheet, write_sheet
from spacy_vmwe.formats.tables import Row, parse_sheet

TABLE = [["expression", "example"], ["été", 'a "b", c; d'], ["=1+1", "-x"]]


def cells(text, name="sheet.tsv"):
    return [row.cells for row in parse_sheet(text.split("\n"), Path(name))]


@pytest.mark.parametrize("text", ["=1+1", "+1", "-x", "@SUM(A1)", " \t=1", "\n=1", "＝1"])
def test_formulas_stay_text(tmp_path, text):
    write_sheet(tmp_path / "a.tsv", ["text"], [[text]])
    assert (tmp_path / "a.tsv").read_text("utf-8").splitlines()[1] == "'" + text.strip()


def test_numbers_stay_numbers_and_other_separators_are_quoted(tmp_path):
    write_sheet(tmp_path / "a.tsv", "abcde", [[-1.5, 1234567890, None, float("nan"), "a,=1"]])
    written = (tmp_path / "a.tsv").read_text("utf-8")
    assert written == '\ufeffa\tb\tc\td\te\n-1.5\t1234567890\t\t\t"a,=1"\n'


@pytest.mark.parametrize("name", ["a.tsv", "a.csv"])
@given(texts=st.lists(st.text("a'\"=-,;\t\n é#", max_size=6), max_size=5))
def test_round_trip(tmp_path_factory, name, texts):
    path = tmp_path_factory.mktemp("sheet") / name
    write_sheet(path, ["id", "text", "end"], [["x", text, "y"] for text in texts])
    assert [row.cell(1) for row in read_sheet(path)[1:]] == [" ".join(t.split()) for t in texts]


@pytest.mark.parametrize("separator", "\t;,")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_as_spreadsheets_save_it(tmp_path, separator, quoting, encoding):
    path = tmp_path / "saved.txt"
    with path.open("w", encoding=encoding, newline="") as file:
        rows = [[*row, ""] for row in TABLE] + [["", "", ""]]
        csv.writer(file, delimiter=separator, quoting=quoting).writerows(rows)
    assert [row.cells for row in read_sheet(path, encoding.removesuffix("-sig"))] == TABLE


def test_another_encoding_is_named_as_the_cause(tmp_path):
    (tmp_path / "a.tsv").write_text("a\nété\n", "cp1252")
    with pytest.raises(InputError, match=r"a\.tsv:2: .*--encoding"):
        read_sheet(tmp_path / "a.tsv")


def test_line_numbers_count_empty_rows_and_line_breaks_in_cells():
    rows = parse_sheet(["sep=;", "", 'a;"b', 'c"', ";", "d"], Path("a.csv"))
    assert rows == [Row(3, ["a", "b c"]), Row(6, ["d"])]


def test_a_stray_quote_swallows_nothing():
    assert cells('"big deal\tn\n"so" what\tn') == [['"big deal', "n"], ['"so" what', "n"]]


def test_commas_in_text_do_not_split():
    assert cells("easy come, easy go", "a.txt") == [["easy come, easy go"]]
    assert cells("a, b\nc\nd", "a.csv") == [["a, b"], ["c"], ["d"]]
    assert cells("a, b\nc, d", "a.csv") == [["a", "b"], ["c", "d"]]
