"""What each word of a sentence can stand for in a lexicon."""

from collections.abc import Mapping
from sys import intern
from typing import NamedTuple

from ...parsing.parse import CACHED_WORDS, Parse
from ..lexicon import WordForms
from ..lexicon.wordforms import LONGEST_ENDING

_BEGINNING = 4

Anchor = str
"""A lemma and a tag, by which templates are found: "prendre/VERB"."""


def anchor_of(parts: tuple[str, ...], tag: str) -> Anchor:
    return f"{parts[-1]}/{tag}"


class Word(NamedTuple):
    parts: tuple[str, ...]
    """The lemmas that it holds, by its annotation."""
    keys: tuple[str, ...]
    """Every lemma of the lexicon that it may be."""
    anchor: Anchor


class WordReader(dict[tuple[str, str, str], Word]):
    """Works each word out once. Exact reading trusts the lemmatizer; the other does not."""

    def __init__(
        self, forms: WordForms, vocabulary: set[str], seen: Mapping[str, set[str]] | None
    ) -> None:
        """`seen` holds the lemmas that forms have in entries, or is None for exact reading."""
        self._forms = forms
        self._vocabulary = vocabulary
        self._seen = seen
        self._beginnings = {word[:_BEGINNING] for word in vocabulary}

    def read(self, parse: Parse) -> list[Word]:
        return list(map(self.__getitem__, zip(parse.forms, parse.lemmas, parse.tags, strict=True)))

    def __missing__(self, annotation: tuple[str, str, str]) -> Word:
        if len(self) >= CACHED_WORDS:
            self.clear()
        form, lemma, tag = annotation
        forms = self._forms
        parts = forms.parts(*annotation)
        keys, is_enclitic = [parts[0]], len(parts) == 2 and parts[1] in forms.reflexives
        if len(parts) == 2:
            # "dar" alone is in "darse", but "geben" is not in "aufgeben".
            keys = [forms.fuse(*parts) or "", *keys[:is_enclitic]]
        if self._seen is not None:
            keys += (lemma, forms.lemmas.get(form, form), form, *self._seen.get(form, ()))
            # A guess changes only the ending, so most rare words need none.
            if len(form) < _BEGINNING + LONGEST_ENDING or form[:_BEGINNING] in self._beginnings:
                keys += forms.guesses(form)
            if is_enclitic:
                stem = form.rpartition("-")[0]
                keys += [forms.fuse(guess, parts[1]) or "" for guess in forms.guesses(stem)]
        # Interned strings are compared by address.
        known = tuple(map(intern, self._vocabulary.intersection(keys)))
        self[annotation] = word = Word(parts, known, anchor_of(parts, tag))
        return word
