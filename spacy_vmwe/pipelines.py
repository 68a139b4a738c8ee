"""Load a spaCy pipeline, and run it on text as people really type it."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import groupby

import numpy as np
import spacy
from spacy.attrs import DEP, HEAD, LEMMA, MORPH, POS, TAG
from spacy.language import Language
from spacy.tokens import Doc, Span

from .errors import VmweError
from .parse import plain

BATCH_SIZE = 64
# Fewer words in capitals are more often acronyms than shouting.
SHOUTED_WORDS = 3

_PARSE = [HEAD, DEP, LEMMA, POS, TAG, MORPH]


def load_pipeline(name: str) -> Language:
    """An installed pipeline, or one in a folder, without the components that we do not need."""
    try:
        return spacy.load(name, exclude=["ner", "vmwe"])
    except OSError:
        raise VmweError(
            f"cannot load the spaCy pipeline {name!r}; "
            f"install it with: python -m spacy download {name}"
        ) from None


def parse_texts(nlp: Language, texts: Iterable[str]) -> Iterator[Doc]:
    """Like `nlp.pipe`, but odd spacing, accents and capitals do not change the parse."""
    pending: deque[tuple[Doc, list[int]]] = deque()

    def tidy_docs() -> Iterator[Doc]:
        for text in texts:
            doc = nlp.make_doc(text)
            copy, positions = tidy(doc[:])
            pending.append((doc, positions))
            yield copy

    for parsed in nlp.pipe(tidy_docs(), batch_size=BATCH_SIZE):
        doc, positions = pending.popleft()
        yield _copy_parse(parsed, doc, positions)


def tidy(span: Span) -> tuple[Doc, list[int]]:
    """The span's words as parsers are used to seeing them, and their positions in the Doc."""
    tokens = [token for token in span if not token.is_space]
    positions = [token.i for token in tokens]
    following = [*positions[1:], span.end]
    spaces = [
        bool(token.whitespace_) or after > token.i + 1
        for token, after in zip(tokens, following, strict=False)
    ]
    words = _quieten([plain(token.text) for token in tokens])
    return Doc(span.doc.vocab, words=words, spaces=spaces), positions


def _quieten(words: list[str]) -> list[str]:
    """Write runs of capitals as ordinary sentences."""
    quiet: list[str] = []
    for no_lower_case, group in groupby(words, lambda word: word == word.upper()):
        run = list(group)
        shouted = no_lower_case and (
            len(run) == len(words) or sum(map(str.isupper, run)) >= SHOUTED_WORDS
        )
        for word in run:
            if shouted:
                word = word.lower() if quiet and quiet[-1] not in ".!?" else word.capitalize()
            quiet.append(word)
    return quiet


def _copy_parse(parsed: Doc, doc: Doc, positions: list[int]) -> Doc:
    if not positions:
        return doc
    source = parsed.to_array(_PARSE).view(np.int64)
    kept, everywhere = np.array(positions), np.arange(len(doc))
    values = np.zeros((len(doc), len(_PARSE)), np.int64)
    # White space hangs from the word before it, as spaCy's own parser has it.
    values[:, 0] = kept[np.maximum(np.searchsorted(kept, everywhere) - 1, 0)] - everywhere
    if source[:, 1].any():
        values[:, 1] = np.uint64(doc.vocab.strings.add("dep")).view(np.int64)
    values[kept] = source
    values[kept, 0] = kept[np.arange(len(kept)) + source[:, 0]] - kept
    return doc.from_array(_PARSE, values.view(np.uint64))
