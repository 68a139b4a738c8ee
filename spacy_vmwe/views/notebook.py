"""Docs as HTML that a notebook displays."""

from collections.abc import Iterable
from typing import NamedTuple

from spacy.tokens import Doc, Span

from ..expression import Expression
from ..parsing.spans import DEFAULT_KEY, expressions_in, offsets
from . import html


class Page(str):
    """A whole HTML page. A notebook displays its documents."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        return html.STYLE + self.removeprefix(html.HEAD).removesuffix(html.TAIL)


class _Passage(NamedTuple):
    span: Span
    text: str
    expressions: list[Expression]

    def offsets(self, expression: Expression) -> list[tuple[int, int]]:
        first = self.span.start_char
        return [(a - first, b - first) for a, b in offsets(self.span.doc, expression.members)]

    def time(self, expression: Expression) -> None:
        return None


def render(docs: Doc | Span | Iterable[Doc | Span], *, spans_key: str = DEFAULT_KEY) -> Page:
    """The expressions in their text, as a self-contained page. A Span may be a sentence."""
    chosen = [docs] if isinstance(docs, Doc | Span | str) else docs
    documents = []
    for doc in chosen:
        expressions = expressions_in(doc, spans_key)
        documents.append(html.document(_Passage(doc[:], doc.text, expressions)))
    return Page("".join([html.HEAD, *documents, html.TAIL]))
