"""spaCy's DocBin format, read and written quickly.

spaCy packs each Doc's spans and user data with a new packer, and srsly searches every installed
package's entry points for each: a millisecond a Doc. Here one packer serves the whole file.
"""

from collections.abc import Callable, Iterable, Iterator
from struct import Struct
from typing import Any

from spacy.tokens import Doc, DocBin, Span, SpanGroup
from spacy.vocab import Vocab
from srsly.msgpack import Packer, Unpacker

# As `SpanGroup.to_bytes` has it: id, kb_id, label, start, end, start_char, end_char.
_SPAN = Struct(">QQQllll")


def pack_docs(docs: Iterable[Doc]) -> bytes:
    """What `DocBin(docs=docs, store_user_data=True).to_bytes()` gives."""
    docbin, packer = DocBin(), Packer(use_bin_type=True)
    for doc in docs:
        # DocBin would pack the groups its own way, so it does not see them.
        groups = dict(doc.spans)
        doc.spans.clear()
        docbin.add(doc)
        doc.spans.update(groups)
        docbin.user_data.append(packer.pack(doc.user_data))
        keys: dict[bytes, list[str]] = {}
        for key, group in groups.items():
            spans = [_pack_span(span) for span in group]
            packed = packer.pack({"name": group.name, "attrs": group.attrs, "spans": spans})
            keys.setdefault(packed, []).append(key)
            names = (name for span in group for name in (span.label, span.kb_id, span.id))
            strings = doc.vocab.strings
            docbin.strings.update(strings[name] for name in names if name in strings)
        if keys:
            docbin.span_groups[-1] = packer.pack(keys)
    docbin.store_user_data = True
    return docbin.to_bytes()


def unpack_docs(data: bytes, vocab: Vocab) -> Iterator[Doc]:
    """What `DocBin().from_bytes(data).get_docs(vocab)` gives."""
    docbin = DocBin().from_bytes(data)
    span_groups, user_data = docbin.span_groups, docbin.user_data
    docbin.span_groups, docbin.user_data = [b""] * len(docbin), []
    unpack, unpack_tuples = _unpacker(use_list=True), _unpacker(use_list=False)
    for doc, groups, extra in zip(docbin.get_docs(vocab), span_groups, user_data, strict=True):
        keys = unpack(groups) if groups else {}
        for packed in keys:
            group = unpack(packed)
            spans = [_unpack_span(doc, span) for span in group["spans"]]
            # Before spaCy 3.3.1 the groups were a list, and each went by its name.
            for key in keys[packed] if isinstance(keys, dict) else [group["name"]]:
                doc.spans[key] = SpanGroup(
                    doc, name=group["name"], attrs=group["attrs"], spans=spans
                )
        if extra is not None:
            doc.user_data.update(unpack_tuples(extra))
        yield doc


def _unpacker(use_list: bool) -> Callable[[bytes], Any]:
    unpacker = Unpacker(raw=False, use_list=use_list, max_buffer_size=0)

    def unpack(packed: bytes) -> Any:
        unpacker.feed(packed)
        return unpacker.unpack()

    return unpack


def _pack_span(span: Span) -> bytes:
    bounds = span.start, span.end, span.start_char, span.end_char
    return _SPAN.pack(span.id, span.kb_id, span.label, *bounds)


def _unpack_span(doc: Doc, packed: bytes) -> Span:
    span_id, kb_id, label, *bounds = _SPAN.unpack(packed)
    span = Span(doc, 0, 0, label=label, kb_id=kb_id, span_id=span_id)
    # Merging tokens leaves indices that the constructor would refuse, beside sound offsets.
    span.start, span.end, span.start_char, span.end_char = bounds
    return span
