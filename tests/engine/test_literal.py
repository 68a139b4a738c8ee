"""The default check for literal uses."""

import functools

import pytest

from spacy_vmwe import explain
from spacy_vmwe.engine.context.meanings import bundled_meanings

BALL = "The puppy dropped the ball on the wet grass and chewed a stick."
STRAW = "The farmer pulled the ladder up the wooden wall of the barn with a rope."


@pytest.fixture(scope="module")
def english(pipeline):
    """The pipeline with a component that has only these entries."""

    @functools.cache
    def load(name):
        return pipeline(name, fresh=True)

    def build(*rows, name="en_core_web_md"):
        nlp = load(name)
        if nlp.has_pipe("vmwe"):
            nlp.remove_pipe("vmwe")
        nlp.add_pipe("vmwe", config={"model": "xx"}).add_expressions(list(rows))
        return nlp

    return build


def lemmas(doc):
    return [span._.vmwe_lemma for span in doc.spans["vmwe"]]


@pytest.mark.parametrize("name", ["en_core_web_md", "en_core_web_sm"])
def test_a_users_idiom_is_left_where_it_is_literal(english, name):
    nlp = english("drop the ball", name=name)
    assert lemmas(nlp("The government dropped the ball on tax reform.")) == ["drop the ball"]
    assert lemmas(nlp(BALL)) == []


def test_explain_names_the_words_that_made_it_literal(english):
    verdict = explain(english("drop the ball"), BALL).candidates[0]
    assert verdict.outcome == "literal"
    assert any(f'"{word}"' in verdict.reason for word in ("puppy", "grass", "stick"))


@pytest.mark.parametrize("entry", ["wooden wall", ("pull the ladder", "ACTION"), "pull ladder"])
def test_what_is_no_idiom_is_found_in_any_scene(english, entry):
    assert len(lemmas(english(entry)(STRAW))) == 1


@pytest.mark.parametrize(
    ("entry", "text"),
    [
        ("take a photo", "Several photos were taken from the roof."),
        ("keep an eye on", "Keep an eye on the oven."),
        ("boil water", "Boil water in a large pot and add the pasta."),
    ],
)
def test_a_plain_entry_is_found_in_any_scene(english, entry, text):
    assert lemmas(english(entry)(text)) == [entry]


@pytest.mark.parametrize(
    ("lang", "ship", "law"),
    [
        ("de", "schiff", "gesetz"), ("es", "barco", "ley"), ("fr", "bateau", "loi"),
        ("it", "nave", "legge"), ("nl", "schip", "wet"), ("pl", "statek", "ustawa"),
        ("pt", "navio", "lei"), ("ro", "vapor", "lege"), ("sv", "båt", "rättvisa"),
    ],
)  # fmt: skip
def test_all_languages_share_one_space(lang, ship, law):
    def vectors(lang, *words):
        meanings = bundled_meanings(lang)
        return meanings.table[[meanings.rows[word] for word in words]].astype(float)

    nearness = vectors(lang, ship, law) @ vectors("en", "ship", "law").T
    assert nearness.argmax(axis=1).tolist() == [0, 1]
