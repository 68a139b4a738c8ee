from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_vmwe.formats import pieces
from spacy_vmwe.formats.documents import Document


def cut(text, fields=None):
    with patch.multiple(pieces, MAX_CHARACTERS=60):
        return list(pieces.cut_document(Document(text, fields or {}, 7)))


def test_an_ordinary_document_stays_whole():
    assert cut("He gave up. So did she.", {"id": 1}) == [
        Document("He gave up. So did she.", {"id": 1}, 7)
    ]


@given(st.lists(st.sampled_from(["word", "Word", " ", " ", ". ", "\n", "\n\n", "。", "é"])))
def test_pieces_add_up_to_the_text(words):
    text = "".join(words * 5)
    found = cut(text)
    assert "".join(piece.text for piece in found) == text
    assert all(text.startswith(piece.text, piece.start) for piece in found)
    assert all(len(piece.text) <= 60 for piece in found)
    assert [piece.is_continued for piece in found] == [True] * (len(found) - 1) + [False]


@pytest.mark.parametrize(
    ("first", "rest"),
    [
        ("They talked for a while and then parted. ", "Then Mr. Day gave the whole thing up."),
        ("Ils se sont demandé longtemps pourquoi ? ", "Puis M. Roy a pris une décision."),
        ("a heading that has no full stop at all\n\n", "and a paragraph that goes on and on"),
        ("他们谈了很久" * 7 + "。", "然后他就放弃了" * 5),
    ],
)
def test_a_cut_prefers_a_sure_sentence_end(first, rest):
    found = cut(first + rest)
    assert [piece.text for piece in found] == [first, rest]
    assert not any(map(pieces.is_forced, found))


def test_a_cut_without_a_sentence_end_is_known_to_be_forced():
    first, last = cut("il y a de le faire " * 5)
    assert first.text.endswith(" ")
    assert pieces.is_forced(first)
    assert not pieces.is_forced(last)


def test_only_the_first_piece_has_the_fields():
    text = "Some words. " * 8
    assert [piece.fields for piece in cut(text, {"text": text, "id": 1})] == [
        {"text": "", "id": 1},
        {},
    ]


def test_a_long_run_without_spaces_is_cut():
    found = list(pieces.cut_document(Document("Look: " + "=" * 3500 + " he gave up.", {}, 1)))
    assert max(len(word) for piece in found for word in piece.text.split()) == pieces.MAX_UNSPACED
    assert found[-1].text.endswith("= he gave up.")
