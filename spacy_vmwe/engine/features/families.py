"""The paper's initial properties, whose names are made of a corpus's own labels.

MORPH_NOUN_Number is the number of an expression's noun. The head verb is VERB whatever its tag,
any other component goes by its tag, and PRON.2 is the second pronoun.
"""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from urllib.parse import unquote

from ...parsing.parse import Parse
from ..candidates import Candidate
from .properties import Property

ABSENT = "∅"
"""The value for a candidate that has no such component, attribute, dependent or insertion."""

HEAD_VERB = "VERB"
_MOST_INSERTIONS = 5
_PRESENT = "true"
_COMPONENT = re.compile(r"([^.]+)(?:\.([2-9]|[1-9][0-9]))?")
# "_" and "." separate the parts of a name, and a config file would expand "$".
_RESERVED = re.compile(r"[^\w:\[\]-]|_")


def generated_property(name: str) -> Property | None:
    if name in _OF_THE_WHOLE:
        return _OF_THE_WHOLE[name]
    match name.split("_"):
        case ["INSERT", tag] if tag:
            return _insertion(unquote(tag))
        case ["POS", rank] if rank.isdecimal() and int(rank):
            return _tag_at(int(rank) - 1)
        case [family, component] if family in _OF_A_WORD:
            return _of_component(component, _OF_A_WORD[family])
        case ["MORPH", component, attribute] if attribute:
            return _of_component(component, _attribute(unquote(attribute)))
        case ["DEP", component, relation] if relation:
            return _of_component(component, _dependent(unquote(relation)))
    return None


def active_properties(c: Candidate) -> Iterator[str]:
    """The names of the paper's properties that a candidate has a value for."""
    parse = c.parse
    yield from ("LEMMASET", "VMWECAT", "INSERTSEQ", "INSERTIONS", "0TO5INSERTIONS")
    yield from (f"INSERT_{_spell(t)}" for t in sorted({parse.tags[i] for i in c.inserted}) if t)
    yield from (f"POS_{rank}" for rank, i in enumerate(c.members, 1) if parse.tags[i])
    if is_parsed := parse.is_parsed:
        yield from ("SYNTACTICDISTANCE", "CONNECTION", "QUASICONNECTION")
    for component, word in _components(c):
        yield f"LEMMA_{component}"
        if attributes := _attributes(parse.morphs[c.places[word]]):
            yield f"MORPH_{component}"
            yield from (f"MORPH_{component}_{_spell(name)}" for name in attributes)
        if is_parsed:
            yield f"SYNTACTICDEPENDENCIES_{component}"
            relations = sorted(_relations(parse, c.places[word]))
            yield from (f"DEP_{component}_{_spell(name)}" for name in relations if name)


def _components(c: Candidate) -> Iterator[tuple[str, int]]:
    """Each component's name, and its index among the entry's lemmas."""
    verb = _head_verb(c)
    yield HEAD_VERB, verb
    met = [HEAD_VERB]
    for word, place in enumerate(c.places):
        if word != verb and (tag := c.parse.tags[place]):
            met.append(tag)
            rank = met.count(tag)
            yield _spell(tag) + (f".{rank}" if rank > 1 else ""), word


def _head_verb(c: Candidate) -> int:
    word = c.places.index(c.head)
    # A fused word, like "aufgegeben", is the place of two lemmas.
    return word if c.lemmas[word] == c.head_lemma else c.lemmas.index(c.head_lemma)


def _of_component(name: str, value_of: Callable[[Candidate, int], str]) -> Property | None:
    if not (parts := _COMPONENT.fullmatch(name)):
        return None
    if name == HEAD_VERB:
        return lambda c: value_of(c, _head_verb(c))
    tag = unquote(parts[1])

    def of_component(c: Candidate) -> str:
        # Most candidates lack most components, and this is the quick way to tell.
        if tag in c.shape:
            for component, word in _components(c):
                if component == name:
                    return value_of(c, word)
        return ABSENT

    return of_component


def _lemma(c: Candidate, word: int) -> str:
    return c.lemmas[word]


def _morphology(c: Candidate, word: int) -> str:
    return c.parse.morphs[c.places[word]]


def _dependencies(c: Candidate, word: int) -> str:
    return " ".join(sorted(_relations(c.parse, c.places[word])))


def _attribute(name: str) -> Callable[[Candidate, int], str]:
    return lambda c, word: _attributes(_morphology(c, word)).get(name, ABSENT)


def _dependent(relation: str) -> Callable[[Candidate, int], str]:
    return lambda c, word: _PRESENT if relation in _relations(c.parse, c.places[word]) else ABSENT


def _insertion(tag: str) -> Property:
    return lambda c: _PRESENT if tag in [c.parse.tags[i] for i in c.inserted] else ABSENT


def _tag_at(rank: int) -> Property:
    return lambda c: c.parse.tags[c.members[rank]] if rank < len(c.members) else ABSENT


def _few_insertions(c: Candidate) -> str:
    return str(len(c.inserted)) if len(c.inserted) <= _MOST_INSERTIONS else "more"


def _syntactic_distance(c: Candidate) -> str:
    """How many words the tree has between the verb and its partner."""
    path = c.path or c.parse.path(c.head, c.partner, len(c.parse.heads))
    return str(max(len(path) - 2, 0)) if path else "unlinked"


def _connection(c: Candidate) -> str:
    return "true" if c.pieces == 1 else "false"


def _quasi_connection(c: Candidate) -> str:
    """How one more word joins the members: as their common head, or between two of them."""
    heads, members = c.parse.heads, c.members
    above = [heads[i] for i in members if heads[i] == i or heads[i] not in members]
    for word in above if len(above) > 1 else ():
        if word not in members:
            if above.count(word) == len(above):
                return "parallel"
            if above.count(word) == len(above) - 1 and heads[word] in members:
                return "serial"
    return "false"


def _relations(parse: Parse, word: int) -> set[str]:
    deps = parse.deps
    return {deps[i] for i in parse.children[word]}


@lru_cache(4096)
def _attributes(morph: str) -> dict[str, str]:
    """Outside Universal Dependencies, an attribute may be a bare flag."""
    pairs = (pair.partition("=") for pair in morph.split("|"))
    return {name: value or _PRESENT for name, _, value in pairs if name}


@lru_cache(4096)
def _spell(label: str) -> str:
    return _RESERVED.sub(lambda char: "".join(f"%{byte:02X}" for byte in char[0].encode()), label)


_OF_A_WORD = {"LEMMA": _lemma, "MORPH": _morphology, "SYNTACTICDEPENDENCIES": _dependencies}
_OF_THE_WHOLE: dict[str, Property] = {
    "0TO5INSERTIONS": _few_insertions,
    "SYNTACTICDISTANCE": _syntactic_distance,
    "CONNECTION": _connection,
    "QUASICONNECTION": _quasi_connection,
}
