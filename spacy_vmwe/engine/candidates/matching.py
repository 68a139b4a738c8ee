"""Find the words of known entries together: the paper's ExtractCands."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import chain, takewhile
from sys import intern

from ..lexicon import Entry, Lexicon, WordForms
from .candidate import LONGEST_SLOT, Candidate
from .conditions import (
    INSERTIONS,
    Conditions,
    is_hopeless,
    loose_objection,
    strict_objection,
    usual_head,
)
from .words import Scan

MAX_GAP = 40
"""No expression is looked for across more inserted words than this."""
NEAREST = 3
"""Each lemma is tried at this many of its places on either side of the entry's rarest word."""
BEAM = 12
"""Of the ways to place an entry around one word, the tightest this many are kept."""


_Spelling = tuple[int, Entry, tuple[str, ...], tuple[int, ...], int]
"""One way to write an entry, such as "geben" and "auf", or "aufgeben".

It has the entry's rank, so that the better attested comes first; the entry; its keys, the rarest
first; the index of each lemma's key; and how far its last word may stand from its first.
"""


class Matcher:
    """Entries are indexed by their two rarest words, so a sentence tries only a few."""

    def __init__(self, lexicon: Lexicon, entries: Iterable[Entry], conditions: Conditions) -> None:
        """`entries` are those of the lexicon to look for."""
        self.lexicon = lexicon
        self.conditions = conditions
        self.vocabulary: set[str] = set()
        self._index: dict[str, dict[str, list[_Spelling]]] = defaultdict(dict)
        self._longest_gaps: dict[str, int] = defaultdict(int)
        commonness = cache(partial(_commonness, lexicon))
        ranked = sorted(entries, key=lambda entry: -entry.frequency)
        for rank, entry in enumerate(ranked):
            for keys, holders in _spell(entry, lexicon.forms):
                order = sorted(range(len(keys)), key=[*map(commonness, keys)].__getitem__)
                keys = [keys[i] for i in order]
                places = tuple(map(order.index, holders))
                spelling = (rank, entry, tuple(keys), places, _widest(entry))
                self._index[keys[0]].setdefault(keys[:2][-1], []).append(spelling)
                self.vocabulary.update(keys)
            for gap in entry.profile.get(INSERTIONS, ()) if conditions.strict else ():
                longest = self._longest_gaps[entry.category]
                self._longest_gaps[entry.category] = max(longest, int(gap))
        self._triggers = frozenset(self._index)
        self._partners = {key: frozenset(seconds) for key, seconds in self._index.items()}

    def suggest(self, scans: Sequence[Scan]) -> None:
        for scan in scans:
            for match in self.matches(scan):
                if (first := scan.found.setdefault(match.members, match)) is not match:
                    first.merge(match)

    def matches(self, scan: Scan) -> list[Candidate]:
        """The co-occurrences that meet the conditions."""
        found = []
        for entry, places in self.co_occurrences(scan):
            if self.objection(scan, entry, places) is None:
                found.append(Candidate(scan.parse, self.lexicon, entry.lemmas, places, entry))
        return found

    def objection(self, scan: Scan, entry: Entry, places: Sequence[int]) -> str | None:
        """The condition that a co-occurrence fails, if any."""
        conditions = self.conditions
        if conditions.is_too_rare(entry):
            return f"seen fewer than {conditions.min_frequency} times in training"
        if conditions.strict:
            candidate = Candidate(scan.parse, self.lexicon, entry.lemmas, places, entry)
            return strict_objection(candidate, self._longest_gaps)
        if is_hopeless(entry):
            return "almost never an expression where the training corpus has these words"
        return loose_objection(scan.parse, entry, places, self.lexicon.forms)

    def co_occurrences(self, scan: Scan) -> list[tuple[Entry, list[int]]]:
        """Every placing of an entry's words, whether or not it meets the conditions."""
        present, partners = set().union(*scan.keys), self._partners
        spellings: list[_Spelling] = []
        for first in present & self._triggers:
            for second in partners[first] & present:
                spellings += [s for s in self._index[first][second] if present.issuperset(s[2])]
        if not spellings:
            return []
        places: dict[str, list[int]] = {key: [] for spelling in spellings for key in spelling[2]}
        for place, keys in enumerate(scan.keys):
            for key in keys:
                if key in places:
                    places[key].append(place)
        spellings.sort()
        found = []
        for _, entry, keys, holders, widest in spellings:
            for placing in _placings([*map(places.__getitem__, keys)], widest):
                found.append((entry, [*map(placing.__getitem__, holders)]))
        return found


def _commonness(lexicon: Lexicon, key: str) -> tuple[bool, int]:
    """Short words are common even where no corpus has counted them."""
    forms = lexicon.forms
    count = forms.counts.get(key) or forms.counts.get(forms.lemmas.get(key, key), 0)
    return len(key) <= 2, count + lexicon.listed_with.get(key, 0) + lexicon.types_with.get(key, 0)


def _spell(entry: Entry, forms: WordForms) -> Iterator[tuple[list[str], Sequence[int]]]:
    """Its keys with every lemma apart, then with those beside the verb fused to it."""
    lemmas = entry.lemmas
    yield list(map(intern, lemmas)), range(len(lemmas))
    if entry.rigid or not any(map(forms.is_fusible, lemmas)):
        return
    verb = usual_head(entry, forms)
    for side in (range(verb + 1, len(lemmas)), range(verb - 1, -1, -1)):
        fused = [verb, *takewhile(lambda i: forms.is_fusible(lemmas[i]), side)]
        for size in range(2, len(fused) + 1):
            apart = [i for i in range(len(lemmas)) if i not in fused[:size]]
            keys = [forms.key_of([lemmas[i] for i in fused[:size]]), *(lemmas[i] for i in apart)]
            holders = [apart.index(i) + 1 if i in apart else 0 for i in range(len(lemmas))]
            yield list(map(intern, keys)), holders


def _widest(entry: Entry) -> int:
    """How far its last word may stand from its first."""
    size = len(entry.lemmas)
    gap = size - 1 + LONGEST_SLOT * len(entry.slots) if entry.rigid else MAX_GAP
    return gap + size - 1


def _placings(options: Sequence[list[int]], widest: int) -> list[tuple[int, ...]]:
    """One of each key's places. The work per occurrence of the first key is bounded."""
    if sum(map(len, options)) == len(options):
        only = tuple(chain.from_iterable(options))
        return [only] if max(only) - min(only) <= widest and len({*only}) == len(only) else []
    found: list[tuple[int, ...]] = []
    for start in options[0]:
        placings: list[tuple[int, ...]] = [(start,)]
        for places in options[1:]:
            # A word that the entry has twice needs more room.
            middle, reach = bisect_left(places, start), NEAREST + _repeats(places, options)
            nearby = places[max(0, middle - reach) : middle + reach]
            longer = [(*old, new) for old in placings for new in nearby if new not in old]
            placings = [placing for placing in longer if max(placing) - min(placing) <= widest]
            if len(placings) > BEAM:
                placings = sorted(placings, key=_width)[:BEAM]
        found += placings
    return found


def _repeats(places: list[int], options: Sequence[list[int]]) -> int:
    return list(map(id, options)).count(id(places)) - 1


def _width(placing: tuple[int, ...]) -> int:
    return max(placing) - min(placing)
