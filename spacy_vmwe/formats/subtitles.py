"""Subtitles as passages of whole sentences that remember when each part is shown."""

import html
import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError
from .files import NOT_TEXT, not_text_error

MAX_PAUSE = 5.0
"""In seconds. No sentence goes on after a longer one."""
MAX_PASSAGE = 5_000
"""In characters, for captions that have no punctuation."""

_TIMING = re.compile(r"\s*[0-9][0-9:.,\s]*-+>")
_WORD_TIME = re.compile(r"<[0-9:.]+>")
_SPEAKER = re.compile(r"^(?:[-‐–—](?![0-9])|>>)\s*")
_ENDS_SENTENCE = re.compile(r"(?:[.!?…؟。！？][\"'»”’ ]*|[)\]♪♫])$")
_ELLIPSES = ("...", "…")


class Time(NamedTuple):
    """In seconds."""

    start: float
    end: float

    @property
    def clock(self) -> str:
        """The start, as 01:02:03.456."""
        minutes, seconds = divmod(self.start, 60)
        return f"{minutes // 60:02.0f}:{minutes % 60:02.0f}:{seconds:06.3f}"


class Cue(NamedTuple):
    offset: int
    """Where its text starts in the passage."""
    time: Time


class Passage(NamedTuple):
    text: str
    line: int
    cues: tuple[Cue, ...]


class _Caption(NamedTuple):
    line: int
    time: Time
    text: str


def time_of(cues: Sequence[Cue], start: int, end: int) -> Time:
    """When some characters of a passage are shown, from the first one's cue to the last one's."""
    first, last = (
        cues[bisect_right(cues, offset, key=lambda cue: cue.offset) - 1]
        for offset in (start, end - 1)
    )
    return Time(first.time.start, last.time.end)


def parse_subtitles(
    lines: Iterable[str],
    path: Path,
    is_vtt: bool,
    encoding: str,
    on_error: Callable[[InputError], None],
) -> Iterator[Passage]:
    """Each passage ends where both a cue and a sentence do."""
    passage = None
    for caption in _captions(lines, path, is_vtt, encoding, on_error):
        if passage and _goes_on(passage, caption):
            passage = _joined(passage, caption)
            continue
        if passage:
            yield passage
        passage = Passage(caption.text, caption.line, (Cue(0, caption.time),))
    if passage:
        yield passage


def _goes_on(passage: Passage, caption: _Caption) -> bool:
    pause = caption.time.start - passage.cues[-1].time.end
    if pause > MAX_PAUSE or len(passage.text) > MAX_PASSAGE:
        return False
    if passage.text.endswith(_ELLIPSES):
        return caption.text.startswith(_ELLIPSES) or caption.text[0].islower()
    return not _ENDS_SENTENCE.search(passage.text[-20:])


def _joined(passage: Passage, caption: _Caption) -> Passage:
    # Dots on either side of a cue's end only say that the sentence goes on.
    before, after = passage.text, caption.text
    if before.endswith(_ELLIPSES):
        before, after = before.rstrip(".… "), after.lstrip(".… ")
    cues = (*passage.cues, Cue(len(before) + 1, caption.time))
    return Passage(f"{before} {after}", passage.line, cues)


def _captions(
    lines: Iterable[str],
    path: Path,
    is_vtt: bool,
    encoding: str,
    on_error: Callable[[InputError], None],
) -> Iterator[_Caption]:
    # It takes a tenth of a second to import.
    from pysubs2 import SSAFile

    shown: list[str] = []
    is_rolling = False
    for number, block in _blocks(lines, path, is_vtt, encoding):
        source = "\n".join(block)
        if (damage := source.find(NOT_TEXT)) >= 0:
            on_error(not_text_error(path, number + source.count("\n", 0, damage), encoding))
            continue
        source, word_times = _WORD_TIME.subn("", source)
        events = SSAFile.from_string(source, format_="vtt" if is_vtt else "srt").events
        if not events:
            example = "00:01:02.500 --> 00:01:04.000".replace(".", "." if is_vtt else ",")
            on_error(InputError.at(path, number, f"expected times such as {example}"))
            continue
        rows = (html.unescape(row).strip() for row in events[0].plaintext.split("\n"))
        earlier, shown = shown, [_SPEAKER.sub("", row) for row in rows if row]
        # Automatic captions time each word, and roll: a cue repeats the line before its own.
        is_rolling = is_rolling or bool(word_times)
        new = shown[1:] if is_rolling and shown[:1] == earlier[-1:] else shown
        if text := " ".join(" ".join(new).split()):
            yield _Caption(number, Time(events[0].start / 1000, events[0].end / 1000), text)


def _blocks(
    lines: Iterable[str], path: Path, is_vtt: bool, encoding: str
) -> Iterator[tuple[int, list[str]]]:
    """Each cue from its times on. pysubs2 tells no line, and takes WebVTT's notes for speech."""
    block: list[str] = []
    start, is_open, has_text = 0, False, False
    for number, line in enumerate(lines, 1):
        if _TIMING.match(line):
            if block:
                yield start, block
            start, block, is_open = number, [line], True
        elif is_open and (line or not is_vtt):
            block.append(line)
        elif not block and NOT_TEXT in line:
            raise not_text_error(path, number, encoding)
        else:
            is_open, has_text = False, has_text or bool(line.strip() and "WEBVTT" not in line)
    if block:
        yield start, block
    elif has_text:
        raise InputError.at(path, 1, "no subtitles: no line gives a cue's times, with '-->'")
