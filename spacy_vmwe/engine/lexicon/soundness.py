"""Tell an expression that a wrong parse has garbled, with the help of the lemma table."""

from collections.abc import Sequence

from ...expression import is_verbal
from .entries import Entry
from .wordforms import UD_VERBS, WordForms

_SMALL_WORD = 3
_BRACKETS = frozenset("()[]")


def is_sound(entry: Entry, forms: WordForms) -> bool:
    return entry.is_listed or are_sound(entry.lemmas, entry.tags, entry.category, forms)


def are_sound(lemmas: Sequence[str], tags: Sequence[str], category: str, forms: WordForms) -> bool:
    """Not so "apresentamr-se", "pueden volver" or the bare "étude". Without a table, any is."""
    if not forms.inflections:
        return True
    if not all(any(map(str.isalpha, word)) and _BRACKETS.isdisjoint(word) for word in lemmas):
        return False
    if not is_verbal(category):
        return True
    verbs = [lemma for lemma, tag in zip(lemmas, tags, strict=True) if tag in UD_VERBS]
    return (
        len(lemmas) > 1
        and bool(verbs)
        and all(map(forms.is_verb, verbs))
        and all(_is_word(lemma, forms) for lemma in lemmas)
    )


def _is_word(lemma: str, forms: WordForms) -> bool:
    return (
        len(lemma) <= _SMALL_WORD
        or lemma in forms.counts
        or forms.is_verb(lemma)
        or bool(forms.inflections.lemmas(lemma))
    )
