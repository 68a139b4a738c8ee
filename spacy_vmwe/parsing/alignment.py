"""Offsets in a text, as offsets in another spelling of it.

Tokenizers such as UDPipe's and Stanza's do not keep the text: they drop white space, and write
"du" as "de le".
"""

import re
from bisect import bisect_right
from collections.abc import Callable
from difflib import SequenceMatcher

Range = tuple[int, int]

_PIECE = re.compile(r"\w+|\S")


def align(source: str, target: str) -> Callable[[Range], Range]:
    """A function from characters of `source` to those of `target` that spell them."""
    if source == target:
        return lambda characters: characters
    ours, theirs = list(_PIECE.finditer(source)), list(_PIECE.finditer(target))
    matcher = SequenceMatcher(None, [p[0] for p in ours], [p[0] for p in theirs])
    # For each of our pieces: its counterpart, and whether that is spelt the same.
    counterparts: list[tuple[int, int, bool]] = []
    for kind, first, last, start, end in matcher.get_opcodes():
        if kind == "equal" or last - first == end - start:
            pairs = zip(ours[first:last], theirs[start:end], strict=True)
            counterparts += ((*their.span(), our[0] == their[0]) for our, their in pairs)
        else:
            # What has no counterpart belongs with the piece before it.
            run = theirs[start:end] or [theirs[max(start - 1, 0)]]
            counterparts += [(run[0].start(), run[-1].end(), False)] * (last - first)
    starts = [piece.start() for piece in ours]

    def locate(offset: int) -> Range:
        piece = max(bisect_right(starts, offset) - 1, 0)
        start, end, is_same = counterparts[piece]
        inside = start + offset - starts[piece]
        return (inside, inside + 1) if is_same and start <= inside < end else (start, end)

    return lambda characters: (locate(characters[0])[0], locate(characters[1] - 1)[1])
