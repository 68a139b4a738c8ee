"""A group of words to be judged, with what several features need of it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...parsing.parse import Parse
from ..lexicon import Entry, Lexicon, WordForms
from ..lexicon.wordforms import NOUN

if TYPE_CHECKING:
    from .templates import Template

LONGEST_PATH = 3
LONGEST_SLOT = 6
FAR = "far"

_ENDS_SLOT = frozenset({"VERB", "AUX", "PUNCT", "SCONJ"})


class Candidate:
    """Its head is its verb or, without one, the word where a verb would be. Its partner is its
    main other word: a noun, or else the longest.
    """

    entry: Entry | None = None
    """The entry that it matches and that training has labels of."""
    listed: Entry | None = None
    """The dictionary's or the user's entry that it matches."""
    known: Entry | None = None
    """The first of those two."""
    slot_fit = 0
    """1 if the listed entry has slots and they are filled, -1 if one is empty."""
    templates: Sequence["Template"] = ()

    # Set by `rivals.compare`
    in_longer = 0
    known_rivals = 0
    has_closer_twin = False

    # Set by the model
    own_score = 0.0
    score = 0.0
    """What is left of its own after competition."""
    beaten_by: "Candidate | None" = None
    remark: str = ""
    """What its context changed, for `explain`."""
    is_literal = False

    def __init__(
        self,
        parse: Parse,
        lexicon: Lexicon,
        lemmas: Sequence[str],
        places: Sequence[int],
        entry: Entry | None = None,
    ) -> None:
        """`places` holds the word of each lemma. A fused word, like "aufgegeben", holds two."""
        self.parse = parse
        self.lexicon = lexicon
        self.lemmas = lemmas
        self.places = places
        self.key = " ".join(sorted(lemmas))
        self.members = members = tuple(sorted({*places}))

        tags, heads = parse.tags, parse.heads
        head, partner = _roles(lemmas, places, tags, entry, lexicon.forms)
        self.head, self.head_lemma = places[head], lemmas[head]
        self.partner, self.partner_lemma = places[partner], lemmas[partner]
        self.path = path = parse.path(places[head], places[partner], LONGEST_PATH)
        self.link = FAR if path is None else _describe(path, parse)
        shape, pieces = [], 0
        for i in members:
            shape.append(tags[i])
            pieces += heads[i] == i or heads[i] not in members
        self.shape = " ".join(shape)
        self.pieces = pieces
        """Into how many subtrees the members fall."""
        self.inserted: Sequence[int] = ()
        if members[-1] - members[0] >= len(members):
            self.inserted = [i for i in range(members[0] + 1, members[-1]) if i not in members]
        if entry:
            self.known = entry
            self.entry = entry if entry.frequency else None
            self.listed = entry if entry.is_listed else None
            if entry.slots:
                self._fill(entry.slots)

    def merge(self, other: "Candidate") -> None:
        """Take in a match of another entry over the same words."""
        self.entry = self.entry or other.entry
        # "took place" is not "take one's place", nor "mis au jour" "mettre à jour".
        best_fit = (self.slot_fit, -self.changed_words()) if self.listed else (-1, 0)
        if other.listed and (other.slot_fit, -other.changed_words()) > best_fit:
            self.listed, self.slot_fit = other.listed, other.slot_fit
        self.known = self.entry or self.listed or self.known

    def changed_words(self) -> int:
        """How many words beside the head are not as the entry has them: "kicked the buckets"."""
        forms, head, changed = self.parse.forms, self.head, 0
        for lemma, place in zip(self.lemmas, self.places, strict=True):
            changed += place != head and forms[place] != lemma
        return changed

    @property
    def category(self) -> str:
        if self.known:
            return self.known.category
        return max(self.templates, key=lambda t: t.types).category if self.templates else ""

    def _fill(self, slots: Sequence[int]) -> None:
        """What fills a slot is no insertion."""
        places, tags = self.places, self.parse.tags
        fillers = [range(places[slot - 1] + 1, places[slot]) for slot in slots]
        self.slot_fit = 1 if all(fillers) else -1
        for filler in fillers:
            if len(filler) <= LONGEST_SLOT and _ENDS_SLOT.isdisjoint(tags[i] for i in filler):
                self.inserted = [i for i in self.inserted if i not in filler]


def _roles(
    lemmas: Sequence[str],
    places: Sequence[int],
    text_tags: Sequence[str],
    entry: Entry | None,
    forms: WordForms,
) -> tuple[int, int]:
    """Which lemma is the head, and which its partner."""
    size, head = len(lemmas), entry.verb if entry else None
    if head is not None and size <= 2:
        return head, size - 1 - head
    is_attested = entry and entry.tags and not entry.is_listed
    tags = entry.tags if entry and is_attested else [text_tags[i] for i in places]
    if head is None:
        for verb_tag in forms.verb_tags:
            if verb_tag in tags:
                head = tags.index(verb_tag)
                break
        else:
            head = size - 1 if forms.verb_last else 0
    if size <= 2:
        return head, size - 1 - head
    ranks = [(tags[i] == NOUN, len(lemmas[i]), -i) for i in range(size) if i != head]
    return head, -max(ranks)[2]


def _describe(path: list[int], parse: Parse) -> str:
    """A path's relations: ">obj" goes down to an object, "<acl" up from a clause."""
    heads, deps = parse.heads, parse.deps
    link = ""
    start = path[0]
    for end in path[1:]:
        link += ">" + deps[end] if heads[end] == start else "<" + deps[start]
        start = end
    return link
