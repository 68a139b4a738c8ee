"""One occurrence of an expression, as corpora label it and as models find it."""

from typing import NamedTuple

UNKNOWN_CATEGORY = "MWE"

# Where an expression comes from: the model's lexicon, the user's, or neither.
CORPUS = "corpus"
USER = "user"
UNSEEN = "unseen"


class Expression(NamedTuple):
    members: tuple[int, ...]
    """Ascending positions of the lexicalised words, counted from 0."""
    category: str
    lemma: str = ""
    """The canonical form."""
    score: float = 1.0
    source: str = CORPUS
