"""What each word of a sentence can stand for in a lexicon."""

from collections.abc import Container, Mapping
from typing import NamedTuple

from ..lexicon import WordForms
from ..parse import CACHED_WORDS, Parse


class Word(NamedTuple):
    parts: tuple[str, ...]
    """The lemmas that it holds, by its annotation."""
    keys: tuple[str, ...]
    """Every lemma of the lexicon that it may be."""


class WordReader(dict[tuple[str, str, str], Word]):
    """Works each word out once. Exact reading trusts the lemmatizer; the other does not."""

    def __init__(
        self, forms: WordForms, vocabulary: Container[str], seen: Mapping[str, set[str]] | None
    ) -> None:
        """`seen` holds the lemmas that forms have in entries, or is None for exact reading."""
        self._forms = forms
        self._vocabulary = vocabulary
        self._seen = seen

    def read(self, parse: Parse) -> list[Word]:
        return list(map(self.__getitem__, zip(parse.forms, parse.lemmas, parse.tags, strict=True)))

    def __missing__(self, annotation: tuple[str, str, str]) -> Word:
        if len(self) >= CACHED_WORDS:
            self.clear()
        form, lemma, _ = annotation
        forms = self._forms
        parts = forms.parts(*annotation)
        is_enclitic = len(parts) == 2 and parts[1] in forms.reflexives
        # "dar" alone is in "darse", but "geben" is not in "aufgeben".
        keys = [forms.fuse(*parts) if len(parts) == 2 else parts[0], is_enclitic and parts[0]]
        if self._seen is not None:
            keys += [lemma, *sorted(self._seen.get(form, ())), *forms.guesses(form)]
            if is_enclitic:
                stem = form.rpartition("-")[0]
                keys += [forms.fuse(guess, parts[1]) for guess in forms.guesses(stem)]
        known = (key for key in dict.fromkeys(keys) if key and key in self._vocabulary)
        self[annotation] = word = Word(parts, tuple(map(str, known)))
        return word
