"""A damaged model is refused with one error. The cases come from fuzzing the loader."""

import io
import json
import zlib

import numpy as np
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_vmwe.engine.model import Model, storage
from spacy_vmwe.errors import InputError, ModelError, VmweError


@pytest.fixture(scope="module")
def files(sample_model):
    return storage.read_folder(sample_model)


@pytest.fixture(scope="module")
def finder():
    return spacy.blank("fr").add_pipe("vmwe")


def edited(content, path, value):
    inner = whole = json.loads(content)
    for key in path[:-1]:
        inner = inner[key]
    inner[path[-1]] = value
    return json.dumps(whole).encode()


def with_checksum(files, name, content):
    """As a faulty program would write it, and no accident would."""
    meta = edited(files["meta.json"], ["checksums", name], zlib.crc32(content))
    return {**files, name: content, "meta.json": meta}


def test_a_newer_model_asks_for_an_upgrade(files):
    newer = edited(files["meta.json"], ["format"], storage.FORMAT + 1)
    with pytest.raises(ModelError, match="upgrade spacy-vmwe"):
        Model.from_files({**files, "meta.json": newer})


def test_a_missing_or_truncated_file_is_named(files):
    for name, content in files.items():
        without = {other: files[other] for other in files if other != name}
        for damaged in (without, {**files, name: content[:-20]}):
            with pytest.raises(VmweError, match=name):
                Model.from_files(damaged)


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (["format"], "1"),
        (["lang"], None),
        (["pipeline"], {"x": 1}),
        (["licences"], ["\ud800"]),
        (["sources"], [1]),
        (["scores", "cross-validation", "f"], "high"),
        (["settings", "min_frequency"], "2"),
        (["scheme", "relations"], True),
        (["checksums"], 0),
    ],
)
def test_wrong_metadata(files, path, value):
    with pytest.raises(ModelError, match=r"meta\.json: damaged"):
        Model.from_files({**files, "meta.json": edited(files["meta.json"], path, value)})


@pytest.mark.parametrize(
    "line",
    ['{"canonical": "\\ud800", "lemmas": ["a"]}', '{"canonical": "a"}', "[" * 100_000],
    ids=["surrogate", "incomplete", "deep"],
)
def test_a_wrong_entry_gives_its_line(files, line):
    with pytest.raises(InputError, match=r"lexicon\.jsonl:2: bad lexicon entry"):
        Model.from_files({**files, "lexicon.jsonl": f"\n{line}\n".encode()})


@pytest.mark.parametrize(
    ("path", "value"),
    [(["threshold"], None), (["threshold"], 7), (["calibration"], [1]), (["features"], {})],
)
def test_a_wrong_description_of_the_classifier(files, path, value):
    content = edited(files["classifier.json"], path, value)
    with pytest.raises(ModelError, match="damaged"):
        Model.from_files(with_checksum(files, "classifier.json", content))


@pytest.mark.parametrize(
    "change",
    [lambda a: a[:0], lambda a: a.astype(str), lambda a: a * np.nan, lambda a: a.astype(object)],
    ids=["empty", "text", "nan", "pickled"],
)
def test_a_wrong_array(files, change):
    arrays, content = dict(np.load(io.BytesIO(files["classifier.npz"]))), io.BytesIO()
    np.savez(content, **arrays | {"code_weights": change(arrays["code_weights"])})
    with pytest.raises(ModelError, match="damaged"):
        Model.from_files(with_checksum(files, "classifier.npz", content.getvalue()))


@given(st.data())
def test_the_component_refuses_truncated_or_foreign_bytes(finder, files, data):
    whole = storage.pack(files)
    cut = st.integers(0, len(whole) - 1).map(lambda end: whole[:end])
    with pytest.raises(ModelError):
        finder.from_bytes(data.draw(cut | st.binary()))
