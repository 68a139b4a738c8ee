"""Turn the expressions that people list into entries, without parsing them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ...expression import UNKNOWN_CATEGORY, USER, Listed, is_nonverbal, is_verbal
from ...parsing.parse import fold, plain
from .entries import Entry, Source
from .notation import wordings
from .phrases import SLOT, Item, find_verb, is_shaped_like_verb, read_phrase, with_finite_verb
from .wordforms import NOUN, WordForms

LEMMA_COLUMN = "lemma"
"""A dictionary's column for the canonical form, where it does not follow from the headword."""

_LIGHT_VERB = "LVC"
_SMALL_WORD = 3


def listed_entries(rows: Iterable[Listed], source: Source, forms: WordForms) -> Iterator[Entry]:
    """An entry for each wording of each row.

    A word matches its own form and any form whose lemma it is: "cut corners" is found in
    "cutting corners", but not in "cut a corner".
    """
    for row in rows:
        base = _described(row, source, forms)
        patterns = row.pattern.split(" | ") if row.pattern else [row.expression]
        phrases = [
            phrase
            for pattern in patterns
            for wording in wordings(plain(pattern))
            for phrase in read_phrase(wording, forms, row.is_case_sensitive)
        ]
        entries = [entry for phrase in phrases for entry in _entries(phrase, row, base, forms)]
        # Dropping words must not leave a single one, to be found everywhere.
        entries = [entry for entry in entries if len(entry.lemmas) > 1] or entries
        yield from {(entry.lemmas, entry.slots): entry for entry in entries}.values()


def _described(row: Listed, source: Source, forms: WordForms) -> Entry:
    """What all the wordings of a row share."""
    category = row.category or UNKNOWN_CATEGORY
    entry = Entry(row.expression, ("",), category, source, literal=row.literal)
    entry.fixed, entry.rejected = row.is_fixed, row.is_rejected
    if source == USER:
        entry.pattern, entry.data = row.pattern, row.data
        return entry
    if category.startswith(_LIGHT_VERB):
        entry.canonical = _without_determiner(row.expression, forms)
    entry.canonical = dict(row.data).get(LEMMA_COLUMN, entry.canonical)
    entry.headword = row.expression if row.expression != entry.canonical else ""
    return entry


def _entries(phrase: list[Item], row: Listed, base: Entry, forms: WordForms) -> Iterator[Entry]:
    is_sure, rigid = is_verbal(base.category), replace(base, rigid=True)
    if row.is_term or row.is_fixed or is_nonverbal(base.category):
        yield _entry(phrase, None, rigid, forms)
    elif len(phrase) <= 2 - is_sure or phrase[0].word != forms.conventions.infinitive:
        yield from _around_verb(phrase, base, forms)
    elif not (is_sure or forms.inflections):
        # Only the text can tell "to bite the dust" from "to the point".
        yield _starting_as(_entry(phrase, None, rigid, forms), "ADP")
        for entry in _around_verb(phrase[1:], base, forms):
            yield _starting_as(entry, forms.verb_tags[0])
    elif is_sure or _is_infinitive(phrase, forms):
        yield from _around_verb(phrase[1:], base, forms)
    else:
        yield _entry(phrase, None, rigid, forms)


def _is_infinitive(phrase: list[Item], forms: WordForms) -> bool:
    verb = find_verb(phrase[1:], forms, is_sure=False)
    return verb == 0 or (verb == 1 and forms.conventions.prints_infinitive)


def _starting_as(entry: Entry, tag: str) -> Entry:
    return replace(entry, tags=(tag, *(entry.tags or ("",) * len(entry.lemmas))[1:]))


def _around_verb(phrase: list[Item], base: Entry, forms: WordForms) -> Iterator[Entry]:
    category = base.category
    verb = find_verb(phrase, forms, is_sure=is_verbal(category))
    is_known = verb is not None and forms.is_verb(forms.split_verb(phrase[verb].word)[0])
    if not is_known and (clause := with_finite_verb(phrase, forms)):
        phrase, verb = clause, find_verb(clause, forms, is_sure=True)
    if verb is None:
        # No table has every verb, so the text decides on a user's "cast a spell".
        is_open = base.source == USER and len(phrase) > 1 and is_shaped_like_verb(phrase, forms)
        yield _entry(phrase, None, replace(base, rigid=not is_open), forms)
        return
    if base.source == USER and forms.conventions.declines_nouns:
        yield _entry(_undeclined(phrase, verb, forms), verb, base, forms)
    # The article of "take a walk" is no part of "took two walks".
    is_light = category.startswith(_LIGHT_VERB)
    free = _free_determiner([item.word for item in phrase], verb, forms, is_light)
    if free and (is_light or (category == UNKNOWN_CATEGORY and len(phrase) == 3)):
        bare = [item for i, item in enumerate(phrase) if i not in free]
        entry = _entry(bare, verb - len(free) * (verb > free[0]), base, forms)
        if base.source == USER:
            noun = phrase[free[-1] + 1].word
            entry.tags = tuple(NOUN * (lemma == noun) for lemma in entry.lemmas)
        yield entry
    if not (free and is_light):
        yield _entry(phrase, verb, base, forms)


def _undeclined(phrase: Sequence[Item], verb: int, forms: WordForms) -> list[Item]:
    """With the lemma of each noun, so that it matches in any case."""
    return [
        item if i == verb else item._replace(word=_noun_lemma(item.word, forms))
        for i, item in enumerate(phrase)
    ]


def _noun_lemma(word: str, forms: WordForms) -> str:
    nouns = [lemma for lemma in forms.inflections.lemmas(word) if not forms.is_verb(lemma)]
    return nouns[0] if nouns and word not in nouns and len(word) > _SMALL_WORD else word


def _entry(phrase: Sequence[Item], verb: int | None, base: Entry, forms: WordForms) -> Entry:
    lemmas: list[str] = []
    written, slots, verb_lemma = [], [], None
    for i, item in enumerate(phrase):
        if item.word == SLOT:
            slots.append(len(lemmas))
            continue
        verb_lemma = len(lemmas) if i == verb else verb_lemma
        parts = forms.split_verb(item.word) if i == verb else (item.word,)
        lemmas += parts
        written += [item.written] * len(parts)
    # Without a lemma table or a category, only the text can tell whether it has a verb.
    is_marked = verb is not None and phrase[verb].is_marked
    is_sure = is_marked or bool(forms.inflections) or is_verbal(base.category)
    return replace(
        base,
        lemmas=tuple(lemmas),
        verb=verb_lemma if is_sure else None,
        written=tuple(written) if any(written) else (),
        slots=tuple(slot for slot in dict.fromkeys(slots) if 0 < slot < len(lemmas)),
    )


def _free_determiner(words: Sequence[str], verb: int, forms: WordForms, is_any: bool) -> range:
    """The places of the determiner of the verb's object, if it has one."""
    known = forms.conventions
    beside = (*forms.reflexives, SLOT)
    start = 0 if forms.verb_last else verb + 1
    while start < len(words) and words[start] in beside:
        start += 1
    for size in (2, 1):
        determiner, noun = " ".join(words[start : start + size]), start + size
        is_free = determiner in known.articles or (is_any and determiner in known.determiners)
        if is_free and noun < len(words) and noun != verb and words[noun] != SLOT:
            return range(start, noun)
    return range(0)


def _without_determiner(headword: str, forms: WordForms) -> str:
    """The canonical form of a light verb: "prendre décision"."""
    words = headword.replace("'", "' ").split()
    folded = [SLOT if word in forms.conventions.slots else word for word in map(fold, words)]
    verb = find_verb([Item(word) for word in folded], forms, is_sure=True)
    free = _free_determiner(folded, verb or 0, forms, is_any=True)
    if free and free.stop == len(words) - 1 and words[-1].endswith("s"):
        # "prendre des mesures" is "prendre mesure", as its occurrences in a corpus are.
        words[-1] = _noun_lemma(words[-1], forms)
    kept = " ".join(word for i, word in enumerate(words) if i not in free)
    return kept.replace("' ", "'") if free else headword
