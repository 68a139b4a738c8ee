"""Propose unseen expressions: a word of a known one, with new words in the same places.

From "prendre une décision" come two templates: "prendre" with any object, and "décision" as the
object of any verb. A template is an anchor, and a walk from it to the other members.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ...parsing.parse import Parse
from ..lexicon import WordForms
from ..lexicon.attested import Occurrence
from ..lexicon.wordforms import most_common
from .words import Anchor, Word, anchor_of

DOWN, UP = ">", "<"

_MAX_MEMBERS = 4
_MAX_OFFSET = 3
# A walk that leads to fewer types, from all anchors together, is an accident of the parse.
_MIN_TYPES = 2
# Templates that pay less propose half of all candidates, and almost none that wins.
_MIN_PAYOFF = 0.03


class Step(NamedTuple):
    origin: int
    """The word to move from: 0 is the anchor, 1 the word that the first step reached."""
    move: str | int
    """DOWN to a dependent, UP to the head, or along the text by an offset."""
    dep: str
    tag: str
    is_member: bool


Walk = tuple[Step, ...]


@dataclass(slots=True, eq=False)
class Template:
    anchor: Anchor
    walk: Walk
    category: str
    types: int
    """How many entries it leads to in the corpus."""
    matches: float = 0.0

    @property
    def payoff(self) -> float:
        """Entries per match."""
        return self.types / (self.matches + 2)


@dataclass(slots=True)
class _Node:
    """Walks that begin alike share their first steps."""

    moves: list[tuple[int, str | int, dict[str, dict[str, "_Node"]]]] = field(default_factory=list)
    """Each origin and move, with the next node by the tag and the relation that it meets."""
    ends: list[tuple[Template, list[int]]] = field(default_factory=list)

    def after(self, step: Step) -> "_Node":
        branches = next((b for *move, b in self.moves if move == [step.origin, step.move]), None)
        if branches is None:
            self.moves.append((step.origin, step.move, branches := {}))
        return branches.setdefault(step.tag, {}).setdefault(step.dep, _Node())


class Templates:
    def __init__(self, templates: Iterable[Template] = ()) -> None:
        self._templates: dict[Anchor, list[Template]] = defaultdict(list)
        for template in templates:
            self._templates[template.anchor].append(template)
        self._roots: dict[Anchor, _Node] = {}

    def __iter__(self) -> Iterator[Template]:
        return (template for group in self._templates.values() for template in group)

    @classmethod
    def learn(
        cls,
        occurrences: Iterable[tuple[Occurrence, Sequence[tuple[Anchor, Walk]]]],
        matches: Mapping[tuple[Anchor, Walk], float],
    ) -> "Templates":
        """Keep the walks that recur for their kind of anchor, and that pay."""
        found: dict[tuple[Anchor, Walk], dict[str, str]] = defaultdict(dict)
        for occurrence, walks in occurrences:
            for anchored in walks:
                found[anchored][occurrence.key] = occurrence.category
        support: Counter[tuple[str, Walk]] = Counter()
        for (anchor, walk), types in found.items():
            support[_tag(anchor), walk] += len(types)
        templates = (
            Template(
                anchor,
                walk,
                most_common(types.values()),
                len(types),
                round(matches.get((anchor, walk), 0.0), 1),
            )
            for (anchor, walk), types in found.items()
            if support[_tag(anchor), walk] >= _MIN_TYPES
        )
        return cls(template for template in templates if template.payoff >= _MIN_PAYOFF)

    def propose(self, parse: Parse, words: Sequence[Word]) -> list[tuple[Template, list[int]]]:
        """Each template that fits, with the words that it joins."""
        found: list[tuple[Template, list[int]]] = []
        if not (anchors := self._templates):
            return found
        for place in [i for i, word in enumerate(words) if word.anchor in anchors]:
            parts, _, anchor = words[place]
            root = self._roots.get(anchor) or self._grow(anchor)
            if len(parts) > 1:
                found += [(template, [place]) for template, _ in root.ends]
            _follow(root, [place], parse, found)
        return found

    def to_dict(self) -> dict[str, Any]:
        walks = {walk: i for i, walk in enumerate(dict.fromkeys(t.walk for t in self))}
        rows = [[t.anchor, walks[t.walk], t.category, t.types, t.matches] for t in self]
        return {"walks": list(walks), "templates": rows}

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Templates":
        walks = [tuple(Step(*step) for step in walk) for walk in data["walks"]]
        return cls(
            Template(anchor, walks[walk], category, types, matches)
            for anchor, walk, category, types, matches in data["templates"]
        )

    def _grow(self, anchor: Anchor) -> _Node:
        self._roots[anchor] = root = _Node()
        for template in self._templates[anchor]:
            node = root
            for step in template.walk:
                node = node.after(step)
            members = [0, *(i for i, step in enumerate(template.walk, 1) if step.is_member)]
            node.ends.append((template, members))
        return root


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


def _tag(anchor: Anchor) -> str:
    return anchor.rpartition("/")[2]


def _tree_walk(parse: Parse, anchor: int, members: Sequence[int]) -> Walk | None:
    """Through the tree, over at most one word that is no member."""
    nodes = set(members)
    for member in members:
        nodes.update(parse.path(anchor, member, len(members)) or range(-2, 0))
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


def _follow(
    node: _Node, reached: list[int], parse: Parse, found: list[tuple[Template, list[int]]]
) -> None:
    tags, deps = parse.tags, parse.deps
    for origin, move, branches in node.moves:
        word = reached[origin]
        if move == DOWN:
            targets, dep = parse.children[word], None
        elif isinstance(move, str):
            targets, dep = [parse.heads[word]], deps[word]
        else:
            targets, dep = [word + move] if 0 <= word + move < len(tags) else [], ""
        for target in targets:
            if (by_dep := branches.get(tags[target])) is None:
                continue
            branch = by_dep.get(deps[target] if dep is None else dep)
            if branch and target not in reached:
                longer = [*reached, target]
                for template, members in branch.ends:
                    found.append((template, [longer[i] for i in members]))
                if branch.moves:
                    _follow(branch, longer, parse, found)
