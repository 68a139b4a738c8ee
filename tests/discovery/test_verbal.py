import pytest
import spacy

from spacy_vmwe.discovery import discover
from spacy_vmwe.errors import VmweError

ACTIVE = "She//PRON/2/nsubj took/take/VERB/0/ROOT a//DET/4/det decision//NOUN/2/dobj"
PASSIVE = "Decisions/decision/NOUN/3/nsubjpass were/be/AUX/3/auxpass taken/take/VERB/0/ROOT"
RELATIVE = (
    "the//DET/2/det decision//NOUN/0/ROOT that//PRON/5/dobj she//PRON/5/nsubj "
    "took/take/VERB/2/relcl"
)
PARTICIPLE = "decisions/decision/NOUN/0/ROOT taken/take/VERB/1/acl/VerbForm=Part|Tense=Past"
BUCKET = "He//PRON/2/nsubj kicked/kick/VERB/0/ROOT the//DET/4/det bucket//NOUN/2/dobj"


@pytest.fixture
def verbal(tree):
    def find(lang, *texts):
        nlp = spacy.blank(lang)
        docs = [tree(nlp, text) for text in texts]
        return {c.expression: c for c in discover(docs, nlp, min_count=1, kind="verbal")}

    return find


def test_passives_and_relatives_count_towards_one_candidate(verbal):
    (candidate,) = verbal("en", ACTIVE, PASSIVE, RELATIVE, PARTICIPLE).values()
    assert (candidate.expression, candidate.count) == ("take decision", 4)
    assert candidate.category == "LVC.full"


def test_the_subject_of_a_relative_clause_is_no_object(verbal):
    assert not verbal("en", "man//NOUN/0/ROOT who//PRON/3/nsubj left/leave/VERB/1/relcl")


def test_a_fixed_wording_is_cited_whole(verbal):
    assert verbal("en", *[BUCKET] * 3)["kick the bucket"].category == "VID"


def test_what_never_varies_ranks_above_what_does(verbal):
    def carried(determiner, noun):
        return (
            f"He//PRON/2/nsubj carried/carry/VERB/0/ROOT {determiner}//DET/5/det "
            f"big//ADJ/5/amod {noun}/box/NOUN/2/dobj"
        )

    free = map(carried, ["a", "the", "some", "these"] * 2, ["box", "box", "boxes", "boxes"] * 2)
    assert list(verbal("en", *[BUCKET] * 8, *free)) == ["kick the bucket", "carry box"]


@pytest.mark.parametrize(
    ("lang", "text", "expression", "category"),
    [
        ("en", "gave/give/VERB/0/ROOT it//PRON/1/dobj up//ADP/1/prt", "give up", "VPC.full"),
        ("en", "relies/rely/VERB/0/ROOT on//ADP/1/prep us//PRON/2/pobj", "rely on", "IAV"),
        ("en", "made/make/VERB/0/ROOT sure//ADJ/1/acomp", "make sure", ""),
        ("en", "took/take/VERB/0/ROOT to//ADP/1/prep task//NOUN/2/pobj", "take to task", ""),
        ("fr", "nous//PRON/2/expl:comp aimons/aimer/VERB/0/ROOT", "s'aimer", "IRV"),
        ("fr", "mis/mettre/VERB/0/ROOT en//ADP/3/case place//NOUN/1/obl", "mettre en place", ""),
        ("pt", "queixar-se//VERB/0/ROOT", "queixar-se", "IRV"),
        ("es", "se//PRON/2/expl:pv queja/quejar/VERB/0/ROOT", "quejarse", "IRV"),
        (
            "de",
            "Er//PRON/2/sb hat/haben/AUX/0/ROOT Angst//NOUN/2/oa",
            "Angst haben",
            "LVC.full",
        ),
    ],
)
def test_patterns_and_their_canonical_forms(verbal, lang, text, expression, category):
    assert verbal(lang, text)[expression].category == category


def test_a_plain_object_pronoun_is_no_reflexive(verbal):
    assert not verbal("fr", "Il//PRON/3/nsubj me//PRON/3/obj voit/voir/VERB/0/ROOT")


def test_a_separable_verb_counts_split_and_fused(verbal):
    found = verbal(
        "de",
        "gibt/geben/VERB/0/ROOT auf//ADP/1/svp",
        "aufgegeben/aufgeben/VERB/0/ROOT",
        "antwortet/antworten/VERB/0/ROOT",
    )
    assert {expression: c.count for expression, c in found.items()} == {"aufgeben": 2}


def test_without_a_parser_the_error_says_so(english):
    with pytest.raises(VmweError, match="parser"):
        discover("She took a decision.", english, kind="verbal")


def test_behind_a_real_parser(sample, pipeline):
    for lang, name, expression in (
        ("en", "en_core_web_md", "take decision"),
        ("fr", "fr_core_news_md", "prendre décision"),
    ):
        lines = (sample / f"bakery.{lang}.txt").read_text("utf-8").splitlines()
        found = discover(lines, pipeline(name), min_count=2, kind="verbal")
        assert {c.expression: c.count for c in found}[expression] == 3
