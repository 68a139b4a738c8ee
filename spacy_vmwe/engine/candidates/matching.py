"""Find the words of known entries together: the paper's ExtractCands."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain, count
from sys import intern
from typing import NamedTuple

from ...parsing.parse import Parse
from ..lexicon import Entry, Lexicon
from ..lexicon.wordforms import NOUN
from .candidate import LONGEST_SLOT, Candidate
from .words import Word, WordReader

MAX_GAP = 40
"""No expression is looked for across more inserted words than this."""
NEAREST = 3
"""Each lemma is tried at this many of its places on either side of the entry's rarest word."""
BEAM = 12
"""Of the ways to place an entry around one word, the tightest this many are kept."""

INSERTIONS = "INSERTIONS"
_LOOSE_GAP = 4
_MAX_MATCHES_PER_LABEL = 50
_FULL_STOPS = frozenset(".!?")


@dataclass(frozen=True, slots=True, kw_only=True)
class Conditions:
    """Which co-occurrences of an entry's words are candidates."""

    min_frequency: int = 1
    strict: bool = False
    """The paper's conditions: equal lemmas and tags, a close link, no gap longer than seen."""


class _Spelling(NamedTuple):
    """One way to write an entry: "geben" and "auf", or "aufgeben"."""

    rank: tuple[int, int]
    """Of two entries over the same words, the better attested or the earlier comes first."""
    entry: Entry
    keys: tuple[str, ...]
    """The rarest first."""
    required: frozenset[str]
    holders: Sequence[int]
    """For each lemma of the entry, the index of its key."""


class Matcher:
    """Entries are indexed by their rarest word, so a sentence tries only a few."""

    def __init__(self, lexicon: Lexicon, conditions: Conditions) -> None:
        self.lexicon = lexicon
        self.conditions = conditions
        self._index: dict[str, list[_Spelling]] = defaultdict(list)
        self._longest_gap: Counter[str] = Counter()
        vocabulary: set[str] = set()
        seen: dict[str, set[str]] = defaultdict(set)
        commonness = cache(partial(_commonness, lexicon))
        serial = count()
        for entry in lexicon:
            for keys, holders in _spell(entry, lexicon):
                rarest = keys.index(min(keys, key=commonness))
                if rarest:
                    keys[0], keys[rarest] = keys[rarest], keys[0]
                    holders = [{0: rarest, rarest: 0}.get(i, i) for i in holders]
                rank = (-entry.frequency, next(serial))
                spelling = _Spelling(rank, entry, tuple(keys), frozenset(keys), holders)
                self._index[keys[0]].append(spelling)
                vocabulary.update(keys)
            for form, lemma in entry.forms.items():
                seen[form].add(lemma)
            for gap in entry.profile.get(INSERTIONS, ()):
                self._longest_gap[entry.category] = max(self._longest_gap[entry.category], int(gap))
        self._triggers = frozenset(self._index)
        self.reader = WordReader(lexicon.forms, vocabulary, None if conditions.strict else seen)

    def matches(self, parse: Parse, words: Sequence[Word]) -> list[Candidate]:
        """The co-occurrences that meet the conditions."""
        is_strict = self.conditions.strict
        candidates = (
            Candidate.of_entry(parse, self.lexicon, entry, places)
            for entry, places in self._place_entries(words, hopeless=is_strict)
            # Most fail this test, which is much cheaper than describing them.
            if is_strict or not _is_scattered(parse, entry, places)
        )
        return [candidate for candidate in candidates if self._mismatch(candidate) is None]

    def co_occurrences(self, parse: Parse, words: Sequence[Word]) -> list[Candidate]:
        """Every placing of an entry's words, whether or not it meets the conditions."""
        placed = self._place_entries(words, hopeless=True)
        return [Candidate.of_entry(parse, self.lexicon, entry, places) for entry, places in placed]

    def objection(self, candidate: Candidate) -> str | None:
        """The condition that a co-occurrence fails, if any."""
        entry, parse = candidate.known, candidate.parse
        assert entry is not None
        if not self.conditions.strict and _is_hopeless(entry):
            return "almost never an expression where the training corpus has these words"
        if not self.conditions.strict and _is_scattered(parse, entry, candidate.places):
            return "far apart both in the text and in the tree"
        return self._mismatch(candidate)

    def _mismatch(self, candidate: Candidate) -> str | None:
        entry, parse, gap = candidate.known, candidate.parse, len(candidate.inserted)
        assert entry is not None
        if 0 < entry.frequency < self.conditions.min_frequency:
            return f"seen fewer than {self.conditions.min_frequency} times in training"
        if not self.conditions.strict and _is_mistagged_verb(candidate):
            return "its noun stands where a coordinated verb would"
        if entry.tags and (self.conditions.strict or not entry.frequency):
            # A list says "a verb", and cannot insist where the text has no tags.
            verbs = () if entry.frequency else self.lexicon.forms.verb_tags
            for wanted, place in zip(entry.tags, candidate.places, strict=False):
                tag = parse.tags[place]
                if wanted and tag and wanted != tag and not (wanted in verbs and tag in verbs):
                    return "other parts of speech than the entry's"
        if self.conditions.strict:
            if gap > self._longest_gap[entry.category]:
                return "a longer gap than any of its category in training"
            is_pair = len(candidate.members) == 2 or _one_verb_and_one_noun(candidate)
            if is_pair and parse.is_parsed and not _is_close(candidate):
                return "more than one word between its words in the tree"
        return None

    def _place_entries(
        self, words: Sequence[Word], hopeless: bool
    ) -> Iterator[tuple[Entry, list[int]]]:
        held = [word.keys for word in words]
        present = set(chain.from_iterable(held))
        spellings = [
            spelling
            for trigger in present & self._triggers
            for spelling in self._index[trigger]
            if spelling.required <= present and (hopeless or not _is_hopeless(spelling.entry))
        ]
        if not spellings:
            return
        places: dict[str, list[int]] = {key: [] for s in spellings for key in s.keys}
        for place, keys in enumerate(held):
            for key in keys:
                if key in places:
                    places[key].append(place)
        for _, entry, keys, _, holders in sorted(spellings):
            for placing in _placings(keys, places):
                yield entry, [placing[i] for i in holders]


def _commonness(lexicon: Lexicon, key: str) -> tuple[bool, int]:
    """Short words are common even where no corpus has counted them."""
    forms = lexicon.forms
    count = forms.counts.get(key) or forms.counts.get(forms.lemmas.get(key, key), 0)
    return len(key) <= 2, count + lexicon.listed_with.get(key, 0) + lexicon.types_with.get(key, 0)


def _is_hopeless(entry: Entry) -> bool:
    return entry.matches > _MAX_MATCHES_PER_LABEL * (entry.frequency + 0.5)


def _is_scattered(parse: Parse, entry: Entry, places: Sequence[int]) -> bool:
    """Whether the gap is long, and the words do not hang together through at most one other."""
    first, last = min(places), max(places)
    gap = last - first + 1 - len(places) - LONGEST_SLOT * len(entry.slots)
    if not parse.is_parsed:
        return gap > 2 * _LOOSE_GAP or not _FULL_STOPS.isdisjoint(parse.forms[first:last])
    if gap <= _LOOSE_GAP:
        return False
    heads = parse.heads
    above = [heads[i] for i in set(places) if heads[i] not in places or heads[i] == i]
    if len(above) != 2:
        return len(above) > 2
    one, other = above
    return one != other and not any(i not in places and heads[i] in places for i in above)


def _is_mistagged_verb(candidate: Candidate) -> bool:
    """Taggers take the second verb of "prend une règle et mesure la longueur" for a noun."""
    partner = candidate.partner
    return (
        candidate.parse.tags[partner - 1 : partner + 2] == ["CCONJ", NOUN, "DET"]
        and candidate.verb < partner - 1
        and partner + 1 not in candidate.members
    )


def _is_close(candidate: Candidate) -> bool:
    return candidate.path is not None and len(candidate.path) <= 3


def _one_verb_and_one_noun(candidate: Candidate) -> bool:
    tags = [candidate.parse.tags[i] for i in candidate.members]
    verbs = [tag for tag in tags if tag in candidate.lexicon.forms.verb_tags]
    return len(verbs) == tags.count(NOUN) == 1


def _spell(entry: Entry, lexicon: Lexicon) -> Iterator[tuple[list[str], Sequence[int]]]:
    lemmas, forms = entry.lemmas, lexicon.forms
    yield list(map(intern, lemmas)), range(len(lemmas))
    for affix, lemma in enumerate(lemmas):
        if forms.fuse("", lemma) is None:
            continue
        for verb in (affix - 1, affix + 1):
            if 0 <= verb < len(lemmas) and (fused := forms.fuse(lemmas[verb], lemma)):
                first = min(verb, affix)
                keys = [*lemmas[:first], fused, *lemmas[first + 2 :]]
                yield keys, [i - (i > first) for i in range(len(lemmas))]


def _placings(keys: Sequence[str], places: dict[str, list[int]]) -> Iterator[tuple[int, ...]]:
    """A word for each key. The work per occurrence of the first key is bounded."""
    widest = MAX_GAP + len(keys) - 1
    if sum([len(places[key]) for key in keys]) == len(keys):
        only = tuple([places[key][0] for key in keys])
        if _width(only) <= widest and len(set(only)) == len(only):
            yield only
        return
    for start in places[keys[0]]:
        placings: list[tuple[int, ...]] = [(start,)]
        for key in keys[1:]:
            options = places[key]
            middle, reach = bisect_left(options, start), NEAREST + keys.count(key) - 1
            nearby = options[max(0, middle - reach) : middle + reach]
            longer = [(*old, new) for old in placings for new in nearby if new not in old]
            placings = [placing for placing in longer if _width(placing) <= widest]
            if len(placings) > BEAM:
                placings = sorted(placings, key=_width)[:BEAM]
        yield from placings


def _width(placing: tuple[int, ...]) -> int:
    return max(placing) - min(placing)
