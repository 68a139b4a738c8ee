"""Words as a term list has them: what spaces and punctuation separate, as in "beta-blocker"."""

import unicodedata
from collections.abc import Container, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from spacy.parts_of_speech import IDS
from spacy.util import get_lang_class

from ..languages import conventions
from ..parsing.parse import CACHED_WORDS, Parse, fold, plain

# The tags of text that has no universal ones.
CONTENT, STOP = "content", "stop"
PUNCTUATION = "PUNCT"

_JOINERS = "-'\u200c\u200d"
_FUNCTION_TAGS = frozenset({"DET", "AUX", "PRON", "ADV", "CCONJ", "SCONJ", "PART", STOP})


class TermWord(NamedTuple):
    text: str
    lemma: str
    tag: str
    elided: str = ""
    """The "d'" of "d'accord". It belongs to a candidate, except at the start."""


class TermSentence(NamedTuple):
    text: str
    parse: Parse
    words: list[TermWord]
    heads: list[int]
    """Each word's head among the words."""


class Fragment(NamedTuple):
    """A token, which may be only part of a word."""

    form: str
    place: int
    """Its first word in the parse."""
    space_after: bool


def join_tokens(tokens: Sequence[Fragment], parse: Parse, lang: str) -> TermSentence:
    groups = _groups(tokens)
    owners = [0] * len(parse.words)
    ends = [*(group[0].place for group in groups[1:]), len(owners)]
    for number, (group, end) in enumerate(zip(groups, ends, strict=True)):
        owners[group[0].place : end] = [number] * (end - group[0].place)
    words, heads = [], []
    for number, group in enumerate(groups):
        elided, main = "", group[0]
        if len(group) > 1:
            if plain(main.form).endswith("'"):
                elided, group = main.form, group[1:]
            inside = [t for t in group if owners[parse.heads[t.place]] == number]
            main = max(group, key=lambda t: (is_word(t.form), t not in inside, t.place))
        text = "".join(token.form for token in group)
        lemma = "".join((t is main and parse.lemmas[t.place]) or fold(t.form) for t in group)
        tag = parse.tags[main.place]
        words.append(
            TermWord(text, lemma, tag if tag and tag in IDS else guess_tag(text, lang), elided)
        )
        heads.append(owners[parse.heads[main.place]])
    text = "".join(token.form + " " * token.space_after for token in tokens)
    return TermSentence(text.rstrip(), parse, words, heads)


def spell(words: Sequence[TermWord]) -> str:
    first, *rest = words
    return " ".join([first.text, *(word.elided + word.text for word in rest)])


def guess_tag(text: str, lang: str) -> str:
    if not is_word(text):
        return PUNCTUATION
    return STOP if fold(text) in stop_words(lang) else CONTENT


@lru_cache(CACHED_WORDS)
def is_word(text: str) -> bool:
    """False for punctuation, numbers and whatever holds a special character."""
    text = plain(text)
    return text.isalpha() or (
        any(map(str.isalpha, text))
        and text[0].isalnum()
        and all(c in _JOINERS or unicodedata.category(c)[0] in "LMN" for c in text)
    )


def is_function_word(word: TermWord, lang: str) -> bool:
    """Whether the paper's filter keeps the word from starting a candidate."""
    return word.tag in _FUNCTION_TAGS or (
        word.tag == "ADP" and fold(word.text) in conventions(lang).linking_prepositions
    )


@cache
def stop_words(lang: str) -> Container[str]:
    return get_lang_class(lang).Defaults.stop_words


def _groups(tokens: Sequence[Fragment]) -> list[list[Fragment]]:
    """Tokenizers cut at hyphens and apostrophes; put those pieces together again."""
    groups: list[list[Fragment]] = []
    for i, token in enumerate(tokens):
        if i and not tokens[i - 1].space_after and _continues(groups[-1], tokens[i : i + 2]):
            groups[-1].append(token)
        else:
            groups.append([token])
    return groups


def _continues(group: list[Fragment], ahead: Sequence[Fragment]) -> bool:
    if not any(map(str.isalnum, group[0].form)):
        return False
    form = plain(ahead[0].form)
    if form == "-":
        return len(ahead) > 1 and not ahead[0].space_after and ahead[1].form[0].isalnum()
    # Scripts without spaces have no mark at the cut, and their tokens stay words.
    is_marked = plain(group[-1].form)[-1] in "-'" or form[0] in "-'" or form == "n't"
    return is_marked and any(map(str.isalnum, form))
