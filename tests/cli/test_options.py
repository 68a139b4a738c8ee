from pathlib import Path

import pytest
from samples import SAMPLE, sample_model, with_finder

from spacy_vmwe.cli.loading import chosen_categories


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        (None, None),
        (["all"], "all"),
        (["VID", "all"], "all"),
        (["VID"], ("VID",)),
        (["VID, LVC", "IRV,VID"], ("VID", "LVC", "IRV")),
    ],
)
def test_categories(values, expected):
    assert chosen_categories(values) == expected


@pytest.mark.parametrize(
    "command",
    [
        "annotate a.txt --pipeline blank:fr --model xx --lexicon list.txt",
        "explain --file a.txt --pipeline blank:fr --model xx --lexicon list.txt",
        "discover a.txt --pipeline blank:fr --glossary list.txt --min-count 1 --ranking count",
        "train dev.cupt -o out --preset paper --lexicon list.txt",
        "train dev.cupt -o out --preset paper --dictionary list.txt",
    ],
)
def test_a_list_has_its_own_encoding(run, command, monkeypatch):
    model = sample_model()
    monkeypatch.setattr("spacy_vmwe.training.train", lambda *_: model)
    Path("dev.cupt").write_bytes((SAMPLE / "dev.cupt").read_bytes())
    Path("a.txt").write_text("Une décision finale.", "utf-8")
    Path("list.txt").write_text("décision finale\n", "utf-16")
    assert "list.txt:1: not utf-8 text" in (error := run(command).err)
    assert "--lexicon-encoding" in error
    code, out, _ = run(f"{command} --lexicon-encoding utf-16")
    assert code == 0
    assert command.startswith("train") or "décision finale" in out


@pytest.mark.parametrize("option", ["--model", "--pipeline"])
@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("", (0.8, False, ["VID"])),
        ("--threshold 0 --unseen --categories IRV,LVC", (0, True, ["IRV", "LVC"])),
    ],
)
def test_a_saved_pipeline_keeps_the_settings_that_are_not_typed(
    run, monkeypatch, option, typed, expected
):
    with_finder(threshold=0.8, unseen=False, categories=["VID"]).to_disk("saved")
    Path("a.txt").touch()
    used = []
    monkeypatch.setattr("spacy_vmwe.annotation.write_annotated", lambda a, *_: used.append(a))
    assert run(f"annotate a.txt {option} saved {typed}").code == 0
    assert [(a.threshold, a.unseen, list(a.categories)) for a in used] == [expected]
