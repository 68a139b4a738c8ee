"""Discover multiword expressions in a corpus: count shards, pool the candidates, rank them."""

from collections.abc import Collection, Iterable

from spacy.language import Language
from spacy.tokens import Doc

from .alignment import ParallelCorpus
from .counting import Counts, count_shard, count_source, merge_counts
from .evaluation import evaluate
from .pool import Pool
from .ranking import ALL, DEFAULT, RankedCandidate, Ranker
from .review import write_candidates
from .terms import MIN_COUNT
from .verdicts import Review

__all__ = [
    "Counts",
    "ParallelCorpus",
    "Pool",
    "RankedCandidate",
    "Ranker",
    "Review",
    "count_shard",
    "count_source",
    "discover",
    "evaluate",
    "merge_counts",
    "write_candidates",
]


def discover(
    texts: Iterable[str | Doc] | Doc,
    nlp: Language,
    *,
    min_count: int = MIN_COUNT,
    kind: str = ALL,
    ranking: str = DEFAULT,
    glossary: Collection[str] | None = None,
) -> list[RankedCandidate]:
    """The candidates of the texts, best first. A Doc that has a parse keeps it."""
    return Ranker(ranking, kind, glossary)(Pool.of_texts(texts, nlp, min_count))
