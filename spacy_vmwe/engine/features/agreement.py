"""Whether a pronoun is a reflexive: "je me souviens", but not "ton silence m'inquiète"."""

import re
from functools import lru_cache

from ...languages import conventions
from ...parsing.parse import CACHED_WORDS, Parse
from ..candidates import Candidate
from ..lexicon import WordForms
from ..lexicon.clitics import split_clitics

SUBJECTS = frozenset({"nsubj", "nsubj:pass", "nsubjpass", "expl:subj", "sb"})

_THIRD = "3"
_PLURAL = "1p 2p 3"
_PERSON = re.compile(r"Number=(\w).*Person=(\d)")
_NON_FINITE = re.compile("VerbForm=(Inf|Ger|Part)")
_MOST_GOVERNORS = 2
_SUBJECT_REACH = 3


def agreement(c: Candidate) -> str:
    """Whether the subject, and then the finite verb, have the reflexive's person."""
    if (place := _reflexive(c)) is None:
        return ""
    parse, forms = c.parse, c.lexicon.forms
    persons = forms.conventions.persons.get(_pronoun(parse.forms[place], forms.lang))
    if not persons:
        return "any"
    verbs = _up_to_finite(parse, c.head)
    subject = _subject(parse, verbs, place, forms) or _nearby_subject(parse, place, c.head, forms)
    if not subject and parse.deps[place] in SUBJECTS and persons != _THIRD:
        return "subject"
    verdicts = _compare(persons, subject), _compare(persons, _person(parse.morphs[verbs[-1]]))
    return " ".join(["third" if persons == _THIRD else "other", *verdicts])


def reflexive_ending(c: Candidate) -> str:
    """The pronoun and the finite verb's last letters, which show its person where tags fail."""
    if (place := _reflexive(c)) is None:
        return ""
    parse, lang = c.parse, c.lexicon.forms.lang
    form, finite = parse.forms[place], _up_to_finite(parse, c.head)[-1]
    pronoun = _pronoun(form, lang)
    if finite == place:
        return f"{form.removesuffix(pronoun).rstrip('-')[-1:]}-{pronoun}"
    ending = parse.forms[finite]
    # A final "s" or "n" says little without the vowel before it.
    return f"{pronoun} {ending[-2:] if ending[-1] in 'sn' else ending[-1]}"


def _reflexive(c: Candidate) -> int | None:
    """The word that is, or holds, its reflexive pronoun."""
    reflexives = c.lexicon.forms.reflexives
    if reflexives and reflexives[0] in c.lemmas:
        return c.places[c.lemmas.index(reflexives[0])]
    return None


@lru_cache(CACHED_WORDS)
def _pronoun(form: str, lang: str) -> str:
    reflexives = conventions(lang).reflexives
    attached = (clitic for _, clitics in split_clitics(form, lang) for clitic in clitics)
    return form if form in reflexives else next(filter(reflexives.__contains__, attached), form)


def _up_to_finite(parse: Parse, verb: int) -> list[int]:
    """An infinitive or a participle has the person of its auxiliary, or of what governs it."""
    verbs = [verb]
    for _ in range(_MOST_GOVERNORS + 1):
        if not _NON_FINITE.search(parse.morphs[verb]):
            break
        for child in parse.children[verb]:
            if parse.tags[child] == "AUX" and _person(parse.morphs[child]):
                return [*verbs, child]
        if parse.heads[verb] == verb:
            break
        verbs.append(verb := parse.heads[verb])
    return verbs


def _subject(parse: Parse, verbs: list[int], reflexive: int, forms: WordForms) -> str:
    children, deps = parse.children, parse.deps
    for verb in verbs:
        for i in children[verb]:
            if deps[i] in SUBJECTS and i != reflexive:
                is_noun = parse.tags[i] in ("NOUN", "PROPN")
                # "Tom and I" is of another person than "Tom", or than "I".
                if is_noun and any(deps[j] in ("conj", "cd") for j in children[i]):
                    return _PLURAL
                return forms.conventions.persons.get(parse.forms[i], _THIRD * is_noun)
    return ""


def _nearby_subject(parse: Parse, reflexive: int, verb: int, forms: WordForms) -> str:
    """Parsers miss the subject of "tu te trompes", but it stands right there."""
    persons, start = forms.conventions.persons, min(reflexive, verb)
    for i in reversed(range(max(start - _SUBJECT_REACH, 0), start)):
        form = parse.forms[i]
        if form in persons and (form not in forms.reflexives or form == parse.forms[reflexive]):
            return persons[form]
        if parse.tags[i] == "PROPN" and i == start - 1:
            return _THIRD
    return ""


@lru_cache(CACHED_WORDS)
def _person(morph: str) -> str:
    if not (found := _PERSON.search(morph)) or _NON_FINITE.search(morph):
        return ""
    return _THIRD if found[2] == _THIRD else found[2] + found[1].lower()


@lru_cache
def _compare(persons: str, others: str) -> str:
    if not others:
        return "unknown"
    return "differs" if {*persons.split()}.isdisjoint(others.split()) else "agrees"
