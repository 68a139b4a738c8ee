import gzip

import pytest

from spacy_vmwe.errors import InputError
from spacy_vmwe.formats.documents import Document, read_documents


@pytest.fixture
def read(tmp_path):
    def read(data, name="a.txt", **options):
        path = tmp_path / name
        path.write_bytes(data if isinstance(data, bytes) else data.encode())
        return list(read_documents(path, **options))

    return read


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_blank_lines_separate_paragraphs(end, read):
    text = "\ufeff\nHe gave\nup.\n \t\u00a0\n\n  # She did not.".replace("\n", end)
    assert read(text) == [Document("He gave\nup.", {}, 2), Document("  # She did not.", {}, 6)]


def test_one_document_a_line(read):
    expected = [Document("a", {}, 1), Document("b", {}, 3), Document("c", {}, 4)]
    assert read("a\n\nb\nc\n", per_line=True) == expected


@pytest.mark.parametrize("name", ["a.txt", "a.jsonl"])
@pytest.mark.parametrize("text", ["", "\ufeff", "\n \n"])
def test_empty_files(text, name, read):
    assert read(text, name) == []


def test_fifty_megabytes_on_one_line(read):
    [document] = read(b"Il y a du vent. " * 3_200_000)
    assert len(document.text) == 51_200_000


def test_jsonl_keeps_its_other_fields(read):
    text = '\ufeff{"id": 7, "text": "a\\n\\nb\u2028\\ud83d\\ude00"}\r\n\r\n {"text": ""} '
    first = "a\n\nb\u2028😀"
    expected = [Document(first, {"id": 7, "text": first}, 1), Document("", {"text": ""}, 3)]
    assert read(text, "a.jsonl") == expected
    assert read(gzip.compress(text.encode()), "A.JSONL.gz") == expected


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        (b'{"text": "a"', "not one JSON object a line .* at column 13"),
        (b'{"text": "a"},', "not one JSON object a line"),
        (b'["text"]', "expected an object"),
        (b'{"Text": "a"}', 'under "text"'),
        (b'{"text": null}', 'under "text"'),
        (b'{"text": "\xe9"}', "not utf-8 text"),
        (b'{"text": "\\ud83d"}', "half of a surrogate pair"),
        (b'{"text": "a", "title": "\\uDE00"}', "half of a surrogate pair"),
        pytest.param(b"[" * 100_000, "JSON", id="deep"),
        pytest.param(b"1" * 5000, "too long a number", id="long"),
    ],
)
def test_a_broken_line_is_located_or_skipped(line, problem, read):
    data = b'{"text": "a"}\n' + line + b'\n{"text": "b"}\n'
    with pytest.raises(InputError, match=rf"a\.jsonl:2: .*{problem}"):
        read(data, "a.jsonl")
    skipped = []
    assert [d.text for d in read(data, "a.jsonl", on_error=skipped.append)] == ["a", "b"]
    assert len(skipped) == 1


def test_undecodable_bytes_cost_one_paragraph(read):
    skipped = []
    assert [d.text for d in read(b"a\n\nb\n\xe9\n\nc", on_error=skipped.append)] == ["a", "c"]
    assert "a.txt:4: not utf-8" in str(*skipped)
