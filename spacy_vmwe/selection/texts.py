"""Stream the sentences of an unlabelled corpus, parsed as the training corpus was."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import Vocab

from .. import cupt
from ..convert import DOCBIN, read_docs
from ..documents import read_documents
from ..errors import SchemeError
from ..files import UTF8, extension
from ..model import Scheme
from ..parse import Parse
from ..pipelines import parse_texts
from ..surface import Surface

_CHECKED_SENTENCES = 256


def check_readable(paths: Iterable[Path], nlp: Language | None) -> None:
    for path in paths:
        if nlp is None and extension(path) not in (*cupt.EXTENSIONS, DOCBIN):
            raise SchemeError(f"{path}: raw text needs a parser; name it with --pipeline")


def read_parses(
    path: Path, scheme: Scheme, nlp: Language | None = None, encoding: str = UTF8
) -> Iterator[Parse]:
    """Without `nlp`, the file's own parse is read. It must be of the given scheme."""
    check_readable([path], nlp)
    parses: Iterator[Parse]
    if nlp is None and extension(path) in cupt.EXTENSIONS:
        parses = map(Parse.from_sentence, cupt.read(path, encoding))
    else:
        parses = chain.from_iterable(map(Parse.from_doc, _docs(path, nlp, encoding)))
    # A corpus may have runs of unparsed sentences, so only its start must fit.
    start = list(islice(parses, _CHECKED_SENTENCES))
    if problem := scheme.objection(start):
        raise SchemeError(f"{path}: {problem}; it must be parsed as the training corpus is")
    yield from chain(start, parses)


def _docs(path: Path, nlp: Language | None, encoding: str) -> Iterator[Doc]:
    if nlp is None or extension(path) == DOCBIN:
        for doc in read_docs(path, nlp.vocab if nlp else Vocab()):
            yield from (
                parse_texts(nlp, [doc.text]) if nlp and not doc.has_annotation("DEP") else [doc]
            )
    elif extension(path) in cupt.EXTENSIONS:
        yield from parse_texts(nlp, (Surface.of(s).text for s in cupt.read(path, encoding)))
    else:
        yield from parse_texts(nlp, (document.text for document in read_documents(path, encoding)))
