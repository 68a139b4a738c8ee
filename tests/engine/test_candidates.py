import pytest
from samples import parsed
from spacy.vocab import Vocab

from spacy_vmwe.engine.candidates import Conditions, Extractor
from spacy_vmwe.engine.lexicon import Entry, Lexicon, WordForms
from spacy_vmwe.engine.lexicon.attested import analyse, learn_entries
from spacy_vmwe.engine.lexicon.jsonl import read_entries, write_entries
from spacy_vmwe.engine.lexicon.listed import listed_entries
from spacy_vmwe.expression import USER, Expression, Listed
from spacy_vmwe.parsing.parse import Parse

TAKES = "Il/il/PRON/nsubj/2 prend/prendre/VERB/ROOT/2 "
DIRECT = TAKES + "des/un/DET/det/4 mesures/mesure/NOUN/obj/2"
SERIES = TAKES + "nombre/nombre/NOUN/obj/2 de/de/ADP/case/5 mesures/mesure/NOUN/nmod/3"
REMOTE = TAKES + "acte/acte/NOUN/obj/2 effet/effet/NOUN/nmod/3 mesures/mesure/NOUN/nmod/4"
VERB = TAKES + "et/et/CCONJ/cc/4 mesure/mesure/VERB/conj/2"
LONG = TAKES + "là/là/ADV/advmod/2 " * 3 + "mesures/mesure/NOUN/obj/2"


def parse(sentence):
    return Parse.from_doc(parsed(Vocab(), sentence))[0]


def extractor(frequency=2, **conditions):
    entry = Entry(
        "prendre mesure",
        ("prendre", "mesure"),
        "LVC.full",
        frequency=frequency,
        tags=("VERB", "NOUN"),
        profile={"INSERTIONS": {"1": 1, "2": 1}},
    )
    return Extractor(Lexicon([entry], WordForms()), Conditions(**conditions))


@pytest.mark.parametrize(
    ("sentence", "is_extracted"),
    [(DIRECT, True), (SERIES, True), (REMOTE, False), (VERB, False), (LONG, False)],
)
def test_the_papers_conditions(sentence, is_extracted):
    assert bool(extractor(strict=True, min_frequency=2)([parse(sentence)])[0]) == is_extracted


def test_any_labelled_occurrence_vouches_for_its_tags():
    extract = extractor(strict=True)
    extract.lexicon.entries[0].profile["TAGSET"] = {"NOUN VERB": 1, "VERB VERB": 1}
    assert len(extract([parse(VERB)])[0]) == 1


def test_the_papers_frequency_condition():
    assert not extractor(frequency=1, strict=True, min_frequency=2)([parse(DIRECT)])[0]


@pytest.mark.parametrize("sentence", [REMOTE, VERB, LONG])
def test_by_default_the_classifier_gets_the_doubtful_ones(sentence):
    assert len(extractor()([parse(sentence)])[0]) == 1


@pytest.mark.parametrize(
    ("lang", "sentence", "members", "category", "canonical"),
    [
        ("fr", DIRECT, (1, 3), "LVC.full", "prendre mesure"),
        ("fr", DIRECT, (1, 2, 3), "VID", "prendre des mesures"),
        ("fr", "m'/me/PRON/expl/2 enfuis/enfuir/VERB/ROOT/2", (0, 1), "IRV", "s'enfuir"),
        ("de", "gab/geben/VERB/ROOT/1 auf/auf/ADP/svp/1", (0, 1), "VPC.full", "aufgeben"),
        ("de", "aufgegeben/aufgeben/VERB/ROOT/1", (0,), "VPC.full", "aufgeben"),
        ("es", "me/yo/PRON/iobj/2 quejo/quejar/VERB/ROOT/2", (0, 1), "IRV", "quejarse"),
        ("pt", "se/se/PRON/expl/2 queixa/queixar/VERB/ROOT/2", (0, 1), "IRV", "queixar-se"),
    ],
)
def test_canonical_forms(lang, sentence, members, category, canonical):
    forms = WordForms.of_language(lang)
    occurrences = analyse([(parse(sentence), Expression(members, category))], forms, repair=True)
    (entry,) = learn_entries(occurrences, forms)
    assert (entry.canonical, entry.category, entry.frequency) == (canonical, category, 1)


@pytest.mark.parametrize(
    ("lang", "listed", "lemmas", "slots"),
    [
        ("en", "Keep someone posted", ["keep", "posted"], [1]),
        ("en", "behave yourself", ["behave", "oneself"], []),
        ("fr", "s’en aller", ["se", "en", "aller"], []),
        ("de", "aufgeben", ["geben", "auf"], []),
        ("es", "darse cuenta", ["dar", "se", "cuenta"], []),
    ],
)
def test_listed_entries(lang, listed, lemmas, slots):
    (entry,) = listed_entries([Listed(listed)], USER, WordForms.of_language(lang))
    assert (entry.canonical, [*entry.lemmas], [*entry.slots]) == (listed, lemmas, slots)


def test_an_empty_slot_loses_to_an_entry_without_one():
    forms = WordForms.of_language("en")
    pairs = [Listed("take one's place"), Listed("take place")]
    extract = Extractor(Lexicon(listed_entries(pairs, USER, forms), forms), Conditions())
    (bare,) = extract([parse("took/take/VERB/ROOT/1 place/place/NOUN/dobj/1")])[0]
    (filled,) = extract(
        [parse("took/take/VERB/ROOT/1 her/her/PRON/poss/3 place/place/NOUN/dobj/1")]
    )[0]
    assert (bare.listed.canonical, filled.listed.canonical) == ("take place", "take one's place")


def test_a_separable_verb_is_read_past_a_wrong_lemma():
    forms = WordForms.of_language("de")
    forms.stems = {"brechen": "brechen", "gebrochen": "brechen"}
    assert forms.parts("ausgebrochenes", "ausgebroch", "ADJ") == ("brechen", "aus")
    assert forms.parts("auszubrechen", "auszubrechen", "VERB") == ("brechen", "aus")


def test_the_lexicon_format_round_trips_and_names_a_bad_line():
    text = write_entries(extractor().lexicon)
    assert write_entries(read_entries(f"# A comment\n\n{text}", "lexicon")) == text
    with pytest.raises(ValueError, match="lexicon:2: bad lexicon entry: lemmas: field required"):
        list(read_entries(text + '{"canonical": "x"}', "lexicon"))
