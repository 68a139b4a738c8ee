"""Expressions in a terminal, or in plain text."""

import re

from .categories import describe
from .marking import Marked, Viewable, headword, mark, pieces, words

# By category, as on a page. These show on light and on dark backgrounds.
_COLOURS = {"idiom": 33, "light": 36, "phrasal": 32, "reflexive": 35, "verb": 35}
_DEFAULT_COLOUR = 39
_SUPERSCRIPTS = str.maketrans("0123456789,", "⁰¹²³⁴⁵⁶⁷⁸⁹˒")
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def document(annotated: Viewable, colour: bool) -> str:
    """The text, then a line for each expression, then a blank line.

    With `colour`, members are underlined and numbered. Without, the text stays as it is and the
    lines have tabs between their fields, for other programs to read.
    """
    lines = _highlighted(annotated) if colour else _plain(annotated)
    return "\n".join([*lines, "", ""])


def printable(text: str) -> str:
    """A text's control characters must not drive the terminal."""
    return _CONTROLS.sub(lambda match: " " if match[0].isspace() else "\ufffd", text)


def _plain(annotated: Viewable) -> list[str]:
    text = annotated.text
    lines = [printable(text)]
    for found in annotated.expressions:
        members = " ".join(text[start:end] for start, end in annotated.offsets(found))
        clock = time.clock if (time := annotated.time(found)) else ""
        fields = [found.lemma, found.category, f"{found.score:.2f}", members, clock]
        fields += [headword(found), describe(found.category).name]
        lines.append("  " + "\t".join(map(_one_line, fields)))
    return lines


def _highlighted(annotated: Viewable) -> list[str]:
    text, marked = annotated.text, mark(annotated)
    shown = []
    for piece in pieces(text, marked, 0, len(text)):
        written = printable(piece.text)
        shown.append(_paint(written, piece.member_of[0], "1;4") if piece.member_of else written)
        if piece.numbered:
            numbers = ",".join(str(item.number) for item in piece.numbered)
            shown.append(numbers.translate(_SUPERSCRIPTS))
    lines = ["".join(shown)]
    names = _column([headword(item.expression) for item in marked])
    categories = _column([describe(item.expression.category).name for item in marked])
    for item, name, category in zip(marked, names, categories, strict=True):
        number, found, ranges, time = item
        details = [f"{found.score:.2f}", words(text, ranges), *([time.clock] if time else [])]
        details += [f"{key}: {value}" for key, value in found.data]
        cells = [_paint(name, item, "1"), category, *map(_one_line, details)]
        lines.append(f"  {number:{len(str(len(marked)))}} {'  '.join(cells)}")
    return lines


def _one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def _column(cells: list[str]) -> list[str]:
    width = max(map(len, cells), default=0)
    return [_one_line(cell).ljust(width) for cell in cells]


def _paint(text: str, item: Marked, style: str) -> str:
    colour = _COLOURS.get(describe(item.expression.category).colour, _DEFAULT_COLOUR)
    return f"\x1b[{style};{colour}m{text}\x1b[0m"
