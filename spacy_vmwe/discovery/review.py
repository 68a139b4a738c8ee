"""The sheet in which a person accepts or rejects candidates. It loads as a lexicon."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from ..formats.columns import CATEGORY, EXPRESSION, VERDICT
from ..formats.sheets import Cell, write_sheet
from .measures import MEASURES
from .ranking import RankedCandidate

EXAMPLE_LIMIT = 300

_MARKS = {"known": "is_known", "aligned": "is_aligned"}
_STEM = 4


def write_candidates(path: str | PathLike[str], candidates: Sequence[RankedCandidate]) -> None:
    """Write a .tsv or a .csv, with an empty column for the verdicts."""
    marks = {
        heading: field
        for heading, field in _MARKS.items()
        if candidates and getattr(candidates[0], field) is not None
    }

    def cells(c: RankedCandidate) -> list[Cell]:
        return [
            *(c.expression, "", c.category, c.score, c.count, excerpt(c.example, c.expression)),
            *("yes" if getattr(c, field) else "no" for field in marks.values()),
            *(c.kind, c.lemmas, c.pattern, *map(c.measures.get, MEASURES)),
        ]

    header = [EXPRESSION, VERDICT, CATEGORY, "score", "count", "example", *marks]
    header += ["kind", "lemmas", "pattern", *MEASURES]
    write_sheet(Path(path), header, map(cells, candidates))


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
