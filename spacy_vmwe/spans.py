"""How expressions sit in a Doc.

Each is a Span from its first member to its last. Everything else is written in the span's
`kb_id_`, because extension values do not survive a default DocBin and collide when two spans have
equal bounds. Users' DocBins keep these strings, so their layout is versioned:

    vmwe1|0-8,18-23|0.97|corpus|prendre décision

holds the members' characters counted from the span's start, the score, source and canonical form.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from spacy.tokens import Doc, Span, Token

from .expression import Expression

DEFAULT_KEY = "vmwe"

_MARK = "vmwe1|"


def set_expressions(doc: Doc, expressions: Iterable[Expression], key: str = DEFAULT_KEY) -> None:
    doc.spans[key] = [_to_span(doc, expression) for expression in expressions]


def get_expressions(doc: Doc, key: str = DEFAULT_KEY) -> list[Expression]:
    """A span that something else made counts as an expression of all its words."""
    expressions = []
    for span in doc.spans.get(key, ()):
        if tokens := _tokens(span) or [token for token in span if not token.is_space]:
            expression = Expression(tuple(token.i for token in tokens), span.label_)
            if found := _decode(span):
                expression = Expression(*expression[:2], found.lemma, found.score, found.source)
            expressions.append(expression)
    return expressions


def covering(doc: Doc, ranges: Iterable[tuple[int, int]]) -> list[Token]:
    """The tokens that hold these characters, each once, however the Doc is tokenised."""
    spans = (doc.char_span(start, end, alignment_mode="expand") for start, end in ranges)
    tokens = {token.i: token for span in spans for token in span or () if not token.is_space}
    return [tokens[i] for i in sorted(tokens)]


def offsets(doc: Doc, members: Iterable[int]) -> list[tuple[int, int]]:
    return [(token.idx, token.idx + len(token)) for token in map(doc.__getitem__, members)]


def register_extensions() -> None:
    for name, getter in (
        ("vmwe_tokens", _tokens),
        ("vmwe_lemma", _lemma),
        ("vmwe_score", _score),
        ("vmwe_source", _source),
    ):
        Span.set_extension(name, getter=getter, force=True)
    Token.set_extension("vmwes", getter=_spans_of, force=True)


class _Decoded(NamedTuple):
    ranges: list[tuple[int, int]]
    score: float
    source: str
    lemma: str


def _to_span(doc: Doc, expression: Expression) -> Span:
    members, category, lemma, score, source = expression
    ranges = offsets(doc, members)
    first = ranges[0][0]
    relative = ",".join([f"{start - first}-{end - first}" for start, end in ranges])
    encoded = f"{_MARK}{relative}|{score}|{source}|{lemma}"
    return Span(doc, members[0], members[-1] + 1, label=category, kb_id=encoded)


def _decode(span: Span) -> _Decoded | None:
    if not span.kb_id_.startswith(_MARK):
        return None
    _, relative, score, source, lemma = span.kb_id_.split("|", 4)
    # Merging tokens leaves a span's token indices stale, but not its characters.
    first, bounds = span.start_char, (bound.split("-") for bound in relative.split(","))
    ranges = [(first + int(start), first + int(end)) for start, end in bounds]
    return _Decoded(ranges, float(score), source, lemma)


def _tokens(span: Span) -> list[Token]:
    return covering(span.doc, found.ranges) if (found := _decode(span)) else []


def _lemma(span: Span) -> str | None:
    return found.lemma if (found := _decode(span)) else None


def _score(span: Span) -> float | None:
    return found.score if (found := _decode(span)) else None


def _source(span: Span) -> str | None:
    return found.source if (found := _decode(span)) else None


_Index = dict[int, list[tuple[str, int]]]
_indices: WeakKeyDictionary[Doc, tuple[list[Any], _Index]] = WeakKeyDictionary()


def _spans_of(token: Token) -> list[Span]:
    """The Doc is indexed once, or asking each token of a long one would take quadratic time."""
    doc = token.doc
    state = [len(doc), *((key, group, len(group)) for key, group in doc.spans.items())]
    if doc not in _indices or _indices[doc][0] != state:
        index: _Index = defaultdict(list)
        for key, group in doc.spans.items():
            for place, span in enumerate(group):
                for member in _tokens(span):
                    index[member.i].append((key, place))
        _indices[doc] = state, index
    return [doc.spans[key][place] for key, place in _indices[doc][1].get(token.i, ())]
