"""Stream the sentences of an unlabelled corpus, parsed as the training corpus was."""

from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from spacy.language import Language
from spacy.vocab import Vocab

from ..engine.model import Scheme
from ..errors import SchemeError
from ..formats.inputs import InputFormat, format_of
from ..parsing.parse import Parse
from ..parsing.pipelines import parse_texts
from ..parsing.surface import Surface
from ..shards import Docs, Part, Rows, Shard

_CHECKED_SENTENCES = 256


def check_readable(paths: Iterable[Path], nlp: Language | None) -> None:
    for path in paths:
        if nlp is None and format_of(path) not in (InputFormat.CUPT, InputFormat.SPACY):
            raise _needs_parser(path)


def read_parses(shard: Shard, scheme: Scheme, nlp: Language | None = None) -> Iterator[Parse]:
    """Without `nlp`, the files' own parse is read. It must be of the given scheme."""
    for part in shard:
        parses = list(_parses(part, nlp))
        # A corpus may have runs of unparsed sentences, so only its start must fit.
        is_start = not isinstance(part, Rows) or part.line == 1
        if is_start and (problem := scheme.objection(parses[:_CHECKED_SENTENCES])):
            raise SchemeError(
                f"{part.path}: {problem}; it must be parsed as the training corpus is"
            )
        yield from parses


def _parses(part: Part, nlp: Language | None) -> Iterator[Parse]:
    if isinstance(part, Docs):
        docs = part.docs(nlp.vocab if nlp else Vocab())
    elif isinstance(part, Rows):
        if nlp is None:
            return map(Parse.from_sentence, part.sentences())
        docs = parse_texts(nlp, (Surface.of(sentence).text for sentence in part.sentences()))
    elif nlp is None:
        raise _needs_parser(part.path)
    else:
        docs = parse_texts(nlp, (document.text for document in part.documents))
    return chain.from_iterable(map(Parse.from_doc, docs))


def _needs_parser(path: Path) -> SchemeError:
    return SchemeError(f"{path}: raw text needs a parser; name it with --pipeline")
