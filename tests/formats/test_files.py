import errno
import gzip
import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from spacy_vmwe.errors import InputError, VmweError
from spacy_vmwe.formats.files import extension, read_lines
from spacy_vmwe.formats.outputs import replacing, writing

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files and limits")


def saved(folder, data, name="a.txt"):
    path = folder / name
    path.write_bytes(data)
    return path


@pytest.mark.parametrize(
    ("name", "expected"), [("a.cupt", ".cupt"), ("a.b.CUPT.GZ", ".cupt"), ("a.gz", ""), ("-", "")]
)
def test_extension(name, expected):
    assert extension(Path(name)) == expected


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_line_ends_and_marks(end, mark, tmp_path):
    # Enough lines for several batches. Unicode's other line separators are text.
    lines = ["été", "", " a\u2028b\x85c\f "] * 3000
    assert list(read_lines(saved(tmp_path, (mark + end.join(lines)).encode()))) == lines


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_must_be_named(encoding, tmp_path):
    path = saved(tmp_path, "été\nhiver\n".encode(encoding))
    assert list(read_lines(path, encoding)) == ["été", "hiver"]
    with pytest.raises(InputError, match=r"a\.txt:1: not utf-8 text; .*--encoding"):
        list(read_lines(path))


@pytest.mark.parametrize("end", [b"\n", b"\r\n", b"\r"])
@pytest.mark.parametrize("bad", [b"\xe9t\xe9", b"\0", b"\xc3"])
def test_bad_bytes_are_located(bad, end, tmp_path):
    with pytest.raises(InputError, match=r"a\.txt:5001: not utf-8"):
        list(read_lines(saved(tmp_path, (b"fine" + end) * 5000 + bad)))


@pytest.mark.parametrize("encoding", ["klingon", "hex"])
def test_unknown_encoding(encoding, tmp_path):
    with pytest.raises(VmweError, match="unknown encoding"):
        list(read_lines(saved(tmp_path, b"a"), encoding))


PACKED = gzip.compress(b"line\n" * 100)


@pytest.mark.parametrize("data", [PACKED[:-9], PACKED[:-8] + bytes(8), PACKED[:10] + b"\xff", b"a"])
def test_damaged_gzip(data, tmp_path):
    with pytest.raises(InputError, match=r"a\.gz:\d+: damaged or truncated gzip"):
        list(read_lines(saved(tmp_path, data, "a.gz")))


def test_standard_input_is_answered_line_by_line():
    script = (
        "from spacy_vmwe.files import *\n"
        "for line in read_lines(STANDARD_STREAM): print(line.upper(), flush=True)\n"
        "next(read_lines(STANDARD_STREAM))"
    )
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", script], text=True, **pipes) as process:
        print("one", file=process.stdin, flush=True)
        assert process.stdout.readline() == "ONE\n"
        assert "standard input can be read only once" in process.communicate()[1]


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


def test_the_output_may_be_the_input(tmp_path):
    path = saved(tmp_path, b"line\n" * 10_000)
    with writing(path) as output:
        output.writelines(f"{line.upper()}\n" for line in read_lines(path))
    assert path.read_bytes() == b"LINE\n" * 10_000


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
        "from spacy_vmwe.files import Path, writing\n"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))\n"
        f"with writing(Path(sys.argv[1])) as output: output.write(os.urandom({size}).hex())"
    )
    path = saved(tmp_path, b"earlier", name)
    result = subprocess.run([sys.executable, "-c", script, path], capture_output=True, text=True)
    assert f"Errno {errno.EFBIG}" in result.stderr
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_bytes() == b"earlier"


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
    (tmp_path / "model").mkdir()
    saved(tmp_path / "model", b"", "earlier")
    return tmp_path / "model"


def replace_folder(folder):
    with replacing(folder) as new:
        new.mkdir()
        saved(new, b"", "later")


def test_a_folder_is_replaced_whole(folder):
    replace_folder(folder)
    assert sorted(folder.parent.rglob("*")) == [folder, folder / "later"]


def test_an_interrupt_between_the_renames_restores_the_folder(folder, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(os, "replace", interrupt)
    with pytest.raises(KeyboardInterrupt):
        replace_folder(folder)
    assert sorted(folder.parent.rglob("*")) == [folder, folder / "earlier"]


def test_a_file_does_not_replace_a_folder(folder):
    with pytest.raises(OSError), writing(folder):
        pass
    assert (folder / "earlier").exists()
