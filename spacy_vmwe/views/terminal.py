"""Expressions in a terminal, or in plain text."""

import re

from .marking import Marked, Viewable, mark, pieces, words

# Cyan, magenta, green and yellow show on light and on dark backgrounds.
_COLOURS = (36, 35, 32, 33)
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
        line = printable(f"  {found.lemma}\t{found.category}\t{found.score:.2f}\t{members}")
        lines.append(f"{line}\t{time.clock}" if (time := annotated.time(found)) else line)
    return lines


def _highlighted(annotated: Viewable) -> list[str]:
    text, marked = annotated.text, mark(annotated)
    shown = []
    for piece in pieces(text, marked, 0, len(text)):
        written = printable(piece.text)
        shown.append(_paint(written, piece.member_of[0], "1;4") if piece.member_of else written)
        if piece.closes:
            numbers = ",".join(str(item.number) for item in piece.closes)
            shown.append(numbers.translate(_SUPERSCRIPTS))
    lines = ["".join(shown)]
    lemmas = max((len(item.expression.lemma) for item in marked), default=0)
    categories = max((len(item.expression.category) for item in marked), default=0)
    for item in marked:
        number, (_, category, lemma, score, *_), ranges = item
        name = _paint(printable(lemma.ljust(lemmas)), item, "1")
        details = printable(f"{category:{categories}}  {score:.2f}  {words(text, ranges)}")
        if time := annotated.time(item.expression):
            details += f"  {time.clock}"
        lines.append(f"  {number:{len(str(len(marked)))}} {name}  {details}")
    return lines


def _paint(text: str, item: Marked, style: str) -> str:
    return f"\x1b[{style};{_COLOURS[(item.number - 1) % len(_COLOURS)]}m{text}\x1b[0m"
