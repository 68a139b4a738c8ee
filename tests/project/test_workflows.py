"""spaCy's own commands, each in a process of its own and without a network."""

import json
import os
import shutil
import subprocess
import sys

import pytest
import spacy
from samples import DECISION, ROOT, SAMPLE, found, parsed, sample_model

CORPORA = ["--paths.train", SAMPLE / "train.cupt", "--paths.dev", SAMPLE / "dev.cupt"]
TEXT = "Elle a pris une décision."


def python(*args, cwd=None, **variables):
    # A project's commands call whichever `python` comes first.
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    env = {**os.environ, "PATH": path, "PIP_NO_INDEX": "1", **variables}
    command = [sys.executable, *map(str, args)]
    result = subprocess.run(command, cwd=cwd, env=env, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def test_train_on_the_given_parse(tmp_path):
    config = ROOT / "configs" / "given_parse.cfg"
    python("-m", "spacy", "train", config, "-o", tmp_path, "--nlp.lang", "fi", *CORPORA)
    nlp = spacy.load(tmp_path / "model-best")
    meta = nlp.get_pipe("vmwe").model.meta
    assert (meta.lang, meta.pipeline) == ("fi", None)
    assert meta.sources == sample_model().meta.sources
    assert nlp.meta["performance"]["spans_vmwe_f"] > 0.3
    assert found(nlp(parsed(nlp.vocab, DECISION)))[0][0] == ["prend", "décision"]


def test_train_behind_a_pipeline(pipeline, tmp_path):
    original = pipeline("fr_core_news_md")
    python("-m", "spacy", "train", ROOT / "configs" / "reparse.cfg", "-o", tmp_path, *CORPORA)
    nlp = spacy.load(tmp_path / "model-best")
    meta = nlp.get_pipe("vmwe").model.meta
    assert (meta.pipeline, meta.pipeline_version) == ("fr_core_news_md", original.meta["version"])
    assert meta.sources == sample_model().meta.sources
    assert nlp.meta["performance"]["spans_vmwe_f"] > 0.3
    assert found(nlp(TEXT))[0][0] == ["pris", "décision"]
    assert nlp(TEXT).to_json()["tokens"] == original(TEXT).to_json()["tokens"]


def test_assemble_keeps_the_model(tmp_path):
    sample_model().save(tmp_path / "model")
    nlp = spacy.blank("xx")
    finder = nlp.add_pipe("vmwe", config={"model": str(tmp_path / "model")})
    nlp.config.to_disk(tmp_path / "config.cfg")
    python("-m", "spacy", "assemble", tmp_path / "config.cfg", tmp_path / "out")
    shutil.rmtree(tmp_path / "model")
    assert spacy.load(tmp_path / "out").get_pipe("vmwe").to_bytes() == finder.to_bytes()


def test_project_ends_in_a_pipeline_that_installs_and_loads(tmp_path):
    if not spacy.util.is_package("fr_core_news_md"):
        pytest.skip("needs the spaCy pipeline fr_core_news_md")
    project, site = tmp_path / "my project", tmp_path / "site"
    shutil.copytree(SAMPLE, project / "assets" / "sample" / "FR")
    shutil.copy(ROOT / "project.yml", project)
    assert "discontinuous" in python("-m", "spacy", "project", "run", "all", cwd=project)
    (wheel,) = project.glob("packages/*/dist/*.whl")
    python("-m", "pip", "install", "--no-deps", "--target", site, wheel)
    metadata = next(site.glob("*.dist-info/METADATA")).read_text("utf-8")
    assert "License: fr_core_news_md 3.8.0: LGPL-LR | The vmwe model" in metadata
    assert "Author: Explosion" not in metadata
    shutil.rmtree(project)
    code = f"""
import json, spacy
nlp = spacy.load("fr_vmwe")
doc = nlp({TEXT!r})
members = [[token.text for token in span._.vmwe_tokens] for span in doc.spans["vmwe"]]
print(json.dumps([members, nlp.meta["requirements"], nlp.get_pipe("vmwe").model.meta.sources]))
"""
    members, requirements, sources = json.loads(python("-c", code, PYTHONPATH=str(site)))
    assert members == [["pris", "décision"]]
    assert any(name.replace("_", "-").startswith("spacy-vmwe") for name in requirements)
    assert sorted(source["name"] for source in sources) == ["dev.cupt", "train.cupt"]
