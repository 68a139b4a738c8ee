"""Choose among candidates that claim the same words, and keep the overlaps that are real."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from ..candidates import Candidate

Scored = tuple[Candidate, float]

# How many expected positives it takes to move a factor halfway from its prior.
_PRIOR_WEIGHT = 2.0
_COORDINATED = "coordinated"
_LIKELY = 0.5


@dataclass(slots=True)
class Competition:
    factors: Mapping[str, float] = field(default_factory=dict)
    """What is left of a score after a stronger candidate wins, by how the two overlap."""

    def settle(self, scored: Iterable[Scored], threshold: float) -> Iterator[Scored]:
        """One sentence's candidates, strongest first, each with its final score."""
        factors = self.factors
        winners: set[Candidate] = set()
        for candidate, score in sorted(scored, key=_strength, reverse=True):
            if winners and factors:
                overlaps = (_overlap(candidate, r) for r in candidate.rivals if r in winners)
                score *= min((factors.get(o[1], factors.get(o[0], 1)) for o in overlaps), default=1)
            if score >= threshold:
                winners.add(candidate)
            yield candidate, score

    @classmethod
    def learn(cls, sentences: Iterable[Sequence[tuple[Candidate, float, bool]]]) -> "Competition":
        """From held-out scores: how many losers were right, against how many should have been."""
        right: Counter[tuple[str, str]] = Counter()
        expected: dict[tuple[str, str], float] = defaultdict(float)
        for labelled in sentences:
            scores = {candidate: score for candidate, score, _ in labelled}
            for candidate, score, label in labelled:
                for rival in candidate.rivals:
                    if scores.get(rival, 0) > max(score, _LIKELY):
                        overlap = _overlap(candidate, rival)
                        right[overlap] += label
                        expected[overlap] += score
        factors = {}
        for kind in _KINDS:
            own = [overlap for overlap in expected if overlap[0] == kind]
            totals = sum(right[o] for o in own), sum(expected[o] for o in own)
            factors[kind] = _factor(*totals, prior=1.0 if kind == _COORDINATED else 0.3)
            factors |= {o[1]: _factor(right[o], expected[o], factors[kind]) for o in own}
        return cls(factors)


_KINDS = ("twin", "inside", "around", _COORDINATED, "verb", "other")


def _overlap(loser: Candidate, winner: Candidate) -> tuple[str, str]:
    """Its kind, and the kind with both categories."""
    ours, theirs, heads = set(loser.members), set(winner.members), loser.parse.heads
    if loser.key == winner.key:
        kind = "twin"
    elif ours < theirs:
        kind = "inside"
    elif ours > theirs:
        kind = "around"
    elif ours & theirs != {loser.verb}:
        kind = "other"
    elif heads[loser.partner] == winner.partner or heads[winner.partner] == loser.partner:
        later = max(loser.partner, winner.partner)
        kind = _COORDINATED if loser.parse.deps[later] == "conj" else "verb"
    else:
        kind = "verb"
    return kind, f"{kind} {loser.category} {winner.category}"


def _factor(right: float, expected: float, prior: float) -> float:
    return round(min(1.0, (right + _PRIOR_WEIGHT * prior) / (expected + _PRIOR_WEIGHT)), 3)


def _strength(scored: Scored) -> float:
    return scored[1]
