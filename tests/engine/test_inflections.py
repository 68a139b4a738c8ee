"""The lemma table of a model, how it is cut from simplemma's, and clitics."""

import functools
import json
from collections import Counter

import pytest

from spacy_vmwe.corpus.paradigms import learn_inflections, rewrite
from spacy_vmwe.engine.lexicon import WordForms
from spacy_vmwe.engine.lexicon.clitics import split_clitics
from spacy_vmwe.engine.lexicon.inflections import Inflections
from spacy_vmwe.engine.model import Model

TABLE = Inflections([["re", "s"], ["", "s"], [""]], {"prend": "prendre 0 prend 1", "va": "aller 2"})


@functools.cache
def forms_of(lang):
    return Model.for_language(lang, "xx", has_lexicon=True).forms


@pytest.fixture(scope="module")
def learnt():
    verbs = ["walk", "talk", "jump", "kick", "pull", "push"]
    words = Counter({(verb + end, verb, "VERB"): 2 for verb in verbs for end in ("ed", "ing")})
    words["tables", "table", "NOUN"] = 1
    return learn_inflections(words, ["geese"], WordForms.of_language("en"))


def test_a_form_has_every_lemma_whose_stem_takes_its_ending():
    assert TABLE.lemmas("prends") == ["prendre", "prend"]
    assert TABLE.lemmas("prendre") == ["prendre"]
    assert TABLE.lemmas("va") == ["aller"]
    assert TABLE.lemmas("prendx") == TABLE.lemmas("vas") == TABLE.lemmas("") == []


def test_a_table_survives_json_and_an_empty_one_is_false():
    copy = Inflections(**json.loads(json.dumps(TABLE.to_dict())))
    assert copy.to_dict() == TABLE.to_dict()
    assert copy and not Inflections()


def test_a_verb_that_the_corpus_lacks_is_known_by_its_inflections(learnt):
    assert "wander" in learnt.verbs
    assert learnt.lemmas("wandered") == ["wander"]


def test_other_lemmas_are_kept_only_if_they_are_used(learnt):
    assert "goose" in learnt.lemmas("geese")
    assert learnt.lemmas("giraffes") == []
    assert "giraffe" not in learnt.verbs


def test_a_language_that_simplemma_lacks_has_no_table():
    assert not learn_inflections(Counter(), [], WordForms("zz"))


def test_a_rewrite_needs_a_shared_stem():
    assert rewrite("carried", "carry") == ("ied", "y")
    assert rewrite("went", "go") is rewrite("walk", "walk") is None


@pytest.mark.parametrize(
    ("lang", "form", "host", "clitics"),
    [
        ("es", "siéntate", "sienta", "te"),
        ("es", "dámelo", "da", "me lo"),
        ("es", "vámonos", "vamos", "nos"),
        ("it", "dammi", "da", "mi"),
        ("it", "renderti", "rendere", "ti"),
        ("pt", "queixar-se-á", "queixar", "se"),
        ("pt", "fazê-lo", "fazer", "lo"),
    ],
)
def test_clitics_come_off_a_verb(lang, form, host, clitics):
    assert (host, tuple(clitics.split())) in split_clitics(form, lang)


@pytest.mark.parametrize(("lang", "form"), [("en", "tome"), ("es", "casa"), ("pt", "guarda-chuva")])
def test_other_words_have_no_clitics(lang, form):
    assert not list(split_clitics(form, lang))


@pytest.mark.parametrize(
    ("lang", "form", "tag", "reading"),
    [
        ("de", "nimmst", "VERB", "nehmen"),
        ("de", "aufzugeben", "VERB", "geben auf"),
        ("es", "quejas", "NOUN", "quejar"),
        ("es", "cállate", "PROPN", "callar se"),
        ("it", "andarmene", "VERB", "andare si ne"),
        ("nl", "opgeruimd", "VERB", "ruimen op"),
        ("nl", "mand.", "NOUN", "mand"),
        ("pt", "arrependi-me", "VERB", "arrepender se"),
    ],
)
def test_a_word_is_read_whatever_its_lemma(lang, form, tag, reading):
    assert tuple(reading.split()) in forms_of(lang).readings(form, form, tag)
