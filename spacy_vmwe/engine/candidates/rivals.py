"""What the candidates that share a word show of each other."""

from collections.abc import Iterable, Iterator

from ...expression import is_nonverbal, is_verbal
from .candidate import Candidate


def overlapping(candidates: Iterable[Candidate]) -> Iterator[tuple[Candidate, Candidate]]:
    """Each pair that shares a word, once, the earlier first."""
    users: dict[int, list[Candidate]] = {}
    for candidate in candidates:
        met: list[Candidate] = []
        for member in candidate.members:
            if member not in users:
                users[member] = [candidate]
                continue
            for rival in users[member]:
                if rival not in met:
                    met.append(rival)
                    yield rival, candidate
            users[member].append(candidate)


def compare(candidates: Iterable[Candidate]) -> None:
    for one, other in overlapping(candidates):
        _note(one, other)
        _note(other, one)


def holds(longer: Candidate, shorter: Candidate) -> bool:
    ours, theirs = longer.members, shorter.members
    return len(ours) > len(theirs) and {*ours}.issuperset(theirs)


def _note(candidate: Candidate, rival: Candidate) -> None:
    if rival.key == candidate.key:
        ours, theirs = (
            (candidate.pieces, len(candidate.inserted)),
            (rival.pieces, len(rival.inserted)),
        )
        candidate.has_closer_twin |= theirs < ours
    # A verbal expression scores the same whether or not other kinds are looked for.
    if not rival.known or (is_nonverbal(rival.category) and is_verbal(candidate.category)):
        return
    if rival.pieces == 1 and rival.key != candidate.key:
        candidate.known_rivals += 1
    if holds(rival, candidate):
        candidate.in_longer = max(candidate.in_longer, 2 - (rival.pieces > 1))
