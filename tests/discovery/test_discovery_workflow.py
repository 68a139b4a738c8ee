import json
import shutil
import subprocess
import sys


def test_the_workflow_annotates_with_what_it_discovered(sample, pipeline, tmp_path):
    pipeline("fr_core_news_md")
    shutil.copytree(sample, tmp_path / "assets" / "discovery")
    shutil.copy(sample.parents[1] / "project.yml", tmp_path)
    command = [sys.executable, "-m", "spacy", "project", "run", "discovery"]
    subprocess.run(command, cwd=tmp_path, check=True)
    folder = tmp_path / "studies" / "discovery"
    assert "prendre décision" in (folder / "candidates.tsv").read_text("utf-8")
    found = json.loads((folder / "annotated.jsonl").read_text("utf-8"))["vmwes"]
    assert [expression["lemma"] for expression in found].count("prendre décision") == 3
