"""What FREQ counts: the feature values of a corpus's candidates. Counts of shards add up."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import cache

from spacy.language import Language

from ..engine.candidates import Candidate, Extractor
from ..engine.features import ABSOLUTE, RELATIVE, Feature, get_feature
from ..engine.features.families import active_properties
from ..engine.model import Scheme
from ..parsing.parse import Parse
from ..shards import Job, Runner, Shard, Source
from .texts import read_parses

# An entry has one value of these, so a comparison with it could only be true.
_ABSOLUTE_ONLY = ("LEMMASET", "VMWECAT")


@cache
def features_of(name: str) -> list[Feature]:
    """A property in its absolute form and, where that makes sense, its relative one."""
    kinds = [ABSOLUTE] if name in _ABSOLUTE_ONLY else [ABSOLUTE, RELATIVE]
    return [get_feature(f"{kind}_{name}") for kind in kinds]


@dataclass(slots=True)
class Frequencies:
    """Each fold of a study has its own lexicon, which goes by its number here."""

    sentences: int = 0
    words: int = 0
    candidates: Counter[int] = field(default_factory=Counter)
    pairs: Counter[tuple[int, str, str, str]] = field(default_factory=Counter)
    """The lexicon, the candidate's category, a feature and its value."""

    def add(self, lexicon: int, candidate: Candidate) -> None:
        """What a candidate lacks is not counted, or the rarest features would come first."""
        category = candidate.category
        self.candidates[lexicon] += 1
        self.pairs.update(
            (lexicon, category, feature.name, str(feature.function(candidate)))
            for name in active_properties(candidate)
            for feature in features_of(name)
        )

    def update(self, other: "Frequencies") -> None:
        self.sentences += other.sentences
        self.words += other.words
        self.candidates.update(other.candidates)
        self.pairs.update(other.pairs)

    def peaks(self, lexicon: int, category: str | None = None) -> dict[str, int]:
        """The count of each feature's most frequent value."""
        counts: Counter[tuple[str, str]] = Counter()
        for (source, kind, feature, value), count in self.pairs.items():
            if source == lexicon and category in (None, kind):
                counts[feature, value] += count
        return {feature: count for (feature, _), count in reversed(counts.most_common())}


def count_frequencies(extractors: Sequence[Extractor], parses: Iterable[Parse]) -> Frequencies:
    """One shard's counts, under every lexicon. The arguments and the result can be pickled."""
    counts = Frequencies()
    for parse in parses:
        counts.sentences += 1
        counts.words += len(parse.words)
        for lexicon, extract in enumerate(extractors):
            for candidate in extract([parse])[0]:
                counts.add(lexicon, candidate)
    return counts


def count_shard(
    shard: Shard, nlp: Language | None, scheme: Scheme, extractors: Sequence[Extractor]
) -> Frequencies:
    return count_frequencies(extractors, read_parses(shard, scheme, nlp))


def count_source(
    source: Source,
    scheme: Scheme,
    nlp: Language | None,
    runner: Runner,
    extractors: Sequence[Extractor],
) -> Frequencies:
    total = Frequencies()
    with closing(runner.run(Job(count_shard, nlp, scheme, extractors), source)) as shards:
        for counts in shards:
            total.update(counts)
    return total
