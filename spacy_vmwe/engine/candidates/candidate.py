"""A group of words to be judged, with what several features need of it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...parsing.parse import Parse
from ..lexicon import Entry, Lexicon
from ..lexicon.entries import lemma_set
from ..lexicon.wordforms import NOUN

if TYPE_CHECKING:
    from .templates import Template

LONGEST_PATH = 3
LONGEST_SLOT = 6
FAR = "far"


class Candidate:
    __slots__ = (
        "entry", "inserted", "key", "known", "lemmas", "lexicon", "link", "listed", "members",
        "parse", "partner", "partner_lemma", "path", "pieces", "places", "rivals", "shape",
        "slot_fit", "templates", "verb", "verb_lemma",
    )  # fmt: skip

    def __init__(
        self,
        parse: Parse,
        lexicon: Lexicon,
        lemmas: Sequence[str],
        places: Sequence[int],
        usual_tags: Sequence[str] = (),
        slots: Sequence[int] = (),
    ) -> None:
        """`places` holds the word of each lemma. A fused word, like "aufgegeben", holds two."""
        self.parse = parse
        self.lexicon = lexicon
        self.lemmas = lemmas
        self.places = places
        self.key = lemma_set(lemmas)
        self.members = members = tuple(sorted(set(places)))
        self.entry: Entry | None = None
        """The corpus's entry that it matches."""
        self.listed: Entry | None = None
        """The dictionary's or the user's entry that it matches."""
        self.known: Entry | None = None
        """The first of those two."""
        self.slot_fit = 0
        """1 if the listed entry has slots and they are filled, -1 if one is empty."""
        self.templates: list[Template] = []
        self.rivals: list[Candidate] = []
        """The candidates that share a word with it."""

        tags, heads = parse.tags, parse.heads
        verb, partner = _roles(lemmas, usual_tags or [tags[i] for i in places], lexicon)
        self.verb, self.verb_lemma = places[verb], lemmas[verb]
        self.partner, self.partner_lemma = places[partner], lemmas[partner]
        """The weightiest word beside the verb."""
        self.shape = " ".join([tags[i] for i in members])
        self.path = parse.path(self.verb, self.partner, LONGEST_PATH)
        self.link = _describe(self.path, parse)
        self.pieces = len([i for i in members if heads[i] == i or heads[i] not in members])
        """Into how many subtrees the members fall."""
        self.inserted = [i for i in range(members[0] + 1, members[-1]) if i not in members]
        for slot in slots:
            filler = range(places[slot - 1] + 1, places[slot])
            if len(filler) <= LONGEST_SLOT and not any(tags[i] in _ENDS_SLOT for i in filler):
                self.inserted = [i for i in self.inserted if i not in filler]

    @classmethod
    def of_entry(
        cls, parse: Parse, lexicon: Lexicon, entry: Entry, places: Sequence[int]
    ) -> "Candidate":
        usual_tags = entry.tags if entry.frequency else ()
        candidate = cls(parse, lexicon, entry.lemmas, places, usual_tags, entry.slots)
        candidate.known = entry
        candidate.entry, candidate.listed = (entry, None) if entry.frequency else (None, entry)
        if entry.slots:
            is_filled = all(places[slot] - places[slot - 1] > 1 for slot in entry.slots)
            candidate.slot_fit = 1 if is_filled else -1
        return candidate

    def merge(self, other: "Candidate") -> None:
        """Take in a match of another entry over the same words."""
        self.entry = self.entry or other.entry
        # "took place" is not "take one's place".
        best_fit = self.slot_fit if self.listed else -1
        if other.listed and other.slot_fit > best_fit:
            self.listed, self.slot_fit = other.listed, other.slot_fit
        self.known = self.entry or self.listed

    @property
    def is_verbatim(self) -> bool:
        """Whether it has no verb, and its words stand together in the entry's order."""
        tags, verb_tags = self.parse.tags, self.lexicon.forms.verb_tags
        return (
            not self.inserted
            and self.members == tuple(self.places)
            and tags[self.verb] not in verb_tags
        )

    @property
    def category(self) -> str:
        if self.known:
            return self.known.category
        return max(self.templates, key=lambda t: t.types).category if self.templates else ""


_ENDS_SLOT = ("VERB", "AUX", "PUNCT", "SCONJ")


def _roles(lemmas: Sequence[str], tags: Sequence[str], lexicon: Lexicon) -> tuple[int, int]:
    """Which component is the verb, and which its partner."""
    for verb_tag in lexicon.forms.verb_tags:
        if verb_tag in tags:
            verb = tags.index(verb_tag)
            break
    else:
        verb = len(lemmas) - 1 if lexicon.forms.verb_last else 0
    if len(lemmas) <= 2:
        return verb, len(lemmas) - 1 - verb
    others = (i for i in range(len(lemmas)) if i != verb)
    return verb, max(others, key=lambda i: (tags[i] == NOUN, len(lemmas[i])))


def _describe(path: list[int] | None, parse: Parse) -> str:
    """A path's relations: ">obj" goes down to an object, "<acl" up from a clause."""
    if path is None:
        return FAR
    heads, deps = parse.heads, parse.deps
    link = ""
    start = path[0]
    for end in path[1:]:
        link += ">" + deps[end] if heads[end] == start else "<" + deps[start]
        start = end
    return link
