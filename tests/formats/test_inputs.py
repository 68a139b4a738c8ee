import bz2
import gzip
import lzma

import pytest

from spacy_vmwe.errors import InputError
from spacy_vmwe.formats import cupt
from spacy_vmwe.formats.documents import read_documents
from spacy_vmwe.formats.files import STANDARD_STREAM
from spacy_vmwe.formats.inputs import InputFormat, expand
from spacy_vmwe.formats.wordlist import read_wordlist
from spacy_vmwe.shards import Source


def test_links_give_each_file_once_under_its_own_name(tmp_path):
    texts = tmp_path / "texts"
    for file in (texts / "year/a.txt", tmp_path / "elsewhere/b.txt"):
        file.parent.mkdir(parents=True)
        file.touch()
    for name, target in [("latest", "year"), ("a.txt", "year/a.txt"), ("more", "../elsewhere")]:
        (texts / name).symlink_to(target)
    expected = [texts / "more/b.txt", texts / "year/a.txt"]
    assert expand([texts / "*/*.txt"]) == expected
    (texts / "year/loop").symlink_to("..")
    assert expand([texts]) == expected


@pytest.mark.parametrize("read", [read_documents, read_wordlist])
@pytest.mark.parametrize(
    ("name", "format"),
    [
        ("a.docx", "Word"),
        ("a.xlsx", "Excel"),
        ("a.PDF", "PDF"),
        ("a.txt.xz", "xz"),
        ("a.html.gz", "HTML"),
    ],
)
def test_a_foreign_format_is_named(tmp_path, read, name, format):
    with pytest.raises(InputError, match=f":1: .*{format}.*not plain text"):
        list(read(tmp_path / name))


def test_markup_is_text_for_whoever_says_so(tmp_path):
    (tmp_path / "a.html").write_text("<p>Hi")
    assert next(read_documents(tmp_path / "a.html", format=InputFormat.TEXT)).text == "<p>Hi"


@pytest.mark.parametrize("read", [read_documents, read_wordlist, cupt.read])
@pytest.mark.parametrize(
    ("content", "format"),
    [
        (b"%PDF-1.4\n\n1 0 obj", "PDF"),
        (b"PK\x03\x04\0\xff", "zip"),
        (gzip.compress(b"a", mtime=0), "gzip"),
        (bz2.compress(b"a"), "bzip2"),
        (lzma.compress(b"a"), "xz"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_so_is_a_misnamed_or_piped_one(tmp_path, monkeypatch, read, content, format):
    (path := tmp_path / "a.txt").write_bytes(content)
    with path.open() as stdin:
        monkeypatch.setattr("sys.stdin", stdin)
        for name in (path, STANDARD_STREAM):
            with pytest.raises(InputError, match=f":1: this is .*{format}.*not plain text"):
                list(read(name))


@pytest.mark.parametrize("name", ["a.txt", "a.cupt"])
def test_a_misnamed_file_is_skipped_whole(tmp_path, name):
    (path := tmp_path / name).write_bytes(b"%PDF-1.4\n\n1 0 obj")
    ((part,),) = Source([path], skip_broken=True).shards()
    assert not part.documents and "PDF" in part.skipped[0].message
