"""Load a spaCy pipeline, and run it on text as people really type it."""

import unicodedata
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import Any

import numpy as np
import spacy
from spacy.attrs import DEP, HEAD, LEMMA, MORPH, POS, SENT_START, TAG
from spacy.language import Language
from spacy.pipeline import DependencyParser
from spacy.tokens import Doc, Span

from ..errors import VmweError
from ..languages import MULTILINGUAL
from .parse import Parse, plain

BATCH_SIZE = 64
# Fewer words in capitals are more often acronyms than shouting.
SHOUTED_WORDS = 3

_SYNTAX = frozenset(f"token.{name}" for name in ("dep", "lemma", "pos", "tag", "is_sent_start"))
_PARSE = [HEAD, DEP, LEMMA, POS, TAG, MORPH]


def load_pipeline(name: str, exclude: Iterable[str] = ("ner", "vmwe")) -> Language:
    """An installed pipeline, or one in a folder, without the components that we do not need."""
    try:
        return spacy.load(name, exclude=list(exclude))
    except OSError:
        raise VmweError(
            f"cannot load the spaCy pipeline {name!r}; "
            f"install it with: python -m spacy download {name}"
        ) from None
    except Exception as error:
        raise VmweError(f"cannot load the spaCy pipeline {name!r} ({error})") from None


def pipeline_name(nlp: Language) -> str:
    """What `spacy.load` takes to load it again."""
    name = f"{nlp.lang}_{nlp.meta['name']}"
    if spacy.util.is_package(name):
        return name
    # During `spacy train` it has no folder yet, but our configs name its source.
    return str(nlp.path.resolve() if nlp.path else nlp.config["paths"].get("pipeline", name))


@cache
def tokenizer(lang: str) -> Callable[[str], Doc]:
    try:
        return spacy.blank(lang).make_doc
    except ImportError:
        return spacy.blank(MULTILINGUAL).make_doc


def parser_labels(nlp: Language) -> list[str]:
    parsers = (pipe for _, pipe in nlp.components if isinstance(pipe, DependencyParser))
    return [label for parser in parsers for label in parser.labels]


def parsing_components(nlp: Language) -> list[tuple[str, Any]]:
    """The components up to the last that tags, parses or lemmatises, frozen ones included."""
    components, needed = [], 0
    for name, pipe in nlp.components:
        meta = nlp.get_pipe_meta(name)
        if meta.factory == "vmwe":
            break
        if meta.factory != "senter" or name not in nlp.disabled:
            components.append((name, pipe))
            if meta.factory == "attribute_ruler" or not _SYNTAX.isdisjoint(meta.assigns):
                needed = len(components)
    return components[:needed]


def parse_texts(nlp: Language, texts: Iterable[str]) -> Iterator[Doc]:
    """Like `nlp.pipe`, but odd spacing, accents and capitals do not change the parse."""
    pending: deque[tuple[Doc, list[int]]] = deque()

    def tidy_docs() -> Iterator[Doc]:
        for text in texts:
            if len(text) > nlp.max_length:
                raise VmweError(
                    f"the text that starts {text[:40]!r} has {len(text):,} characters, and the "
                    f"pipeline takes {nlp.max_length:,}; divide it"
                )
            doc = nlp.make_doc(text)
            copy, positions = tidy(doc[:])
            pending.append((doc, positions))
            yield copy

    for parsed in _run(nlp, tidy_docs()):
        doc, positions = pending.popleft()
        yield _copy_parse(parsed, doc, positions)


def reparse_odd(
    nlp: Language, docs: Sequence[Doc], sentences: Sequence[list[Parse]]
) -> list[list[Parse]]:
    """Each Doc's sentences, with those that parsers stumble over parsed again from a tidy copy."""
    odd = [
        (i, run)
        for i, parses in enumerate(sentences)
        if any(map(_is_odd, parses))
        for run in (list(group) for is_odd, group in groupby(parses, _is_odd) if is_odd)
        # One word has no parse to get wrong.
        if run[0].positions[0] < run[-1].positions[-1]
    ]
    mended = list(sentences)
    if not odd or not parsing_components(nlp):
        return mended
    copies = [tidy(docs[i][run[0].positions[0] : run[-1].positions[-1] + 1]) for i, run in odd]
    parsed = _run(nlp, (copy for copy, _ in copies))
    replacements: dict[int, list[Parse]] = {}
    for (_, run), (_, positions), copy in zip(odd, copies, parsed, strict=True):
        if len(copy) == len(positions):
            replacements |= {id(parse): [] for parse in run}
            replacements[id(run[0])] = parses = Parse.from_doc(copy)
            for parse in parses:
                parse.positions = [positions[i] for i in parse.positions]
    for i in {i for i, _ in odd}:
        mended[i] = [new for old in sentences[i] for new in replacements.get(id(old), [old])]
    return mended


def _is_odd(parse: Parse) -> bool:
    """Whether it is in capitals, has decomposed accents, or has white space for many tokens."""
    letters, positions = "".join(parse.words), parse.positions
    spaces = positions[-1] - positions[0] + 1 - len(positions)
    return (
        (letters.isupper() and sum(map(str.isalpha, letters)) * 2 > len(letters))
        or 4 * spaces >= len(positions)
        or not unicodedata.is_normalized("NFC", letters)
    )


def _run(nlp: Language, docs: Iterable[Doc]) -> Iterable[Doc]:
    for _, pipe in parsing_components(nlp):
        docs = pipe.pipe(docs, batch_size=BATCH_SIZE) if hasattr(pipe, "pipe") else map(pipe, docs)
    return docs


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
    values: Any = np.zeros((len(doc), len(_PARSE)), np.int64)
    # White space hangs from the word before it, as spaCy's own parser has it.
    values[:, 0] = kept[np.maximum(np.searchsorted(kept, everywhere) - 1, 0)] - everywhere
    if source[:, 1].any():
        values[:, 1] = np.uint64(doc.vocab.strings.add("dep")).view(np.int64)
    values[kept] = source
    values[kept, 0] = kept[np.arange(len(kept)) + source[:, 0]] - kept
    if source[:, 1].any():
        return doc.from_array(_PARSE, values.view(np.uint64))
    # Without a tree, only these marks tell where the sentences start.
    values[:, 1] = -1
    values[kept, 1] = parsed.to_array(SENT_START).view(np.int64)
    return doc.from_array([SENT_START, *_PARSE[2:]], values[:, 1:].astype(np.uint64))
