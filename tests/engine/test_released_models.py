"""A folder of data/ holds a model as a release saved it, and what it found. Never rebuild one."""

import json
from pathlib import Path

import pytest
from samples import SAMPLE


@pytest.mark.parametrize(
    "folder", sorted(Path(__file__).parents[1].glob("data/format-*")), ids=lambda f: f.name
)
def test_a_saved_model_gives_the_results_that_it_gave(cli, folder):
    options = ["--model", folder / "model", "--threshold", 0.01, "--format", "jsonl"]
    found = cli("annotate", SAMPLE / "dev.cupt", *options).stdout
    expected = (folder / "dev.jsonl").read_text("utf-8")

    def expressions(text):
        return [e for line in text.splitlines() for e in json.loads(line)["vmwes"]]

    assert expressions(found) == [
        {**e, "score": pytest.approx(e["score"], abs=0.002)} for e in expressions(expected)
    ]
