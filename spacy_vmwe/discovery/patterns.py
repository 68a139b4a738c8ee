"""Find a verb's partners in a dependency tree: Universal Dependencies, ClearNLP or TIGER."""

from collections.abc import Iterator
from typing import NamedTuple

from ..engine.lexicon.wordforms import NOUN, UD_VERBS, WordForms
from ..parsing.parse import Parse
from .words import is_word

OBJECT, PHRASE, PREDICATE = "object", "phrase", "predicate"
PARTICLE, REFLEXIVE, PREPOSITION = "particle", "reflexive", "preposition"
PATTERNS = (OBJECT, PHRASE, PREDICATE, PARTICLE, REFLEXIVE, PREPOSITION)

_OBJECTS = frozenset({"obj", "dobj", "obj:lvc", "oa", "compound:lvc"})
_PASSIVE_SUBJECTS = frozenset({"nsubj:pass", "nsubjpass"})
_SUBJECTS = frozenset({"nsubj", "sb", *_PASSIVE_SUBJECTS})
_RELATIVES = frozenset({"acl:relcl", "relcl", "rc"})
_PARTICLES = frozenset({"compound:prt", "prt", "svp"})
_PREDICATES = frozenset({"xcomp", "acomp", "oprd"})
_AGENTS = frozenset({"obl:agent", "agent", "sbp"})
_ADPOSITION_OBJECTS = frozenset({"pobj", "nk"})
_CLAUSE_MARKS = frozenset({"mark", "aux", "case"})


class Match(NamedTuple):
    pattern: str
    verb: int
    partner: int
    """The verb's own place, if the partner is fused to it."""
    link: int | None = None
    """The preposition of a phrase."""
    is_moved: bool = False
    """Whether the object is a passive's subject, or the head of the verb's clause."""


def find_matches(parse: Parse, verb: int, forms: WordForms) -> Iterator[Match]:
    tags, deps = parse.tags, parse.deps
    parts = forms.parts(parse.forms[verb], parse.lemmas[verb], tags[verb])
    if len(parts) > 1 and parts[1] in forms.particles:
        yield Match(PARTICLE, verb, verb)
    elif len(parts) > 1 and parts[0].endswith(forms.conventions.infinitive_endings):
        # Lemmatizers often fail on a verb with an enclitic, and make a word up.
        yield Match(REFLEXIVE, verb, verb)
    for child in parse.children[verb]:
        tag, dep = tags[child], deps[child]
        if dep in _AGENTS or not is_word(parse.forms[child].strip("-")):
            continue
        if dep in _PARTICLES:
            yield Match(PARTICLE, verb, child)
        elif _is_reflexive(parse, child, forms):
            yield Match(REFLEXIVE, verb, child)
        elif phrase := _phrase(parse, child):
            link, noun = phrase
            if is_word(parse.forms[link]):
                yield Match(PREPOSITION, verb, link)
                if tags[noun] == NOUN and is_word(parse.forms[noun]):
                    yield Match(PHRASE, verb, noun, link)
        elif tag == NOUN and (dep in _OBJECTS or dep in _PASSIVE_SUBJECTS):
            yield Match(OBJECT, verb, child, is_moved=dep in _PASSIVE_SUBJECTS)
        elif dep in _PREDICATES and tag in ("ADJ", "VERB", NOUN) and _is_bare(parse, child):
            yield Match(OBJECT if tag == NOUN else PREDICATE, verb, child)
    noun_above = _moved_object(parse, verb, forms)
    if noun_above is not None and tags[noun_above] == NOUN and is_word(parse.forms[noun_above]):
        yield Match(OBJECT, verb, noun_above, is_moved=True)


def is_verb(parse: Parse, place: int) -> bool:
    """An auxiliary counts where it governs, as "haben" does in "Angst haben"."""
    tag = parse.tags[place]
    return (
        tag in UD_VERBS
        and (tag == "VERB" or any(parse.deps[i] in _OBJECTS for i in parse.children[place]))
        and is_word(parse.forms[place])
    )


def _is_reflexive(parse: Parse, place: int, forms: WordForms) -> bool:
    form, dep = parse.forms[place], parse.deps[place]
    if form not in forms.reflexives or dep in _SUBJECTS or parse.tags[place] != "PRON":
        return False
    # Other persons are often plain objects: "il me voit".
    return (
        form in (forms.reflexives[0], *forms.conventions.always_reflexive)
        or dep.startswith("expl")
        or "Reflex=Yes" in parse.morphs[place]
    )


def _phrase(parse: Parse, place: int) -> tuple[int, int] | None:
    """A preposition and its object, whichever of them the scheme makes the head."""
    for child in parse.children[place]:
        if parse.tags[place] == "ADP" and parse.deps[child] in _ADPOSITION_OBJECTS:
            if parse.tags[child] in (NOUN, "PROPN", "PRON"):
                return place, child
        elif parse.deps[child] == "case" and parse.tags[child] == "ADP":
            return child, place
    return None


def _is_bare(parse: Parse, place: int) -> bool:
    return not any(parse.deps[child] in _CLAUSE_MARKS for child in parse.children[place])


def _moved_object(parse: Parse, verb: int, forms: WordForms) -> int | None:
    """The object in "the decision that she took", "the decision taken" and a German passive."""
    head, dep = parse.heads[verb], parse.deps[verb]
    children = parse.children[verb]
    if any(parse.deps[i] in _OBJECTS and parse.tags[i] != "PRON" for i in children):
        return None
    if dep in _RELATIVES:
        subjects = [i for i in children if parse.deps[i] in _SUBJECTS]
        opener = min([*children, verb])
        is_passive = any(parse.deps[i] in _PASSIVE_SUBJECTS for i in subjects)
        if opener in subjects:
            # "that was taken" and "she took", but not "that took".
            is_personal = "PronType=Prs" in parse.morphs[opener] or parse.tags[opener] != "PRON"
            return head if is_passive != is_personal else None
        return head if subjects and parse.deps[opener] in _OBJECTS else None
    morph = parse.morphs[verb]
    if "VerbForm=Part" not in morph or "Tense=Pres" in morph:
        return None
    if dep == "oc" and parse.lemmas[head] == forms.conventions.passive_auxiliary:
        return next((i for i in parse.children[head] if parse.deps[i] in _SUBJECTS), None)
    return head if dep in ("acl", "amod") else None
