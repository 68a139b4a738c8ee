"""Which candidates are idioms that could be meant literally, and how often they are."""

from collections import Counter
from functools import cached_property

from ...expression import LITERAL, UNKNOWN_CATEGORY, USER
from ..candidates import Candidate
from ..lexicon import Entry, Lexicon

UNGRADED = "ungraded"

_IDIOMS = frozenset({"VID", "NID", "ADJID", "ADVID", "IDIOM"})
_THINGS = frozenset({"NOUN", "PROPN", "ADJ"})
_LIGHT_VERB_ENTRIES = 20
_PROVEN_FREQUENCY, _PROVEN_SHARE = 5, 0.9


class Idioms:
    """What a model's lexicon knows of them. It speaks for a user's entry of the same words too."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon

    def grade(self, candidate: Candidate) -> str | None:
        """One of LITERAL, or UNGRADED. None for a candidate that is not to be checked."""
        entry, tags = candidate.listed, candidate.parse.tags
        if entry is None or len(candidate.members) < 2:
            return None
        if entry.source == USER:
            grade = self._users_grade(candidate, entry)
        elif entry.category.upper() in _IDIOMS and not _is_proven(candidate.entry):
            grade = entry.literal or None
        else:
            return None
        # An expression of small words seldom paints a picture that could be taken literally.
        is_picture = grade in LITERAL[1:] or any(tags[i] in _THINGS for i in candidate.members)
        return grade if is_picture else None

    def _users_grade(self, candidate: Candidate, entry: Entry) -> str | None:
        """A list of terms must find its terms, which are all meant literally."""
        if entry.literal:
            return entry.literal
        known = self._graded.get(entry.key)
        category = known.category if known and _is_unknown(entry) else entry.category
        if entry.fixed or not (category.upper() in _IDIOMS or category == UNKNOWN_CATEGORY):
            return None
        if known:
            return None if _is_proven(known) else known.literal
        if not _is_unknown(entry):
            return UNGRADED
        tags, forms = candidate.parse.tags, candidate.lexicon.forms
        if entry.rigid or tags[candidate.head] not in forms.verb_tags:
            # "On the ropes" is no term, but "in vitro" and "wind turbine" may be.
            is_phrase = len(candidate.members) > 2 and tags[candidate.members[0]] == "ADP"
            return UNGRADED if is_phrase else None
        is_light = len(entry.lemmas) <= 2 or (
            len(entry.lemmas) == 3 and entry.lemmas[1] in forms.conventions.articles
        )
        return None if is_light and candidate.head_lemma in self._light_verbs else UNGRADED

    @cached_property
    def _graded(self) -> dict[str, Entry]:
        return {entry.key: entry for entry in reversed(self._lexicon.entries) if entry.literal}

    @cached_property
    def _light_verbs(self) -> set[str]:
        light = (entry for entry in self._lexicon if entry.category.startswith("LVC"))
        verbs = Counter(entry.lemmas[entry.verb] for entry in light if entry.verb is not None)
        return {verb for verb, entries in verbs.items() if entries >= _LIGHT_VERB_ENTRIES}


def _is_unknown(entry: Entry) -> bool:
    return entry.category == UNKNOWN_CATEGORY


def _is_proven(entry: Entry | None) -> bool:
    """Whether training met its words often, and almost always as the idiom."""
    if entry is None:
        return False
    return entry.frequency >= max(_PROVEN_FREQUENCY, _PROVEN_SHARE * entry.matches)
