"""Count a shard of a corpus. Counts pickle, and merge to the same sum in any order."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import chain

from spacy.language import Language

from ..errors import VmweError
from ..shards import Job, Runner, Shard, Source
from .ngrams import NgramCounts
from .reading import read_shard
from .verbs import VerbCounts
from .words import TermSentence

BATCH_WORDS = 50_000


@dataclass(slots=True)
class Counts:
    lang: str
    ngrams: NgramCounts
    verbs: VerbCounts

    @classmethod
    def of_sentences(cls, sentences: Iterable[TermSentence], lang: str) -> "Counts":
        """Only a batch of sentences is held at a time."""
        return merge_counts(
            cls(lang, NgramCounts.of_sentences(batch), VerbCounts.of_sentences(batch, lang))
            for batch in _batches(sentences)
        )

    @property
    def words(self) -> int:
        """How many words were read, punctuation included."""
        return int(self.ngrams.tables[1].tallies[0].sum())


def count_shard(shard: Shard, nlp: Language) -> Counts:
    return Counts.of_sentences(read_shard(shard, nlp), str(nlp.lang))


def count_source(source: Source, nlp: Language, runner: Runner | None = None) -> Counts:
    with closing((runner or Runner()).run(Job(count_shard, nlp), source)) as counts:
        return merge_counts(chain([count_shard([], nlp)], counts))


def merge_counts(parts: Iterable[Counts]) -> Counts:
    """Add up a stream of counts. Parts wait until they match the sum, so the time stays linear."""
    pending: list[Counts] = []
    waiting = 0
    for part in parts:
        waiting += len(part.ngrams) if pending else 0
        pending.append(part)
        if waiting > len(pending[0].ngrams):
            pending, waiting = [_add(pending)], 0
    return _add(pending)


def _add(parts: Sequence[Counts]) -> Counts:
    languages = sorted({part.lang for part in parts})
    if len(languages) != 1:
        raise VmweError(f"expected counts of one language, found {', '.join(languages) or 'none'}")
    if len(parts) == 1:
        return parts[0]
    ngrams = NgramCounts.merge([part.ngrams for part in parts])
    return Counts(languages[0], ngrams, VerbCounts.merge([part.verbs for part in parts]))


def _batches(sentences: Iterable[TermSentence]) -> Iterator[list[TermSentence]]:
    batch, size = [], 0
    for sentence in sentences:
        batch.append(sentence)
        size += len(sentence.words)
        if size >= BATCH_WORDS:
            yield batch
            batch, size = [], 0
    yield batch
