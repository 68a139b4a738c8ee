import json
import pickle
import random
from functools import partial

import browser
import numpy as np
import planted
import pytest

from spacy_vmwe.corpus import read_corpora
from spacy_vmwe.errors import VmweError
from spacy_vmwe.selection import report
from spacy_vmwe.selection.comparison import compare_searches
from spacy_vmwe.selection.folds import prepare_fold
from spacy_vmwe.selection.frequencies import count_frequencies
from spacy_vmwe.selection.plan import CLASSIFIERS, RANKINGS, Plan
from spacy_vmwe.selection.results import best_settings, read_results
from spacy_vmwe.selection.study import run_study
from spacy_vmwe.settings import Settings

QUICK = Plan(folds=3, every=4, by_category=False)
FEATURES = QUICK.settings(["ABS_LEMMASET", "REL_MORPH_NOUN_Number", "REL_INSERTSEQ"])
HOSTILE = "<img src=x onerror=alert(1)>.cupt"

study = partial(run_study, plan=QUICK, workers=1)


@pytest.fixture(scope="module")
def corpora(tmp_path_factory):
    return read_corpora([planted.write(tmp_path_factory.mktemp("corpus") / "train.cupt")])


@pytest.fixture(scope="module")
def results(corpora, tmp_path_factory):
    tests = read_corpora([planted.write(tmp_path_factory.mktemp("test") / "t.cupt", 50, seed=1)])
    return study(corpora, plan=Plan(folds=3, every=4), tests=tests)


def test_every_combination_is_searched_to_the_end_of_its_ranking(results):
    search = results["search"]
    pairs = [(c["ranking"], c["classifier"]) for c in search["combinations"]]
    assert pairs == [(ranking, classifier) for ranking in RANKINGS for classifier in CLASSIFIERS]
    for c in search["combinations"]:
        ranking = list(search["rankings"][c["ranking"]])
        assert c["curve"][-1]["size"] == len(ranking)
        top = max(point["f"] for point in c["curve"])
        assert c["size"] == min(point["size"] for point in c["curve"] if point["f"] == top)
        assert list(c["features"]) == ranking[: c["size"]]


def test_the_planted_features_win(results):
    search = results["search"]
    assert search["winner"]["f"] > 0.98 > 0.8 > search["baselines"]["paper"]["f"]
    assert {f"REL_{name}" for name in planted.DECISIVE.values()} <= {*search["winner"]["features"]}
    assert search["compact"]["size"] <= search["winner"]["size"]
    assert results["test"]["winner"]["seen"]["p"] == 1 > results["test"]["paper"]["seen"]["p"]


def test_each_category_gets_its_own_feature(results):
    for category, decisive in planted.DECISIVE.items():
        (feature,) = results["categories"][category]["winner"]["features"]
        # The planted words have one attribute, so their whole morphology is as good.
        assert decisive.startswith(feature.partition("_")[2])


def test_the_counts_are_the_corpus_s(results, corpora):
    annotated = sum(len(expressions) for _, expressions in corpora[0].sentences)
    assert results["corpora"]["training"]["sentences"] == 240
    assert results["corpora"]["training"]["expressions"] == annotated
    extraction = results["extraction"]["training"]
    assert extraction["positive"] == sum(own["occurrences"] for own in results["types"].values())
    assert extraction["r"] == 1


def test_a_folds_lexicon_has_no_occurrence_of_the_sentences_that_test_it(corpora):
    (fold, without, _), (_, whole, _) = (
        prepare_fold(i, corpora, 3, FEATURES, "xx") for i in (0, 3)
    )
    assert {e.key for e in without.lexicon} == {e.key for e in whole.lexicon}
    learnt = [sum(entry.frequency for entry in e.lexicon) for e in (without, whole)]
    assert learnt[1] - learnt[0] == fold.test.examples.labels.sum() > 0
    assert not np.isin(0, fold.train.examples.folds)


def test_workers_do_not_change_the_results(corpora):
    assert json.dumps(study(corpora)) == json.dumps(study(corpora, workers=2))


def test_counts_of_shards_add_up(corpora):
    _, extractor, _ = prepare_fold(0, corpora, 3, FEATURES, "xx")
    count = pickle.loads(pickle.dumps(partial(count_frequencies, [extractor])))
    parses = [parse for parse, _ in corpora[0].sentences]
    merged = count(parses[:100])
    merged.update(pickle.loads(pickle.dumps(count(parses[100:]))))
    assert merged == count(parses)
    assert merged.peaks(0)["ABS_POS_1"] == merged.candidates[0] > 200
    assert 0 < merged.peaks(0)["ABS_INSERT_ADJ"] < merged.candidates[0]


def test_freq_follows_the_unlabelled_corpus(corpora, tmp_path):
    (one_type,) = read_corpora([planted.write(tmp_path / "a.cupt", 30, kind=1)])
    parses = [parse for parse, _ in one_type.sentences]
    found = study(corpora, count_unlabelled=partial(count_frequencies, parses=parses))
    assert next(iter(found["search"]["rankings"]["FREQ"].items())) == ("ABS_LEMMASET", 30)
    assert found["extraction"]["unlabelled"] == {"candidates": 30}
    with pytest.raises(VmweError, match="unlabelled corpus has no candidate"):
        study(corpora, count_unlabelled=partial(count_frequencies, parses=[]))


def test_no_feature_can_tell_a_file_without_morphology(corpora, tmp_path):
    bare = planted.write(tmp_path / "bare.cupt", 60, feats=False, idiomatic=True)
    found = study([*corpora, *read_corpora([bare])])
    assert not [name for name in found["initial_features"] if "MORPH" in name]
    assert "bare.cupt" in found["notes"][0]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"sentences": 0}, "too small to cross-validate"),
        ({"sentences": 2}, "too small to cross-validate"),
        ({"sentences": 12}, "too small to cross-validate"),
        ({"idiomatic": False}, "one class only"),
        ({"idiomatic": True}, "one class only"),
    ],
)
def test_a_corpus_that_cannot_be_studied(tmp_path, options, message):
    with pytest.raises(VmweError, match=message):
        study(read_corpora([planted.write(tmp_path / "a.cupt", **options)]))


def test_a_corpus_that_repeats_nothing(tmp_path):
    rng = random.Random(0)
    sentences = (planted.sentence(rng, idiomatic=True, kind=kind) for kind in range(50))
    (path := tmp_path / "a.cupt").write_text("\n".join(sentences))
    with pytest.raises(VmweError, match="occurs twice"):
        study(read_corpora([path]))


def test_the_files_hold_the_results(results, tmp_path):
    report.write_study(results, tmp_path)
    assert read_results(tmp_path) == results
    assert Settings.from_file(tmp_path / "best.cfg") == best_settings(results)


def test_the_report_has_every_table_and_keeps_text_as_text(results, tmp_path):
    training = {**results["corpora"]["training"], "files": [HOSTILE]}
    categories = {HOSTILE: results["categories"]["VID"], **results["categories"]}
    hostile = {**results, "corpora": {"training": training}, "categories": categories}
    report.write_study(hostile, tmp_path)
    headings, foreign, widths = browser.evaluate(
        tmp_path / "report.html",
        """return [all("h1, h2").map(h => h.textContent), all("img, script, link, [src]").length,
                   all("body > .panels g polyline").map(line => line.getBBox().width)]""",
    )
    assert HOSTILE in headings[0] and foreign == 0
    assert [heading[:7] for heading in headings[1:8]] == [f"Table {n}" for n in range(1, 8)]
    assert widths == [300] * 12


def test_comparison(results):
    search = results["search"]
    upside_down = {name: dict(reversed(own.items())) for name, own in search["rankings"].items()}
    other = {**search, "rankings": upside_down, "winner": {"features": {"ABS_LEMMA_S": 3}}}
    comparison = compare_searches({"a": search, "b": search, "c": other})
    same, opposite, _ = comparison["pairs"]
    assert (same["jaccard"], set(same["spearman"].values())) == (1, {1})
    assert (opposite["jaccard"], set(opposite["spearman"].values())) == (0, {-1})
    assert comparison["features"]["REL_MORPH_NOUN_Number"] == ["a", "b"]
    assert comparison["families"]["ABS_LEMMA"]["c"] == 1
