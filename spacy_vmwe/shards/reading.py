"""A shard as parsed sentences."""

from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice

from spacy.language import Language
from spacy.vocab import Vocab

from ..errors import SchemeError
from ..parsing.reading import NEEDS_PARSER, Item, Reading, read
from .parts import Docs, Part, Rows, Shard, Texts


def read_shard(shard: Shard, nlp: Language | None) -> Iterator[tuple[Part, list[Reading]]]:
    """Each part, with its documents as `parsing.reading.read` gives them."""
    for is_text, run in groupby(shard, lambda part: isinstance(part, Texts)):
        parts = list(run)
        if is_text and nlp is None:
            raise SchemeError(f"{parts[0].path}: {NEEDS_PARSER}")
        # The parser is faster on a batch, however many small files it takes to fill one.
        for batch in [parts] if is_text else ([part] for part in parts):
            items = [list(items_of(part, nlp)) for part in batch]
            readings = read(chain.from_iterable(items), nlp)
            for part, own in zip(batch, items, strict=True):
                yield part, list(islice(readings, len(own)))


def is_start(part: Part) -> bool:
    """A corpus may have runs of unparsed sentences, so only its start must fit a model's scheme."""
    return not isinstance(part, Rows) or part.line == 1


def items_of(part: Part, nlp: Language | None) -> Iterable[Item]:
    if isinstance(part, Docs):
        return part.docs(nlp.vocab if nlp else Vocab())
    return part.sentences() if isinstance(part, Rows) else part.documents
