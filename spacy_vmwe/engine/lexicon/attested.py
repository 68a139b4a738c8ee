"""Learn entries from the labelled occurrences of a corpus."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice, product

from ...parsing.parse import Parse
from .citation import cite, components
from .entries import Entry, lemma_set
from .wordforms import Occurrences, WordForms, most_common

_MAX_RESPELLINGS = 64


@dataclass(slots=True)
class Occurrence:
    """A labelled expression, analysed. The sequences follow the canonical form's order."""

    parse: Parse
    category: str
    canonical: str
    lemmas: tuple[str, ...]
    tags: tuple[str, ...]
    places: tuple[int, ...]
    values: Mapping[str, str] = field(default_factory=dict)
    """Its contribution to the entry's variability profile."""
    key: str = field(init=False)

    def __post_init__(self) -> None:
        self.key = lemma_set(self.lemmas)


def analyse(labelled: Occurrences, forms: WordForms, *, repair: bool) -> list[Occurrence]:
    """With `repair`, a wrong lemma gives way to one that makes a more frequent expression."""
    spellings = [_parts(parse, expression.members, forms) for parse, expression in labelled]
    if repair:
        spellings = _repaired(labelled, spellings, forms)
    occurrences = []
    for (parse, (members, category, *_)), parts in zip(labelled, spellings, strict=True):
        lemmas = [lemma for part in parts for lemma in part]
        places = [place for place, part in zip(members, parts, strict=True) for _ in part]
        found = components(parse, lemmas, places, category, forms)
        cited, tags, _, ordered = zip(*found, strict=True)
        occurrences.append(Occurrence(parse, category, cite(found, forms), cited, tags, ordered))
    return occurrences


def learn_entries(occurrences: Iterable[Occurrence], forms: WordForms) -> list[Entry]:
    """One entry for each multiset of lemmas, the most frequent first."""
    types: dict[str, list[Occurrence]] = defaultdict(list)
    for occurrence in occurrences:
        types[occurrence.key].append(occurrence)
    entries = [_entry(group, forms) for group in types.values()]
    return sorted(entries, key=lambda entry: (-entry.frequency, entry.canonical))


def _entry(group: Sequence[Occurrence], forms: WordForms) -> Entry:
    # An occurrence whose verb was taken for another part of speech is a poor model.
    verbal = [o for o in group if any(tag in forms.verb_tags for tag in o.tags)] or group
    canonical = most_common(o.canonical for o in verbal)
    lemmas, tags = Counter(
        (o.lemmas, o.tags) for o in verbal if o.canonical == canonical
    ).most_common(1)[0][0]
    inflections: dict[str, str] = {}
    profile: dict[str, dict[str, int]] = defaultdict(dict)
    for occurrence in group:
        inflections.update(_inflections(occurrence, forms))
        for feature, value in occurrence.values.items():
            profile[feature][value] = profile[feature].get(value, 0) + 1
    category = most_common(o.category for o in group)
    return Entry(
        canonical,
        lemmas,
        category,
        frequency=len(group),
        tags=tags,
        forms=inflections,
        profile=dict(profile),
    )


def _inflections(occurrence: Occurrence, forms: WordForms) -> dict[str, str]:
    held: dict[int, str] = {}
    for lemma, place in zip(occurrence.lemmas, occurrence.places, strict=True):
        other = held.get(place)
        held[place] = (other and (forms.fuse(other, lemma) or forms.fuse(lemma, other))) or lemma
    written = ((occurrence.parse.forms[place], lemma) for place, lemma in held.items())
    return {form: lemma for form, lemma in written if form != lemma}


Spelling = tuple[tuple[str, ...], ...]
"""The lemmas that each word of an occurrence holds."""


def _parts(parse: Parse, members: Sequence[int], forms: WordForms) -> Spelling:
    parts = tuple(forms.parts(parse.forms[i], parse.lemmas[i], parse.tags[i]) for i in members)
    if len(parts) == len(parts[0]) == 1:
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
