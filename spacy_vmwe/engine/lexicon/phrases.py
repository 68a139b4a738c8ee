"""Read one wording of a listed expression: its words, its slots and its verb."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...parsing.parse import fold
from ...parsing.pipelines import tokenizer
from .wordforms import WordForms

SLOT = "*"

_VERB_MARK = "+"
# "il y a", "ne pas manquer" and "s'en aller" have this many words before their verb.
_MOST_LEADING_WORDS = 2
_SMALL_WORD = 3
_INNER_HYPHEN = re.compile(r"(?<=\w\w)-(?=\w\w)")


class Item(NamedTuple):
    word: str
    """Folded."""
    written: str = ""
    """Its exact capitals, if it must have them."""
    is_marked: bool = False
    """Whether a pattern says that it is the verb."""


def read_phrase(wording: str, forms: WordForms, is_case_sensitive: bool) -> Iterator[list[Item]]:
    """A hyphenated entry gives two, since people write "cherry-pick" and "cherry pick"."""
    # "US" in "US market" is not "us", but a list may be typed in capitals throughout.
    keeps_acronyms = not wording.isupper()
    for text in dict.fromkeys([wording, _INNER_HYPHEN.sub(" ", wording)]):
        phrase = []
        for chunk in _with_slots(text.split(), forms):
            is_marked = chunk.startswith(_VERB_MARK) and chunk[1:2].isalpha()
            for word in _words(chunk[is_marked:], forms):
                is_acronym = keeps_acronyms and len(word) > 1 and word.isupper()
                written = word if is_case_sensitive or is_acronym else ""
                phrase.append(Item(_as_listed(fold(word), forms), written, is_marked))
        if any(item.word != SLOT for item in phrase):
            yield phrase


def find_verb(phrase: Sequence[Item], forms: WordForms, *, is_sure: bool) -> int | None:
    """Its place. `is_sure` says that there is one, as a verbal category does."""
    known = forms.conventions
    for i, item in enumerate(phrase):
        if item.is_marked:
            return i
    skipped = (SLOT, *forms.reflexives, known.infinitive if is_sure else None)
    places = [i for i, item in enumerate(phrase) if item.word not in skipped]
    places = places[::-1] if forms.verb_last else places
    if forms.inflections:
        for i in places if is_sure else places[: _MOST_LEADING_WORDS + 1]:
            verb, *fused = forms.split_verb(phrase[i].word)
            if forms.is_verb(verb):
                return i if is_sure or fused or not _is_compound(phrase, i, forms) else None
            if len(phrase[i].word) > _SMALL_WORD:
                break
    return places[0] if places and (is_sure or not forms.inflections) else None


def _is_compound(phrase: Sequence[Item], verb: int, forms: WordForms) -> bool:
    """Whether its verb is more likely a noun or a modifier, as in "test result" or "at will"."""
    word, known = phrase[verb].word, forms.conventions
    is_first = verb == (len(phrase) - 1 if forms.verb_last else 0)
    if not is_first:
        before = phrase[verb + 1 :] if forms.verb_last else phrase[:verb]
        return word in forms.mostly_nouns and all(item.word != SLOT for item in before)
    following = phrase[-2 if forms.verb_last else 1].word if len(phrase) > 1 else SLOT
    is_small = following in (SLOT, *known.articles, *known.determiners, *known.adverbs)
    return word in forms.mostly_nouns and not is_small and following not in forms.reflexives


def _with_slots(chunks: list[str], forms: WordForms) -> list[str]:
    """An entry of nothing but placeholders, such as "quelque chose", means them as words."""
    slots, found, i = forms.conventions.slots, [], 0
    while i < len(chunks):
        size = next(
            (n for n in (2, 1) if fold(" ".join(chunks[i : i + n])).rstrip(".") in slots), 0
        )
        found.append(SLOT if size else chunks[i])
        i += size or 1
    return found if any(chunk != SLOT for chunk in found) else chunks


def _words(chunk: str, forms: WordForms) -> list[str]:
    if spelt_out := forms.conventions.shorthand.get(fold(chunk)):
        return spelt_out.split()
    tokens = [chunk] if chunk.isalpha() or chunk == SLOT else map(str, tokenizer(forms.lang)(chunk))
    split = (word for token in tokens for word in forms.contractions.get(fold(token), (token,)))
    return [word for word in split if word != "-"]


def _as_listed(word: str, forms: WordForms) -> str:
    """Other persons stay as typed: the "nous" of "entre nous" is no reflexive."""
    return forms.reflexives[0] if word in forms.conventions.always_reflexive else word
