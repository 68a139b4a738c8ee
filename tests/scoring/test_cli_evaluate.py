import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from spacy_vmwe.formats.sheets import read_sheet

GOLD = """\
# global.columns = ID FORM LEMMA PARSEME:MWE
1 It it *
2 took take 1:VID
3 place place 1

1 =Give give 1:VPC.full
2 it it *
3 up up 1

""".replace(" ", "\t")
PREDICTED = GOLD.replace("1:VPC.full", "*").replace("up\t1", "up\t*")


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("gold.cupt").write_text(GOLD)
    Path("system.cupt").write_text(PREDICTED)


def table(result):
    return {name: cells for name, *cells in map(str.split, filter(None, result.stdout.split("\n")))}


def test_the_table_has_seen_rows_only_with_training_files(cli):
    rows = table(cli("evaluate", "gold.cupt", "-", stdin=PREDICTED))
    assert rows["mwe"] == ["100.00", "50.00", "66.67", "1", "1", "2"]
    assert "seen" not in rows
    rows = table(cli("evaluate", "gold.cupt", "system.cupt", "--train", "system.cupt"))
    assert (rows["seen"][3:], rows["unseen"][3:]) == (["1", "1", "1"], ["0", "0", "1"])


def test_json_and_its_average(cli):
    for name in "system", "gold":
        output = cli("evaluate", "gold.cupt", f"{name}.cupt", "--json").stdout
        Path(f"{name}.json").write_text(output)
    result = json.loads(output)
    for name in (
        "mwe",
        "token",
        "continuous",
        "discontinuous",
        "seen",
        "unseen",
        "variant",
        "identical",
    ):
        assert list(result[name]) == ["p", "r", "f", "correct", "predicted", "gold"]
    assert result["categories"]["VID"]["f"] == 1
    rows = table(cli("average", "system.json", "gold.json"))
    assert rows["mwe"] == ["100.00", "75.00", "85.71", "2"]
    Path("gold.json").write_text(output.replace("1.0", "1e999"))
    for name in "gold.json", "gold.cupt":
        assert f"{name}:1: not the output of" in cli("average", name, check=False).stderr


def test_missing_lemmas_are_pointed_out(cli):
    Path("system.cupt").write_text(PREDICTED.replace("take", "_"))
    result = cli("evaluate", "gold.cupt", "system.cupt", "--train", "gold.cupt")
    assert "without lemmas count as unseen (1)" in result.stderr


BLIND = (
    GOLD.replace("\t1:VID", "\t*")
    .replace("\t1:VPC.full", "\t*")
    .replace("\t1\n", "\t*\n")
    .replace("*", "_")
)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        (
            "system",
            PREDICTED.replace("\tup\t", "\tin\t"),
            "system.cupt:8: found 'in' where gold.cupt:8 has 'up'",
        ),
        ("system", PREDICTED.replace("3\tup\tup\t*\n", ""), "system.cupt:7: found no more words"),
        ("system", PREDICTED.replace("3\tup", "2.1\tx\tx\t*\n3\tup"), "system.cupt:8: found 'x'"),
        ("system", PREDICTED.split("\n\n")[0], "gold.cupt:6: system.cupt ends before"),
        ("system", PREDICTED * 2, "system.cupt:11: gold.cupt ends before"),
        ("system", PREDICTED.replace("PARSEME:MWE", "MISC"), "system.cupt:2: there is no"),
        ("system", BLIND, "system.cupt:1: no sentence has"),
        ("gold", BLIND, "gold.cupt:2: the gold sentence has no"),
        ("train", BLIND, "train.cupt:2: no sentence has"),
    ],
    ids=range(9),
)
def test_files_that_cannot_be_scored(name, text, message, cli):
    Path("train.cupt").write_text(GOLD)
    Path(f"{name}.cupt").write_text(text)
    result = cli("evaluate", "gold.cupt", "system.cupt", "--train", "train.cupt", check=False)
    assert result.stderr.startswith(f"error: {message}")
    assert (result.stderr.count("\n"), result.stdout) == (1, "")


def test_errors(cli):
    arguments = "errors", "gold.cupt", "system.cupt"
    assert cli(*arguments).stdout.endswith(
        "VPC.full: miss\n  give up, line 6\n    [=Give] it [up]\n"
    )
    assert cli(*arguments, "--category", "VID").stdout == "No errors in VID.\n"
    [mistake] = json.loads(cli(*arguments, "--json", "--train", "gold.cupt").stdout)
    assert (mistake["kind"], mistake["novelty"]) == ("miss", "identical")
    cli(*arguments, "-o", "errors.tsv")
    header, row = read_sheet(Path("errors.tsv"))
    assert row.cell(header.cells.index("context")) == "[=Give] it [up]"


def test_compare(cli):
    arguments = "compare", "gold.cupt", "gold.cupt", "system.cupt"
    assert table(cli(*arguments))["mwe"][:3] == ["100.00", "66.67", "+33.33"]
    result = json.loads(cli(*arguments, "--score", "VID", "--json").stdout)
    assert (list(result), result["VID"]["p_value"]) == (["VID"], 1)
    assert "--train" in cli(*arguments, "--score", "unseen", check=False).stderr


def test_evaluate_imports_no_heavy_library():
    command = [sys.executable, "-Ximporttime", "-m", "spacy_vmwe", "evaluate", *["gold.cupt"] * 2]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.split("|")[-1].strip() for line in log.splitlines()}
    assert imported & {"spacy", "sklearn", "scipy", "numpy", "typer"} == {"typer"}


def test_a_closed_pipe_ends_quietly(monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "spacy_vmwe", "errors", "gold.cupt", "system.cupt"]
    with open(writer, "wb") as pipe:
        assert subprocess.run(command, stdout=pipe, stderr=subprocess.PIPE).stderr == b""


def test_subtotals_appear_with_non_verbal_expressions(cli):
    assert "verbal" not in table(cli("evaluate", "gold.cupt", "system.cupt"))
    Path("gold.cupt").write_text(GOLD.replace("VPC.full", "NV.VID"))
    rows = table(cli("evaluate", "gold.cupt", "system.cupt"))
    assert (rows["verbal"][3:], rows["non_verbal"][3:]) == (["1", "1", "1"], ["0", "0", "1"])


def test_results_without_subtotals_can_be_averaged(cli):
    result = json.loads(cli("evaluate", "gold.cupt", "gold.cupt", "--json").stdout)
    del result["verbal"], result["non_verbal"]
    Path("old.json").write_text(json.dumps(result))
    assert table(cli("average", "old.json"))["mwe"][2] == "100.00"


def test_scoring_ignores_trees_and_not_mwe(cli, caplog):
    Path("gold.cupt").write_text(GOLD.replace("LEMMA", "HEAD").replace("VPC.full", "NotMWE"))
    assert table(cli("evaluate", "gold.cupt", "system.cupt"))["mwe"][3:] == ["1", "1", "1"]
    assert not caplog.messages
