"""Put a pool's candidates in order."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from ..errors import VmweError
from ..parsing.parse import fold
from .bayes import BayesNet
from .evaluation import feature_tables
from .long import with_long_terms
from .measures import MEASURES, Floats, strength
from .networks import bundled, log_odds
from .ngrams import Ints
from .pool import Pool, glossary_key
from .verbal import find_verbal
from .words import TermWord, spell

ALL, TERM, VERBAL, ALIGNED = KINDS = ("all", "term", "verbal", "aligned")
DEFAULT, HYBRID, COUNT = "default", "hybrid", "count"
RANKINGS = (DEFAULT, HYBRID, COUNT, *MEASURES)

# In log-odds, both chosen on the ReBEC corpus. The network's attributes repeat one another, which
# makes it far too sure of itself.
_ALIGNED_BONUS = 1.0
_GLOSSARY_WEIGHT = 0.25
# Most of a glossary is nouns, so in one list with terms, a verbal candidate counts for less.
_VERBAL_WEIGHT = 0.2


@dataclass(slots=True)
class RankedCandidate:
    expression: str
    score: float
    """Higher is better. NaN where the ranking has nothing to go by."""
    kind: str
    count: int
    example: str
    lemmas: str
    pattern: str
    measures: Mapping[str, float]
    category: str = ""
    """For a verbal candidate, a guess from its pattern and its variation."""
    is_aligned: bool | None = None
    """None without a translation."""
    is_known: bool | None = None
    """Whether the glossary has it. None without one."""


@dataclass(frozen=True, slots=True)
class Ranker:
    ranking: str = DEFAULT
    kind: str = ALL
    glossary: Collection[str] | None = None

    def __post_init__(self) -> None:
        for name, value, known in (("ranking", self.ranking, RANKINGS), ("kind", self.kind, KINDS)):
            if value not in known:
                raise VmweError(f"unknown {name} {value!r}; choose from {', '.join(known)}")
        if self.ranking == HYBRID and self.glossary is None:
            raise VmweError("the hybrid ranking learns from a glossary; give one with --glossary")

    def __call__(self, pool: Pool) -> list[RankedCandidate]:
        """The candidates, best first, each expression once."""
        if self.kind == VERBAL and pool.counts.words and not pool.counts.verbs.partners:
            raise VmweError("verbal expressions need a parse; choose a --pipeline with a parser")
        known = set(map(glossary_key, self.glossary or ()))
        found: dict[str, RankedCandidate] = {}
        if self.kind != VERBAL:
            found = {fold(c.expression): c for c in self._terms(pool, known)}
            found |= {fold(candidate.expression): candidate for candidate in _gapped(pool, found)}
        if self.kind in (ALL, VERBAL):
            for candidate in sorted(self._verbal(pool), key=_order, reverse=True):
                # A verbal row counts every form, so it stands for an n-gram of the same spelling.
                key = fold(candidate.expression)
                if key in found:
                    candidate.score = max(candidate.score, found[key].score)
                found[key] = candidate
        for key, candidate in found.items():
            candidate.is_aligned = None if pool.joined is None else key in pool.aligned
            candidate.is_known = None if self.glossary is None else key in known
        return sorted(
            (c for c in found.values() if self.kind != ALIGNED or c.is_aligned), key=_order
        )

    def _terms(self, pool: Pool, known: Collection[str]) -> Iterator[RankedCandidate]:
        sizes = [*pool.terms, *pool.long_terms]
        counts = np.hstack([terms.tallies["count"] for terms in sizes])
        values = {name: np.hstack([terms.measures[name] for terms in sizes]) for name in MEASURES}
        if self.ranking == DEFAULT:
            scores = expit(with_long_terms(pool, self._log_odds(pool, known)))
        elif self.ranking == HYBRID:
            scores = np.full(len(counts), math.nan)
            scores[: len(pool.keys)] = expit(self._log_odds(pool, known))
        else:
            scores = self._plain_scores(counts, values)
        sentences = pool.counts.ngrams.examples
        rows = (
            (expression, words, sentences[example])
            for t in sizes
            for expression, words, example in zip(t.expressions, t.members, t.examples, strict=True)
        )
        numbers = zip(scores.tolist(), counts.tolist(), _rows(values), strict=True)
        for (expression, words, example), (score, n, measures) in zip(rows, numbers, strict=True):
            yield RankedCandidate(expression, score, TERM, n, example, *_describe(words), measures)

    def _log_odds(self, pool: Pool, known: Collection[str]) -> Floats:
        labels = np.array([key in known for key in pool.keys], bool)
        if not labels.any():
            if self.ranking == HYBRID:
                raise VmweError(
                    "no candidate is in the glossary, so there is nothing to learn from"
                )
            return pool.termhood + _ALIGNED_BONUS * pool.is_aligned
        *_, (_, table) = feature_tables(pool)
        network = BayesNet.fit(table, labels)
        odds = network.log_odds(table)
        if self.ranking == HYBRID:
            return odds
        return pool.termhood + _GLOSSARY_WEIGHT * (odds - network.prior)

    def _verbal(self, pool: Pool) -> Iterator[RankedCandidate]:
        verbal = find_verbal(pool.counts.verbs, pool.min_count)
        if self.ranking in (DEFAULT, HYBRID):
            scores = expit(log_odds(bundled()[VERBAL], verbal.features))
            scores *= _VERBAL_WEIGHT if self.kind == ALL else 1
        else:
            scores = self._plain_scores(np.array(verbal.counts), verbal.measures)
        for i, (pair, measures) in enumerate(
            zip(verbal.pairs, _rows(verbal.measures), strict=True)
        ):
            yield RankedCandidate(
                verbal.expressions[i],
                float(scores[i]),
                VERBAL,
                verbal.counts[i],
                example=pool.counts.verbs.examples[pair],
                lemmas=f"{pair.verb} {pair.partner}",
                pattern=f"verb + {pair.pattern}",
                measures=measures,
                category=verbal.categories[i],
            )

    def _plain_scores(self, counts: Ints, measures: Mapping[str, Floats]) -> Floats:
        if self.ranking == COUNT:
            return counts.astype(float)
        return strength(self.ranking, measures[self.ranking])


def _gapped(pool: Pool, ngrams: Collection[str]) -> Iterator[RankedCandidate]:
    """What only the aligner proposes has no association to be scored by."""
    for key, words in pool.aligned.items():
        if key not in ngrams and pool.joined is not None:
            count, example = pool.joined.variants[key].total(), pool.joined.examples[key]
            measures = dict.fromkeys(MEASURES, math.nan)
            yield RankedCandidate(
                spell(words), math.nan, ALIGNED, count, example, *_describe(words), measures
            )


def _describe(words: Sequence[TermWord]) -> tuple[str, str]:
    return " ".join([word.lemma for word in words]), " ".join([word.tag for word in words])


def _rows(measures: Mapping[str, Floats]) -> Iterator[dict[str, float]]:
    rows = zip(*(values.tolist() for values in measures.values()), strict=True)
    return (dict(zip(measures, row, strict=True)) for row in rows)


def _order(candidate: RankedCandidate) -> tuple[float, int, str]:
    score = math.inf if math.isnan(candidate.score) else -candidate.score
    return score, -candidate.count, candidate.expression
