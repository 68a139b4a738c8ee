from pathlib import Path

import spacy
from spacy.tokens import Doc

from spacy_vmwe.expression import Expression
from spacy_vmwe.formats import cupt
from spacy_vmwe.parsing.surface import Surface


def surface(rows):
    lines = ["# global.columns = ID FORM", *(row.replace(" ", "\t") for row in rows.split("|"))]
    return Surface.of(next(cupt.parse_lines(lines, Path("test"))))


def test_labels_cross_a_contraction_both_ways():
    words = surface("1 mis|2-3 au|2 à|3 le|4 point|5 .")
    doc = spacy.blank("fr")(words.text)
    gold = Expression((0, 1, 2, 3), "VID")
    assert words.text == "mis au point."
    assert words.to_doc([gold], doc) == [Expression((0, 1, 2), "VID")]
    assert words.from_doc(words.to_doc([gold], doc), doc, ["se"]) == [gold]


def test_a_fused_pronoun_belongs_only_to_a_reflexive_expression():
    words = surface("1 debe|2-3 hacerse|2 hacer|3 se")
    doc = Doc(spacy.blank("es").vocab, ["debe", "hacerse"], pos=["AUX", "VERB"])
    found = [Expression((0, 1), "MVC", "deber hacer"), Expression((1,), "IRV", "hacerse")]
    assert [e.members for e in words.from_doc(found, doc, ["se"])] == [(0, 1), (1, 2)]


def test_a_word_that_a_corpus_repeats_in_parts_stands_once():
    assert surface("1 va|2 a|3 volverse|4 volver|5 se").text == "va a volverse"


def test_without_recorded_spacing_clitics_are_joined_and_dashes_are_not():
    assert surface("1 queixou|2 -|3 se|4 -|5 mas|6 foi|7 .").text == "queixou-se - mas foi."


def test_a_hyphen_that_the_corpus_has_as_a_word_is_no_member():
    words = surface("1 s|2 -|3 a|4 dus")
    doc = Doc(spacy.blank("ro").vocab, ["s-", "a", "dus"], [False, True, False])
    [found] = words.from_doc([Expression((0, 2), "IRV", "se duce")], doc, ["se"])
    assert found.members == (0, 3)
