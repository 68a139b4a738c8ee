"""How expressions sit in a Doc.

Each is a Span from its first member to its last. Everything else is written in the span's
`kb_id_`, because extension values do not survive a default DocBin and collide when two spans have
equal bounds. Users' DocBins keep these strings, so their layout is versioned:

    vmwe2|0-8,18-23|0.97|["user", "prendre décision", "prendre une décision", [["id", "7"]]]

holds the members' characters counted from the span's start, the score, and in JSON the source,
canonical form, headword and data. The first layout had only a source and a canonical form:

    vmwe1|0-8,18-23|0.97|corpus|prendre décision
"""

import json
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple
from weakref import ref

from spacy.tokens import Doc, Span, SpanGroup, Token

from ..errors import VmweError
from ..expression import NOT_MWE, Data, Expression

DEFAULT_KEY = "vmwe"

_MARK, _FIRST_MARK = "vmwe2|", "vmwe1|"
_MARKS = (_MARK, _FIRST_MARK)
_CACHED_ENTRIES = 20_000
_STALE = (
    "merging tokens has left a span beyond the Doc's end; merge before the vmwe component runs, "
    "or run it again"
)


def set_expressions(doc: Doc, expressions: Iterable[Expression], key: str = DEFAULT_KEY) -> None:
    # The shortest way in, as most Docs have no expression and this is all that they cost.
    doc.spans.data[key] = group = SpanGroup(doc, name=key)
    for expression in expressions:
        group.append(_to_span(doc, expression))


def get_expressions(doc: Doc, key: str = DEFAULT_KEY) -> list[Expression]:
    """A span that something else made counts as an expression of all its words."""
    return _expressions(doc.spans.get(key, ()))


def expressions_in(text: Doc | Span, key: str = DEFAULT_KEY) -> list[Expression]:
    """Those that lie wholly in an annotated Doc, or in a part of one. Each has a canonical form."""
    if not isinstance(text, Doc | Span):
        raise TypeError(f"expected a Doc or a Span, not {type(text).__name__}; call nlp(text)")
    doc, start, end = text.doc, text[:].start, text[:].end
    if key not in doc.spans:
        raise VmweError(f'the Doc has no spans[{key!r}]; add the component: nlp.add_pipe("vmwe")')
    if isinstance(text, Span):
        index = _Index.of(group := doc.spans[key])
        if index.is_stale:
            raise VmweError(_STALE)
        expressions = _expressions(index.spans(group, start, end))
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
        ("vmwe_headword", _headword),
        ("vmwe_data", _data),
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
    headword: str
    data: Data


def _to_span(doc: Doc, found: Expression) -> Span:
    members = found.members
    ranges = offsets(doc, members)
    first = ranges[0][0]
    relative = ",".join([f"{start - first}-{end - first}" for start, end in ranges])
    entry = _encode_entry(found.source, found.lemma, found.headword, found.data)
    encoded = f"{_MARK}{relative}|{found.score}|{entry}"
    return Span(doc, members[0], members[-1] + 1, label=found.category, kb_id=encoded)


@lru_cache(_CACHED_ENTRIES)
def _encode_entry(source: str, lemma: str, headword: str, data: Data) -> str:
    return json.dumps([source, lemma, headword, data], ensure_ascii=False)


@lru_cache(_CACHED_ENTRIES)
def _decode_entry(entry: str) -> tuple[str, str, str, Data]:
    source, lemma, headword, data = json.loads(entry)
    return source, lemma, headword, tuple(map(tuple, data))


def _expressions(spans: Iterable[Span]) -> list[Expression]:
    try:
        return [e for e in map(_to_expression, spans) if e.members and e.category != NOT_MWE]
    except IndexError:
        raise VmweError(_STALE) from None


def _to_expression(span: Span) -> Expression:
    if found := _decode(span):
        ranges, score, source, lemma, headword, data = found
        members = tuple(token.i for token in covering(span.doc, ranges))
        return Expression(members, span.label_, lemma, score, source, headword, data)
    tokens = covering(span.doc, [(span.start_char, span.end_char)])
    return Expression(tuple(token.i for token in tokens), span.label_)


def _is_ours(span: Span) -> bool:
    return span.kb_id_.startswith(_MARKS)


def _decode(span: Span) -> _Decoded | None:
    if not _is_ours(span):
        return None
    _, relative, score, entry = span.kb_id_.split("|", 3)
    # Merging tokens leaves a span's token indices stale, but not its characters.
    first, bounds = span.start_char, (bound.split("-") for bound in relative.split(","))
    ranges = [(first + int(start), first + int(end)) for start, end in bounds]
    if span.kb_id_.startswith(_FIRST_MARK):
        source, lemma = entry.split("|", 1)
        return _Decoded(ranges, float(score), source, lemma, lemma, ())
    return _Decoded(ranges, float(score), *_decode_entry(entry))


def _tokens(span: Span) -> list[Token]:
    return covering(span.doc, found.ranges) if (found := _decode(span)) else []


def _lemma(span: Span) -> str | None:
    return found.lemma if (found := _decode(span)) else None


def _headword(span: Span) -> str | None:
    return found.headword or found.lemma if (found := _decode(span)) else None


def _data(span: Span) -> dict[str, str] | None:
    return dict(found.data) if (found := _decode(span)) else None


def _score(span: Span) -> float | None:
    return found.score if (found := _decode(span)) else None


def _source(span: Span) -> str | None:
    return found.source if (found := _decode(span)) else None


def _spans_of(token: Token) -> list[Span]:
    spans: list[Span] = []
    for key, group in token.doc.spans.items():
        index = _Index.of(group)
        if index.is_stale and (key == DEFAULT_KEY or index.has_ours):
            raise VmweError(_STALE)
        spans += filter(_is_ours, index.spans(group, token.i, token.i + 1))
    return spans


class _Index:
    """Each token's places in a group. Without it, asking every token would take quadratic time.

    spaCy does not say when a group changes, but a group looks up its Doc before it takes a span.
    So the index stands in for the group's weak reference, and checks itself after each such call.
    """

    def __init__(self, group: SpanGroup) -> None:
        self._doc, self._length = ref(group.doc), len(group.doc)
        spans = _all_spans(group)
        self._identities = list(map(_identity, spans))
        self._was_touched = False
        self.is_stale = None in self._identities
        self.has_ours = any(span is not None and _is_ours(span) for span in spans)
        self._places: dict[int, list[int]] = defaultdict(list)
        for place, span in enumerate(spans):
            for member in _to_expression(span).members if span is not None else ():
                self._places[member].append(place)

    def __call__(self) -> Doc | None:
        self._was_touched = True
        return self._doc()

    @staticmethod
    def of(group: Any) -> "_Index":
        index = group._doc_ref
        if not (isinstance(index, _Index) and index._is_current(group)):
            group._doc_ref = index = _Index(group)
        return index

    def spans(self, group: SpanGroup, start: int, end: int) -> list[Span]:
        """Those with a member among these tokens."""
        places = {place for i in range(start, end) for place in self._places.get(i, ())}
        spans = [group[place] for place in sorted(places)]
        self._was_touched = False
        return spans

    def _is_current(self, group: SpanGroup) -> bool:
        if (len(group), len(self._doc() or ())) != (len(self._identities), self._length):
            return False
        return not self._was_touched or [*map(_identity, _all_spans(group))] == self._identities


def _all_spans(group: SpanGroup) -> list[Span | None]:
    return [_span_at(group, place) for place in range(len(group))]


def _span_at(group: SpanGroup, place: int) -> Span | None:
    """None if merging tokens has left it beyond the Doc's end."""
    try:
        return group[place]
    except IndexError:
        return None


def _identity(span: Span | None) -> tuple[int, int, int] | None:
    return None if span is None else (span.kb_id, span.start_char, span.end_char)
