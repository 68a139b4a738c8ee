"""Whether a pronoun is a reflexive: "je me souviens", but not "ton silence m'inquiète"."""

import re
from functools import lru_cache

from ...parsing.parse import CACHED_WORDS, Parse
from ..candidates import Candidate
from ..lexicon import WordForms
from ..lexicon.clitics import split_clitics

SUBJECTS = frozenset({"nsubj", "nsubj:pass", "nsubjpass", "expl:subj", "sb"})

_THIRD = "3"
_PERSON = re.compile(r"Number=(\w).*Person=(\d)")
_NON_FINITE = re.compile("VerbForm=(Inf|Ger|Part)")
_ENDING = 2
_MOST_GOVERNORS = 2


def agreement(c: Candidate) -> str:
    """Whether the subject, and then the verb's own ending, have the reflexive's person."""
    forms = c.lexicon.forms
    if not (pronoun := _reflexive(c)):
        return ""
    if not (persons := forms.conventions.persons.get(pronoun)):
        return "any"
    parse, verb = c.parse, c.head
    own = c.places[c.lemmas.index(forms.reflexives[0])]
    subject = inflected = ""
    # An infinitive or a participle has the person of what governs it.
    for _ in range(_MOST_GOVERNORS + 1):
        subject = subject or _subject(parse, verb, own, forms)
        auxiliaries = (i for i in parse.children[verb] if parse.tags[i] == "AUX")
        inflected = next(filter(None, (_person(parse.morphs[i]) for i in (*auxiliaries, verb))), "")
        if inflected or parse.heads[verb] == verb:
            break
        verb = parse.heads[verb]
    verdicts = (_compare(persons, subject), _compare(persons, inflected))
    return " ".join(["third" if persons == _THIRD else "other", *verdicts])


def reflexive_ending(c: Candidate) -> str:
    """The pronoun and the verb's last letters, which show its person where the tagger fails."""
    pronoun = _reflexive(c)
    return pronoun and f"{pronoun} {c.parse.forms[c.head][-_ENDING:]}"


def _reflexive(c: Candidate) -> str:
    """The form of its reflexive pronoun, apart or attached, if it has one."""
    forms = c.lexicon.forms
    if not forms.reflexives or forms.reflexives[0] not in c.lemmas:
        return ""
    form = c.parse.forms[c.places[c.lemmas.index(forms.reflexives[0])]]
    if form in forms.reflexives:
        return form
    attached = (clitic for _, clitics in split_clitics(form, forms.lang) for clitic in clitics)
    return next((clitic for clitic in attached if clitic in forms.reflexives), form)


def _subject(parse: Parse, verb: int, reflexive: int, forms: WordForms) -> str:
    for i in parse.children[verb]:
        if parse.deps[i] in SUBJECTS and i != reflexive:
            is_noun = parse.tags[i] in ("NOUN", "PROPN")
            # "Tom and I" is of another person than "Tom".
            if is_noun and any(parse.deps[j] in ("conj", "cd") for j in parse.children[i]):
                return ""
            return forms.conventions.persons.get(parse.forms[i], _THIRD * is_noun)
    return ""


@lru_cache(CACHED_WORDS)
def _person(morph: str) -> str:
    if not (found := _PERSON.search(morph)) or _NON_FINITE.search(morph):
        return ""
    return _THIRD if found[2] == _THIRD else found[2] + found[1].lower()


def _compare(persons: str, others: str) -> str:
    if not others:
        return "unknown"
    return "differs" if {*persons.split()}.isdisjoint(others.split()) else "agrees"
