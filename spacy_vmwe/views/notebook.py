"""Docs as HTML that a notebook displays."""

from collections.abc import Iterable
from typing import NamedTuple

from spacy.tokens import Doc, Span

from ..expression import Expression
from ..parsing.spans import DEFAULT_KEY, expressions_in, offsets
from . import html
from .marking import mark


class Page(str):
    """A whole HTML page. A notebook displays its documents."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        return html.fragment(self)


class _Passage(NamedTuple):
    doc: Doc
    start: int
    text: str
    expressions: list[Expression]

    def offsets(self, expression: Expression) -> list[tuple[int, int]]:
        return [(a - self.start, b - self.start) for a, b in offsets(self.doc, expression.members)]

    def time(self, expression: Expression) -> None:
        return None


def render(docs: Doc | Span | Iterable[Doc | Span], *, spans_key: str = DEFAULT_KEY) -> Page:
    """The expressions in their text, as a self-contained page. A Span may be a sentence."""
    chosen = [docs] if isinstance(docs, Doc | Span | str) else docs
    documents = []
    for doc in chosen:
        expressions, text = expressions_in(doc, spans_key), doc.text
        whole, start = (doc, 0) if isinstance(doc, Doc) else (doc.doc, doc.start_char)
        marked = mark(_Passage(whole, start, text, expressions)) if expressions else ()
        documents.append(html.Shown(text, marked, lang=doc.vocab.lang))
    return Page("".join(html.page(documents, lang=documents[0].lang if documents else "")))
