"""Whether a pronoun agrees with its subject, and whose object a noun is."""

import pytest
import spacy
from samples import parsed

from spacy_vmwe.engine.candidates import Candidate
from spacy_vmwe.engine.candidates.objects import noun_objection
from spacy_vmwe.engine.features.agreement import agreement
from spacy_vmwe.engine.lexicon import Lexicon, WordForms
from spacy_vmwe.engine.lexicon.inflections import Inflections
from spacy_vmwe.parsing.parse import Parse


def parse_of(sentence, morphs=()):
    doc = parsed(spacy.blank("xx").vocab, sentence)
    for place, morph in dict(morphs).items():
        doc[place].set_morph(morph)
    return Parse.from_doc(doc)[0]


def agreement_of(lang, parse, pronoun, verb):
    forms = WordForms.of_language(lang)
    lemmas = forms.reflexives[0], parse.lemmas[verb]
    return agreement(Candidate(parse, Lexicon((), forms), lemmas, (pronoun, verb)))


@pytest.mark.parametrize(
    ("subject", "pronoun", "person", "expected"),
    [
        ("je/je/PRON", "me", 1, "other agrees agrees"),
        ("Paul/Paul/PROPN", "me", 3, "other differs differs"),
        ("Paul/Paul/PROPN", "se", 3, "third agrees agrees"),
        ("tu/tu/PRON", "te", 1, "other agrees differs"),
    ],
)
def test_a_pronoun_is_compared_with_the_subject_and_the_verb(subject, pronoun, person, expected):
    sentence = f"{subject}/nsubj/3 {pronoun}/se/PRON/obj/3 lave/laver/VERB/ROOT/3"
    parse = parse_of(sentence, {2: f"Number=Sing|Person={person}"})
    assert agreement_of("fr", parse, 1, 2) == expected


def test_an_infinitive_has_the_person_of_what_governs_it():
    morphs = {0: "Number=Sing|Person=3", 1: "VerbForm=Inf"}
    for verb, verdict in ("lavarse", "third unknown agrees"), ("lavarme", "other unknown differs"):
        parse = parse_of(f"quiere/querer/VERB/ROOT/1 {verb}/lavar/VERB/xcomp/1", morphs)
        assert agreement_of("es", parse, 1, 1) == verdict


def test_a_coordinated_subject_is_a_plural_of_any_person():
    parse = parse_of(
        "Ana/Ana/PROPN/nsubj/5 y/y/CCONJ/cc/3 yo/yo/PRON/conj/1 nos/yo/PRON/obj/5 "
        "lavamos/lavar/VERB/ROOT/5",
        {4: "Number=Plur|Person=1"},
    )
    assert agreement_of("es", parse, 3, 4) == "other agrees agrees"


def test_a_reflexive_without_persons_agrees_with_any():
    assert agreement_of("pl", parse_of("boję/bać/VERB/ROOT/1 się/się/PRON/obj/1"), 1, 0) == "any"


@pytest.mark.parametrize(
    ("rest", "noun", "objection"),
    [
        ("reads/read/VERB/conj/1 notes/note/NOUN/obj/4", 4, "its noun is another verb's object"),
        ("notes/note/NOUN/conj/2 the/the/DET/det/6 time/time/NOUN/obj/1", 3,
         "its noun is a verb here"),
        ("notes/note/NOUN/conj/2", 3, None),
    ],
)  # fmt: skip
def test_a_noun_of_another_clause_is_no_candidate(rest, noun, objection):
    parse = parse_of(f"takes/take/VERB/ROOT/1 tea/tea/NOUN/obj/1 and/and/CCONJ/cc/4 {rest}")
    forms = WordForms("en", inflections=Inflections([["", "s"]], {"note": "note 0"}, ["note"]))
    assert noun_objection(parse, 0, noun, forms) == objection
