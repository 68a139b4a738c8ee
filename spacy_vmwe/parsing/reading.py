"""Whatever a file holds, as parsed sentences. Every command reads its input through here."""

from collections.abc import Iterable, Iterator
from itertools import groupby, tee
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc

from ..errors import SchemeError
from ..formats.cupt import Sentence
from ..formats.documents import Document
from .parse import Parse
from .reparse import reparse_odd
from .surface import Surface
from .texts import read_texts

NEEDS_PARSER = "raw text needs a parser; name it with --pipeline"

Item = Document | Sentence | Doc


class Reading(NamedTuple):
    item: Item
    doc: Doc | None
    """None for a corpus sentence that keeps its own parse."""
    sentences: list[Parse]
    """Their positions are in the Doc, if there is one."""


def read(
    items: Iterable[Item], nlp: Language | None, keep_parse: bool = False
) -> Iterator[Reading]:
    """`nlp` parses text, and corpus sentences too unless they have a parse to keep."""

    def kind(item: Item) -> type:
        if isinstance(item, Sentence):
            return Sentence if nlp is None or (keep_parse and item.heads) else Document
        return Doc if isinstance(item, Doc) else Document

    for source, run in groupby(items, kind):
        if source is Document:
            yield from _parse(run, nlp)
        elif source is Doc:
            docs = [item for item in run if isinstance(item, Doc)]
            sentences = Parse.from_docs(docs)
            if nlp and not keep_parse:
                reparse_odd(nlp, docs, sentences)
            yield from map(Reading, docs, docs, sentences)
        else:
            rows = (item for item in run if isinstance(item, Sentence))
            yield from (Reading(row, None, [Parse.from_sentence(row)]) for row in rows)


def _parse(items: Iterable[Item], nlp: Language | None) -> Iterator[Reading]:
    if nlp is None:
        raise SchemeError(NEEDS_PARSER)
    items, copies = tee(items)
    texts = (
        (Surface.of(item, nlp.lang) if isinstance(item, Sentence) else item).text for item in copies
    )
    for item, (doc, sentences) in zip(items, read_texts(nlp, texts), strict=True):
        yield Reading(item, doc, sentences)
