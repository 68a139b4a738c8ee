"""Parse raw text, so that the way it was typed does not change the parse."""

from collections.abc import Iterable, Iterator

from spacy.language import Language
from spacy.tokens import Doc

from ..errors import VmweError
from ..formats.pieces import MAX_CHARACTERS
from .copies import Copy, parse_copies, token_starts
from .parse import Parse
from .pipelines import annotates_in_tokenizer, run_parser
from .reparse import reparse_odd
from .tidy import tidy

_BATCH_SIZE = 256


def parse_texts(nlp: Language, texts: Iterable[str]) -> Iterator[Doc]:
    """Like `nlp.pipe`, but each Doc has the parse of its tidy text."""
    return (doc for doc, _ in read_texts(nlp, texts))


def read_texts(nlp: Language, texts: Iterable[str]) -> Iterator[tuple[Doc, list[Parse]]]:
    """Each text's Doc, and the sentences that the `vmwe` component would read in it."""
    is_annotated = annotates_in_tokenizer(nlp)
    for batch in _batches(texts, nlp.max_length):
        docs = [nlp.make_doc(text) for text in batch]
        if is_annotated:
            docs = run_parser(nlp, docs)
            sentences = Parse.from_docs(docs)
            reparse_odd(nlp, docs, sentences)
            yield from zip(docs, sentences, strict=True)
        else:
            yield from _parse_once(nlp, batch, docs)


def _parse_once(
    nlp: Language, texts: list[str], docs: list[Doc]
) -> Iterator[tuple[Doc, list[Parse]]]:
    """An odd text's own parse would be thrown away, so only its copy is parsed."""
    copies = {
        i: Copy.of(docs[i], tidied, nlp, 0, len(text))
        for i, text in enumerate(texts)
        if (tidied := tidy(text, str(nlp.lang))).changes
    }
    parse_copies(nlp, copies.values())
    clean = run_parser(nlp, [doc for i, doc in enumerate(docs) if i not in copies])
    parsed = zip(clean, Parse.from_docs(clean), strict=True)
    for i, doc in enumerate(docs):
        if i in copies:
            starts = token_starts(doc)
            copies[i].annotate_original(starts)
            yield doc, copies[i].sentences(starts)
        else:
            yield next(parsed)


def _batches(texts: Iterable[str], max_length: int) -> Iterator[list[str]]:
    """The parser's memory grows with a batch's length."""
    batch, length = [], 0
    for text in texts:
        if len(text) > max_length:
            raise VmweError(
                f"the text that starts {text[:40]!r} has {len(text):,} characters, and the "
                f"pipeline takes {max_length:,}; divide it"
            )
        batch.append(text)
        length += len(text)
        if len(batch) == _BATCH_SIZE or length >= MAX_CHARACTERS:
            yield batch
            batch, length = [], 0
    if batch:
        yield batch
