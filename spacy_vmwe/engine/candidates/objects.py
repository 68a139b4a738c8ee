"""Tell a noun that follows an entry's verb from that verb's own object."""

from ...parsing.parse import Parse
from ..lexicon import WordForms
from ..lexicon.wordforms import NOUN

_OBJECTS = frozenset({"obj", "dobj", "oa"})


def noun_objection(parse: Parse, verb: int, noun: int, forms: WordForms) -> str | None:
    """Only a verb that has another object, before the noun, raises a doubt."""
    if noun < verb or parse.tags[noun] != NOUN:
        return None
    if not any(parse.deps[i] in _OBJECTS and verb < i < noun for i in parse.children[verb]):
        return None
    above = parse.heads[noun]
    if parse.deps[noun] in _OBJECTS and verb < above < noun and parse.tags[above] == "VERB":
        return "its noun is another verb's object"
    return "its noun is a verb here" if _is_mistagged_verb(parse, noun, forms) else None


def _is_mistagged_verb(parse: Parse, noun: int, forms: WordForms) -> bool:
    """It starts a clause and has an object: "prend une règle et mesure deux planches"."""
    starts_clause = parse.tags[noun - 1] == "CCONJ" or parse.forms[noun - 1] == ","
    return (
        starts_clause
        and parse.tags[noun + 1 : noun + 2] in (["DET"], ["NUM"])
        and any(map(forms.is_verb, forms.inflections.lemmas(parse.forms[noun])))
    )
