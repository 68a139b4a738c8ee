"""Propose unseen expressions: a word of a known one, with new words in the same places.

From "prendre une décision" come two templates: "prendre" with any object, and "décision" as the
object of any verb. A template is an anchor, and a walk from it to the other members.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import compress, count, pairwise
from typing import Any

from ...parsing.parse import Parse
from ..lexicon import Lexicon
from ..lexicon.attested import Occurrence, most_common
from ..lexicon.soundness import are_sound
from .candidate import Candidate
from .matching import MAX_GAP
from .walks import DOWN, Step, Walk
from .words import Anchor, Scan

# A walk that leads to fewer types, from all anchors together, is an accident of the parse.
_MIN_TYPES = 2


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
        min_payoff: float,
    ) -> "Templates":
        """Keep the walks that recur for their kind of anchor, and that lead to enough entries."""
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
        return cls(template for template in templates if template.payoff >= min_payoff)

    @property
    def anchors(self) -> Collection[Anchor]:
        return self._templates.keys()

    def propose(self, scan: Scan) -> list[tuple[Template, list[int]]]:
        """Each template that fits, with the words that it joins."""
        found: list[tuple[Template, list[int]]] = []
        anchors = scan.anchors
        for place in compress(count(), anchors):
            root = self._roots.get(anchors[place]) or self._grow(anchors[place])
            if root.ends and len(scan.parts[place]) > 1:
                found += [(template, [place]) for template, _ in root.ends]
            _follow(root, [place], scan.parse, found)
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


@dataclass(frozen=True, slots=True)
class Proposer:
    """Makes candidates of what templates propose."""

    templates: Templates
    lexicon: Lexicon

    def suggest(self, scans: Sequence[Scan]) -> None:
        for scan in scans:
            proposed: dict[tuple[int, ...], list[Template]] = {}
            for template, places in self.templates.propose(scan):
                places.sort()
                proposed.setdefault(tuple(places), []).append(template)
            for members, templates in proposed.items():
                if members in scan.found:
                    scan.found[members].templates = templates
                else:
                    self._add(scan, members, templates)

    def _add(self, scan: Scan, members: tuple[int, ...], templates: list[Template]) -> None:
        lemmas = [lemma for i in members for lemma in scan.parts[i]]
        places = [i for i in members for _ in scan.parts[i]]
        tags = [scan.parse.tags[i] * (i != before) for before, i in pairwise([-1, *places])]
        is_sound = are_sound(lemmas, tags, templates[0].category, self.lexicon.forms)
        if is_sound and members[-1] - members[0] <= MAX_GAP:
            scan.found[members] = candidate = Candidate(scan.parse, self.lexicon, lemmas, places)
            candidate.templates = templates


def _tag(anchor: Anchor) -> str:
    return anchor.rpartition("/")[2]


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
