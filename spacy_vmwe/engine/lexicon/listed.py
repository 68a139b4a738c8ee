"""Turn the expressions that people list into entries, without parsing them."""

from collections.abc import Iterable, Iterator

from ...expression import UNKNOWN_CATEGORY
from ...languages import conventions
from ...parsing.parse import fold
from ...parsing.pipelines import tokenizer
from .entries import Entry
from .notation import readings
from .wordforms import NOUN, WordForms

_SLOT = "*"


def listed_entries(
    expressions: Iterable[tuple[str, str | None]], source: str, forms: WordForms
) -> Iterator[Entry]:
    """Entries for pairs of an expression and its category.

    A word matches its own form and any form whose lemma it is: "cut corners" is found in
    "cutting corners", but not in "cut a corner".
    """
    infinitive = conventions(forms.lang).infinitive
    for expression, category, *_ in expressions:
        label = category or UNKNOWN_CATEGORY
        entries: dict[tuple[str | int, ...], Entry] = {}
        for reading in readings(fold(expression)):
            words = _words(reading, forms)
            found = list(_entries(expression, words, label, source, forms))
            if len(words) > 2 and words[0] == infinitive:
                # Only the text can tell "to bite the dust" from "to the point".
                found = [_starting_as(entry, "ADP") for entry in found]
                bare = _entries(expression, words[1:], label, source, forms)
                found += [_starting_as(entry, forms.verb_tags[0]) for entry in bare]
            for entry in found:
                entries.setdefault((*entry.lemmas, *entry.slots), entry)
        yield from entries.values()


def _entries(
    expression: str, words: list[str], label: str, source: str, forms: WordForms
) -> Iterator[Entry]:
    # The article of "take a walk" is no part of "took two walks".
    has_free_article = (
        len(words) == 3
        and words[0 if forms.verb_last else 1] in conventions(forms.lang).articles
        and _SLOT not in words
    )
    is_light_verb = label.startswith("LVC")
    if has_free_article and (is_light_verb or label == UNKNOWN_CATEGORY):
        verb, noun = (words[2], words[1]) if forms.verb_last else (words[0], words[2])
        lemmas = [*_split_verb(verb, forms), noun]
        yield Entry(expression, lemmas, label, source, tags=[""] * (len(lemmas) - 1) + [NOUN])
    if not (has_free_article and is_light_verb) and words:
        yield _entry(expression, words, label, source, forms)


def _starting_as(entry: Entry, tag: str) -> Entry:
    entry.tags = [tag, *(entry.tags or [""] * len(entry.lemmas))[1:]]
    return entry


def _entry(
    expression: str, words: list[str], category: str, source: str, forms: WordForms
) -> Entry:
    verb = len(words) - 1 if forms.verb_last else 0
    lemmas: list[str] = []
    slots = []
    for i, word in enumerate(words):
        if word == _SLOT:
            slots.append(len(lemmas))
        elif i == verb:
            lemmas += _split_verb(word, forms)
        else:
            lemmas.append(word)
    inner = [slot for slot in dict.fromkeys(slots) if 0 < slot < len(lemmas)]
    return Entry(expression, lemmas, category, source, slots=inner)


def _words(expression: str, forms: WordForms) -> list[str]:
    known = conventions(forms.lang)
    text = f" {' '.join(fold(expression).split())} "
    if any(word.rstrip(".") not in (*known.slots, _SLOT) for word in text.split()):
        for slot in known.slots:
            text = text.replace(f" {slot} ", f" {_SLOT} ").replace(f" {slot}. ", f" {_SLOT} ")
    words: list[str] = []
    for chunk in text.split():
        for word in (chunk,) if chunk.isalpha() else map(str, tokenizer(forms.lang)(chunk)):
            words += forms.contractions.get(word, (word,))
    if all(word == _SLOT for word in words):
        return fold(expression).split() if expression.strip(f" {_SLOT}") else []
    # Other persons stay as typed: the "nous" of "entre nous" is no reflexive.
    cited = (known.elided, *(word for word in forms.reflexives if word.endswith("self")))
    return [forms.reflexives[0] if word in cited else word for word in words]


def _split_verb(word: str, forms: WordForms) -> tuple[str, ...]:
    enclitic = conventions(forms.lang).enclitic
    if enclitic is not None and word.endswith(f"r{enclitic}{forms.reflexives[0]}"):
        return word.removesuffix(enclitic + forms.reflexives[0]), forms.reflexives[0]
    return forms.split_particle(word)
