"""Choose among candidates that claim the same words, and keep the overlaps that are real."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from operator import attrgetter

from ..candidates import Candidate
from ..candidates.rivals import holds, overlapping

# How many expected positives it takes to move a factor halfway from its prior.
_PRIOR_WEIGHT = 2.0
_COORDINATED = "coordinated"
_LIKELY = 0.5


@dataclass(slots=True)
class Competition:
    factors: Mapping[str, float] = field(default_factory=dict)
    """What is left of a score after a stronger candidate wins, by how the two overlap."""

    def settle(self, candidates: Sequence[Candidate], threshold: float) -> None:
        """Lower the scores of those among one sentence's candidates that lose to another."""
        factors = self.factors
        if not factors or not (pairs := list(overlapping(candidates))):
            return
        rivals: dict[Candidate, list[Candidate]] = defaultdict(list)
        for one, other in pairs:
            for longer, shorter in (one, other), (other, one):
                rivals[shorter].append(longer)
                if _is_longer_entry(longer, shorter, threshold):
                    shorter.score, shorter.beaten_by = 0.0, longer
        winners: set[Candidate] = set()
        for candidate in sorted(rivals, key=attrgetter("score"), reverse=True):
            for winner in filter(winners.__contains__, rivals[candidate]):
                kind, detailed = _overlap(candidate, winner)
                score = candidate.own_score * factors.get(detailed, factors.get(kind, 1))
                if kind in ("inside", "around") and _is_one_entry(candidate, winner):
                    score = 0.0
                if score < candidate.score:
                    candidate.score, candidate.beaten_by = score, winner
            if candidate.score >= threshold:
                winners.add(candidate)

    @classmethod
    def learn(cls, sentences: Iterable[Mapping[Candidate, bool]]) -> "Competition":
        """From held-out scores: how many losers were right, against how many should have been."""
        right: Counter[tuple[str, str]] = Counter()
        expected: dict[tuple[str, str], float] = defaultdict(float)
        for labels in sentences:
            for pair in overlapping(labels):
                loser, winner = sorted(pair, key=attrgetter("own_score"))
                if winner.own_score > max(loser.own_score, _LIKELY):
                    overlap = _overlap(loser, winner)
                    right[overlap] += labels[loser]
                    expected[overlap] += loser.own_score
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
    elif ours & theirs != {loser.head}:
        kind = "other"
    elif heads[loser.partner] == winner.partner or heads[winner.partner] == loser.partner:
        later = max(loser.partner, winner.partner)
        kind = _COORDINATED if loser.parse.deps[later] == "conj" else "verb"
    else:
        kind = "verb"
    return kind, f"{kind} {loser.category} {winner.category}"


def _factor(right: float, expected: float, prior: float) -> float:
    return round(min(1.0, (right + _PRIOR_WEIGHT * prior) / (expected + _PRIOR_WEIGHT)), 3)


def _is_longer_entry(longer: Candidate, shorter: Candidate, threshold: float) -> bool:
    """The longest listed expression wins. Of two wordings of one, the likelier does."""
    return (
        longer.listed is not None
        and longer.own_score >= max(_LIKELY, threshold)
        and holds(longer, shorter)
        and not _is_one_entry(longer, shorter)
    )


def _is_one_entry(one: Candidate, other: Candidate) -> bool:
    return bool(one.listed and other.listed and one.listed.canonical == other.listed.canonical)
