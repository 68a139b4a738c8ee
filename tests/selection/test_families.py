import planted
import pytest
from samples import parsed
from spacy.vocab import Vocab

from spacy_vmwe.corpus import read_corpora
from spacy_vmwe.engine.candidates import Candidate
from spacy_vmwe.engine.features import get_feature, get_property
from spacy_vmwe.engine.features.families import ABSENT, active_properties
from spacy_vmwe.engine.lexicon import Entry, Lexicon, WordForms
from spacy_vmwe.engine.model import Model
from spacy_vmwe.errors import VmweError
from spacy_vmwe.parsing.parse import Parse
from spacy_vmwe.settings import Settings
from spacy_vmwe.training import train

MEASURES = (
    "Il/il/PRON/nsubj/2 prend/prendre/VERB/ROOT/2 de/un/DET/det/5 "
    "grandes/grand/ADJ/amod/5 mesures/mesure/NOUN/obj/2"
)
# The noun hangs from a quantifier, as in the paper's Figure 1.
SERIES = (
    "Il/il/PRON/nsubj/2 prend/prendre/VERB/ROOT/2 une/un/DET/det/4 série/série/NOUN/obj/2 "
    "de/de/ADP/case/6 mesures/mesure/NOUN/nmod/4"
)
THERE_IS = "Il/il/PRON/expl/4 y/y/PRON/expl/4 peut/pouvoir/VERB/ROOT/3 avoir/avoir/AUX/xcomp/3"


def candidate(sentence, places, morphs=(), **entry):
    (parse,) = Parse.from_doc(parsed(Vocab(), sentence))
    for place, morph in dict(morphs).items():
        parse.morphs[place] = morph
    lemmas, tags = ([column[i] for i in places] for column in (parse.lemmas, parse.tags))
    known = Entry(" ".join(lemmas), lemmas, "LVC.full", tags=tags, **{"frequency": 2, **entry})
    return Candidate(parse, Lexicon((), WordForms()), lemmas, places, known)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("LEMMA_NOUN", "mesure"),
        ("LEMMA_PRON", ABSENT),
        ("POS_2", "NOUN"),
        ("POS_3", ABSENT),
        ("MORPH_NOUN", "Gender=Fem|Number=Plur"),
        ("MORPH_NOUN_Number", "Plur"),
        ("MORPH_VERB_Number", ABSENT),
        ("SYNTACTICDEPENDENCIES_VERB", "nsubj obj"),
        ("SYNTACTICDEPENDENCIES_NOUN", "amod det"),
        ("DEP_NOUN_amod", "true"),
        ("DEP_VERB_amod", ABSENT),
        ("INSERT_ADJ", "true"),
        ("INSERT_NOUN", ABSENT),
        ("0TO5INSERTIONS", "2"),
    ],
)
def test_values(name, value):
    found = candidate(MEASURES, [1, 4], {4: "Gender=Fem|Number=Plur"})
    assert get_feature(f"ABS_{name}").function(found) == value
    assert (name in set(active_properties(found))) == (value != ABSENT)


@pytest.mark.parametrize(
    ("sentence", "places", "expected"),
    [
        (MEASURES, [1, 4], ["0", "true", "false"]),
        (SERIES, [1, 5], ["1", "false", "serial"]),
        (MEASURES, [2, 3], ["1", "false", "parallel"]),
        (SERIES, [1, 4], ["2", "false", "false"]),
    ],
)
def test_links(sentence, places, expected):
    names = ("SYNTACTICDISTANCE", "CONNECTION", "QUASICONNECTION")
    assert [get_property(name)(candidate(sentence, places)) for name in names] == expected


def test_components_with_one_tag_are_numbered_and_the_verb_is_verb_whatever_its_tag():
    found = candidate(THERE_IS, [0, 1, 3])
    lemmas = {n: get_property(n)(found) for n in active_properties(found) if "LEMMA_" in n}
    assert lemmas == {"LEMMA_VERB": "avoir", "LEMMA_PRON": "il", "LEMMA_PRON.2": "y"}


@pytest.mark.parametrize(("with_adjective", "expected"), [(1, "true"), (2, "false")])
def test_an_absence_is_attested_if_an_occurrence_had_it(with_adjective, expected):
    profile = {"INSERT_ADJ": {"true": with_adjective}}
    found = candidate(SERIES, [1, 5], frequency=2, profile=profile)
    assert get_feature("REL_INSERT_ADJ").function(found) == expected
    assert get_feature("REL_INSERT_DET").function(found) == "false"


@pytest.mark.parametrize(
    "name",
    ["ABS_INSERT_", "ABS_POS_0", "ABS_DEP_VERB", "REL_LEMMA_", "ABS_LEMMA_NOUN.1", "ABS_X_Y"],
)
def test_malformed_names_are_unknown(name):
    with pytest.raises(VmweError, match="unknown feature"):
        get_feature(name)


def test_odd_tags_survive_a_config_and_a_saved_model(tmp_path):
    path = planted.write(tmp_path / "a.cupt", tags=("VERB", "N_$.{"), kind=1)
    corpora = read_corpora([path])
    name = "MORPH_N%5F%24%2E%7B_Number"
    (config := tmp_path / "a.cfg").write_text(
        Settings.of("paper", features=[f"REL_{name}"]).to_config()
    )
    train(corpora, Settings.from_file(config)).save(tmp_path / "model")
    model = Model.load(tmp_path / "model")
    parses, gold = zip(*corpora[0].sentences, strict=True)
    assert name in active_properties(model.extractor(parses)[0][0])
    assert list(map(len, model.find(parses))) == list(map(len, gold))
