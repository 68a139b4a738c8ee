"""PARSEME's categories, of every edition, in plain words."""

from functools import lru_cache
from typing import NamedTuple

from ..expression import UNKNOWN_CATEGORY


class Category(NamedTuple):
    name: str
    meaning: str = ""
    example: str = ""
    colour: str = "other"
    """Related categories share one."""


_IDIOM = Category(
    "idiom", "a verb and other words with a meaning of their own", "spill the beans", "idiom"
)
_REFLEXIVE = Category(
    "reflexive verb",
    "a verb that needs its pronoun, or changes its meaning with it",
    "help oneself",
    "reflexive",
)
_PHRASAL = Category(
    "phrasal verb", "a verb and a particle with a meaning of their own", "give up", "phrasal"
)
_PARTLY_LITERAL = Category(
    "phrasal verb, partly literal",
    "a verb that keeps its meaning, and a particle that adds to it",
    "eat up",
    "phrasal",
)
_EXPRESSION = Category("expression", "words that belong together, of no stated category")


def _phrase(name: str, part: str, example: str) -> Category:
    return Category(name, f"words that act as one {part}", example, "phrase")


# A code that is not here, such as LVC.full, goes by what stands before its last dot.
_CATEGORIES = {
    **dict.fromkeys(("VID", "ID"), _IDIOM),
    **dict.fromkeys(("IRV", "IReflV"), _REFLEXIVE),
    **dict.fromkeys(("VPC", "IVPC"), _PHRASAL),
    **dict.fromkeys(("VPC.semi", "IVPC.semi"), _PARTLY_LITERAL),
    **dict.fromkeys((UNKNOWN_CATEGORY, "OTH"), _EXPRESSION),
    "LVC": Category(
        "verb + noun",
        "a noun that carries the meaning, and a light verb that adds little",
        "make a decision",
        "light",
    ),
    "LVC.cause": Category(
        "causing verb + noun",
        "a noun that carries the meaning, and a verb that says who causes it",
        "give a headache",
        "light",
    ),
    "IAV": Category(
        "verb + preposition", "a verb that needs this very preposition", "rely on", "verb"
    ),
    "MVC": Category("verb + verb", "two verbs that act as one", "make do", "verb"),
    "LS.ICV": Category(
        "verb + pronoun",
        "a verb with a fixed pronoun that refers to nothing",
        "Italian farcela, to manage",
        "reflexive",
    ),
    "NID": _phrase("noun expression", "noun", "hot dog"),
    "AdjID": _phrase("adjective expression", "adjective", "second hand"),
    "AdvID": _phrase("adverb expression", "adverb", "by the way"),
    "AdpID": _phrase("preposition expression", "preposition", "in spite of"),
    "ConjID": _phrase("linking expression", "conjunction", "as soon as"),
    "DetID": _phrase("determiner expression", "determiner, such as “some”", "a lot of"),
    "PronID": _phrase("pronoun expression", "pronoun", "each other"),
    "IntjID": _phrase("exclamation", "interjection", "good grief"),
    "NV": _phrase("noun from a verbal expression", "noun", "decision making"),
    "AV": _phrase("modifier from a verbal expression", "adjective or adverb", "heart breaking"),
}


@lru_cache
def describe(code: str) -> Category:
    """A category of the user's own is its own name."""
    stem = code
    while stem and stem not in _CATEGORIES:
        stem = stem.rpartition(".")[0]
    return _CATEGORIES.get(stem, Category(code))
