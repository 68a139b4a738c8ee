import gzip
import re
import shutil
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from threading import Thread

import pytest
from samples import SAMPLE

from spacy_vmwe import VmweError
from spacy_vmwe.formats.parseme import fetch

PARTS = {"train/train.cupt": "train", "train/dev.cupt": "dev", "test.cupt": "test"}


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.path.startswith("/broken/"):
            self.send_error(500)
        elif self.path.startswith("/cut/"):
            self.send_response(200)
            self.send_header("Content-Length", "1000000")
            self.end_headers()
            self.wfile.write((SAMPLE / "dev.cupt").read_bytes())
        else:
            super().do_GET()

    def log_message(self, *_):
        pass


@pytest.fixture
def source(tmp_path):
    return shutil.copytree(SAMPLE, tmp_path / "source" / "FR")


@pytest.fixture
def address(source, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), partial(Handler, directory=source.parent)) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def contents(folder):
    files = filter(lambda path: path.is_file(), folder.rglob("[!.]*"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


EXPECTED = {name: (SAMPLE / f"{part}.cupt").read_bytes() for name, part in PARTS.items()}


def test_downloads(address, cli, tmp_path):
    cli("fetch", f"{address}/", "FR", "-o", tmp_path / "out")
    assert contents(tmp_path / "out") == EXPECTED


def test_development_set_is_optional_and_an_old_one_goes(address, source, tmp_path):
    fetch(address, "FR", tmp_path / "out")
    (source / "dev.cupt").unlink()
    fetch(address, "FR", tmp_path / "out")
    assert contents(tmp_path / "out").keys() == {"train/train.cupt", "test.cupt"}


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("/elsewhere", "there is no .*/elsewhere/FR/train.cupt"),
        ("/broken", "cannot download .*500"),
        ("/cut", "cannot download .*IncompleteRead"),
    ],
)
def test_failure_keeps_the_earlier_corpus(address, path, message, tmp_path):
    fetch(address, "FR", tmp_path / "out")
    with pytest.raises(VmweError, match=message):
        fetch(address + path, "FR", tmp_path / "out")
    assert contents(tmp_path / "out") == EXPECTED


@pytest.mark.parametrize("content", [b"<!doctype html>\n<p>Sign in", b"", b"\x89PNG\0\xff"])
def test_other_content_is_refused_by_its_address(address, source, content, tmp_path):
    (source / "test.cupt").write_bytes(content)
    with pytest.raises(VmweError, match=f"{address}/FR/test.cupt"):
        fetch(address, "FR", tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_mistyped_language_fails_in_one_line(address, cli, tmp_path):
    result = cli("fetch", address, "F R é", "-o", tmp_path / "out", check=False)
    assert result.stderr.startswith("error: there is no")


def test_local_folder_with_a_gzipped_stand_in(source, tmp_path):
    train = source / "train.cupt"
    (source / "train-text.cupt.gz").write_bytes(gzip.compress(train.read_bytes()))
    train.unlink()
    fetch(str(source.parent), "FR", tmp_path / "out")
    assert contents(tmp_path / "out")["train/train-text.cupt"] == EXPECTED["train/train.cupt"]


@pytest.mark.parametrize("is_remote", [False, True])
def test_a_blind_test_file_stands_in_until_there_is_a_labelled_one(
    address, source, is_remote, tmp_path, caplog
):
    origin = address if is_remote else str(source.parent)
    blind = re.sub(rb"(?m)^(\d.*\t)[^\t\n]+$", rb"\1_", EXPECTED["test.cupt"])
    (source / "test.blind.cupt").write_bytes(blind)
    fetch(origin, "FR", tmp_path / "out")
    assert contents(tmp_path / "out") == EXPECTED
    (source / "test.cupt").unlink()
    fetch(origin, "FR", tmp_path / "out")
    assert contents(tmp_path / "out")["test.blind.cupt"] == blind
    assert "no labels to score against" in caplog.text


def test_truncated_gzip_is_named(source, tmp_path):
    train = source / "train.cupt"
    (source / "train.cupt.gz").write_bytes(gzip.compress(train.read_bytes())[:-500])
    train.unlink()
    with pytest.raises(VmweError, match=r"train\.cupt\.gz.*truncated"):
        fetch(str(source.parent), "FR", tmp_path / "out")


@pytest.mark.parametrize("target", ["FR", "."])
def test_never_replaces_other_files(source, target):
    before = contents(source)
    with pytest.raises(VmweError, match="both an input and"):
        fetch(str(source.parent), "FR", source.parent / target)
    assert contents(source) == before
