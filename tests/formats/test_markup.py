import pytest

from spacy_vmwe.errors import InputError
from spacy_vmwe.expression import Expression
from spacy_vmwe.formats import markup


def test_members_and_spacing():
    sentence = markup.parse_line("Il [s'](1:IRV)en [souvient](1), non ?")
    assert sentence.column("FORM") == ["Il", "s'", "en", "souvient", ",", "non", "?"]
    assert [i for i, misc in enumerate(sentence.column("MISC")) if misc != "_"] == [1, 3, 6]
    assert sentence.expressions == [Expression((1, 3), "IRV")]


def test_a_shared_word():
    sentence = markup.parse_line("[Take](1:LVC.full; 2:VID) a [walk](1) and [heart](2)")
    assert sentence.expressions == [Expression((0, 2), "LVC.full"), Expression((0, 4), "VID")]


def test_other_brackets_are_text():
    text = "It fell [sic] (1990) in [a, b] ["
    sentence = markup.parse_line(text)
    assert "".join(sentence.column("FORM")) == text.replace(" ", "")
    assert sentence.is_annotated
    assert not sentence.expressions


def test_comments_blank_lines_and_stray_spaces(tmp_path):
    path = tmp_path / "a.txt"
    path.write_bytes("\ufeff# A\r\n\r\n  # B\r\n [Give](1:VPC.full)\t[up](1) \r\n".encode())
    [sentence] = markup.read(path)
    assert sentence.rows == markup.parse_line("[Give](1:VPC.full) [up](1)").rows
    assert sentence.line == 4


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("We [gave](1) [up](1)", "no category"),
        ("We [gave](VPC.full) up", "bad MWE code"),
        ("We [gave](1:VID\t;2:VID) up", "bad MWE code"),
        ("We [gave]() up", "bad MWE code"),
        ("We [gave up](1:VPC.full)", "write each member as"),
        ("We [gave] (1:VPC.full) up", "write each member as"),
        ("We [gave](1:VPC.full) up](1)", "write each member as"),
        ("We [gave](1:VPC.full) [up](1", "write each member as"),
    ],
)
def test_a_mistyped_label_names_its_line(line, problem, tmp_path):
    path = tmp_path / "a.txt"
    path.write_text(f"Fine.\n{line}\n")
    with pytest.raises(InputError, match=rf"a\.txt:2: .*{problem}"):
        list(markup.read(path))


def test_an_empty_line_is_no_sentence():
    with pytest.raises(InputError, match="without words"):
        markup.parse_line(" ")


def test_a_text_without_any_label_is_refused(tmp_path):
    (tmp_path / "notes.txt").write_text("She gave up.\n")
    with pytest.raises(InputError, match=r"notes\.txt:1: no word is labelled"):
        list(markup.read(tmp_path / "notes.txt"))
