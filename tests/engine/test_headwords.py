"""No bundled entry is garbled, as far as a program can tell."""

import re
from itertools import pairwise

import pytest

from spacy_vmwe.engine.model import Model
from spacy_vmwe.engine.model.storage import bundled_languages
from spacy_vmwe.expression import is_verbal

NOTATION = re.compile(r"[+|*_()\[\]{}<>=\"#@\\/]|\s\s|^[^\w'¿¡]|\s$|\s[,.;:]|\s-")


def faults(entry, forms):
    headword = entry.headword or entry.canonical
    if NOTATION.search(headword):
        yield "punctuation or notation"
    doubled = [one for one, other in pairwise(headword.split()) if one == other]
    if is_verbal(entry.category) and any(entry.lemmas.count(word) < 2 for word in doubled):
        yield "a doubled word"
    if is_verbal(entry.category) and not has_verb(entry, forms):
        yield "no verb"


def has_verb(entry, forms):
    """The table lacks rare verbs, so a listed entry's need only look like one."""
    readings = (lemma for word in entry.lemmas for lemma in (word, *forms.inflections.lemmas(word)))
    if any(map(forms.is_verb, readings)):
        return True
    endings = forms.conventions.infinitive_endings or ""
    return entry.is_listed and any(word.endswith(endings) for word in entry.lemmas)


@pytest.mark.parametrize("lang", bundled_languages())
def test_no_headword_is_garbled(lang):
    model = Model.load(lang)
    entries = [entry for entry in model.entries if not entry.rejected]
    assert {
        e.headword or e.canonical: fault for e in entries for fault in faults(e, model.forms)
    } == {}
