import pytest

from spacy_vmwe.errors import VmweError
from spacy_vmwe.formats.labels import (
    Label,
    LabelledText,
    bracket,
    index_sentences,
    read_labels,
    sentence_key,
)

SENTENCE = "She gave it up."
RANGES = [(4, 8), (12, 14)]
KEY = sentence_key(SENTENCE)
BY_TEXT = "text\theadword\tcategory\tverdict\n"
BY_KEY = "sentence\tmembers\theadword\tcategory\tverdict\n"


@pytest.fixture
def read(tmp_path):
    def read(sheet):
        (path := tmp_path / "labels.tsv").write_text(sheet, "utf-8")
        return read_labels(path, {KEY: SENTENCE})

    return read


def test_a_row_has_its_sentence_or_a_key_to_it(read):
    expected = [LabelledText(SENTENCE, [Label(RANGES, "give up", "VPC.full", "yes")])]
    assert read(f"{BY_TEXT}{bracket(SENTENCE, RANGES)}\tgive up\tVPC.full\tyes\n") == expected
    assert read(f"{BY_KEY}{KEY}\t4-8 12-14\tgive up\tVPC.full\tYes\n") == expected


def test_columns_go_by_name_and_rows_of_one_sentence_are_gathered(read):
    rows = ["Verdict\tText", "no\t[[She]] [[gave]] it up.", "?\tShe [[gave]] it [[up]]."]
    (text,) = read("\n".join([*rows, f"complete\t{SENTENCE}", "\tWe [[ran]] [[off]]."]))
    assert [(label.category, label.verdict) for label in text.labels] == [
        ("MWE", "no"),
        ("MWE", "maybe"),
    ]
    assert text.is_complete


@pytest.mark.parametrize("text", ["She [gave] it up [1].", "[gave] up", "See a[b[0]] now"])
def test_a_sentence_keeps_its_own_brackets(read, text):
    start = text.find("gave") if "gave" in text else 0
    (found,) = read(f"{BY_TEXT}{bracket(text, [(start, start + 3)])}\tx\tVID\tyes\n")
    assert (found.text, found.labels[0].ranges) == (text, [(start, start + 3)])


def test_a_key_ignores_spacing_and_the_fields_before_a_sentence(tmp_path):
    (path := tmp_path / "text.tsv").write_text("17\teng\tShe  gave it up.\n", "utf-8")
    assert index_sentences([path]) == {KEY: SENTENCE}


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ("", "expected the columns"),
        ("text\theadword\nShe [[gave]].\tgive\n", "expected the columns"),
        (f"{BY_TEXT}She [[gave]].\tgive\tVID\t\n", "add verdicts"),
        (f"{BY_TEXT}She [[gave]].\tgive\tVID\tperhaps not\n", r"2: unknown verdict"),
        (f"{BY_TEXT}She gave.\tgive\tVID\tyes\n", r"2: no member is marked"),
        (f"{BY_KEY}s000\t4-8\tgive\tVID\tyes\n", "--text"),
        (f"{BY_KEY}{KEY}\t4,8\tgive\tVID\tyes\n", r"2: bad members"),
        (f"{BY_KEY}{KEY}\t4-812-14\tgive\tVID\tyes\n", r"2: bad members"),
        (f"{BY_KEY}{KEY}\t4-80\tgive\tVID\tyes\n", r"2: .*outside"),
        (f"{BY_KEY}{KEY}\t8-4\tgive\tVID\tyes\n", r"2: .*outside"),
    ],
)
def test_bad_input_gets_one_line_with_its_place(read, sheet, message):
    with pytest.raises(VmweError, match=rf"labels\.tsv.*{message}"):
        read(sheet)
