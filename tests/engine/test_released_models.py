"""A folder of data/ holds a model as a release saved it, and what it found. Never rebuild one."""

import json
from pathlib import Path

import pytest
from samples import SAMPLE

from spacy_vmwe.annotation import Annotator
from spacy_vmwe.engine.model import Model
from spacy_vmwe.parsing.convert import read_labelled

FOLDERS = sorted(Path(__file__).parents[1].glob("data/format-*"))


@pytest.fixture(params=FOLDERS, ids=lambda folder: folder.name)
def folder(request):
    return request.param


def scores(model):
    """By sentence, canonical form and members. The shared judge of users' entries may improve."""
    documents = Annotator(model, threshold=0.01).annotate_sentences(
        read_labelled(SAMPLE / "dev.cupt")
    )
    return {
        (i, e.lemma, e.category, *document.offsets(e)): e.score
        for i, document in enumerate(documents)
        for e in document.expressions
        if e.source != "user"
    }


def test_a_saved_models_features_give_the_scores_that_they_gave(folder):
    lines = map(json.loads, (folder / "dev.jsonl").read_text("utf-8").splitlines())
    expected = {
        (i, e["lemma"], e["category"], *map(tuple, e["members"])): e["score"]
        for i, line in enumerate(lines)
        for e in line["vmwes"]
        if e["source"] != "user" and e["score"] > 0.1
    }
    found = scores(Model.load(folder / "model"))
    assert {key: found.get(key) for key in expected} == pytest.approx(expected, abs=0.002)


def test_it_opens_whole_and_survives_saving_in_todays_format(folder):
    model = Model.load(folder / "model")
    lines = (folder / "model" / "lexicon.jsonl").read_text("utf-8").splitlines()
    assert [e.canonical for e in model.entries] == [json.loads(e)["canonical"] for e in lines]
    assert model.user_rows
    again = Model.from_files(model.to_files())
    assert (scores(again), again.user_rows) == (scores(model), model.user_rows)
