import functools
import subprocess
import sys
from pathlib import Path

import pytest
import spacy
from hypothesis import settings

ROOT = Path(__file__).parent.parent

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_data():
    """The folder of public corpora, which is not part of the repository."""
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("needs the corpora in ../shared/data")
    return folder


@pytest.fixture(scope="session")
def pipeline():
    """Load a spaCy pipeline once. Tests that change one load their own with `fresh=True`."""
    cached = functools.cache(lambda name: spacy.load(name, exclude=["ner"]))

    def load(name, fresh=False):
        if not spacy.util.is_package(name):
            pytest.skip(f"needs the spaCy pipeline {name}")
        return cached.__wrapped__(name) if fresh else cached(name)

    return load


@pytest.fixture(scope="session")
def cli():
    """Run the command in a process of its own, as a user does."""

    def run(*args, stdin="", check=True):
        command = [sys.executable, "-m", "spacy_vmwe", *map(str, args)]
        result = subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8")
        assert "Traceback" not in result.stderr, result.stderr
        assert (result.returncode == 0) == check, result.stderr
        return result

    return run


@pytest.fixture(scope="session")
def sample_model(cli, tmp_path_factory):
    """The folder of a given-parse model, trained on the French sample."""
    folder = tmp_path_factory.mktemp("sample") / "model"
    cli("train", ROOT / "assets/sample/FR/train.cupt", "--lang", "fr", "-o", folder)
    return folder
