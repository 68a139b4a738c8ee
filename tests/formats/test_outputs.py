import errno
import gzip
import os
import stat
import subprocess
import sys

import pytest

from spacy_vmwe.errors import VmweError
from spacy_vmwe.formats.files import read_lines
from spacy_vmwe.formats.outputs import replacing_folder, writing

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files and limits")


def saved(folder, data, name="a.txt"):
    path = folder / name
    path.write_bytes(data)
    return path


@pytest.mark.parametrize("name", ["new/folder/a.txt", "a.txt.gz", "a" * 250])
def test_what_is_written_reads_back(name, tmp_path):
    with writing(tmp_path / name) as output:
        output.write("été\n")
    assert list(read_lines(tmp_path / name)) == ["été"]


def test_equal_text_gives_equal_gzip(tmp_path):
    for name in "a.gz", "b.gz":
        with writing(tmp_path / name) as output:
            output.write("été\n")
    assert (tmp_path / "a.gz").read_bytes() == (tmp_path / "b.gz").read_bytes()


def test_verdicts_that_are_saved_during_a_job_stay(tmp_path):
    with pytest.raises(VmweError, match="verdicts"), writing(tmp_path / "a.tsv"):
        path = saved(tmp_path, b"expression,verdict\na b,yes\n", "a.tsv")
    assert path.read_bytes().endswith(b"yes\n")


@pytest.mark.parametrize("failure", [KeyboardInterrupt, VmweError])
@pytest.mark.parametrize("name", ["a.txt", "new.txt", "new.gz"])
def test_an_interrupted_write_changes_nothing(name, failure, tmp_path):
    path = saved(tmp_path, b"earlier")
    with pytest.raises(failure), writing(tmp_path / name) as output:
        output.write("later" * 10_000)
        raise failure
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_bytes() == b"earlier"


@posix_only
@pytest.mark.parametrize("name", ["a.txt", "a.gz"])
@pytest.mark.parametrize("size", [200, 200_000], ids=["on closing", "midway"])
def test_a_full_disk_leaves_the_earlier_file(name, size, tmp_path):
    # A limit on file size makes the system refuse writes as a full disk does.
    script = (
        "import os, resource, sys\n"
        "from pathlib import Path; from spacy_vmwe.formats.outputs import writing\n"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))\n"
        f"with writing(Path(sys.argv[1])) as output: output.write(os.urandom({size}).hex())"
    )
    earlier = gzip.compress(b"earlier") if name == "a.gz" else b"earlier"
    path = saved(tmp_path, earlier, name)
    result = subprocess.run([sys.executable, "-c", script, path], capture_output=True, text=True)
    assert f"Errno {errno.EFBIG}" in result.stderr
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_bytes() == earlier


@posix_only
def test_links_and_permissions_stay(tmp_path):
    path, link = saved(tmp_path, b"earlier"), tmp_path / "link.txt"
    path.chmod(0o600)
    link.symlink_to(path)
    with writing(link) as output:
        output.write("later")
    assert link.is_symlink()
    assert (path.read_text(), stat.S_IMODE(path.stat().st_mode)) == ("later", 0o600)


@posix_only
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    path = tmp_path / "pipe"
    os.mkfifo(path)
    with open(os.open(path, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        with writing(path) as output:
            output.write("text")
        assert reader.read() == b"text"
    assert path.is_fifo()


@pytest.fixture
def folder(tmp_path):
    replace_folder(tmp_path / "model", "earlier")
    return tmp_path / "model"


def replace_folder(folder, name="later"):
    with replacing_folder(folder) as new:
        saved(new, b"", name)


def test_a_folder_is_replaced_whole(folder):
    replace_folder(folder)
    assert sorted(folder.parent.rglob("[!.]*")) == [folder, folder / "later"]


def test_an_interrupt_between_the_renames_restores_the_folder(folder, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(os, "replace", interrupt)
    with pytest.raises(KeyboardInterrupt):
        replace_folder(folder)
    assert sorted(folder.parent.rglob("[!.]*")) == [folder, folder / "earlier"]


def test_a_file_does_not_replace_a_folder(folder):
    with pytest.raises(OSError), writing(folder):
        pass
    assert (folder / "earlier").exists()
