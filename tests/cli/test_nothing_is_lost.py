"""Every command that writes, against every way in which it could destroy somebody's work."""

import json
import os
import shutil
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest
import spacy
from samples import ROOT, SAMPLE, sample_model, with_finder

from spacy_vmwe import VmweError
from spacy_vmwe.discovery import write_candidates
from spacy_vmwe.engine.model import Model
from spacy_vmwe.formats.labels import sentence_key
from spacy_vmwe.formats.outputs import workspace
from spacy_vmwe.shards import Source

STUDY = ROOT / "tests/data/format-1/study"
RELEASED = ROOT / "tests/data/format-1/model"
DISCOVER = "discover text.txt --pipeline blank:fr --glossary list.txt --min-count 1"
PARALLEL = "discover text.txt --pipeline blank:fr --parallel other.txt --alignments links.txt"
TRAIN_ON_LABELS = "train --labels labels.tsv --text text.txt --pipeline blank:fr"

# Each command, its output's extension, and its inputs.
FILES = {
    "annotate": (
        "annotate gold.cupt --model model --lexicon list.txt --format cupt --skip-broken -o {}",
        ".cupt",
        "gold.cupt list.txt model/lexicon.jsonl",
    ),
    "convert": ("convert gold.cupt -o {}", ".spacy", "gold.cupt"),
    "errors": (
        "errors gold.cupt copy.cupt --train train.cupt -o {}",
        ".tsv",
        "gold.cupt copy.cupt train.cupt",
    ),
    "profile": ("profile gold.cupt -o {}", ".tsv", "gold.cupt"),
    "profile-page": ("profile gold.cupt -o {}", ".html", "gold.cupt"),
    "entries": ("entries model -o {}", ".tsv", "model/lexicon.jsonl"),
    "sample": ("sample gold.cupt --model model -o {}", ".tsv", "gold.cupt model/meta.json"),
    "matches": (
        "matches text.txt --model model --pipeline blank:fr --lexicon list.txt "
        "--labels labels.tsv -o {}",
        ".tsv",
        "text.txt list.txt labels.tsv model/meta.json",
    ),
    "discover": (f"{DISCOVER} -o {{}}", ".tsv", "text.txt list.txt"),
    "discover-report": (f"{DISCOVER} --report {{}}", ".json", "text.txt list.txt"),
    "discover-links": (f"{PARALLEL} --save-alignments {{}}", ".txt", "other.txt links.txt"),
    "discover-parallel": (
        f"{PARALLEL} --parallel-pipeline blank:en --parallel-output {{}}",
        ".tsv",
        "text.txt other.txt links.txt",
    ),
}
# Each command, and a file that it writes.
FOLDERS = {
    "train": ("train gold.cupt --preset paper -o {}", "lexicon.jsonl"),
    "train-labels": (f"{TRAIN_ON_LABELS} -o {{}}", "lexicon.jsonl"),
    "train-neutral": (
        "train-neutral fr --labels sheets --text text.txt --licence none -o {}",
        "meta.json",
    ),
    "assemble": ("assemble model --pipeline blank:fr -o {}", "vmwe/lexicon.jsonl"),
    "fetch": ("fetch release FR -o {}", "train/train.cupt"),
    "select": ("select gold.cupt --no-progress -o {}", "best.cfg"),
    "compare-studies": ("compare-studies study study/results.json -o {}", "comparison.html"),
}
SHARE_A_FOLDER = ("select", "compare-studies")
REVIEWED = {
    "verdicts": b"expression\tverdict\navoir lieu\tyes\n",
    "renamed": b"Verdict (yes/no);Expression\nno;avoir lieu\n",
    "matches": b"verdict,text,headword,category,score\nmaybe,[[a]] [[b]],a b,VID,0.5\n",
    "utf-16": "expression\tverdict\nprendre décision\toui\n".encode("utf-16"),
    "labels": b"label,expression,context,category,band,source,system\nno,a b,c,VID,low,d,yes\n",
}
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links and descriptors")


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch, request):
    shutil.copytree(SAMPLE, tmp_path / "release/FR")
    shutil.copytree(STUDY, tmp_path / "study")
    for name in ("gold", "copy", "train"):
        shutil.copy(SAMPLE / "train.cupt", tmp_path / f"{name}.cupt")
    terms = [f"seigle{i} complet{i}" for i in range(12)]
    texts = {
        "list": terms,
        "text": [f"{term} ." for term in terms] + [f"gros{i} pain{i} ." for i in range(12)],
        "other": ["rye ."] * 24,
        "links": ["0-0 1-0"] * 24,
    }
    for name, lines in texts.items():
        (tmp_path / f"{name}.txt").write_text("\n".join(lines) + "\n")
    labels = f"sentence\tmembers\tverdict\n{sentence_key(texts['text'][0])}\t0-7 8-16\tyes\n"
    (tmp_path / "labels.tsv").write_text(labels)
    model = sample_model()
    model.save(tmp_path / "model")
    # What is learnt is not the point here.
    results = json.loads((STUDY / "results.json").read_bytes())
    monkeypatch.setattr("spacy_vmwe.selection.study.run_study", lambda *_, **__: results)
    monkeypatch.setattr("spacy_vmwe.training.train", lambda *_: model)
    monkeypatch.setattr("spacy_vmwe.training.neutral.train_neutral", lambda *_: model)
    if "neutral" in request.node.name:
        bundled = SimpleNamespace(model=model, nlp=None)
        monkeypatch.setattr("spacy_vmwe.annotation.Annotator.load", lambda _: bundled)
    monkeypatch.setattr("spacy_vmwe.discovery.evaluate", lambda *_: {})


@pytest.fixture
def refused(run, tmp_path):
    """The message of a command that fails without changing anything."""

    def contents():
        return {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")}

    def refused(command):
        before = contents()
        outcome = run(command)
        assert outcome.code and contents() == before
        return outcome.err

    return refused


@contextmanager
def redirected(descriptor, path, mode):
    """What the shell does with <, > and >>."""
    saved = os.dup(descriptor)
    try:
        with open(path, mode) as file:
            os.dup2(file.fileno(), descriptor)
            yield
    finally:
        os.dup2(saved, descriptor)
        os.close(saved)


def append(path, text="# mine\n"):
    with open(path, "a", encoding="utf-8") as file:
        file.write(text)


@pytest.mark.parametrize(("command", "extension", "inputs"), FILES.values(), ids=FILES)
class TestFiles:
    def test_an_earlier_output_is_replaced(self, run, command, extension, inputs):
        for _ in range(2):
            assert run(command.format(f"out{extension}")).code == 0
        assert not [*Path().glob(".*")]

    def test_an_input_is_not(self, refused, command, extension, inputs):
        for name in inputs.split():
            refused(command.format(name))

    @posix_only
    def test_nor_a_link_to_one(self, refused, command, extension, inputs):
        for number, name in enumerate(inputs.split()):
            os.symlink(name, link := f"link{number}{extension}")
            assert "both an input and" in refused(command.format(link))

    def test_nor_a_read_only_file(self, refused, command, extension, inputs):
        (output := Path(f"out{extension}")).write_text("mine")
        output.chmod(0o444)
        assert "read-only" in refused(command.format(output))

    def test_nor_a_folder(self, refused, command, extension, inputs):
        (output := Path(f"out{extension}")).mkdir()
        assert "Is a directory" in refused(command.format(output))

    def test_nor_verdicts(self, refused, command, extension, inputs):
        output = Path("out.tsv" if extension == ".spacy" else f"out{extension}")
        for content in REVIEWED.values():
            output.write_bytes(content)
            assert ("end in" if extension == ".spacy" else "verdicts") in refused(
                command.format(output)
            )

    def test_a_name_that_promises_another_format(self, refused, command, extension, inputs):
        for name in ("out.xlsx", f"out{extension}.bz2", "OUT.PDF"):
            message = refused(command.format(name))
            assert "cannot write" in message or "must end in" in message

    @posix_only
    def test_the_shell_sends_the_output_to_an_input(self, refused, command, extension, inputs):
        for name in (name for name in inputs.split() if not name.startswith("model/")):
            with redirected(1, name, "ab"):
                assert "own output" in refused(command.format(f"out{extension}"))


@posix_only
@pytest.mark.parametrize("name", [name for name in FILES if name != "convert"])
@pytest.mark.parametrize("output", ["/dev/stdout", "/dev/fd/1", "log.tsv"])
def test_a_stream_that_the_shell_opened_keeps_its_lines(run, name, output):
    command, extension, _ = FILES[name]
    log = Path(f"log{extension}")
    log.write_text("earlier\n")
    with redirected(1, log, "ab"):
        assert run(command.format(log if output == "log.tsv" else output)).code == 0
    earlier, written = log.read_text("utf-8").split("\n", 1)
    assert earlier == "earlier" and written and "\ufeff" not in written


@posix_only
@pytest.mark.parametrize(
    "command",
    [
        "annotate release --model model",
        "discover release --pipeline blank:fr",
        "matches release --model model -o out.tsv",
        "profile release",
        "train release -o out",
        f"{TRAIN_ON_LABELS} --labels release -o out",
        f"{TRAIN_ON_LABELS} --text release/found.txt -o out",
        "select release -o out",
        "evaluate gold.cupt gold.cupt --train release",
        "compare gold.cupt gold.cupt release/found.txt",
        "average release/found.txt",
        "explain --file release/found.txt --model model",
        "score-sample release/found.txt",
    ],
    ids=lambda command: command.split()[0],
)
@pytest.mark.parametrize("descriptor", [1, 2])
def test_no_command_reads_its_own_output(refused, command, descriptor):
    with redirected(descriptor, "release/found.txt", "wb"):
        assert "release/found.txt is both an input and" in refused(command)


def test_nor_what_another_program_copies_of_it(tmp_path):
    (copy := tmp_path / "tee.txt").touch()
    shards = Source([*[tmp_path / "gold.cupt"] * 10, copy]).shards()
    next(shards)
    append(copy)
    assert {part.path.name for shard in shards for part in shard} == {"gold.cupt"}


@posix_only
def test_standard_input_is_an_input(refused):
    with redirected(0, "gold.cupt", "rb"):
        assert "standard input is both" in refused("annotate --model model -o gold.cupt")


@pytest.mark.parametrize(
    "command",
    [f"{DISCOVER} -o a.txt --report ./a.txt", "profile gold.cupt -o a.tsv -o a.tsv"],
    ids=["discover", "profile"],
)
def test_two_outputs_with_one_name(refused, command):
    assert "two outputs" in refused(command)


@pytest.mark.parametrize(
    "command", [FILES["annotate"][0], FILES["discover"][0], FOLDERS["select"][0]]
)
def test_a_second_command_leaves_the_first_one_s_work(refused, command):
    with workspace(Path("out")) as folder:
        (folder / ".scratch-1").mkdir()
        (folder / ".scratch-1/new").write_text("half")
        assert "another command is writing out" in refused(command.format("out"))


@pytest.mark.parametrize("name", FOLDERS)
class TestFolders:
    @pytest.fixture
    def command(self, name):
        return FOLDERS[name][0]

    @pytest.fixture
    def file(self, name):
        return Path("out", FOLDERS[name][1])

    def test_an_earlier_output_is_replaced_until_it_is_edited(self, run, refused, command, file):
        assert [run(command.format("out")).code for _ in range(2)] == [0, 0]
        file.chmod(0o444)
        assert f"{file} is read-only" in refused(command.format("out"))
        file.chmod(0o644)
        append(file)
        assert f"{file} was edited" in refused(command.format("out"))

    def test_a_person_s_file_with_one_of_our_names_stays(self, refused, command, file):
        file.parent.mkdir(parents=True)
        append(file)
        assert "your own work" in refused(command.format("out"))

    def test_so_does_any_other(self, run, refused, name, command, file):
        assert run(command.format("out")).code == 0
        append(mine := file.with_name(".thesis.tex"))
        if name in SHARE_A_FOLDER:
            assert run(command.format("out")).code == 0 and mine.exists()
        else:
            assert f"{mine} may be your own work" in refused(command.format("out"))

    def test_the_current_folder_stays(self, run, refused, name, command):
        if name in SHARE_A_FOLDER:
            assert run(command.format(".")).code == 0 and Path("gold.cupt").exists()
        else:
            refused(command.format("."))

    def test_a_file_is_no_folder(self, refused, command):
        assert "Not a directory" in refused(command.format("other.txt"))


@pytest.mark.parametrize(
    "command",
    [
        "assemble pipeline -o pipeline --pipeline blank:fr",
        "assemble model -o pipeline --pipeline pipeline",
        "train gold.cupt --lexicon model/lexicon.jsonl -o model",
        f"{TRAIN_ON_LABELS} --text model/meta.json -o model",
        f"{TRAIN_ON_LABELS} --labels model/meta.json -o model",
        "fetch . corpus -o corpus",
    ],
)
def test_a_folder_that_we_wrote_is_not_replaced_while_it_is_an_input(run, refused, command):
    assert run("assemble model --pipeline blank:fr -o pipeline").code == 0
    assert run("fetch release FR -o corpus").code == 0
    assert "both an input and" in refused(command)


def test_the_library_guards_as_the_commands_do(tmp_path):
    (sheet := tmp_path / "a.tsv").write_bytes(REVIEWED["verdicts"])
    with pytest.raises(VmweError, match="verdicts"):
        write_candidates(sheet, [])
    nlp = with_finder()
    nlp.to_disk(saved := tmp_path / "saved")
    nlp = spacy.load(saved)
    nlp.get_pipe("vmwe").add("peigner la girafe")
    nlp.to_disk(saved)
    append(lexicon := saved / "vmwe/lexicon.jsonl")
    with pytest.raises(VmweError, match="was edited"):
        nlp.to_disk(saved)
    assert lexicon.read_text("utf-8").endswith("# mine\n")


class TestWhatRelease010Wrote:
    @pytest.fixture
    def saved(self, tmp_path):
        folder = shutil.copytree(RELEASED, tmp_path / "old")
        set_times(folder)
        return folder

    def test_an_unedited_model_is_replaced(self, saved):
        sample_model().save(saved)
        assert Model.load(saved).to_files() == sample_model().to_files()

    @pytest.mark.parametrize("name", ["lexicon.jsonl", "meta.json"])
    def test_an_edited_one_is_not(self, saved, name):
        (saved / name).write_bytes((saved / name).read_bytes().replace(b"fr", b"it"))
        with pytest.raises(VmweError, match="would be lost"):
            sample_model().save(saved)

    def test_nor_a_fresh_copy_of_one(self, saved):
        append(saved / "lexicon.jsonl", '{"canonical": "a b", "lemmas": ["a", "b"]}\n')
        set_times(saved)
        with pytest.raises(VmweError, match="would be lost"):
            sample_model().save(saved)

    def test_a_study_is_replaced_unless_its_settings_were_edited(self, run, refused):
        shutil.copytree("study", "edited")
        assert run("select gold.cupt -o study").code == 0
        Path("edited/best.cfg").write_text('[vmwe]\npreset = "default"\n')
        assert "would be lost" in refused("select gold.cupt -o edited")

    def test_a_corpus_is_fetched_again(self, run):
        assert run("fetch release FR -o corpus").code == 0
        Path("corpus/.spacy-vmwe.json").unlink()
        assert run("fetch release FR -o corpus").code == 0


def set_times(folder):
    for path in folder.iterdir():
        os.utime(path, (1e9, 1e9))
