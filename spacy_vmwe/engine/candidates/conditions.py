"""Which co-occurrences of an entry's words are candidates, and why the others are not."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from ...expression import UNKNOWN_CATEGORY, USER
from ...parsing.parse import Parse, plain
from ..lexicon import Entry, WordForms
from ..lexicon.wordforms import NOUN
from .candidate import LONGEST_SLOT, Candidate
from .objects import noun_objection

INSERTIONS, TAGSET = "INSERTIONS", "TAGSET"
"""The properties of an entry's profile that the paper's conditions need."""

_LOOSE_GAP = 4
_OBJECT_GAP = 14
_MAX_MATCHES_PER_LABEL = 50
_FULL_STOPS = frozenset(".!?")
_AFTER_CLAUSE = frozenset({"PUNCT", "CCONJ", "SCONJ"})


@dataclass(frozen=True, slots=True, kw_only=True)
class Conditions:
    min_frequency: int = 1
    strict: bool = False
    """The paper's conditions: equal tags, a close link, no gap longer than seen."""
    mend_lemmas: bool = True
    """Whether a word also matches by its form and its ending."""

    def is_too_rare(self, entry: Entry) -> bool:
        return 0 < entry.frequency < self.min_frequency and not entry.is_listed


def is_hopeless(entry: Entry) -> bool:
    """No corpus can say that of an entry that its dictionary vouches for."""
    return not entry.literal and entry.matches > _MAX_MATCHES_PER_LABEL * (entry.frequency + 0.5)


def loose_objection(
    parse: Parse, entry: Entry, places: Sequence[int], forms: WordForms
) -> str | None:
    """The default conditions leave all but the plainest cases to the classifier."""
    if entry.written and not _has_its_capitals(parse, entry, places):
        return "other capitals than the entry's"
    if entry.tags and entry.is_listed and not _has_its_tags(parse, entry, places, forms):
        return "other parts of speech than the entry's"
    if is_rigid(parse, entry, places, forms):
        return _rigid_objection(parse, entry, places, forms)
    if len(places) == 2 and abs(places[0] - places[1]) > 2:
        head = usual_head(entry, forms)
        if objection := noun_objection(parse, places[head], places[1 - head], forms):
            return objection
    if max(places) - min(places) >= len(places) + _LOOSE_GAP and _is_scattered(
        parse, entry, places
    ):
        return "far apart both in the text and in the tree"
    return None


def strict_objection(candidate: Candidate, longest_gaps: Mapping[str, int]) -> str | None:
    """The conditions of the paper's ExtractCands."""
    entry, parse = candidate.known, candidate.parse
    assert entry is not None
    # Any labelled occurrence vouches for its tags: "up" is now ADP and now ADV.
    usual = " ".join(sorted(filter(None, entry.tags)))
    if usual and any(parse.tags) and tag_set(candidate) not in entry.profile.get(TAGSET, (usual,)):
        return "other parts of speech than the entry's"
    if len(candidate.inserted) > longest_gaps.get(entry.category, 0):
        return "a longer gap than any of its category in training"
    is_pair = len(candidate.members) == 2 or _one_verb_and_one_noun(candidate)
    if is_pair and parse.is_parsed and (candidate.path is None or len(candidate.path) > 3):
        return "more than one word between its words in the tree"
    return None


def tag_set(candidate: Candidate) -> str:
    return " ".join(sorted(candidate.shape.split()))


def is_rigid(parse: Parse, entry: Entry, places: Sequence[int], forms: WordForms) -> bool:
    """Where a user's entry does not say whether it has a verb, the text decides."""
    if entry.rigid or entry.verb is not None or entry.source != USER:
        return entry.rigid
    head = usual_head(entry, forms)
    tag, lemma = parse.tags[places[head]], parse.lemmas[places[head]]
    is_inflected = entry.lemmas[head] == parse.forms[places[head]] != (lemma or entry.lemmas[head])
    return bool(tag) and (tag not in forms.verb_tags or is_inflected)


def usual_head(entry: Entry, forms: WordForms) -> int:
    """Which of an entry's lemmas is its verb, if any is."""
    if entry.verb is not None:
        return entry.verb
    for i, tag in enumerate(entry.tags):
        if tag in forms.verb_tags:
            return i
    lemmas = entry.lemmas
    words = [i for i, w in enumerate(lemmas) if not (forms.is_fusible(w) or w in forms.reflexives)]
    return (words or [0])[-1 if forms.verb_last else 0]


def _rigid_objection(
    parse: Parse, entry: Entry, places: Sequence[int], forms: WordForms
) -> str | None:
    has_hyphen = "-" in entry.canonical
    for lemma, (before, place) in enumerate(pairwise(places), 1):
        between = parse.forms[before + 1 : place]
        has_hyphen |= between == ["-"]
        is_slot = lemma in entry.slots and len(between) <= LONGEST_SLOT
        if place < before or not (is_slot or between in ([], ["-"])):
            return "it has no verb, and its words are not together and in order"
    changed = [i for i, place in enumerate(places) if parse.forms[place] != entry.lemmas[i]]
    if entry.fixed and any(not _is_variant(parse, entry, places, i, forms) for i in changed):
        return "it is fixed, and a word is inflected"
    for i in changed:
        # Such an entry as "fine tune" may be a verb as a whole, but "blade design" is none.
        is_compound = i == len(places) - 1 and entry.category == UNKNOWN_CATEGORY
        is_compound &= has_hyphen or parse.tags[places[i - 1]] not in (NOUN, "PROPN")
        if parse.tags[places[i]] in forms.verb_tags and not is_compound:
            return "it has no verb, and a word is inflected as one"
    return None


def _is_variant(
    parse: Parse, entry: Entry, places: Sequence[int], i: int, forms: WordForms
) -> bool:
    """Whether a word differs only as "del" does from "di"."""
    return entry.lemmas[i] in forms.conventions.readings.get(parse.forms[places[i]], "").split()


def _has_its_capitals(parse: Parse, entry: Entry, places: Sequence[int]) -> bool:
    for wanted, place in zip(entry.written, places, strict=True):
        for letter, met in zip(wanted, plain(parse.words[place]), strict=False):
            # A sentence starts with a capital, whatever its first word.
            if letter.isupper() != met.isupper() and (place or met.islower()):
                return False
    return True


def _has_its_tags(parse: Parse, entry: Entry, places: Sequence[int], forms: WordForms) -> bool:
    """A list says "a verb", and cannot insist where the text has no tags."""
    verbs = forms.verb_tags
    return all(
        not wanted or not tag or wanted == tag or (wanted in verbs and tag in verbs)
        for wanted, tag in zip(entry.tags, map(parse.tags.__getitem__, places), strict=True)
    )


def _is_scattered(parse: Parse, entry: Entry, places: Sequence[int]) -> bool:
    """Whether the gap is long, and the words do not hang together through at most one other."""
    first, last = min(places), max(places)
    gap = last - first + 1 - len(places) - LONGEST_SLOT * len(entry.slots)
    if not parse.is_parsed:
        return gap > 2 * _LOOSE_GAP or not _FULL_STOPS.isdisjoint(parse.forms[first:last])
    if gap <= _LOOSE_GAP:
        return False
    if entry.literal and gap <= _OBJECT_GAP and _may_follow_long_object(parse, entry, places):
        return False
    heads = parse.heads
    above = [heads[i] for i in set(places) if heads[i] not in places or heads[i] == i]
    if len(above) != 2:
        return len(above) > 2
    one, other = above
    return one != other and not any(i not in places and heads[i] in places for i in above)


def _may_follow_long_object(parse: Parse, entry: Entry, places: Sequence[int]) -> bool:
    """Parsers lose what comes after one: a particle that ends its clause, or a whole phrase."""
    if entry.verb is None:
        return False
    verb = places[entry.verb]
    others = sorted({*places} - {verb})
    if len(others) == 1:
        return (
            entry.category.startswith("VPC") and verb < others[0] and ends_clause(parse, others[0])
        )
    return verb < others[0] and others[-1] - others[0] < len(others) and entry.category == "VID"


def ends_clause(parse: Parse, place: int) -> bool:
    return place + 1 == len(parse.tags) or parse.tags[place + 1] in _AFTER_CLAUSE


def _one_verb_and_one_noun(candidate: Candidate) -> bool:
    tags = [candidate.parse.tags[i] for i in candidate.members]
    verbs = [tag for tag in tags if tag in candidate.lexicon.forms.verb_tags]
    return len(verbs) == tags.count(NOUN) == 1
