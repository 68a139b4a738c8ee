"""Sheets of labelled matches. A row has its sentence, or only a key to a text that we may not copy.

text                          headword   category  verdict
She [[gave]] it [[up]].       give up    VPC.full  yes

sentence      members     headword   category  verdict
s5d41402abc4b 4-8 12-14   give up    VPC.full  yes
s5d41402abc4b                                  complete
"""

import hashlib
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError, VmweError
from ..expression import UNKNOWN_CATEGORY
from .columns import ANSWERS, CATEGORY, VERDICT
from .files import UTF8, read_lines
from .sheets import read_sheet

TEXT, KEY, MEMBERS, HEADWORD = "text", "sentence", "members", "headword"
YES, MAYBE, NO = "yes", "maybe", "no"
COMPLETE = "complete"
"""The verdict of a row which says that its sentence has no expression but those labelled."""

Ranges = list[tuple[int, int]]

_VERDICTS = {word: YES if is_yes else NO for word, is_yes in ANSWERS.items()} | {
    "sure": YES, "?": MAYBE, MAYBE: MAYBE, COMPLETE: COMPLETE,
}  # fmt: skip
_MEMBER = re.compile(r"\[\[(?!\[)(.+?)\]\]")
_RANGES = re.compile(r"(?:[0-9]{1,6}-[0-9]{1,6}(?: +|$))*")
_KEY_DIGITS = 12


class Label(NamedTuple):
    ranges: Ranges
    """The characters of its members."""
    headword: str
    category: str
    verdict: str


@dataclass(slots=True)
class LabelledText:
    text: str
    labels: list[Label] = field(default_factory=list)
    is_complete: bool = False


def sentence_key(sentence: str) -> str:
    # The letter keeps a spreadsheet from taking it for a number.
    return "s" + hashlib.sha256(" ".join(sentence.split()).encode()).hexdigest()[:_KEY_DIGITS]


def bracket(text: str, ranges: Ranges) -> str:
    for start, end in sorted(ranges, reverse=True):
        text = f"{text[:start]}[[{text[start:end]}]]{text[end:]}"
    return text


def can_bracket(text: str) -> bool:
    """Not if it has double brackets of its own, which would be read back as members."""
    return "[[" not in text


def index_sentences(paths: Iterable[Path], encoding: str = UTF8) -> dict[str, str]:
    """The lines of some files by their keys. In Tatoeba's export, a line's last field counts."""
    lines = (line.rpartition("\t")[2] for path in paths for line in read_lines(path, encoding))
    return {sentence_key(line): " ".join(line.split()) for line in lines}


def read_labels(
    path: Path, sentences: Mapping[str, str], encoding: str = UTF8
) -> list[LabelledText]:
    """Rows without a verdict are left out, and so are those whose sentence is not at hand."""
    rows = read_sheet(path, encoding)
    headings = [cell.casefold() for cell in rows[0].cells] if rows else []
    if VERDICT not in headings or not {TEXT, KEY} & {*headings}:
        raise VmweError(
            f"{path}: expected the columns {TEXT}, {HEADWORD}, {CATEGORY} and {VERDICT}"
        )
    texts: dict[str, LabelledText] = {}
    for row in rows[1:]:
        cells = dict(zip(headings, row.cells, strict=False))
        try:
            if cells.get(VERDICT) and (found := _read_row(cells, sentences)):
                text, label = found
                labelled = texts.setdefault(text, LabelledText(text))
                labelled.is_complete |= label.verdict == COMPLETE
                labelled.labels += [label] * (label.verdict != COMPLETE)
        except VmweError as error:
            raise InputError.at(path, row.line, str(error)) from None
    if not texts:
        hint = "name the file of its sentences with --text" if KEY in headings else "add verdicts"
        raise VmweError(f"{path}: no row can be learnt from; {hint}")
    return list(texts.values())


def _read_row(cells: Mapping[str, str], sentences: Mapping[str, str]) -> tuple[str, Label] | None:
    if not (verdict := _VERDICTS.get(cells[VERDICT].casefold())):
        raise VmweError(f"unknown verdict {cells[VERDICT][:40]!r}; write yes, no or maybe")
    if cells.get(TEXT):
        text, ranges = _unbracket(cells[TEXT])
    elif cells.get(KEY) in sentences:
        text, ranges = sentences[cells[KEY]], _ranges(cells.get(MEMBERS, ""))
    else:
        return None
    if verdict != COMPLETE and not ranges:
        raise VmweError("no member is marked; write each as [[word]]")
    if not all(start < end <= len(text) for start, end in ranges):
        raise VmweError(f"a member lies outside the sentence's {len(text)} characters")
    category = "_".join(cells.get(CATEGORY, "").split()) or UNKNOWN_CATEGORY
    return text, Label(ranges, cells.get(HEADWORD, ""), category, verdict)


def _unbracket(marked: str) -> tuple[str, Ranges]:
    pieces: Sequence[str] = _MEMBER.split(marked)
    text, ranges = "", []
    for i, piece in enumerate(pieces):
        if i % 2:
            ranges.append((len(text), len(text) + len(piece)))
        text += piece
    return text, ranges


def _ranges(cell: str) -> Ranges:
    if not _RANGES.fullmatch(cell):
        raise VmweError(f"bad members {cell[:40]!r}; write their characters, as in 4-8 12-14")
    return [(int(start), int(end)) for start, end in (pair.split("-") for pair in cell.split())]
