"""Labelled sentences that are quick to type: `She [gave](1:VPC.full) it [up](1).`"""

import re
from collections.abc import Iterator
from pathlib import Path

from ..errors import InputError
from .cupt import MWE, NO_MWE, Sentence
from .files import UTF8, read_lines

_COLUMNS = ("ID", "FORM", "MISC", MWE)
_LEFT_OVER = re.compile(r"\]\s*\(\s*[0-9]+\s*[:;]|\]\(\s*[0-9]")
_TOKEN = re.compile(r"(?:\[([^\s\[\]]+)\]\(([^()]*)\)|([^\s\[]+|\[))(\s*)")


def read(path: Path, encoding: str = UTF8) -> Iterator[Sentence]:
    """One sentence a line. The codes are those of the PARSEME:MWE column."""
    is_labelled = None
    for number, line in enumerate(read_lines(path, encoding), 1):
        if line.strip() and not line.lstrip().startswith("#"):
            try:
                sentence = parse_line(line, path, number)
            except InputError as error:
                # Every row of the sentence is on this one line.
                raise InputError.at(path, number, error.problem) from None
            is_labelled = is_labelled or set(sentence.column(MWE)) != {NO_MWE}
            yield sentence
    if is_labelled is False:
        # It would teach a model that none of its expressions is one.
        problem = "no word is labelled; mark members as [word](1:VID), or leave this file out"
        raise InputError.at(path, 1, problem)


def parse_line(line: str, path: Path = Path("-"), number: int = 1) -> Sentence:
    # A mistyped label must not pass for text.
    if _LEFT_OVER.search(_TOKEN.sub(r"\3\4", line)):
        raise InputError.at(path, number, "write each member as [word](1:VID) or [word](1)")
    rows = [
        [str(i), member or other, "_" if space else "SpaceAfter=No", code if member else NO_MWE]
        for i, (member, code, other, space) in enumerate(_TOKEN.findall(line.strip()), 1)
    ]
    return Sentence.from_rows(_COLUMNS, [], rows, path, number)
