"""What a listed entry matches, behind each kind of model."""

import functools

import pytest
from cases import pipeline_name

from spacy_vmwe.component.finder import VmweFinder
from spacy_vmwe.engine.candidates import Conditions, Extractor
from spacy_vmwe.engine.lexicon import Lexicon, WordForms
from spacy_vmwe.engine.lexicon.listed import listed_entries
from spacy_vmwe.engine.model import Model
from spacy_vmwe.expression import Listed

MODELS = ["bundled", "xx", "without a lemma table"]


@functools.cache
def model_of(lang, kind):
    model = Model.for_language(lang, None if kind == "bundled" else "xx", has_lexicon=True)
    if kind in MODELS[:2]:
        return model
    extractor = Extractor(Lexicon((), WordForms.of_language(lang)), Conditions())
    return Model(model.meta, model.scheme, extractor, model.judge)


@pytest.fixture(scope="module")
def hits(pipeline):
    """The words of each match of the user's entries."""

    @functools.cache
    def finder_of(lang):
        return VmweFinder(pipeline(pipeline_name(lang)))

    def hits(rows, text, kind="xx", lang="en"):
        finder, model = finder_of(lang), model_of(lang, kind)
        finder.model = Model(model.meta, model.scheme, model.extractor, model.judge)
        finder.add_expressions(rows)
        doc = finder(finder.nlp(text))
        own = [span for span in doc.spans["vmwe"] if span._.vmwe_source == "user"]
        return [" ".join(t.text for t in span._.vmwe_tokens if not t.is_punct) for span in own]

    return hits


def read(row, lang="en"):
    row = Listed(row) if isinstance(row, str) else row
    return list(listed_entries([row], "user", model_of(lang, "xx").forms))


@pytest.mark.parametrize("kind", MODELS)
@pytest.mark.parametrize(
    ("entry", "text", "expected"),
    [
        ("blade design", "We designed a blade.", []),
        ("blade design", "The design of the blade is new.", []),
        ("blade design", "We compared two blade designs.", ["blade designs"]),
        ("operating system", "He was operating the system.", []),
        ("operating system", "Both operating systems crashed.", ["operating systems"]),
        ("A/B test", "This is a test.", []),
        ("A/B test", "We ran an A/B test.", ["A B test"]),
        ("US market", "Give us market share.", []),
        ("US market", "The US market fell.", ["US market"]),
        ("fine tune", "We fine-tuned it.", ["fine tuned"]),
        ("cherry-pick", "They cherry picked it.", ["cherry picked"]),
        ("it's raining cats and dogs", "It was raining cats and dogs.",
         ["It was raining cats and dogs"]),
        ("cast a spell", "The witch is casting a terrible spell.", ["casting spell"]),
        ("mix up", "He mixed the names up.", ["mixed up"]),
    ],
)  # fmt: skip
def test_terms_and_verbs_are_told_apart(hits, kind, entry, text, expected):
    assert [hit.replace(" a ", " ") for hit in hits([entry], text, kind)] == expected


@pytest.mark.parametrize("kind", MODELS)
def test_a_fixed_entry_neither_inflects_nor_parts(hits, kind):
    row = Listed("hot dog", is_fixed=True)
    assert hits([row], "One hot dog and two hot dogs.", kind) == ["hot dog"]
    row = Listed("give up", is_fixed=True)
    assert hits([row], "I gave up. Give it up. Never give up.", kind) == ["give up"]


@pytest.mark.parametrize("kind", MODELS)
def test_a_case_sensitive_entry_needs_its_capitals(hits, kind):
    text = "She left the White House for a white house."
    assert hits(["White House"], text, kind) == ["White House", "white house"]
    assert hits([Listed("White House", is_case_sensitive=True)], text, kind) == ["White House"]


@pytest.mark.parametrize("kind", MODELS)
def test_the_longest_entry_wins(hits, kind):
    rows = ["put up", "put up with"]
    assert hits(rows, "She put up with him.", kind) == ["put up with"]
    assert hits(rows, "She put up a tent.", kind) == ["put up"]


@pytest.mark.parametrize("kind", MODELS)
def test_an_entry_with_optional_words_is_reported_once(hits, kind):
    assert len(hits(["take part (in)"], "They took part in the vote.", kind)) == 1
    assert len(hits(["make a decision"], "They made a quick decision.", kind)) == 1


@pytest.mark.parametrize("kind", MODELS[:2])
def test_a_lemma_table_knows_a_term_that_starts_like_a_verb(hits, kind):
    assert hits(["test result"], "We tested the result and lost the test results.", kind) == [
        "test results"
    ]


@pytest.mark.parametrize(
    "kind",
    [*MODELS[:2], pytest.param(MODELS[2], marks=pytest.mark.xfail(reason="read as literal"))],
)
def test_a_hyphenated_entry_matches_as_listed(hits, kind):
    assert hits(["cherry-pick"], "They cherry-pick the data.", kind) == ["cherry pick"]


def test_a_plus_marks_the_verb_of_a_pattern():
    (entry,) = read(Listed("the penny drops", "VID", "the penny +drop"))
    assert (entry.canonical, entry.lemmas) == ("the penny drops", ("the", "penny", "drop"))
    assert entry.verb == 2


def test_a_pattern_has_alternatives_and_optional_words():
    row = Listed("hit the sack", "VID", "hit (the) sack/hay | turn in")
    assert [" ".join(entry.lemmas) for entry in read(row)] == [
        "hit the sack", "hit the hay", "hit sack", "hit hay", "turn in",
    ]  # fmt: skip
    assert {entry.canonical for entry in read(row)} == {"hit the sack"}


def test_a_light_verb_s_canonical_form_has_its_noun_s_lemma():
    row = Listed("prendre des mesures", "LVC.full")
    (entry,) = listed_entries([row], "dictionary", model_of("fr", "xx").forms)
    assert (entry.canonical, entry.headword) == ("prendre mesure", "prendre des mesures")


def test_dropping_optional_words_never_leaves_one():
    assert [entry.lemmas for entry in read("wake (up)")] == [("wake", "up")]


@pytest.mark.parametrize(
    ("lang", "entry", "lemmas"),
    [
        ("es", "sacar a alguien de quicio", "sacar de quicio"),
        ("fr", "arriver à * fins", "arriver à fins"),
        ("fr", "on dirait", "on dirait"),
        ("es", "recurrir a alguien", "recurrir a"),
        ("fr", "casser les pieds à quelqu'un", "casser les pieds"),
        ("fr", "se fier à quelqu'un", "se fier à"),
        ("ro", "a lăsa pe cineva în pace", "lăsa în pace"),
        ("fr", "il faut", "il falloir"),
        ("de", "es gibt", "es geben"),
        ("pl", "podjąć decyzję", "podjąć decyzja"),
        ("pl", "podjąć decyzję", "podjąć decyzję"),
        ("it", "andarsene", "andare si ne"),
    ],
)
def test_an_entry_is_read_as_dictionaries_mean_it(lang, entry, lemmas):
    assert tuple(lemmas.split()) in [found.lemmas for found in read(entry, lang)]
