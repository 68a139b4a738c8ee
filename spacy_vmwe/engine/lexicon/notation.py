"""The shorthand of word lists: "throw (someone) a bone", "hit the sack/hay", "Break a leg!"."""

import re
from itertools import product
from math import prod

from ...errors import VmweError

MAX_READINGS = 256

_PIECE = re.compile(r"\(([^()]+)\)(?!\S)|\S+")
_ALTERNATIVES = re.compile(r"[^\W\d][\w'.-]*(?:/[^\W\d][\w'.-]*)+")
# A full stop after a short word is more often an abbreviation's.
_FINAL_MARK = re.compile(r"(?<=\w)\s?[!?…]+$|(?<=[^\W\d]{4})\.+$")


def readings(expression: str) -> list[str]:
    """Each wording that an entry stands for."""
    if expression.replace(" ", "").isalpha():
        return [expression]
    choices = list(map(_choices, _PIECE.finditer(_FINAL_MARK.sub("", expression))))
    if prod(map(len, choices)) > MAX_READINGS:
        raise VmweError(f"{expression[:40]!r} has over {MAX_READINGS} readings; split the entry")
    wordings = (" ".join(filter(None, words)) for words in product(*choices))
    # Dropping words must not leave a single one, to be found everywhere.
    return [w for w in dict.fromkeys(wordings) if " " in w] or [expression]


def _choices(piece: re.Match[str]) -> list[str]:
    words = piece[1] or piece[0]
    # "and/or" may be meant as it stands.
    alternatives = [words, *words.split("/")] if _ALTERNATIVES.fullmatch(words) else [words]
    return [*alternatives, ""] if piece[1] else alternatives
