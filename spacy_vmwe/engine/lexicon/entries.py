"""Entries, the lexicon that holds them, and its text format."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import MISSING, dataclass, field, fields
from typing import Any

from ...errors import InputError
from ...expression import CORPUS, UNKNOWN_CATEGORY, USER
from .wordforms import WordForms

DICTIONARY = "dictionary"
"""The source of listed entries that a model was trained with, and knows how far to trust."""

Profile = Mapping[str, Mapping[str, int]]


@dataclass(slots=True, eq=False)
class Entry:
    """A type of expression."""

    canonical: str
    lemmas: Sequence[str]
    """Folded, in the order of the canonical form."""
    category: str = UNKNOWN_CATEGORY
    source: str = CORPUS
    dictionary: str = ""
    """The name of the dictionary that lists it."""
    frequency: int = 0
    """How often the corpus labels it."""
    matches: float = 0.0
    """How often the corpus has its words together, labelled or not."""
    tags: Sequence[str] = ()
    """The usual tag of each lemma. A listed entry has only those that it insists on."""
    slots: Sequence[int] = ()
    """The lemmas that an open slot stands before."""
    forms: Mapping[str, str] = field(default_factory=dict)
    """Inflected form -> lemma."""
    profile: Profile = field(default_factory=dict)
    """Feature -> value -> how many occurrences have it."""

    @property
    def key(self) -> str:
        return lemma_set(self.lemmas)

    def to_json(self) -> str:
        values = ((f.name, getattr(self, f.name), f.default) for f in fields(self))
        said = {name: value for name, value, default in values if value and value != default}
        return json.dumps(said, ensure_ascii=False)

    @classmethod
    def from_json(cls, line: str) -> "Entry":
        values = json.loads(line)
        if not isinstance(values, dict):
            raise ValueError("expected an object")
        for name, value in values.items():
            if name not in _IS_VALID:
                raise ValueError(f"unknown field {name!r}")
            if not _IS_VALID[name](value):
                raise ValueError(f"bad value for {name!r}")
        if missing := [name for name in _REQUIRED if name not in values]:
            raise ValueError(f"{missing[0]!r} is missing")
        entry = cls(**values)
        if "\\u" in line:
            # JSON can spell half a character, which could not be written again.
            entry.to_json().encode()
        if len(entry.tags) not in (0, len(entry.lemmas)):
            raise ValueError("expected one tag for each lemma")
        if not all(0 < slot < len(entry.lemmas) for slot in entry.slots):
            raise ValueError("a slot must stand between two lemmas")
        return entry


def lemma_set(lemmas: Iterable[str]) -> str:
    """What identifies a type, whatever the order of its words."""
    return " ".join(sorted(lemmas))


class Lexicon:
    """Entries, and what they tell together about each word."""

    def __init__(self, entries: Iterable[Entry], forms: WordForms) -> None:
        self.entries = list(entries)
        self.forms = forms
        attested = [entry for entry in self.entries if entry.frequency]
        listed = [entry for entry in self.entries if not entry.frequency]
        self.types_with = Counter(lemma for entry in attested for lemma in entry.lemmas)
        self.listed_with = Counter(lemma for entry in listed for lemma in entry.lemmas)
        self.occurrences_with: Counter[str] = Counter()
        for entry in attested:
            for lemma in entry.lemmas:
                self.occurrences_with[lemma] += entry.frequency

    def __iter__(self) -> Iterator[Entry]:
        return iter(self.entries)

    def __len__(self) -> int:
        return len(self.entries)


def write_entries(entries: Iterable[Entry]) -> str:
    return "".join(f"{entry.to_json()}\n" for entry in entries)


def read_entries(text: str, name: str) -> Iterator[Entry]:
    """One JSON object a line. Blank lines and lines that start with # are skipped."""
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip() and not line.lstrip().startswith("#"):
            try:
                yield Entry.from_json(line)
            except (ValueError, RecursionError) as error:
                raise InputError.at(name, number, f"bad lexicon entry: {error}") from None


def _is_list(value: Any, kind: type) -> bool:
    return isinstance(value, list) and all(isinstance(item, kind) for item in value)


def _is_table(value: Any, kind: type) -> bool:
    return isinstance(value, dict) and _is_list(list(value.values()), kind)


_REQUIRED = [f.name for f in fields(Entry) if f.default is f.default_factory is MISSING]
_IS_VALID: dict[str, Any] = {
    "canonical": lambda value: isinstance(value, str),
    "lemmas": lambda value: value and _is_list(value, str),
    "category": lambda value: isinstance(value, str) and value.split() == [value],
    "source": lambda value: value in (CORPUS, DICTIONARY, USER),
    "dictionary": lambda value: isinstance(value, str),
    "frequency": lambda value: isinstance(value, int) and value >= 0,
    "matches": lambda value: isinstance(value, int | float) and value >= 0,
    "tags": lambda value: _is_list(value, str),
    "slots": lambda value: _is_list(value, int),
    "forms": lambda value: _is_table(value, str),
    "profile": lambda value: (
        isinstance(value, dict) and all(_is_table(counts, int) for counts in value.values())
    ),
}
