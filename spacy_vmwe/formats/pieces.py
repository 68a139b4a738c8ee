"""Cut a long document where sentences end. The parser's memory grows with a text's length."""

import re
from collections.abc import Iterator

from .documents import Document

MAX_CHARACTERS = 50_000
"""A longer document is parsed in pieces."""
MAX_UNSPACED = 1_000
"""spaCy's tokenizer takes quadratic time on a longer run of signs, so that is cut too."""

_CLOSERS = r"[\"'»”’)\]]*"
_UNSPACED_END = r"[。！？]|\n[^\S\n]*\n"
_SENTENCE_END = rf"[.!?…؟۔।]{_CLOSERS}\s|{_UNSPACED_END}"
# An abbreviation seldom ends in five small letters, and a sentence seldom starts with one.
_SURE_END = rf"(?:(?<=[^\WA-Z\d]{{5}})\.|[!?؟۔।]){_CLOSERS}\s+(?=[^\Wa-z\d])|{_UNSPACED_END}"
# Each finds the last place of its kind. The best kind comes first.
_CUTS = [re.compile(rf"(?s:.*)(?:{cut})\s*") for cut in (_SURE_END, _SENTENCE_END, r"\n", r"\s")]
_LAST_SENTENCE = re.compile(rf"(?:{_SENTENCE_END})\s*\Z")
_UNSPACED = re.compile(rf"(?<!\S)\S{{{MAX_UNSPACED + 1}}}")


def cut_document(document: Document) -> Iterator[Document]:
    """Pieces whose texts add up to the document's. Only the first has its fields."""
    text, start = document.text, 0
    while (end := _piece_end(text, start)) < len(text):
        fields = {**document.fields, "text": ""} if not start else {}
        yield document._replace(text=text[start:end], fields=fields, start=start, is_continued=True)
        start = end
    yield document._replace(text=text[start:], fields={}, start=start) if start else document


def is_forced(piece: Document) -> bool:
    """Whether the cut after a piece falls inside a sentence."""
    return piece.is_continued and not _LAST_SENTENCE.search(piece.text[-MAX_UNSPACED:])


def _piece_end(text: str, start: int) -> int:
    window = text[start : start + MAX_CHARACTERS]
    if len(window) > MAX_UNSPACED and (run := _UNSPACED.search(window)):
        earliest, latest = run.start(), run.start() + MAX_UNSPACED
    elif start + len(window) < len(text):
        earliest, latest = MAX_CHARACTERS // 2, MAX_CHARACTERS
    else:
        return len(text)
    ends = (pattern.match(window, earliest, latest) for pattern in _CUTS)
    return start + next((end.end() for end in ends if end), latest)
