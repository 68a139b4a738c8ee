import json

import pytest
import spacy
from samples import sample_model

from spacy_vmwe import VmweError
from spacy_vmwe.cli.train import assemble
from spacy_vmwe.engine.model import Model

TERMS = "Some corpus: CC BY-NC-SA 4.0"


@pytest.fixture
def assembled(tmp_path):
    """The meta of a pipeline that is assembled from a model with these licences."""
    nlp = spacy.blank("fr")
    nlp.meta |= {"name": "base", "license": "GPL", "author": "Others", "sources": [{"name": "UD"}]}
    nlp.to_disk(tmp_path / "base")
    (tmp_path / "base/LICENSE").write_text("Copyright Others")
    (tmp_path / "base/LICENSES_SOURCES").write_text("UD's terms")

    def assembled(model, licences, pipeline="base", output="out", version=None):
        model.meta.licences = licences
        model.save(tmp_path / "model")
        assemble(str(tmp_path / "model"), tmp_path / output, str(tmp_path / pipeline), version)
        return json.loads((tmp_path / output / "meta.json").read_bytes())

    return assembled


def test_the_terms_of_the_pipeline_and_of_the_model(assembled, tmp_path):
    meta = assembled(sample_model(), [TERMS])
    assert meta["license"] == f"fr_base 0.0.0: GPL | {TERMS}"
    assert meta["author"] == ""
    assert [(source.get("author"), source.get("license")) for source in meta["sources"]] == [
        ("Others", "GPL"),
        (None, None),
        (None, TERMS),
    ]
    licence = (tmp_path / "out/LICENSE").read_text()
    assert "Copyright Others" in licence and TERMS in licence
    assert (tmp_path / "out/LICENSES_SOURCES").read_text() == "UD's terms"


def test_another_model_brings_its_own_terms(assembled, tmp_path):
    assembled(sample_model(), [TERMS])
    meta = assembled(sample_model(), [], pipeline="out", output="again")
    assert meta["license"].startswith("fr_base 0.0.0: GPL | ")
    assert meta["license"].endswith("terms not recorded")
    assert TERMS not in json.dumps(meta) + (tmp_path / "again/LICENSE").read_text()


def test_the_judge_of_a_user_s_entries_brings_its_own(assembled):
    nlp = spacy.blank("xx")
    (finder := nlp.add_pipe("vmwe")).model = sample_model()
    finder.add("peigner la girafe")
    assert Model.load("xx").meta.licences[0] in assembled(finder.model, [TERMS])["license"]


def test_a_version_that_may_have_lost_a_zero_is_refused(assembled):
    assert assembled(sample_model(), [], version="1.10.0")["version"] == "1.10.0"
    with pytest.raises(VmweError, match=r"1\.1\.0 or 1\.10\.0"):
        assembled(sample_model(), [], version=str(json.loads("1.10")))
