"""spaCy's own commands on our configs."""

import pytest
import spacy
from samples import ROOT, SAMPLE
from spacy.cli.debug_config import debug_config
from spacy.cli.debug_data import debug_data
from spacy.cli.evaluate import evaluate
from spacy.cli.train import train

from spacy_vmwe.parsing.convert import labelled_docs, write_docs

CORPORA = {"paths.train": str(SAMPLE / "train.cupt"), "paths.dev": str(SAMPLE / "dev.cupt")}


@pytest.mark.parametrize("name", ["given_parse", "reparse"])
def test_debug_config_and_data(name, pipeline, capsys):
    if name == "reparse":
        pipeline("fr_core_news_md")
        pytest.importorskip("spacy_lookups_data", reason="debug data initializes the lemmatizer")
    debug_config(ROOT / f"configs/{name}.cfg", overrides=CORPORA)
    assert "Config is valid" in capsys.readouterr().out
    debug_data(ROOT / f"configs/{name}.cfg", config_overrides=CORPORA, silent=False)
    assert "Corpus is loadable" in capsys.readouterr().out


def test_evaluate_gives_the_score_of_training(tmp_path):
    train(ROOT / "configs/given_parse.cfg", tmp_path, overrides=CORPORA)
    write_docs(labelled_docs(SAMPLE / "dev.cupt"), tmp_path / "dev.spacy")
    scores = evaluate(str(tmp_path / "model-best"), tmp_path / "dev.spacy")
    expected = spacy.load(tmp_path / "model-best").meta["performance"]["spans_vmwe_f"]
    assert scores["spans_vmwe_f"] == pytest.approx(expected) and expected > 0.3
