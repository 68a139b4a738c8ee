"""A self-contained page, in parts that can be streamed: HEAD, each `document`, TAIL.

An expression is a line under the text, solid at its members and dotted across its gaps. Those
that overlap take different lanes. Numbers lead to the notes beside the text.
"""

import re
from collections.abc import Iterator, Sequence
from html import escape

from ..expression import CORPUS
from .marking import Marked, Piece, Viewable, mark, pieces

_COLOURS = ("#1f83c9", "#d9700f", "#12a079", "#c75f9e", "#8a72e0", "#a38f00")
_LANES = 6
# A long text is set in passages, so that each note stays near its words.
_NOTES_PER_PASSAGE = 5
_PASSAGE_END = re.compile(r"[.!?…؟۔][\"'»”’)]*\s+|[。！？]|\n\s*\n")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")

# Every rule is scoped, and none sets the text's colour, so that it suits any notebook's theme.
STYLE = f"""<style>
.vmwe {{font: 16px system-ui, sans-serif; padding: .6em 0; border-bottom: 1px solid #8884}}
.vmwe > div {{display: flex; flex-wrap: wrap; gap: 0 2em; align-items: baseline}}
.vmwe p {{flex: 3 1 24em; min-width: 0; margin: 0; text-align: start; white-space: pre-wrap;
  overflow-wrap: anywhere; line-height: calc(1.7em + var(--lanes) * 6px);
  padding-bottom: calc(var(--lanes) * 3px)}}
.vmwe ul {{flex: 2 1 16em; min-width: 0; margin: 0; padding: 0; list-style: none;
  font-size: .875em; line-height: 1.7; text-align: start; overflow-wrap: anywhere}}
.vmwe p span {{border-bottom: 3px solid var(--colour); padding-bottom: calc(var(--lane) * 6px)}}
.vmwe p .gap {{border-bottom-style: dotted}}
.vmwe mark {{color: inherit; font-weight: 600; padding: 0;
  background: color-mix(in srgb, var(--colour) 18%, transparent)}}
.vmwe mark::after {{content: attr(data-n); font-size: .65em; vertical-align: super;
  line-height: 0; unicode-bidi: isolate; direction: ltr}}
.vmwe li > span {{display: inline-block; min-width: 1.4em; margin-inline-end: .2em;
  line-height: 1.2; text-align: center; border-bottom: 3px solid var(--colour)}}
.vmwe li > bdi {{font-weight: 600; margin-inline-end: .3em}}
.vmwe small {{font-size: .9em; opacity: .8}}
{" ".join(f".vmwe .c{i} {{--colour: {colour}}}" for i, colour in enumerate(_COLOURS))}
{" ".join(f".vmwe .l{lane} {{--lane: {lane}}}" for lane in range(_LANES))}
</style>
"""

HEAD = f"""<!doctype html>
<html>
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Multiword expressions</title>
<style>
body {{max-width: 64em; margin: 0 auto; padding: .5em 1em}}
.vmwe {{content-visibility: auto; contain-intrinsic-size: auto none auto 4em}}
</style>
{STYLE}</head>
<body>
"""

TAIL = "</body>\n</html>\n"


def document(annotated: Viewable) -> str:
    text = annotated.text
    passages = (_passage(text, *passage) for passage in _passages(text, mark(annotated)))
    return f'<article class="vmwe" dir="{direction(text)}">{"".join(passages)}</article>\n'


def direction(text: str) -> str:
    """That of most letters. A browser's own guess goes by the first, often a foreign name's."""
    if not _RIGHT_TO_LEFT.search(text):
        return "ltr"
    return "rtl" if 2 * len(_RIGHT_TO_LEFT.findall(text)) > sum(map(str.isalpha, text)) else "ltr"


def _passages(text: str, marked: Sequence[Marked]) -> Iterator[tuple[list[Marked], int, int]]:
    held: list[Marked] = []
    start = reach = 0
    for item in marked:
        if len(held) >= _NOTES_PER_PASSAGE and (
            pause := _PASSAGE_END.search(text, reach, item.ranges[0][0])
        ):
            yield held, start, pause.end()
            held, start = [], pause.end()
        held.append(item)
        reach = max(reach, item.ranges[-1][1])
    yield held, start, len(text)


def _passage(text: str, marked: Sequence[Marked], start: int, end: int) -> str:
    if not marked:
        return f'<div><p style="--lanes:0">{escape(text[start:end])}</p><ul></ul></div>'
    lanes = _lanes(marked)
    body = "".join([_piece(piece, lanes) for piece in pieces(text, marked, start, end)])
    depth = max(lanes.values(), default=0)
    return f'<div><p style="--lanes:{depth}">{body}</p><ul>{"".join(map(_note, marked))}</ul></div>'


def _lanes(marked: Sequence[Marked]) -> dict[int, int]:
    """Each number's lane. Where all are taken, an expression has only its marks and number."""
    lanes, ends = {}, [0] * _LANES
    for number, _, ranges in marked:
        for lane, end in enumerate(ends):
            if end <= ranges[0][0]:
                lanes[number], ends[lane] = lane, ranges[-1][1]
                break
    return lanes


def _piece(piece: Piece, lanes: dict[int, int]) -> str:
    markup = escape(piece.text)
    if piece.member_of:
        numbers = ",".join([str(item.number) for item in piece.closes])
        title = "\n".join(f"{m.expression.lemma} ({_details(m)})" for m in piece.member_of)
        colour = _colour(piece.member_of[0])
        markup = (
            f'<mark class="{colour}" data-n="{numbers}" title="{escape(title)}">{markup}</mark>'
        )
    for kind, items in (("", piece.member_of), (" gap", piece.gap_of)):
        for item in items:
            if item.number in lanes:
                classes = f"{_colour(item)} l{lanes[item.number]}{kind}"
                markup = f'<span class="{classes}">{markup}</span>'
    return markup


def _note(item: Marked) -> str:
    return (
        f'<li class="{_colour(item)}"><span>{item.number}</span> '
        f"<bdi>{escape(item.expression.lemma)}</bdi> "
        f'<small dir="ltr">{escape(_details(item))}</small></li>'
    )


def _details(item: Marked) -> str:
    _, category, _, score, source, *_ = item.expression
    return f"{category} · {score:.2f}" + (f" · {source}" if source != CORPUS else "")


def _colour(item: Marked) -> str:
    return f"c{(item.number - 1) % len(_COLOURS)}"
