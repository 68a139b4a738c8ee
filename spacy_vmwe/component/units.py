"""A text as lexical units, for search, topic models and vocabulary lists."""

from collections.abc import Callable

from spacy.tokens import Doc, Span, Token

from ..parsing.spans import DEFAULT_KEY, expressions_in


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
