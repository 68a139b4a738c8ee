"""Texts as a self-contained page, which is written as they come.

An expression is a line under the text, solid at its members and dotted across its gaps. Those
that overlap take different lanes. Numbers lead to the notes beside the text.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from html import escape
from typing import NamedTuple

from ..expression import UNSEEN, USER, Data
from ..languages import MULTILINGUAL
from .categories import describe
from .glossary import Glossary
from .marking import Marked, Piece, headword, pieces
from .passages import passages
from .templating import templates

_LANES = 6
_SOURCES = {USER: " · from your list", UNSEEN: " · a guess"}
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")


class Shown(NamedTuple):
    """A document, as plain data."""

    text: str
    marked: Sequence[Marked]
    file: str = ""
    lang: str = ""
    """If it is not the page's."""


def page(documents: Iterable[Shown], files: Sequence[str] = (), lang: str = "") -> Iterator[str]:
    """Only the list of expressions, which ends the page, is kept in memory."""
    writer = _Writer()
    return (
        templates()
        .get_template("text.html")
        .generate(
            articles=writer.articles(documents, has_headings=len(files) > 1),
            glossary=writer.glossary,
            files=files,
            lang=language_tag(lang),
            lanes=_LANES,
        )
    )


def fragment(whole: str) -> str:
    """A page's texts, to stand in another page. Its links would lead astray there."""
    body = whole[whole.index("<main>") + len("<main>") : whole.index("</main>")]
    # Users' quotation marks are escaped, so these can only be attributes.
    body = re.sub(r' (?:id|href)="[^"]*"', "", body)
    return templates().get_template("fragment.html").render(body=body, lanes=_LANES)


def language_tag(lang: str) -> str:
    return "und" if lang in ("", MULTILINGUAL) else lang


def direction(text: str) -> str:
    """That of most letters. A browser's own guess goes by the first, often a foreign name's."""
    if text.isascii() or not _RIGHT_TO_LEFT.search(text):
        return "ltr"
    return "rtl" if 2 * len(_RIGHT_TO_LEFT.findall(text)) > sum(map(str.isalpha, text)) else "ltr"


class _Writer:
    """The page's nth occurrence has the id `on`, its note `nn`, and the kth expression `ek`."""

    def __init__(self) -> None:
        self.glossary = Glossary()
        self._earlier = 0
        """The occurrences of the documents that are written."""

    def articles(self, documents: Iterable[Shown], has_headings: bool) -> Iterator[str]:
        last_file = None
        for text, marked, file, lang in documents:
            heading = f"<h2>{escape(file)}</h2>" if has_headings and file != last_file else ""
            language = f' lang="{escape(language_tag(lang))}"' if lang else ""
            body = "".join([self._passage(text, *passage) for passage in passages(text, marked)])
            self._earlier += len(marked)
            last_file = file
            opening = f'<article class="vmwe" dir="{direction(text)}"{language}>'
            yield f"{heading}{opening}{body}</article>\n"

    def _passage(self, text: str, marked: Sequence[Marked], start: int, end: int) -> str:
        if not marked:
            return f"<div><p>{escape(text[start:end])}</p></div>"
        lanes = _lanes(marked)
        body = "".join([self._piece(piece, lanes) for piece in pieces(text, marked, start, end)])
        notes = "".join(map(self._note, marked))
        return f'<div><p style="--lanes:{max(lanes.values())}">{body}</p><ul>{notes}</ul></div>'

    def _piece(self, piece: Piece, lanes: dict[int, int]) -> str:
        markup = escape(piece.text)
        if piece.member_of:
            markup = f'<mark class="{_colour(piece.member_of[0])}">{markup}</mark>'
            if piece.numbered:
                markup += f"<sup>{''.join([self._number(i, piece) for i in piece.numbered])}</sup>"
        for kind, items in (("", piece.member_of), (" gap", piece.gap_of)):
            for item in items:
                if item.number in lanes:
                    classes = f"{_colour(item)} l{lanes[item.number]}{kind}"
                    markup = f'<span class="{classes}">{markup}</span>'
        return markup

    def _number(self, item: Marked, piece: Piece) -> str:
        """It is no part of the text, which can thus be searched and copied."""
        place = self._earlier + item.number
        anchor = f' id="o{place}"' if piece.end == item.ranges[0][1] else ""
        return f'<a{anchor} href="#n{place}" data-n="{item.number}"></a>'

    def _note(self, item: Marked) -> str:
        found, place = item.expression, self._earlier + item.number
        listed = self.glossary.add(found)
        clock = item.time.clock.partition(".")[0] if item.time else ""
        listed.links.append((place, clock))
        details = f"{escape(describe(found.category).name)} · score {found.score:.2f}"
        details += _SOURCES.get(found.source, "") + (clock and f" · {clock}")
        return (
            f'<li id="n{place}" class="{_colour(item)}"><span>{item.number}</span> '
            f'<a href="#e{listed.number}"><bdi>{escape(headword(found))}</bdi></a> '
            f'<small lang="en" dir="ltr">{details}</small>{_data(found.data)}</li>'
        )


def _lanes(marked: Sequence[Marked]) -> dict[int, int]:
    """Each number's lane. Where all are taken, an expression has only its marks and number."""
    lanes, ends = {}, [0] * _LANES
    for number, _, ranges, _ in marked:
        for lane, end in enumerate(ends):
            if end <= ranges[0][0]:
                lanes[number], ends[lane] = lane, ranges[-1][1]
                break
    return lanes


@lru_cache
def _data(data: Data) -> str:
    cells = (f"<bdi>{escape(name)}: {escape(value)}</bdi>" for name, value in data)
    return f'<small class="data" lang="">{" · ".join(cells)}</small>' if data else ""


def _colour(item: Marked) -> str:
    return describe(item.expression.category).colour
