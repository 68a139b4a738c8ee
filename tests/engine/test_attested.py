import pytest

from spacy_vmwe.engine.lexicon import WordForms
from spacy_vmwe.engine.lexicon.attested import analyse, learn_entries
from spacy_vmwe.expression import Expression
from spacy_vmwe.parsing.parse import Parse


def learn(lang, category, *occurrences):
    """Each word is form/lemma/tag/head, counted from 0. A star marks one that is no member."""
    labelled = []
    for text in occurrences:
        rows = [word.lstrip("*").split("/") for word in text.split()]
        words, lemmas, tags, heads = map(list, zip(*rows, strict=True))
        blank, forms = [""] * len(words), [word.lower() for word in words]
        heads = list(map(int, heads))
        parse = Parse(words, forms, lemmas, tags, blank, blank, heads, range(len(words)))
        members = tuple(i for i, word in enumerate(text.split()) if word[0] != "*")
        labelled.append((parse, Expression(members, category)))
    forms = WordForms.of_language(lang)
    (entry,) = learn_entries(analyse(labelled, forms, repair=False), forms)
    return entry


STUDIES = "études/étude/NOUN/0 cliniques/clinique/ADJ/0"


@pytest.mark.parametrize(
    ("lang", "category", "occurrence", "canonical"),
    [
        ("en", "NID", "hot/hot/ADJ/1 dogs/dog/NOUN/1", "hot dog"),
        ("en", "NID", "fried/fry/VERB/1 eggs/egg/NOUN/1", "fried egg"),
        ("en", "NID", "ups/up/NOUN/0 and/and/CCONJ/2 downs/down/NOUN/0", "ups and downs"),
        ("en", "AdjID", "mind/mind/NOUN/2 -/-/PUNCT/2 blowing/blow/VERB/2", "mind-blowing"),
        ("en", "AdvID", "hands/hand/NOUN/0 down/down/ADV/0", "hands down"),
        ("fr", "NID", "pommes/pomme/NOUN/0 de/de/ADP/2 terre/terre/NOUN/0", "pomme de terre"),
        ("fr", "NID", STUDIES, "études cliniques"),
        ("fr", "AdpID", "étant/être/AUX/1 donné/donner/VERB/1", "étant donné"),
        ("fr", "ConjID", "parce/parce/ADV/0 qu'/que/SCONJ/0", "parce que"),
        ("de", "AdvID", "zu/zu/ADP/1 Hause/haus/NOUN/1", "zu Hause"),
        ("de", "NV.IVPC.full", "*die/der/DET/1 Aufgaben/aufgabe/NOUN/1", "Aufgabe"),
    ],
)
def test_canonical_forms_of_other_kinds(lang, category, occurrence, canonical):
    assert learn(lang, category, occurrence).canonical == canonical


def test_a_noun_is_cited_in_the_singular_if_the_corpus_has_it():
    singular = "étude/étude/NOUN/0 clinique/clinique/ADJ/0"
    assert learn("fr", "NID", STUDIES, STUDIES, singular).canonical == "étude clinique"


def test_only_what_is_non_verbal_and_never_split_is_rigid():
    together = "in/in/ADP/1 time/time/NOUN/1"
    apart = "in/in/ADP/2 *good/good/ADJ/2 time/time/NOUN/2"
    assert learn("en", "AdvID", together).rigid
    assert not learn("en", "AdvID", together, apart).rigid
    assert not learn("en", "VID", "take/take/VERB/0 place/place/NOUN/0").rigid
    # A rigid entry never matches an inflected verb.
    assert not learn("en", "NID", "fried/fry/VERB/1 eggs/egg/NOUN/1").rigid
