"""Stream the sentences of an unlabelled corpus, parsed as the training corpus was."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from spacy.language import Language

from ..engine.model import Scheme
from ..errors import SchemeError
from ..formats.inputs import InputFormat, format_of
from ..parsing.parse import Parse
from ..parsing.reading import NEEDS_PARSER
from ..shards import Shard
from ..shards.reading import is_start, read_shard

_CHECKED_SENTENCES = 256


def check_readable(paths: Iterable[Path], nlp: Language | None) -> None:
    for path in paths:
        if nlp is None and format_of(path) not in (InputFormat.CUPT, InputFormat.SPACY):
            raise SchemeError(f"{path}: {NEEDS_PARSER}")


def read_parses(shard: Shard, scheme: Scheme, nlp: Language | None = None) -> Iterator[Parse]:
    """Without `nlp`, the files' own parse is read. It must be of the given scheme."""
    for part, readings in read_shard(shard, nlp):
        parses = [parse for reading in readings for parse in reading.sentences]
        if is_start(part) and (problem := scheme.objection(parses[:_CHECKED_SENTENCES])):
            raise SchemeError(
                f"{part.path}: {problem}; it must be parsed as the training corpus is"
            )
        yield from parses
