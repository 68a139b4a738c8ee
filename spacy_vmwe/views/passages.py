"""Cut a long text short: into passages beside their notes, or down to one occurrence."""

import re
from collections.abc import Iterator, Sequence

from .marking import Marked

# In characters: about five lines on a phone.
_NEAR = 200
_MOST_NOTES = 3
_PAUSE = re.compile(r"[.!?…؟۔][\"'»”’)]*\s+|[。！？]|\n\s*")
_SPACE = re.compile(r"\s+")


def passages(text: str, marked: Sequence[Marked]) -> Iterator[tuple[list[Marked], int, int]]:
    """Each one's expressions and bounds. No expression is cut, or far from either bound."""
    held: list[Marked] = []
    start = reach = 0
    for item in (*marked, None):
        following = item.ranges[0][0] if item else len(text)
        if held and (following - start > _NEAR or len(held) >= _MOST_NOTES):
            is_due = following - start > 2 * _NEAR
            cut = _pause(text, reach, min(following, reach + _NEAR), is_due)
            if cut and cut < len(text):
                yield held, start, cut
                held, start = [], cut
        if item:
            is_far = not held and following - start > _NEAR
            if is_far and (cut := _pause(text, following - _NEAR, following, is_due=True)):
                yield [], start, cut
                start = cut
            held.append(item)
            reach = max(reach, item.ranges[-1][1])
    yield held, start, len(text)


def excerpt(text: str, sentence: tuple[int, int], start: int, end: int) -> str:
    """The sentence around these characters. Of a very long one, a part, with … at each cut."""
    first, last = min(sentence[0], start), max(sentence[1], end)
    before = after = ""
    if start - first > _NEAR:
        first, before = _pause(text, start - _NEAR, start, is_due=True) or start - _NEAR, "… "
    if last - end > _NEAR:
        last, after = _pause(text, end + _NEAR // 2, end + _NEAR, is_due=True) or end + _NEAR, " …"
    return before + " ".join(text[first:last].split()) + after


def _pause(text: str, start: int, end: int, is_due: bool) -> int | None:
    """After the first sentence or line that ends here. If one `is_due`, any word will do."""
    found = _PAUSE.search(text, start, end) or (is_due and _SPACE.search(text, start, end))
    return found.end() if found else None
