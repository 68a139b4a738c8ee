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
        for chunk in _with_slots(_spelt_out(text, forms), forms):
            is_marked = chunk.startswith(_VERB_MARK) and chunk[1:2].isalpha()
            for word in _words(chunk[is_marked:], forms):
                is_acronym = keeps_acronyms and len(word) > 1 and word.isupper()
                written = word if is_case_sensitive or is_acronym else ""
                phrase.append(Item(_as_listed(fold(word), forms), written, is_marked))
        if any(item.word != SLOT for item in phrase):
            # A pattern's star may stand for a possessive: "arriver à * fins".
            yield phrase if SLOT in wording else _without_slot_markers(phrase, forms)


def find_verb(phrase: Sequence[Item], forms: WordForms, *, is_sure: bool) -> int | None:
    """Its place. `is_sure` says that there is one, as a verbal category does."""
    known = forms.conventions
    for i, item in enumerate(phrase):
        if item.is_marked:
            return i
    skipped = {SLOT, *forms.reflexives, *((known.infinitive, *known.persons) if is_sure else ())}
    if is_sure and len(phrase) == 2 and not forms.is_verb(phrase[1].word):
        # Even where verbs come last, a preposition follows its own: "opwegen tegen".
        skipped.update(forms.particles)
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


def is_shaped_like_verb(phrase: Sequence[Item], forms: WordForms) -> bool:
    """Whether a slot, an article, a particle or a reflexive stands by the place of its verb."""
    known = forms.conventions
    beside = phrase[-2 if forms.verb_last else 1].word if len(phrase) > 1 else SLOT
    return beside in (SLOT, *known.articles, *known.determiners, *known.adverbs, *forms.reflexives)


def with_finite_verb(phrase: Sequence[Item], forms: WordForms) -> list[Item] | None:
    """An entry with a subject of its own has its verb inflected: "il faut", "es gibt"."""
    if phrase[0].word not in forms.conventions.dummy_subjects or any(i.is_marked for i in phrase):
        return None
    for i, item in enumerate(phrase[1 : _MOST_LEADING_WORDS + 1], 1):
        lemmas = forms.inflections.lemmas(item.word)
        if len(lemmas) == 1 and forms.is_verb(lemmas[0]):
            return [*phrase[:i], Item(lemmas[0], is_marked=True), *phrase[i + 1 :]]
    return None


def _is_compound(phrase: Sequence[Item], verb: int, forms: WordForms) -> bool:
    """Whether its verb is more likely a noun or a modifier, as in "test result" or "at will"."""
    word = phrase[verb].word
    is_first = verb == (len(phrase) - 1 if forms.verb_last else 0)
    if not is_first:
        before = phrase[verb + 1 :] if forms.verb_last else phrase[:verb]
        return word in forms.mostly_nouns and all(item.word != SLOT for item in before)
    return word in forms.mostly_nouns and not is_shaped_like_verb(phrase, forms)


def _without_slot_markers(phrase: list[Item], forms: WordForms) -> list[Item]:
    """The "a" of "sacar a alguien de quicio" goes, but "recurrir a alguien" needs its own."""
    known = forms.conventions
    following = [item.word for item in phrase[1:]] + [""]
    kept = [
        item
        for item, word in zip(phrase, following, strict=True)
        if word != SLOT or item.word not in known.slot_markers
    ]
    rest = [item for item in kept if item.word not in (SLOT, known.infinitive, *forms.reflexives)]
    return kept if len(rest) > 1 else phrase


def _spelt_out(text: str, forms: WordForms) -> list[str]:
    shorthand = forms.conventions.shorthand
    return [word for chunk in text.split() for word in shorthand.get(fold(chunk), chunk).split()]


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
    tokens = [chunk] if chunk.isalpha() or chunk == SLOT else map(str, tokenizer(forms.lang)(chunk))
    split = (word for token in tokens for word in forms.contractions.get(fold(token), (token,)))
    return [word for word in split if word != "-"]


def _as_listed(word: str, forms: WordForms) -> str:
    """Other persons stay as typed: the "nous" of "entre nous" is no reflexive."""
    return forms.reflexives[0] if word in forms.conventions.always_reflexive else word
