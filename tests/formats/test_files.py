import gzip
import os
import subprocess
import sys
from pathlib import Path

import pytest

from spacy_vmwe.errors import InputError, VmweError
from spacy_vmwe.formats.files import extension, read_lines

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
        "from spacy_vmwe.formats.files import *\n"
        "for line in read_lines(STANDARD_STREAM): print(line.upper(), flush=True)\n"
        "next(read_lines(STANDARD_STREAM))"
    )
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", script], text=True, **pipes) as process:
        print("one", file=process.stdin, flush=True)
        assert process.stdout.readline() == "ONE\n"
        assert "standard input can be read only once" in process.communicate()[1]
