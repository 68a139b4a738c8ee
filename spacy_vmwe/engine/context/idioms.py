"""Which candidates are idioms that could be meant literally, and how often they are."""

from collections import Counter
from collections.abc import Callable
from functools import cached_property

from ...expression import LITERAL, UNKNOWN_CATEGORY, USER
from ...parsing.parse import fold
from ..candidates import Candidate
from ..lexicon import Entry, Lexicon

UNGRADED = "ungraded"

_IDIOMS = frozenset({"VID", "NID", "ADJID", "ADVID", "IDIOM"})
_THINGS = frozenset({"NOUN", "PROPN", "ADJ"})
_LIGHT_VERB_ENTRIES = 20
_PROVEN_FREQUENCY, _PROVEN_SHARE = 5, 0.9


class Idioms:
    """What a model's lexicon knows of them. It speaks for a user's entry of the same words too."""

    def __init__(self, load: Callable[[], Lexicon]) -> None:
        """The lexicon is loaded only if a user's entry needs it."""
        self._load = load

    def grade(self, candidate: Candidate) -> str | None:
        """One of LITERAL, or UNGRADED. None for a candidate that is not to be checked."""
        entry, tags = candidate.listed, candidate.parse.tags
        if entry is None or len(candidate.members) < 2:
            return None
        if entry.source == USER:
            grade = self._users_grade(candidate, entry)
        elif _is_idiom(entry) and not _is_proven(candidate.entry):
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
        if entry.fixed or not (entry.category.upper() in _IDIOMS or _is_unknown(entry)):
            return None
        known = self._graded.get(fold(entry.canonical)) or self._graded.get(entry.key)
        if not _is_unknown(entry):
            return known.literal if known else UNGRADED
        if known and (not _is_idiom(known) or _is_proven(known)):
            return None
        if known and known.literal != LITERAL[0]:
            return known.literal
        tags, forms = candidate.parse.tags, candidate.lexicon.forms
        has_verb = not entry.rigid and tags[candidate.head] in forms.verb_tags
        if has_verb and candidate.head_lemma in self._light_verbs:
            return None
        if known:
            return known.literal
        # "On the ropes" is no term, but "in vitro", "boil water" and "wind turbine" may be.
        is_phrase = has_verb or tags[candidate.members[0]] == "ADP"
        return UNGRADED if is_phrase and len(candidate.members) > 2 else None

    @cached_property
    def _graded(self) -> dict[str, Entry]:
        """By their names and their keys."""
        graded = [entry for entry in reversed(self._lexicon.entries) if entry.literal]
        return {name: e for e in graded for name in (e.key, fold(e.headword or e.canonical))}

    @cached_property
    def _lexicon(self) -> Lexicon:
        return self._load()

    @cached_property
    def _light_verbs(self) -> set[str]:
        light = (entry for entry in self._lexicon if entry.category.startswith("LVC"))
        verbs = Counter(entry.lemmas[entry.verb] for entry in light if entry.verb is not None)
        return {verb for verb, entries in verbs.items() if entries >= _LIGHT_VERB_ENTRIES}


def is_guessed(candidate: Candidate) -> bool:
    """Whether it is a user's entry whose row does not say that it is an idiom."""
    entry = candidate.listed
    return entry is not None and entry.source == USER and _is_unknown(entry) and not entry.literal


def _is_idiom(entry: Entry) -> bool:
    """A dictionary's noun with one sense, such as "rouge à lèvres", only names a thing."""
    is_name = entry.category == "NID" and entry.literal == LITERAL[0]
    return entry.category.upper() in _IDIOMS and not is_name


def _is_unknown(entry: Entry) -> bool:
    return entry.category == UNKNOWN_CATEGORY


def _is_proven(entry: Entry | None) -> bool:
    """Whether training met its words often, and almost always as the idiom."""
    if entry is None:
        return False
    return entry.frequency >= max(_PROVEN_FREQUENCY, _PROVEN_SHARE * entry.matches)
