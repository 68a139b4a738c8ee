import json
import shutil

import planted
import pytest
from samples import SAMPLE

from spacy_vmwe.formats.sheets import read_sheet
from spacy_vmwe.selection.labels import Item, write_sample

QUICK = ("--folds", 3, "--every", 1, "--workers", 1, "--no-by-category")


@pytest.fixture(scope="module")
def study(cli, tmp_path_factory):
    folder = tmp_path_factory.mktemp("select")
    corpus, text = planted.write(folder / "a.cupt"), planted.write(folder / "b.cupt", seed=1)
    result = cli("select", corpus, "--unlabelled", text, "-o", folder / "study", *QUICK)
    assert "Search: 100%" in result.stderr and "FOREST" in result.stdout
    return folder / "study"


def test_from_a_study_to_a_model_to_a_scored_sample(cli, study, tmp_path):
    study, corpus = shutil.copytree(study, tmp_path / "study"), study.parent / "a.cupt"
    model, sheet = tmp_path / "model", tmp_path / "sample.tsv"
    cli("train", corpus, "--config", study / "best.cfg", "-o", model)
    # One source has only expressions and the other none, so the source tells the label.
    idioms = planted.write(tmp_path / "yes.conllu", 60, idiomatic=True)
    literal = planted.write(tmp_path / "no.conllu", 60, idiomatic=False)
    draw = ("sample", idioms, literal, "--model", model, "--size", 40, "-o", sheet)
    cli(*draw)
    items = [Item(*row.cells) for row in read_sheet(sheet)[1:]]
    write_sample(
        [i._replace(label="yes" if i.source == str(idioms) else "no") for i in items], sheet
    )
    scores = json.loads(cli("score-sample", sheet, "--study", study, "--json").stdout)
    assert [scores["all"][key] for key in ("occurrences", "gold", "f")] == [40, 20, 1]
    assert set(scores["categories"]) == set(planted.DECISIVE)
    assert json.loads((study / "results.json").read_text(encoding="utf-8"))["sample"] == scores
    assert "Sample occurrences" in (study / "report.html").read_text(encoding="utf-8")


def test_compare_studies(cli, study, tmp_path):
    copy = shutil.copytree(study, tmp_path / "copy")
    compare = ("compare-studies", study, copy, "-o", tmp_path)
    cli(*compare)
    (pair,) = json.loads((tmp_path / "comparison.json").read_text(encoding="utf-8"))["pairs"]
    assert pair["jaccard"] == 1
    assert "REL_MORPH" in (tmp_path / "comparison.html").read_text(encoding="utf-8")
    assert "no study of VID" in cli(*compare, "--category", "VID", check=False).stderr
    (copy / "results.json").write_text('{"format": 1, "search": {}}')
    assert "damaged results" in cli(*compare, check=False).stderr


def test_errors_are_one_line_and_write_nothing(cli, tmp_path):
    small, output = planted.write(tmp_path / "a.cupt", 8), tmp_path / "study"
    (raw := tmp_path / "a.txt").write_text("Some text.")
    for arguments, message in [
        (["-o", output], "too small to cross-validate"),
        (["-o", output, "--unlabelled", raw], "needs a parser"),
        (["-o", raw], "Not a directory"),
    ]:
        (line,) = cli("select", small, *arguments, check=False).stderr.splitlines()
        assert message in line
    assert not output.exists()


def test_raw_unlabelled_text_behind_a_pipeline(cli, pipeline, tmp_path):
    pipeline("fr_core_news_md")
    (raw := tmp_path / "a.txt").write_text("Il faut partir.\n\nIl y a un chat.", encoding="utf-8")
    options = ("--pipeline", "fr_core_news_md", "--unlabelled", raw, "-o", tmp_path, *QUICK)
    cli("select", SAMPLE / "train.cupt", SAMPLE / "dev.cupt", *options)
    results = json.loads((tmp_path / "results.json").read_text(encoding="utf-8"))
    assert results["language"] == "fr"
    assert results["corpora"]["unlabelled"]["sentences"] == 2
    assert results["extraction"]["unlabelled"]["candidates"] >= 2
