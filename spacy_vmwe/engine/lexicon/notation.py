"""The shorthand of word lists: "throw (someone) a bone", "hit the sack/hay", "Break a leg!"."""

import re
from itertools import product
from math import prod

from ...errors import VmweError

MAX_READINGS = 256

_SHORTEST_CHOICE = 2
_PIECE = re.compile(r"\(([^()]+)\)(?!\S)|\S+")
_ALTERNATIVES = re.compile(r"\+?[^\W\d][\w'.-]*(?:/\+?[^\W\d][\w'.-]*)+")
# A full stop after a short word is more often an abbreviation's.
_FINAL_MARK = re.compile(r"(?<=\w)\s?[!?…]+$|(?<=[^\W\d]{4})\.+$")


def wordings(expression: str) -> list[str]:
    """Each wording that an entry stands for."""
    if expression.replace(" ", "").isalpha():
        return [expression]
    choices = list(map(_choices, _PIECE.finditer(_FINAL_MARK.sub("", expression))))
    if prod(map(len, choices)) > MAX_READINGS:
        raise VmweError(f"{expression[:40]!r} has over {MAX_READINGS} readings; split the entry")
    joined = (" ".join(filter(None, words)) for words in product(*choices))
    return list(dict.fromkeys(joined))


def _choices(piece: re.Match[str]) -> list[str]:
    words = piece[1] or piece[0]
    is_choice = _ALTERNATIVES.fullmatch(words) and not _is_name(words.split("/"))
    alternatives = words.split("/") if is_choice else [words]
    return [*alternatives, ""] if piece[1] else alternatives


def _is_name(parts: list[str]) -> bool:
    """Such as "A/B" or "TCP/IP"."""
    return all(map(str.isupper, parts)) or max(map(len, parts)) < _SHORTEST_CHOICE
