"""A Doc's results as plain values: lexical units for search, and records for tables."""

from collections.abc import Callable
from typing import Any

from spacy.tokens import Doc, Span, Token

from ..parsing.spans import DEFAULT_KEY, expressions_in, offsets


def lemmas(
    doc: Doc | Span,
    *,
    joiner: str = " ",
    keep: Callable[[Token], bool] | None = None,
    min_score: float = 0.0,
    spans_key: str = DEFAULT_KEY,
) -> list[str]:
    """The lemmas in order, with each expression as one unit at the place of its first member.

    `keep` chooses among the other words. White space is never a unit.
    """
    starting: dict[int, list[str]] = {}
    members: set[int] = set()
    for expression in expressions_in(doc, spans_key):
        if expression.score >= min_score:
            unit = joiner.join(expression.lemma.split())
            starting.setdefault(expression.members[0], []).append(unit)
            members.update(expression.members)
    units: list[str] = []
    for token in doc:
        if token.i in members:
            units += starting.get(token.i, ())
        elif token.text.strip() and (keep is None or keep(token)):
            units.append(token.lemma_ or token.text)
    return units


def records(doc: Doc | Span, *, spans_key: str = DEFAULT_KEY) -> list[dict[str, Any]]:
    """A dict for each expression, ready for JSON or a DataFrame. Offsets count from the Doc."""
    return [
        {
            "lemma": expression.lemma,
            "headword": expression.headword or expression.lemma,
            "category": expression.category,
            "score": expression.score,
            "source": expression.source,
            "words": [doc.doc[i].text for i in expression.members],
            "tokens": list(expression.members),
            "members": list(map(list, offsets(doc.doc, expression.members))),
            "data": dict(expression.data),
        }
        for expression in expressions_in(doc, spans_key)
    ]
