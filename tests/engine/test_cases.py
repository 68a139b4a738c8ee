"""Kinds of input that trip tools of this kind. See tests/data/cases/README.md."""

import functools

import cases
import pytest
import spacy
from samples import found, parsed

from spacy_vmwe.engine.model import Model
from spacy_vmwe.parsing.parse import Parse

KNOWN_FAILURES = cases.known_failures()
RUNS = [run for lang in cases.LANGUAGES for run in cases.runs(lang)]
REPEATED = {
    "de": "er gibt es auf",
    "en": "he gives it up",
    "es": "se da cuenta de",
    "fr": "il y a de le faire",
    "it": "si rende conto di",
    "nl": "hij geeft het op",
    "pl": "on boi się tego",
    "pt": "se dá conta de",
    "ro": "el are loc în",
    "sv": "han ger inte upp",
}


@pytest.fixture(scope="module")
def failures(pipeline):
    """A language's cases all run at once, so that its pipeline loads once and is let go."""

    @functools.cache
    def of(lang):
        return cases.failures(pipeline(cases.pipeline_name(lang), fresh=True))

    return of


def as_parameter(run):
    cause = KNOWN_FAILURES.get(run.id)
    marks = pytest.mark.xfail(bool(cause), reason=cause or "", raises=AssertionError, strict=False)
    return pytest.param(run, id=run.id, marks=marks)


@pytest.mark.parametrize("run", [*map(as_parameter, RUNS)])
def test_case(failures, run):
    assert failures(run.lang).get(run.id) is None


def test_each_known_failure_is_a_case():
    assert {name for name in KNOWN_FAILURES if "cases.md" not in name} <= {run.id for run in RUNS}


def test_expressions_with_equal_bounds_keep_their_own_members_and_labels():
    nlp = spacy.blank("xx")
    finder = nlp.add_pipe("vmwe", config={"model": "xx", "threshold": 0.0})
    finder.add_expressions([("give big hand", "ONE"), ("give warm hand", "OTHER")])
    words = "give/give/VERB/ROOT/1 big/big/ADJ/amod/4 warm/warm/ADJ/amod/4 hand/hand/NOUN/obj/1"
    assert [hit[:2] for hit in found(finder(parsed(nlp.vocab, words)))] == [
        (["give", "big", "hand"], "ONE"),
        (["give", "warm", "hand"], "OTHER"),
    ]


@pytest.mark.parametrize("lang", REPEATED)
def test_repeated_words_give_a_bounded_number_of_candidates(lang):
    extract, phrase = Model.load(lang).extractor, REPEATED[lang].split()

    def candidates(repeats):
        words = phrase * repeats
        blank, places = [""] * len(words), range(len(words))
        tags, deps = ["VERB"] * len(words), ["dep"] * len(words)
        heads = [i - i % len(phrase) for i in places]
        return len(extract([Parse(words, words, words, tags, deps, blank, heads, places)])[0])

    assert 300 <= candidates(300) <= 11 * candidates(30)
