"""Judging with an encoder. The tests that need the real one run where TEST_ENCODER is set."""

import os
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from spacy_vmwe import explain
from spacy_vmwe.cli import app
from spacy_vmwe.engine.context import DEFAULT_ENCODER, EncoderRecord, encoder, pieces
from spacy_vmwe.engine.context.literal import bundled_record
from spacy_vmwe.engine.model import Model, Search
from spacy_vmwe.errors import ModelError
from spacy_vmwe.parsing.convert import read_labelled
from spacy_vmwe.parsing.parse import Parse

SAMPLE = Path(__file__).parents[2] / "assets/sample/FR"

needs_encoder = pytest.mark.skipif(
    not os.environ.get("TEST_ENCODER"), reason="downloads 1.1 GB; set TEST_ENCODER=1"
)


def run(*args):
    return CliRunner().invoke(app, list(map(str, args)), catch_exceptions=False).stdout


@given(st.integers(0, 900), st.integers(1, 300))
def test_windows_fit_and_keep_each_piece_once(length, room):
    windows = list(pieces.windows(0, length, room))
    assert [i for window in windows for i in window.kept] == list(range(length))
    assert all(len(w.read) <= room and {*w.kept} <= {*w.read} for w in windows)


def test_words_are_joined_as_typed():
    words = ["Il", "l’", "a", "dit", "-il", "(", "non", ")", "."]
    text, bounds = pieces.join(words)
    assert text == "Il l'a dit-il (non)."
    assert [text[start:end] for start, end in bounds] == [w.replace("’", "'") for w in words]


def test_a_word_is_the_mean_of_its_pieces():
    states = np.array([[1.0], [3.0], [8.0]], np.float32)
    words = [(0, 4), (5, 6), (7, 8), (8, 9)]  # The second has no piece, and the last two share one.
    assert pieces.pool(states, [(0, 2), (2, 4), (7, 9)], words).tolist() == [[2], [0], [8], [8]]


def test_torch_is_not_imported_without_context():
    # Thinc imports torch itself wherever it is installed, so it is hidden while spaCy loads.
    code = """
import sys
sys.modules["torch"] = None
import spacy
del sys.modules["torch"]
import spacy_vmwe.cli, spacy_vmwe.training
nlp = spacy.blank("en")
nlp.add_pipe("vmwe", config={"model": "xx"}).add("break the ice")
assert nlp("We break the ice").spans["vmwe"] and "torch" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_without_the_extra_the_error_names_it(monkeypatch):
    monkeypatch.setattr(encoder, "find_spec", lambda name: None)
    with pytest.raises(ModelError, match=r"pip install 'spacy-vmwe\[context\]'"):
        Model.load("xx").find([], Search(context=True))


def test_a_model_without_a_head_says_how_to_get_one(monkeypatch, sample_model):
    monkeypatch.setattr(encoder, "find_spec", lambda name: True)
    with pytest.raises(ModelError, match="train it again with --context"):
        Model.load(sample_model).find([], Search(context=True))


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("context") / "model"
    run("train", SAMPLE / "train.cupt", "--lang", "fr", "--context", "-o", folder)
    return folder


@needs_encoder
def test_a_head_changes_scores_and_survives_pickling(trained):
    parses = list(map(Parse.from_sentence, read_labelled(SAMPLE / "test.cupt")))
    model, search = Model.load(trained), Search(context=True)
    assert model.head.encoder == bundled_record().encoder
    found = model.find(parses, search)
    assert found != model.find(parses)
    assert found == pickle.loads(pickle.dumps(model)).find(parses, search)


@needs_encoder
def test_workers_give_the_same_output(trained, tmp_path):
    outputs = [tmp_path / "1.cupt", tmp_path / "2.cupt"]
    for workers, output in enumerate(outputs, 1):
        options = ["--model", trained, "--context", "--workers", workers, "-o", output]
        run("annotate", SAMPLE / "test.cupt", SAMPLE / "dev.cupt", *options)
    assert outputs[0].read_bytes() == outputs[1].read_bytes()


@needs_encoder
def test_a_saved_pipeline_tells_literal_uses_by_the_encoder(pipeline, tmp_path):
    nlp = pipeline("en_core_web_sm", fresh=True)
    nlp.add_pipe("vmwe", config={"model": "xx", "lexicon": ["drop the ball"], "context": True})
    nlp.to_disk(tmp_path / "saved")
    nlp = spacy.load(tmp_path / "saved")
    texts = ["The puppy dropped the ball on the grass.", "Congress dropped the ball on reform.", ""]
    assert [len(doc.spans["vmwe"]) for doc in nlp.pipe(texts)] == [0, 1, 0]
    assert "the encoder reads it as literal" in explain(nlp, texts[0]).to_text()


@needs_encoder
def test_a_sentence_may_be_longer_than_the_encoder_takes():
    (vectors,) = encoder.load_encoder(DEFAULT_ENCODER).encode([["une", "décision"] * 300])
    assert len(vectors) == 600
    assert vectors.any(axis=1).all()


@needs_encoder
def test_another_encoder_is_refused():
    with pytest.raises(ModelError, match="has other weights"):
        EncoderRecord(name="another", fingerprint=1).load(DEFAULT_ENCODER)


@needs_encoder
def test_a_folder_without_an_encoder_is_refused(tmp_path):
    with pytest.raises(ModelError, match=r"cannot load the encoder.*safetensors"):
        encoder.load_encoder(str(tmp_path))
