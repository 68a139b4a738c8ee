"""What each word of a sentence can stand for in a lexicon."""

from collections.abc import Collection, Container, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from sys import intern
from typing import TYPE_CHECKING

from ...parsing.parse import CACHED_WORDS, Parse
from ..lexicon import WordForms
from ..lexicon.wordforms import LONGEST_ENDING, Reading

if TYPE_CHECKING:
    from .candidate import Candidate

_BEGINNING = 4

Anchor = str
"""A lemma and a tag, by which templates are found: "prendre/VERB"."""

_Word = tuple[Reading, tuple[str, ...], Anchor]


def anchor_of(parts: Reading, tag: str) -> Anchor:
    return f"{parts[-1]}/{tag}"


@dataclass(slots=True)
class Scan:
    """A sentence as suggesters read it, and the candidates that they have found in it."""

    parse: Parse
    parts: Sequence[Reading]
    """Each word's likeliest reading."""
    keys: Sequence[tuple[str, ...]]
    """All that it may be in the lexicon, by any reading."""
    anchors: Sequence[Anchor]
    """Empty for a word that has no template."""
    found: dict[tuple[int, ...], "Candidate"]
    """By their members."""


class WordReader(dict[tuple[str, str, str], _Word]):
    """Works each word out once."""

    def __init__(
        self,
        forms: WordForms,
        vocabulary: set[str],
        anchors: Container[Anchor],
        seen: Mapping[str, Collection[str]] | None,
    ) -> None:
        """`seen` holds the lemmas that forms have in entries. None trusts the lemmatizer."""
        self._forms = forms
        self._vocabulary = vocabulary
        self._anchors = anchors
        self._seen = seen
        self._beginnings = {word[:_BEGINNING] for word in vocabulary}

    def scan(self, parse: Parse) -> Scan:
        words = map(self.__getitem__, zip(parse.forms, parse.lemmas, parse.tags))  # noqa: B905
        parts, keys, anchors = zip(*words)  # noqa: B905
        return Scan(parse, parts, keys, anchors, {})

    def __missing__(self, annotation: tuple[str, str, str]) -> _Word:
        if len(self) >= CACHED_WORDS:
            self.clear()
        form, lemma, tag = annotation
        readings = self._forms.readings(form, lemma, tag)
        if self._seen is None:
            keys = self._keys(readings[:1])
        else:
            keys = [*self._keys(readings), *self._seen.get(form, ()), *self._variants(form)]
            if len(readings) == 1:
                keys += self._guesses(form, lemma)
            # An auxiliary's clitic is its main verb's: "haberse ido".
            if tag == "AUX":
                keys += filter(self._forms.conventions.clitics.__contains__, readings[0][1:])
        # Interned strings are compared by address.
        known = tuple(map(intern, self._vocabulary.intersection(keys)))
        anchor = anchor_of(readings[0], tag)
        self[annotation] = word = (readings[0], known, anchor if anchor in self._anchors else "")
        return word

    def _keys(self, readings: Sequence[Reading]) -> list[str]:
        """A clitic may be no part of the expression, but "geben" is not in "aufgeben"."""
        forms, keys = self._forms, []
        for reading in readings:
            if len(reading) == 1:
                keys.append(reading[0])
                continue
            verb, *fused = reading
            for size in range(fused[0] in forms.particles, len(fused) + 1):
                keys += (forms.key_of([verb, *chosen]) for chosen in combinations(fused, size))
        return keys

    def _variants(self, form: str) -> list[str]:
        """What a small word stands for."""
        known = self._forms.conventions
        variants = [form, self._forms.pronoun(form), *known.readings.get(form, "").split()]
        return [*variants, *known.possessives] if form in known.other_possessives else variants

    def _guesses(self, form: str, lemma: str) -> list[str]:
        """For a word that no lemma table has."""
        forms = self._forms
        guesses = [lemma, forms.lemmas.get(form, form)]
        # A guess changes only the ending, so most rare words need none.
        is_short = len(form) < _BEGINNING + LONGEST_ENDING and not forms.inflections
        if is_short or form[:_BEGINNING] in self._beginnings:
            guesses += forms.guesses(form)
        host, _, clitic = form.rpartition("-")
        if host and clitic in forms.reflexives:
            guesses += (forms.key_of([verb, forms.pronoun(clitic)]) for verb in forms.guesses(host))
        return guesses
