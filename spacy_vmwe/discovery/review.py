"""The sheet in which a person accepts or rejects candidates. It loads as a lexicon."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from ..formats.columns import CATEGORY, EXPRESSION, VERDICT
from ..formats.sheets import write_sheet
from .measures import MEASURES
from .ranking import RankedCandidate
from .verdicts import COUNT, SCORE, Record, Review

EXAMPLE_LIMIT = 300

_MARKS = {"known": "is_known", "aligned": "is_aligned"}
_COUNTED = (SCORE, COUNT, "example")
_DESCRIBED = ("kind", "lemmas", "pattern", *MEASURES)
_STEM = 4


def write_candidates(
    path: str | PathLike[str], candidates: Sequence[RankedCandidate], review: Review | None = None
) -> None:
    """Write a .tsv or a .csv, with a column for the verdicts.

    It keeps those of the sheet that it replaces, or of `review`.
    """
    path = Path(path)
    review = Review.read(path) if review is None else review
    marks = [h for h, f in _MARKS.items() if candidates and getattr(candidates[0], f) is not None]
    header = [EXPRESSION, VERDICT, CATEGORY, *_COUNTED, *marks, *_DESCRIBED]
    computed = {*_COUNTED, *_MARKS, *_DESCRIBED}
    header += [name for name in review.headings if name not in (*header, *computed)]
    records = review.carried(map(_record, candidates), computed)
    rows = ([*map(record.get, header)] for record in records)
    write_sheet(path, header, rows, keeps_verdicts=review.may_replace(path))


def _record(c: RankedCandidate) -> Record:
    counted = c.score, c.count, excerpt(c.example, c.expression)
    described = c.kind, c.lemmas, c.pattern, *map(c.measures.get, MEASURES)
    return {
        EXPRESSION: c.expression,
        CATEGORY: c.category,
        **dict(zip((*_COUNTED, *_DESCRIBED), (*counted, *described), strict=True)),
        **{heading: "yes" if getattr(c, field) else "no" for heading, field in _MARKS.items()},
    }


def excerpt(sentence: str, expression: str) -> str:
    """Cut a long sentence down to the words around the expression."""
    if len(sentence) <= EXAMPLE_LIMIT:
        return sentence
    # A verbal expression may be inflected and split.
    words = expression.lower().split()
    clues = [" ".join(words), *(word[:_STEM] for word in reversed(words))]
    middle = next((place for place in map(sentence.lower().find, clues) if place >= 0), 0)
    start = max(0, min(middle - EXAMPLE_LIMIT // 2, len(sentence) - EXAMPLE_LIMIT))
    stop = start + EXAMPLE_LIMIT
    text = sentence[start:stop]
    if start:
        text = "… " + text.split(" ", 1)[-1]
    return text.rsplit(" ", 1)[0] + " …" if stop < len(sentence) else text
