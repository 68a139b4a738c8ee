"""Walks from one word of an expression to its others, through the tree or along the text."""

from collections.abc import Sequence
from typing import NamedTuple

from ...parsing.parse import Parse
from ..lexicon import WordForms
from ..lexicon.attested import Occurrence
from .words import Anchor, anchor_of

DOWN, UP = ">", "<"

_MAX_MEMBERS = 4
_MAX_OFFSET = 3


class Step(NamedTuple):
    origin: int
    """The word to move from: 0 is the anchor, 1 the word that the first step reached."""
    move: str | int
    """DOWN to a dependent, UP to the head, or along the text by an offset."""
    dep: str
    tag: str
    is_member: bool


Walk = tuple[Step, ...]


def walks_of(occurrence: Occurrence, forms: WordForms) -> list[tuple[Anchor, Walk]]:
    """The templates that would have found an occurrence, one from each of its words."""
    parse, members = occurrence.parse, sorted(set(occurrence.places))
    if len(members) > _MAX_MEMBERS:
        return []
    walks = []
    for place in members:
        walk = _tree_walk(parse, place, members)
        walk = _text_walk(parse, place, members) if walk is None else walk
        parts = forms.parts(parse.forms[place], parse.lemmas[place], parse.tags[place])
        if walk is not None and (walk or len(parts) > 1):
            walks.append((anchor_of(parts, parse.tags[place]), walk))
    return walks


def _tree_walk(parse: Parse, anchor: int, members: Sequence[int]) -> Walk | None:
    """Through the tree, over at most one word that is no member."""
    nodes = set(members)
    for member in members:
        if (path := parse.path(anchor, member, len(members))) is None:
            return None
        nodes.update(path)
    if len(nodes) > len(members) + 1:
        return None
    reached, steps = [anchor], []
    for origin, word in enumerate(reached):
        moves = [(DOWN, parse.deps[i], parse.tags[i], i) for i in parse.children[word]]
        moves.append((UP, parse.deps[word], parse.tags[parse.heads[word]], parse.heads[word]))
        for move, dep, tag, target in sorted(moves):
            if target in nodes and target not in reached:
                reached.append(target)
                steps.append(Step(origin, move, dep, tag, target in members))
    return tuple(steps)


def _text_walk(parse: Parse, anchor: int, members: Sequence[int]) -> Walk | None:
    """Along the text, for a sentence with a wrong tree or none."""
    if members[-1] - members[0] > _MAX_OFFSET:
        return None
    return tuple(Step(0, i - anchor, "", parse.tags[i], True) for i in members if i != anchor)
