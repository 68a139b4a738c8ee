"""Rank terms of four to six words among the shorter ones, and above their own fragments."""

from collections.abc import Iterator

import numpy as np

from ..parsing.parse import fold
from .measures import Floats
from .ngrams import LONG_SIZES, NOMINAL_TAGS, SHORT_SIZES
from .pool import Pool
from .terms import Terms

# In log-odds, chosen on ACTER's corp and equi. The network has learnt from short terms alone.
_LONG_PENALTY = 2.0
_WORD_PENALTY = 0.5
_FRAGMENT_PENALTY = 0.5

_MIN_COMPOUND_COUNT = 3
_FRAGMENT_SHARE = 2 / 3


def with_long_terms(pool: Pool, short: Floats) -> Floats:
    """The log-odds of the short candidates, then of the long ones.

    A compound takes the place of a shorter candidate that occurs mostly inside it.
    """
    rows = {key: row for row, key in enumerate(pool.keys)}
    counts = np.hstack([terms.tallies["count"] for terms in pool.terms])
    odds = [short.copy()]
    for terms in pool.long_terms:
        penalty = _LONG_PENALTY + _WORD_PENALTY * (len(terms.words) - LONG_SIZES[0])
        odds.append(long := pool.termhood_of(terms) - penalty)
        for i in _compounds(terms):
            for row in map(rows.get, _parts(fold(terms.expressions[i]))):
                if row is not None and terms.tallies["count"][i] >= _FRAGMENT_SHARE * counts[row]:
                    long[i] = max(long[i], short[row])
                    odds[0][row] = short[row] - _FRAGMENT_PENALTY
    return np.hstack(odds)


def _compounds(terms: Terms) -> list[int]:
    """The frequent runs of nouns and adjectives that are seldom part of a longer one."""
    count = terms.tallies["count"]
    nested = np.maximum(terms.tallies["after_nominal"], terms.tallies["before_nominal"])
    rows = np.flatnonzero((count >= _MIN_COMPOUND_COUNT) & (2 * nested < count)).tolist()
    return [i for i in rows if all(word.tag in NOMINAL_TAGS for word in terms.members[i])]


def _parts(expression: str) -> Iterator[str]:
    words = expression.split()
    for size in SHORT_SIZES:
        yield from (" ".join(words[i : i + size]) for i in range(len(words) - size + 1))
