"""One occurrence of an expression, as corpora label it and as models find it."""

from collections.abc import Collection
from typing import NamedTuple

UNKNOWN_CATEGORY = "MWE"
NOT_MWE = "NotMWE"
"""The category with which annotators mark words that only look like an expression."""

# Where an expression comes from: the model's lexicon, the user's, or neither.
CORPUS = "corpus"
USER = "user"
UNSEEN = "unseen"

LITERAL = ("rarely", "sometimes", "often")

Data = tuple[tuple[str, str], ...]
"""The other columns of a user's lexicon row, each with its name."""

_VERBAL = frozenset({"VID", "LVC", "IRV", "VPC", "IVPC", "MVC", "IAV", "LS"})
_NONVERBAL = frozenset(
    {"NID", "NV", "AV", "AdjID", "AdvID", "AdpID", "ConjID", "DetID", "PronID", "IntjID"}
)


def is_verbal(category: str) -> bool:
    """Whether it is one of PARSEME's verbal categories, of any edition."""
    return category.partition(".")[0] in _VERBAL


def is_nonverbal(category: str) -> bool:
    """Whether it is one of edition 2.0's others. A category of the user's own is neither."""
    return category.partition(".")[0] in _NONVERBAL


class Expression(NamedTuple):
    members: tuple[int, ...]
    """Ascending positions of the lexicalised words, counted from 0."""
    category: str
    lemma: str = ""
    """The canonical form."""
    score: float = 1.0
    source: str = CORPUS
    headword: str = ""
    """As a dictionary prints it."""
    data: Data = ()


class Listed(NamedTuple):
    """An expression as a row of a lexicon or a dictionary gives it."""

    expression: str
    category: str | None = None
    pattern: str = ""
    """Its obligatory words, where they are not the expression's own."""
    literal: str = ""
    """One of LITERAL: how often its words, in the right syntax, are something else."""
    data: Data = ()
    is_fixed: bool = False
    """Whether it matches only together, in order and uninflected."""
    is_case_sensitive: bool = False
    is_rejected: bool = False
    """Whether it must never be reported, whichever lexicon has it."""
    is_term: bool = False
    """Whether it is known to be no verbal expression: it inflects, but is never split or turned."""


def share_most(ours: Collection[int], theirs: Collection[int]) -> bool:
    """Whether two sets of members have in common over half the words of the longer."""
    return 2 * len({*ours}.intersection(theirs)) > max(len(ours), len(theirs))
