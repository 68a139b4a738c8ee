"""With its language, a corpus sentence is written as that language's text is."""

from pathlib import Path

import pytest

from spacy_vmwe.formats import cupt
from spacy_vmwe.parsing.surface import Surface


def surface(words, lang):
    rows = (f"{i}\t{word}" for i, word in enumerate(words.split(), 1))
    sentences = cupt.parse_lines(["# global.columns = ID FORM", *rows], Path("test"))
    return Surface.of(next(sentences), lang)


@pytest.mark.parametrize(
    ("lang", "words", "text", "fused"),
    [
        ("de", "steht zu der Wahl", "steht zur Wahl", (6, 9)),
        ("it", "va a il mare", "va al mare", (3, 5)),
        ("it", "vuole schierar- si ora", "vuole schierarsi ora", (6, 16)),
    ],
)
def test_words_that_a_corpus_cuts_up_are_joined(lang, words, text, fused):
    joined = surface(words, lang)
    assert joined.text == text
    assert joined.offsets([1]) == joined.offsets([2]) == [fused]
    assert surface(words, None).text == surface(words, "en").text == words
