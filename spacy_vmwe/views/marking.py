"""Which characters of a text belong to which expression."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, Protocol

from ..expression import Expression
from ..formats.subtitles import Time

Ranges = Sequence[tuple[int, int]]


class Viewable(Protocol):
    @property
    def text(self) -> str: ...

    @property
    def expressions(self) -> Sequence[Expression]: ...

    def offsets(self, expression: Expression) -> Ranges: ...

    def time(self, expression: Expression) -> Time | None:
        """When it is shown, in subtitles."""


class Marked(NamedTuple):
    number: int
    """Its place among the document's expressions, counted from 1."""
    expression: Expression
    ranges: Ranges
    time: Time | None = None


class Piece(NamedTuple):
    """A stretch of text in which no member starts or ends."""

    text: str
    end: int
    member_of: list[Marked]
    gap_of: list[Marked]
    numbered: list[Marked]
    """Where a run of members ends, all the expressions that share its last word."""


def headword(expression: Expression) -> str:
    return expression.headword or expression.lemma


def mark(annotated: Viewable) -> list[Marked]:
    """The expressions in the order of the text."""
    text = annotated.text
    located = sorted(
        (runs(text, ranges), expression)
        for expression in annotated.expressions
        if (ranges := annotated.offsets(expression))
    )
    return [
        Marked(number, expression, ranges, annotated.time(expression))
        for number, (ranges, expression) in enumerate(located, 1)
    ]


def runs(text: str, ranges: Ranges) -> list[tuple[int, int]]:
    """Join the members that only white space parts."""
    joined: list[tuple[int, int]] = []
    for start, end in sorted(ranges):
        if joined and not text[joined[-1][1] : start].strip():
            start = joined.pop()[0]
        joined.append((start, end))
    return joined


def words(text: str, ranges: Ranges) -> str:
    """An occurrence on one line, with … for each gap."""
    return " … ".join(" ".join(text[start:end].split()) for start, end in runs(text, ranges))


def pieces(text: str, marked: Sequence[Marked], start: int, end: int) -> Iterator[Piece]:
    """Cut the text from `start` to `end`, which must hold all of `marked`."""
    starting: dict[int, list[Marked]] = defaultdict(list)
    for item in marked:
        starting[item.ranges[0][0]].append(item)
    cuts = {start, end, *(cut for item in marked for run in item.ranges for cut in run)}
    active: list[Marked] = []
    for left, right in pairwise(sorted(cuts)):
        active = [item for item in active if item.ranges[-1][1] > left] + starting.get(left, [])
        member_of, gap_of, is_closing = [], [], False
        for item in active:
            for first, last in item.ranges:
                if first <= left < last:
                    member_of.append(item)
                    is_closing |= last == right
                    break
            else:
                gap_of.append(item)
        yield Piece(text[left:right], right, member_of, gap_of, member_of if is_closing else [])
