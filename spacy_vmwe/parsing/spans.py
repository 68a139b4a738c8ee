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

from ..errors import VmweError
from ..expression import Expression

DEFAULT_KEY = "vmwe"

_MARK = "vmwe1|"


def set_expressions(doc: Doc, expressions: Iterable[Expression], key: str = DEFAULT_KEY) -> None:
    doc.spans[key] = [_to_span(doc, expression) for expression in expressions]


def get_expressions(doc: Doc, key: str = DEFAULT_KEY) -> list[Expression]:
    """A span that something else made counts as an expression of all its words."""
    return [found for found in _read(doc.spans.get(key, ())) if found.members]


def expressions_in(text: Doc | Span, key: str = DEFAULT_KEY) -> list[Expression]:
    """Those that lie wholly in an annotated Doc, or in a part of one. Each has a canonical form."""
    if not isinstance(text, Doc | Span):
        raise TypeError(f"expected a Doc or a Span, not {type(text).__name__}; call nlp(text)")
    doc, start, end = text.doc, text[:].start, text[:].end
    if key not in doc.spans:
        raise VmweError(f'the Doc has no spans[{key!r}]; add the component: nlp.add_pipe("vmwe")')
    if isinstance(text, Span):
        index = _index(doc)
        places = {place for i in range(start, end) for k, place in index.get(i, ()) if k == key}
        expressions = [_to_expression(doc.spans[key][place]) for place in sorted(places)]
    else:
        expressions = get_expressions(doc, key)
    inside = (e for e in expressions if start <= e.members[0] and e.members[-1] < end)
    return [
        e._replace(lemma=e.lemma or " ".join(doc[i].lemma_ or doc[i].text for i in e.members))
        for e in inside
    ]


def covering(doc: Doc, ranges: Iterable[tuple[int, int]]) -> list[Token]:
    """The tokens that hold these characters, each once, however the Doc is tokenised."""
    spans = (doc.char_span(start, end, alignment_mode="expand") for start, end in ranges)
    # A bare Vocab does not set `is_space`.
    tokens = {token.i: token for span in spans for token in span or () if token.text.strip()}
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
    members, category, lemma, score, source, *_ = expression
    ranges = offsets(doc, members)
    first = ranges[0][0]
    relative = ",".join([f"{start - first}-{end - first}" for start, end in ranges])
    encoded = f"{_MARK}{relative}|{score}|{source}|{lemma}"
    return Span(doc, members[0], members[-1] + 1, label=category, kb_id=encoded)


def _read(group: Iterable[Span]) -> list[Expression]:
    try:
        return list(map(_to_expression, group))
    except IndexError:
        raise VmweError(
            "merging tokens has left a span beyond the Doc's end; merge before the vmwe "
            "component runs, or run it again"
        ) from None


def _to_expression(span: Span) -> Expression:
    if found := _decode(span):
        members = tuple(token.i for token in covering(span.doc, found.ranges))
        return Expression(members, span.label_, found.lemma, found.score, found.source)
    tokens = covering(span.doc, [(span.start_char, span.end_char)])
    return Expression(tuple(token.i for token in tokens), span.label_)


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


def _index(doc: Doc) -> _Index:
    """Each token's spans, by key and place. Without it, asking all would take quadratic time."""
    state = [len(doc), *((key, group, len(group)) for key, group in doc.spans.items())]
    if doc not in _indices or _indices[doc][0] != state:
        index: _Index = defaultdict(list)
        for key, group in doc.spans.items():
            for place, expression in enumerate(_read(group)):
                for member in expression.members:
                    index[member].append((key, place))
        _indices[doc] = state, index
    return _indices[doc][1]


def _spans_of(token: Token) -> list[Span]:
    spans = (token.doc.spans[key][place] for key, place in _index(token.doc).get(token.i, ()))
    return [span for span in spans if span.kb_id_.startswith(_MARK)]
