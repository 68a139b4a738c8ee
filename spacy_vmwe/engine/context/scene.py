"""What the words around an idiom say of it: are they concrete, and akin to its own?"""

from typing import NamedTuple

import numpy as np

from ..candidates import Candidate
from .meanings import WIDTH, Meanings
from .pieces import Vectors

# How many of a row's columns come before the vectors.
_NUMBERS = 13
_CONTENT = frozenset({"NOUN", "VERB", "ADJ"})
_SUBJECTS = frozenset({"nsubj", "sb"})
_REACH = 15
_NEAR = 3


class Scene(NamedTuple):
    row: Vectors
    places: list[int]
    """The words around the idiom that have a vector."""
    vectors: Vectors


def scene_of(c: Candidate, meanings: Meanings) -> Scene:
    parse, members = c.parse, c.members
    tags, heads, first, last = parse.tags, parse.heads, members[0], members[-1]
    window = range(max(first - _REACH, 0), min(last + _REACH + 1, len(tags)))
    others = [i for i in window if i not in members]
    places, around = meanings.of(parse, [i for i in others if tags[i] in _CONTENT])
    own = meanings.of(parse, content_members(c))[1]
    small = [i for i in (first - 1, last + 1, *c.inserted) if i in window]
    # Subject, objects and the fillers of slots, with or without a preposition between.
    above = {heads[i] for i in members}
    tied = [
        i in above or heads[i] in above or heads[i] in members or heads[heads[i]] in members
        for i in places
    ]
    nouns = [tags[i] == "NOUN" for i in places]
    near = [first - _NEAR <= i <= last + _NEAR for i in places]
    kinship = (around @ own.T).max(axis=1, initial=0)
    best = [*np.sort(kinship)[::-1][:3].tolist(), 0, 0, 0]
    numbers = [
        *best[:3],
        kinship[tied].max(initial=0),
        kinship[nouns].max(initial=0),
        kinship.sum() / (len(places) + 1),
        1 / (len(places) + 1),
        min(len(members), 5),
        min(len(c.inserted), 3),
        any(parse.forms[i] != w for w, i in zip(c.lemmas, c.places, strict=True) if i != c.head),
        last + 1 == len(tags) or tags[last + 1] == "PUNCT",
        last + 1 < len(tags) and tags[last + 1] == "ADP",
        any(tags[i] == "PROPN" for i in members),
    ]
    subject = [i for i in parse.children[c.head] if parse.deps[i] in _SUBJECTS]
    groups = [around, around[tied], around[nouns], around[near], own]
    groups += (meanings.of(parse, group)[1] for group in (small, subject))
    means = [group.sum(axis=0) / (len(group) + 1) for group in groups]
    return Scene(np.concatenate([numbers, *means], dtype=np.float32), places, around)


def content_members(candidate: Candidate) -> list[int]:
    return [i for i in candidate.members if candidate.parse.tags[i] in _CONTENT]


def telling_words(scene: Scene, slopes: Vectors) -> list[int]:
    """The words around it that speak most for a literal reading, the strongest first."""
    direction = slopes[_NUMBERS : _NUMBERS + 3 * WIDTH].reshape(-1, WIDTH).sum(axis=0)
    ranked = sorted(zip((scene.vectors @ direction).tolist(), scene.places, strict=True))
    return [place for pull, place in ranked if pull < 0]
