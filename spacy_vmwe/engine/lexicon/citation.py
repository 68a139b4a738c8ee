"""Canonical forms: an expression as a person would look it up."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from ...expression import is_nonverbal, is_verbal
from ...parsing.parse import Parse, plain
from .wordforms import NOUN, WordForms

_PRESENT = frozenset(["Mood=Ind", "Tense=Pres"])


class Component(NamedTuple):
    lemma: str
    tag: str
    word: str
    """How a dictionary would write it."""
    place: int
    """The word of the sentence that holds it."""


def components(
    parse: Parse, lemmas: Sequence[str], places: Sequence[int], category: str, forms: WordForms
) -> list[Component]:
    """An occurrence's components in the order of its canonical form."""
    found: list[Component] = []
    for lemma, place in sorted(zip(lemmas, places, strict=True), key=lambda pair: pair[1]):
        is_affix = bool(found) and found[-1].place == place
        tag = "" if is_affix else parse.tags[place]
        found.append(Component(lemma, tag, _cite_word(parse, lemma, place, tag, category), place))
    if is_nonverbal(category):
        return _without_inflection(parse, found, category)
    verbs = [c for c in found if c.tag in forms.verb_tags]
    verbs = verbs or [c for c in found if is_verbal(category) and forms.is_verb(c.lemma)][:1]
    if not verbs:
        return found
    # Of several verbs, the one that inflects governs the others.
    verb = min(verbs, key=lambda c: any(parse.heads[c.place] == v.place for v in verbs if v != c))
    at = found.index(verb)
    before, after = found[:at], found[at + 1 :]
    verb = verb._replace(word=verb.lemma)
    reflexive = [c for c in before + after if c.lemma in forms.reflexives][:1]
    before, after = ([c for c in side if c not in reflexive] for side in (before, after))
    reflexive = [c._replace(word=c.lemma) for c in reflexive]
    subject = [c for c in before + after if _is_subject_pronoun(parse, c)]
    before, after = ([c for c in side if c not in subject] for side in (before, after))
    # With a subject of its own, it is looked up in the present: "il y a", "es gibt".
    if subject and _PRESENT.issubset(parse.morphs[verb.place].split("|")):
        verb = verb._replace(word=parse.forms[verb.place]) if len(found) == len({*places}) else verb
    if forms.verb_last and subject and verb.word != verb.lemma:
        return [*subject, verb, *reflexive, *before, *after]
    if forms.verb_last:
        return [*subject, *reflexive, *before, *after, verb]
    if any(c.tag == NOUN for c in before) and not (after and len(before) > 1):
        before, after = [], before + after
    if forms.conventions.enclitic is not None or forms.conventions.reflexive_follows:
        return [*subject, *before, verb, *reflexive, *after]
    return [*subject, *reflexive, *before, verb, *after]


def cite(found: Sequence[Component], category: str, forms: WordForms) -> str:
    """Write components as one phrase, fused and elided as the language has it."""
    known, has_verb = forms.conventions, not is_nonverbal(category)
    contracted = {" ".join(parts): whole for whole, parts in forms.contractions.items()}
    contracted |= known.contractions
    words: list[str] = []
    for i, component in enumerate(found):
        word, previous = component.word, words[-1] if words else ""
        is_last_verb = i == len(found) - 1 and (component.tag in forms.verb_tags or i == 1)
        if has_verb and previous in forms.particles and is_last_verb:
            words[-1] += word
        elif has_verb and word in forms.reflexives and known.enclitic is not None and words:
            lost = known.lost_endings.get("*", "").split()[:1]
            words[-1] = previous.removesuffix("".join(lost)) + known.enclitic + word
        elif previous in forms.reflexives and known.elided and word[:1] in known.vowels:
            words[-1] = known.elided + word
        elif whole := contracted.get(f"{previous} {word}"):
            words[-1] = whole
        elif previous.endswith(("'", "-")) or (previous and word == "-"):
            words[-1] += word
        else:
            words.append(word)
    is_infinitive = known.prints_infinitive and any(forms.is_verb(c.word) for c in found[:2])
    return " ".join([known.infinitive or "", *words] if has_verb and is_infinitive else words)


def headword(parse: Parse, found: Sequence[Component], category: str, forms: WordForms) -> str:
    """The canonical form, with the article that this occurrence gives a light verb's noun."""
    known = forms.conventions
    nouns = [i for i, component in enumerate(found) if component.tag == NOUN]
    if category.startswith("LVC") and len(nouns) == 1 and found[nouns[0] - 1].tag != "ADP":
        noun = found[nouns[0]]
        for place in parse.children[noun.place]:
            form = parse.forms[place]
            is_free = parse.tags[place] == "DET" and all(c.place != place for c in found)
            if is_free and form in known.articles + known.determiners:
                inflected = _cite_word(parse, noun.lemma, noun.place, NOUN, "")
                phrase = [Component(form, "DET", form, place), noun._replace(word=inflected)]
                found = [*found[: nouns[0]], *phrase, *found[nouns[0] + 1 :]]
                break
    return cite(found, category, forms)


def is_nominal(category: str) -> bool:
    return category.partition(".")[0] in ("NID", "NV")


def _without_inflection(parse: Parse, found: list[Component], category: str) -> list[Component]:
    """A non-verbal expression stays as written, but for a noun's head and a last elision."""
    if found[-1].word.endswith("'") and found[-1].lemma.startswith(found[-1].word[:-1]):
        found[-1] = found[-1]._replace(word=found[-1].lemma)
    # What follows a preposition does not agree with the head: "pommes de terre".
    phrase = list(takewhile(lambda c: c.tag != "ADP", found)) if is_nominal(category) else []
    places = {c.place for c in phrase}
    for i, head in enumerate(phrase):
        above = parse.heads[head.place]
        if head.tag == NOUN and (above == head.place or above not in places):
            if not any(_agrees(parse, c) for c in phrase if c is not head):
                word = head.lemma.capitalize() if head.word.istitle() else head.lemma
                found[i] = head._replace(word=word)
            break
    return found


def _agrees(parse: Parse, component: Component) -> bool:
    """Whether it may need its noun as it stands: "affaires étrangères", "ups and downs"."""
    is_inflected = parse.forms[component.place] != component.lemma
    is_bare_participle = component.tag == "VERB" and "Number" not in parse.morphs[component.place]
    return component.tag in ("DET", "CCONJ") or (is_inflected and not is_bare_participle)


def _cite_word(parse: Parse, lemma: str, place: int, tag: str, category: str) -> str:
    """Fixed words keep their inflection. The noun of a light verb varies, so it loses it."""
    word = lemma if not tag or (tag == NOUN and category.startswith("LVC")) else parse.forms[place]
    written = plain(parse.words[place])
    is_capitalised = tag in (NOUN, "PROPN") and place > 0 and written.istitle()
    return word.capitalize() if is_capitalised else word.strip("-") or word


def _is_subject_pronoun(parse: Parse, component: Component) -> bool:
    dep, form = parse.deps[component.place], parse.forms[component.place]
    return component.tag == "PRON" and ("subj" in dep or dep in ("sb", "ep") or form[0] == "-")
