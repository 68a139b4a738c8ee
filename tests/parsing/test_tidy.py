import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_vmwe.parsing.alignment import align
from spacy_vmwe.parsing.parse import Parse
from spacy_vmwe.parsing.reparse import _screen
from spacy_vmwe.parsing.tidy import tidy


@pytest.mark.parametrize(
    ("lang", "typed", "clean"),
    [
        ("en", "They called oﬀ the ﬁnal.", "They called off the final."),
        (
            "en",
            "They car-\nried it, a hard-\r\nwon Anglo-\nSaxon.",
            "They carried it, a hard-won Anglo-Saxon.",
        ),
        ("fr", "Souviens-\ntoi, il par-\nle.", "Souviens-toi, il parle."),
        ("pt", "Ele queixou-\nse e foi-\n-se.", "Ele queixou-se e foi-se."),
        ("xx", "car-\nried", "carried"),
        ("de", "eine Re\xadde ge\xad\nhalten", "eine Rede gehalten"),
        (
            "de",
            "Sie schlägt vor dass wir warten, ohne dass er",
            "Sie schlägt vor, dass wir warten, ohne dass er",
        ),
        ("en", "It fell through.so we left!why", "It fell through. so we left! why"),
        ("en", "It fell through.People left.", "It fell through. People left."),
        ("en", "**gave** it _up_, *really* ***now***.", "gave it up, really now."),
        ("en", "\ufeffgave\u200b u\u200dp", "gave up"),
        ("ro", "Ţine minte şi ştie", "Ține minte și știe"),
        ("fr", " Il s’e\u0301loigne.\xa0\tBon\n \nOui\n", "Il s'éloigne. Bon\nOui"),
        (
            "en",
            "He said: I GAVE IT UP. WHY NOT, he said",
            "He said: i gave it up. Why not, he said",
        ),
        ("fr", "ÇA Y EST", "Ça y est"),
    ],
)
def test_odd_text_is_mended(lang, typed, clean):
    assert tidy(typed, lang).text == clean


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("en", "See notes.txt, example.com, e.g. U.S.A. and node.js. "),
        ("en", "2*3 is 2 * 3, says snake_case of the NASA GPS team"),
        ("pt", "Veja exemplo.com agora"),
        ("tr", "Şimdi karşı çık"),
        ("fa", "می\u200cشود"),
        ("en", "👩\u200d💻 works"),
    ],
)
def test_sound_text_stays(lang, text):
    copy = tidy(text, lang)
    assert (copy.text, copy.changes) == (text, [])


@given(st.text("abAB .!*_-\n\xad\u0301ﬁ’İß"))
def test_each_character_has_an_origin_in_order(text):
    copy = tidy(text, "xx")
    assert len(copy.origins) == len(copy.text)
    assert list(copy.origins) == sorted(copy.origins)
    assert bool(copy.changes) == (copy.text != text)


PIECES = ["gab", "auf", "dass", "Er", "GAB", "A", "etc", "é", *"   .!,*_-\n\xad\u0301ﬁ’\u200d"]


@pytest.fixture(scope="module")
def german():
    return spacy.blank("de")


@settings(max_examples=500)
@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join).filter(str.strip))
def test_the_quick_screen_passes_no_odd_text(german, text):
    doc = german(text)
    assert _screen("de")(doc, Parse.from_doc(doc)) or not tidy(text, "de").changes


def test_a_respelt_text_is_aligned():
    source, target = "fin de le lendemain", "fin\n du  lendemain"
    carry = align(source, target)
    words = [(0, 3), (4, 6), (7, 9), (10, 19)]
    assert [target[slice(*carry(word))] for word in words] == ["fin", "du", "du", "lendemain"]
