"""Entries, and the lexicon that holds them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Final, Literal

from pydantic import ConfigDict, Field, NonNegativeFloat, NonNegativeInt, with_config

from ...expression import LITERAL, UNKNOWN_CATEGORY, Data
from .wordforms import WordForms

DICTIONARY: Final = "dictionary"
"""The source of listed entries that a model was trained with, and knows how far to trust."""

Source = Literal["corpus", "dictionary", "user"]
Identity = tuple[str, tuple[int, ...]]


@with_config(ConfigDict(extra="forbid", strict=True))
@dataclass(slots=True, eq=False)
class Entry:
    """A type of expression. One that is listed with optional words has an entry for each way."""

    canonical: str
    lemmas: Annotated[tuple[str, ...], Field(min_length=1)]
    """Folded, in the order of the canonical form."""
    category: Annotated[str, Field(pattern=r"^\S+$")] = UNKNOWN_CATEGORY
    source: Source = "corpus"
    headword: str = ""
    """As a dictionary prints it, if that is not the canonical form."""

    # How it matches
    verb: NonNegativeInt | None = None
    """Which lemma is the verb, where that is known."""
    rigid: bool = False
    """Whether its words stand only together and in order, as those of a noun term do."""
    fixed: bool = False
    """Whether they never inflect either."""
    written: tuple[str, ...] = ()
    """The exact capitals of each word that must have them."""
    tags: tuple[str, ...] = ()
    """The usual tag of each lemma. A listed entry has only those that it insists on."""
    slots: tuple[int, ...] = ()
    """The lemmas that an open slot stands before."""

    # What its list says
    dictionary: str = ""
    """The name of the dictionary that lists it."""
    literal: Annotated[str, Field(pattern=f"^({'|'.join(LITERAL)})?$")] = ""
    """How often its words, in the right syntax, are something else: one of LITERAL."""
    pattern: str = ""
    rejected: bool = False
    """Whether no expression of these words is to be reported."""
    data: Data = ()

    # What the training data shows
    frequency: NonNegativeInt = 0
    """How often it is labelled."""
    matches: NonNegativeFloat = 0.0
    """How often its words are together, labelled or not."""
    forms: dict[str, str] = field(default_factory=dict)
    """Inflected form -> lemma."""
    profile: dict[str, dict[str, int]] = field(default_factory=dict)
    """Feature -> value -> how many occurrences have it."""

    def __post_init__(self) -> None:
        size = len(self.lemmas)
        if len(self.tags) not in (0, size) or len(self.written) not in (0, size):
            raise ValueError("expected one tag, and one spelling, for each lemma")
        if self.slots and not 0 < min(self.slots) <= max(self.slots) < size:
            raise ValueError("a slot must stand between two lemmas")
        if (self.verb or 0) >= size:
            raise ValueError("the verb must be one of the lemmas, counted from 0")

    @property
    def key(self) -> str:
        return lemma_set(self.lemmas)

    @property
    def identity(self) -> Identity:
        """Unlike the key, it tells "take one's place" from "take place"."""
        return self.key, self.slots

    @property
    def is_listed(self) -> bool:
        return self.source != "corpus"


def lemma_set(lemmas: Iterable[str]) -> str:
    """What identifies a type, whatever the order of its words."""
    return " ".join(sorted(lemmas))


class Lexicon:
    """Entries, and what they tell together about each word."""

    def __init__(self, entries: Iterable[Entry], forms: WordForms) -> None:
        self.entries = list(entries)
        self.forms = forms

    def __iter__(self) -> Iterator[Entry]:
        return iter(self.entries)

    def __len__(self) -> int:
        return len(self.entries)

    @cached_property
    def types_with(self) -> Counter[str]:
        return Counter([lemma for e in self.entries if e.frequency for lemma in e.lemmas])

    @cached_property
    def listed_with(self) -> Counter[str]:
        return Counter([lemma for e in self.entries if e.is_listed for lemma in e.lemmas])

    @cached_property
    def occurrences_with(self) -> Counter[str]:
        return Counter([lemma for e in self.entries for lemma in e.lemmas * e.frequency])
