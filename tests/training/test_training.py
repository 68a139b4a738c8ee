import json
from collections import Counter

import pytest
from samples import SAMPLE, sample_model

from spacy_vmwe.annotation import Annotator
from spacy_vmwe.corpus import learn_forms, read_corpora
from spacy_vmwe.engine.model import Model, storage
from spacy_vmwe.errors import VmweError
from spacy_vmwe.parsing.convert import read_labelled
from spacy_vmwe.scoring import Reference, evaluate
from spacy_vmwe.settings import Settings
from spacy_vmwe.training import train
from spacy_vmwe.training.learner import Learner
from spacy_vmwe.training.sentences import assign_folds

TRAIN, DEV = SAMPLE / "train.cupt", SAMPLE / "dev.cupt"


def scores(model, gold=DEV, reference=None, **options):
    return evaluate(Annotator(model, **options).label(read_labelled(gold)), reference).scores


def without_columns(source, columns, folder):
    rows = (line.split("\t") for line in source.read_text("utf-8").split("\n"))
    lines = ("\t".join("_" if i in columns else v for i, v in enumerate(row)) for row in rows)
    (folder / source.name).write_text("\n".join(lines), "utf-8")
    return folder / source.name


@pytest.mark.parametrize("classifier", ["naive_bayes", "svm", "tree", "logistic", "boosted"])
def test_any_classifier_can_be_embedded_and_saved(classifier, tmp_path):
    model = train(read_corpora([TRAIN]), Settings.of("paper", classifier=classifier))
    model.save(tmp_path / "model")
    assert scores(Model.load(tmp_path / "model")) == scores(model)
    assert scores(model)["mwe"].f > 0.5


@pytest.mark.parametrize("columns", [(2,), (3, 4), (5,), (6, 7), (2, 3, 4, 5, 6, 7)])
def test_a_corpus_may_lack_columns(columns, tmp_path):
    model = train(read_corpora([without_columns(TRAIN, columns, tmp_path)]), Settings.of())
    assert scores(model, without_columns(DEV, columns, tmp_path))["mwe"].f > 0.3


def test_no_candidate_is_compared_with_its_own_occurrence():
    corpora = read_corpora([TRAIN])
    learner = Learner(assign_folds(corpora, 10), learn_forms(corpora), Settings.of())
    labels = Counter(sentence.fold for sentence in learner.sentences for _ in sentence.expressions)
    lexicons = {s.fold: c.lexicon for s, found in learner.held_out() for c in found}
    learnt = {fold: sum(entry.frequency for entry in lexicon) for fold, lexicon in lexicons.items()}
    assert learnt == {fold: labels.total() - own for fold, own in labels.items()}


def test_the_whole_corpus_decides_which_types_are_seen_twice():
    corpora = read_corpora([TRAIN])
    learner = Learner(assign_folds(corpora, 10), learn_forms(corpora), Settings.of("paper"))
    twice = {entry.key for entry in learner.extractor().lexicon if entry.frequency >= 2}
    positive = {c.key for s, found in learner.held_out() for c in found if s.label(c)[0]}
    assert positive == twice


def test_a_filtered_file_weighs_more_unless_that_is_turned_off():
    (corpus,) = read_corpora([TRAIN])
    del corpus.tally[0]
    assert assign_folds([corpus], 10)[0].missing > 1
    assert assign_folds([corpus], 10, weigh_filtered=False)[0].missing == 1


def test_training_is_repeatable():
    again = train(read_corpora([TRAIN]), Settings.of(), lang="fr")
    assert again.to_files()[storage.META] == sample_model().to_files()[storage.META]


def test_the_threshold_moves_recall_and_unseen_expressions_can_be_turned_off():
    model = sample_model()
    low, high = (scores(model, threshold=t)["mwe"].predicted for t in (0.01, 0.9))
    assert high < scores(model)["mwe"].predicted < low

    def sources(unseen):
        documents = Annotator(model, None, 0.0, unseen).annotate_sentences(read_labelled(DEV))
        return {expression.source for found in documents for expression in found.expressions}

    assert (sources(True), sources(False)) == ({"corpus", "unseen"}, {"corpus"})


def test_a_tiny_corpus_is_refused_with_advice():
    corpora = read_corpora([TRAIN])
    del corpora[0].sentences[4:]
    with pytest.raises(VmweError, match="too small"):
        train(corpora, Settings.of())


def test_the_command_takes_a_config_a_lexicon_and_a_test_file(cli, tmp_path):
    (tmp_path / "my.cfg").write_text('[vmwe]\npreset = "paper"\nclassifier = "tree"\n')
    (tmp_path / "mine.txt").write_text("peigner la girafe\tVID\n")
    options = ["--config", tmp_path / "my.cfg", "--lexicon", tmp_path / "mine.txt", "--test", DEV]
    cli("train", TRAIN, "-o", tmp_path / "model", "--licence", "Sample: MIT", *options)
    model = Model.load(tmp_path / "model")
    assert (model.meta.settings["classifier"], model.meta.licences) == ("tree", ["Sample: MIT"])
    assert model.meta.sources[0]["name"] == "train.cupt"
    assert set(model.meta.scores) == {"cross-validation", "dev.cupt"}
    assert model.entries[-1].canonical == "peigner la girafe"


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ("[other]\n", "no [vmwe] section"),
        ("[vmwe]\nclasifier = 1\n", "unknown setting 'clasifier'"),
        ('[vmwe]\nfeatures = ["ABS_NOTHING"]\n', "unknown feature 'ABS_NOTHING'"),
        ('[vmwe]\nunseen = "no"\n', "bad value for unseen"),
        ("features\n", "not a config"),
        ("[vmwe]\nseed = 1\nseed = 2\n", "not a config"),
        ("[vmwe]\nseed = -1\n", "bad value for seed"),
        ('[vmwe]\npreset = ["a"]\n', "unknown preset"),
    ],
)
def test_a_bad_config_is_named(config, message, tmp_path):
    (tmp_path / "my.cfg").write_text(config)
    with pytest.raises(VmweError, match=r"my\.cfg") as caught:
        Settings.from_file(tmp_path / "my.cfg")
    assert message in str(caught.value)


def test_saving_never_replaces_a_folder_of_other_things(tmp_path):
    (tmp_path / "thesis.txt").write_text("precious")
    with pytest.raises(VmweError, match="may be your own work"):
        sample_model().save(tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["thesis.txt"]


def test_a_lexicon_edited_in_the_models_folder_takes_effect(tmp_path):
    sample_model().save(tmp_path)
    path = tmp_path / storage.LEXICON
    entries = [{**json.loads(line), "category": "MINE"} for line in path.read_text().splitlines()]
    path.write_text("\r\n".join(map(json.dumps, entries)), "utf-8-sig")
    assert Model.load(tmp_path).categories == ["MINE"]


def test_bundled_models_say_what_they_are_made_of():
    folders = [storage.locate(lang) for lang in storage.bundled_languages()]
    assert " ".join(folder.name for folder in folders) == "de en es fr it nl pl pt ro sv xx"
    for meta in (Model.load(folder).meta for folder in folders):
        assert meta.licences
        assert meta.sources
        assert not any("test" in source["name"] for source in meta.sources)


def test_the_paper_preset_reaches_its_target(shared_data):
    french = shared_data / "parseme" / "FR"
    files = [french / "train-mwe-sentences.cupt.gz", french / "dev.cupt.gz"]
    model = train(read_corpora(files), Settings.of("paper"))
    found = scores(model, french / "test-2018.cupt.gz", Reference.from_files(files))
    assert found["seen"].f >= 0.78
