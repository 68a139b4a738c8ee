"""Learn entries from the labelled occurrences of a corpus."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice, product
from typing import TypeVar

from ...expression import Expression, is_nonverbal
from ...parsing.parse import Parse
from .citation import cite, components, headword, is_nominal
from .entries import Entry, Identity, lemma_set
from .wordforms import WordForms

Value = TypeVar("Value")

_MAX_RESPELLINGS = 64


Occurrences = Sequence[tuple[Parse, Expression]]


@dataclass(slots=True)
class Occurrence:
    """A labelled expression, analysed. The sequences follow the canonical form's order."""

    parse: Parse
    category: str
    entry: Entry
    """The dictionary's entry that it matches, or one made from this occurrence alone."""
    places: tuple[int, ...]
    values: Mapping[str, str] = field(default_factory=dict)
    """Its contribution to the entry's variability profile."""
    key: str = field(init=False)

    def __post_init__(self) -> None:
        self.key = self.entry.key


def analyse(labelled: Occurrences, forms: WordForms, *, repair: bool) -> list[Occurrence]:
    """With `repair`, a wrong lemma gives way to one that makes a more frequent expression."""
    spellings = [_parts(parse, expression, forms) for parse, expression in labelled]
    if repair:
        spellings = _repaired(labelled, spellings, forms)
    occurrences = []
    for (parse, (members, category, *_)), parts in zip(labelled, spellings, strict=True):
        lemmas = [lemma for part in parts for lemma in part]
        places = [place for place, part in zip(members, parts, strict=True) for _ in part]
        found = components(parse, lemmas, places, category, forms)
        cited, tags, _, ordered = zip(*found, strict=True)
        entry = Entry(cite(found, category, forms), cited, category, tags=tags)
        entry.headword = headword(parse, found, category, forms)
        occurrences.append(Occurrence(parse, category, entry, ordered))
    return occurrences


def learn_entries(occurrences: Iterable[Occurrence], forms: WordForms) -> list[Entry]:
    """One entry for each multiset of lemmas, the most frequent first."""
    types: dict[Identity, list[Occurrence]] = defaultdict(list)
    for occurrence in occurrences:
        types[occurrence.key, occurrence.entry.slots].append(occurrence)
    entries = [_with_evidence(_usual_entry(g, forms), g, forms) for g in types.values()]
    return sorted(entries, key=lambda entry: (-entry.frequency, entry.canonical))


def most_common(values: Iterable[Value]) -> Value:
    return Counter(values).most_common(1)[0][0]


def _usual_entry(group: Sequence[Occurrence], forms: WordForms) -> Entry:
    entries = [occurrence.entry for occurrence in group]
    if listed := [entry for entry in entries if entry.is_listed]:
        return listed[0]
    category = most_common(o.category for o in group)
    typical = _typical(entries, category, forms)
    canonical = most_common(entry.canonical for entry in typical)
    alike = [entry for entry in typical if entry.canonical == canonical]
    lemmas, tags = most_common((entry.lemmas, entry.tags) for entry in alike)
    # An occurrence with an adjective or a possessive may show no article.
    printed = [entry.headword for entry in alike if entry.headword != canonical]
    entry = Entry(canonical, lemmas, category, tags=tags)
    entry.rigid = all(o.entry.lemmas == lemmas and _is_rigid(o, forms) for o in group)
    entry.headword = most_common(printed) if 3 * len(printed) >= len(alike) else ""
    return entry


def _typical(entries: list[Entry], category: str, forms: WordForms) -> list[Entry]:
    """Those of a type's occurrences that may lend it its canonical form."""
    if is_nominal(category):
        # The shortest is the singular, if the corpus has one.
        shortest = min(len(entry.canonical) for entry in entries)
        return [entry for entry in entries if len(entry.canonical) == shortest]
    if is_nonverbal(category):
        return [entry for entry in entries if entry.category == category] or entries
    # An occurrence whose verb was taken for another part of speech is a poor model.
    return [e for e in entries if any(tag in forms.verb_tags for tag in e.tags)] or entries


def _is_rigid(occurrence: Occurrence, forms: WordForms) -> bool:
    """Whether it is non-verbal and continuous, and has no inflected verb."""
    parse, places, entry = occurrence.parse, occurrence.places, occurrence.entry
    return (
        is_nonverbal(occurrence.category)
        and places == tuple(range(places[0], places[0] + len(places)))
        and all(
            tag not in forms.verb_tags or parse.forms[place] == lemma
            for lemma, tag, place in zip(entry.lemmas, entry.tags, places, strict=True)
        )
    )


def _with_evidence(entry: Entry, group: Sequence[Occurrence], forms: WordForms) -> Entry:
    inflections: dict[str, str] = {}
    profile: dict[str, dict[str, int]] = defaultdict(dict)
    for occurrence in group:
        # A match of a listed entry has no form that needs remembering.
        if not occurrence.entry.is_listed:
            inflections.update(_inflections(occurrence, forms))
        for feature, value in occurrence.values.items():
            profile[feature][value] = profile[feature].get(value, 0) + 1
    return replace(entry, frequency=len(group), forms=inflections, profile=dict(profile))


def _inflections(occurrence: Occurrence, forms: WordForms) -> dict[str, str]:
    held: dict[int, list[str]] = defaultdict(list)
    for lemma, place in zip(occurrence.entry.lemmas, occurrence.places, strict=True):
        held[place].append(lemma)
    keys = {
        occurrence.parse.forms[place]: forms.key_of(sorted(parts, key=forms.is_fusible))
        for place, parts in held.items()
    }
    return {form: key for form, key in keys.items() if form != key}


Spelling = tuple[tuple[str, ...], ...]
"""The lemmas that each word of an occurrence holds."""


def _parts(parse: Parse, expression: Expression, forms: WordForms) -> Spelling:
    members = expression.members
    parts = tuple(forms.parts(parse.forms[i], parse.lemmas[i], parse.tags[i]) for i in members)
    if len(parts) == len(parts[0]) == 1 and not is_nonverbal(expression.category):
        return (forms.split_particle(parts[0][0]),)
    return parts


def _repaired(labelled: Occurrences, spellings: list[Spelling], forms: WordForms) -> list[Spelling]:
    def key(spelling: Spelling) -> str:
        return lemma_set(lemma for part in spelling for lemma in part)

    frequencies = Counter(map(key, spellings))
    readings: dict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
    for (parse, expression), spelling in zip(labelled, spellings, strict=True):
        for place, part in zip(expression.members, spelling, strict=True):
            readings[parse.forms[place]][part] += 1

    def options(form: str, part: tuple[str, ...]) -> Iterable[tuple[str, ...]]:
        if forms.inflections:
            listed = forms.inflections.lemmas(form) if len(part) == 1 else []
            return dict.fromkeys([part, *zip(listed)])
        guessed = ((guess, *part[1:]) for guess in forms.guesses(form))
        known = (g for g in guessed if g[0] != form and g[0] in forms.counts)
        return dict.fromkeys([part, readings[form].most_common(1)[0][0], *known])

    def merit(spelling: Spelling) -> tuple[int, int]:
        return frequencies[key(spelling)], sum(forms.counts.get(p[0], 0) for p in spelling)

    repaired = []
    for (parse, expression), spelling in zip(labelled, spellings, strict=True):
        words = [parse.forms[place] for place in expression.members]
        choices = map(options, words, spelling)
        repaired.append(max(islice(product(*choices), _MAX_RESPELLINGS), key=merit))
    return repaired
