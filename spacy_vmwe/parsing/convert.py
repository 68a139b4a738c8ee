"""Labelled files as Docs."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import tee
from pathlib import Path

from spacy.language import Language
from spacy.parts_of_speech import IDS as UPOS
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..errors import VmweError
from ..formats import cupt, markup
from ..formats.files import UTF8, extension, open_binary
from ..formats.outputs import replacing
from .alignment import align
from .docbin import pack_docs, unpack_docs
from .parse import Parse
from .pipelines import pipeline_name
from .spans import DEFAULT_KEY, covering, get_expressions, offsets, set_expressions
from .surface import Surface
from .texts import parse_texts

DOCBIN = ".spacy"
# Keys of Doc.user_data: the file that a Doc came from, and the pipeline that parsed it.
ORIGIN, PARSER = "vmwe_origin", "vmwe_parser"


def read_labelled(path: Path, encoding: str = UTF8) -> Iterator[cupt.Sentence]:
    """The annotated sentences of a .cupt file, or of marked-up text."""
    read = markup.read if extension(path) == ".txt" else cupt.read
    return cupt.annotated(read(path, encoding))


def labelled_docs(
    path: Path, nlp: Language | None = None, encoding: str = UTF8, vocab: Vocab | None = None
) -> Iterator[Doc]:
    """A file's sentences with their gold spans, parsed by `nlp` or else as the file has them."""
    vocab = nlp.vocab if nlp else vocab or Vocab()
    docs: Iterable[Doc]
    if extension(path) == DOCBIN:
        docs = parsed_by(nlp, list(read_docs(path, vocab))) if nlp else read_docs(path, vocab)
    elif nlp:
        docs = _parse_sentences(read_labelled(path, encoding), nlp)
    else:
        docs = (_to_doc(sentence, vocab) for sentence in read_labelled(path, encoding))
    parser = _parser_id(nlp) if nlp else None
    for doc in docs:
        # The folder tells FR/train.cupt from DE/train.cupt, and says nothing of the machine.
        doc.user_data.setdefault(ORIGIN, f"{path.parent.name}/{path.name}")
        if parser:
            doc.user_data[PARSER] = parser
        yield doc


def parsed_by(nlp: Language, docs: Sequence[Doc], key: str = DEFAULT_KEY) -> Iterator[Doc]:
    """Unless `nlp` has parsed the Docs, parse their text and carry their spans over."""
    if {doc.user_data.get(PARSER) for doc in docs} == {_parser_id(nlp)}:
        yield from docs
        return
    for original, doc in zip(docs, parse_texts(nlp, (doc.text for doc in docs)), strict=True):
        carry = align(original.text, doc.text)
        carried = (
            expression._replace(members=tuple(token.i for token in tokens))
            for expression in get_expressions(original, key)
            if (tokens := covering(doc, map(carry, offsets(original, expression.members))))
        )
        set_expressions(doc, carried, key)
        if ORIGIN in original.user_data:
            doc.user_data[ORIGIN] = original.user_data[ORIGIN]
        yield doc


def without_categories(doc: Doc, categories: Sequence[str]) -> Doc:
    doc.spans[DEFAULT_KEY] = [s for s in doc.spans[DEFAULT_KEY] if s.label_ not in categories]
    return doc


def read_docs(path: Path, vocab: Vocab) -> Iterator[Doc]:
    with open_binary(path) as stream:
        try:
            yield from unpack_docs(stream.read(), vocab)
        except Exception as error:
            raise VmweError(f"{path}: not a DocBin, or a damaged one ({error})") from None


def write_docs(docs: Iterable[Doc], path: Path) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(pack_docs(docs))


def _parser_id(nlp: Language) -> str:
    return f"{pipeline_name(nlp)} {nlp.meta['version']}"


def _parse_sentences(sentences: Iterable[cupt.Sentence], nlp: Language) -> Iterator[Doc]:
    labelled, copies = tee(
        (Surface.of(sentence, nlp.lang), sentence.expressions) for sentence in sentences
    )
    docs = parse_texts(nlp, (surface.text for surface, _ in copies))
    for (surface, expressions), doc in zip(labelled, docs, strict=True):
        set_expressions(doc, surface.to_doc(expressions, doc))
        yield doc


def _to_doc(sentence: cupt.Sentence, vocab: Vocab) -> Doc:
    parse = Parse.from_sentence(sentence)
    doc = Doc(
        vocab,
        words=[word or cupt.MISSING for word in parse.words],
        lemmas=parse.lemmas,
        # Doc rejects a part of speech from outside Universal Dependencies.
        pos=parse.tags if all(tag in UPOS for tag in parse.tags) else None,
        tags=parse.tags,
        morphs=[morph if "=" in morph else "" for morph in parse.morphs],
        heads=parse.heads if parse.is_parsed else None,
        deps=[dep or "dep" for dep in parse.deps] if parse.is_parsed else None,
    )
    set_expressions(doc, sentence.expressions)
    return doc
