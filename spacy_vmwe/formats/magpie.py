"""MAGPIE's uses of English idioms, as a table with the columns sentence, mask, idiom and usage."""

import csv
from collections.abc import Iterator
from pathlib import Path

from ..errors import InputError
from ..expression import UNKNOWN_CATEGORY
from .files import read_lines
from .labels import NO, YES, Label, LabelledText

_VERDICTS = {"figurative": YES, "literal": NO}


def read_magpie(path: Path) -> Iterator[LabelledText]:
    rows = csv.DictReader(read_lines(path), delimiter="\t", quoting=csv.QUOTE_NONE)
    for row in rows:
        try:
            text, verdict = row["sentence"], _VERDICTS[row["usage"]]
            marks, idiom = row["mask"].split(), row["idiom"]
        except (KeyError, AttributeError):
            raise InputError.at(path, rows.line_num, "not a row of MAGPIE") from None
        ranges, start = [], 0
        for word, mark in zip(text.split(" "), marks, strict=False):
            ranges += [(start, start + len(word))] * (mark == "1")
            start += len(word) + 1
        yield LabelledText(text, [Label(ranges, idiom, UNKNOWN_CATEGORY, verdict)])
