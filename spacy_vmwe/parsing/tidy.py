"""Text from PDFs, e-books and chat, rewritten as parsers are used to seeing it."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import groupby

from spacy.util import get_lang_class

from ..languages import conventions

# Fewer words in capitals are more often acronyms than shouting.
SHOUTED_WORDS = 3

_MARKS = {**dict.fromkeys("’‘ʼ", "'"), **dict.fromkeys("‐‑", "-")}
_CHARACTERS = {
    **dict.fromkeys("\xad\u200b\u200e\u200f\u2060\ufeff", ""),
    **{ligature: unicodedata.normalize("NFKC", ligature) for ligature in "ﬀﬁﬂﬃﬄﬅﬆĳĲ"},
}
_LETTER = r"[^\W\d_]"
_LINE_END = r"[^\S\n]*\n[^\S\n]*"
_SOFT_BREAK = re.compile(rf"\xad{_LINE_END}(?={_LETTER})")
# From Hebrew on, scripts and emoji are spelt with these joiners.
_IDLE_JOINER = re.compile("(?<![\u0590-\U0010ffff])[\u200c\u200d]+")
_ACCENTED = re.compile(r"\w[^\w\s]+|[\u1100-\u11ff]+")
_EMPHASIS = re.compile(
    r"(?<![\w*])[*_]{1,3}(?=[^\s*_])|(?<=[^\s*_])[*_]{1,3}(?![\w*])|(?<=\w)\*\*(?=\w)"
)
# Portuguese repeats a word's own hyphen on the next line.
_BROKEN_WORD = re.compile(rf"-(?<={_LETTER}-){_LINE_END}(?P<again>-?)(?=(?P<rest>{_LETTER}+))")
_ODD_SPACE = re.compile(r"\s{2,}|[^\S ]|\A ")
_TIGHT_STOP = re.compile(
    rf"[.!?](?<={_LETTER}{{2}}.)(?=(?P<next>{_LETTER}+)(?:'{_LETTER}+)?[.,!?]?(?:\s|\Z))"
)
_WITHOUT_LOWER_CASE = re.compile(r"(?<!\S)[^\sa-z]+(?: [^\sa-z]+)*(?!\S)")
_SUSPECT = re.compile(rf"[*_\s\u200c\u200d]|{_LETTER}{{2}}[.!?]")
_LAST_WORD = re.compile(rf"{_LETTER}*\Z")
_LONGEST_WORD = 60
_LONGEST_EXTENSION = 4


@dataclass(slots=True)
class Tidy:
    """A text with one space between words, and one line break between paragraphs."""

    text: str
    origins: Sequence[int]
    """Where each character stood in the original."""
    changes: list[tuple[int, int]] = field(default_factory=list)
    """The first and last character of each stretch of the original that was rewritten."""

    def replace(self, pattern: re.Pattern[str], rewrite: Callable[[re.Match[str]], str]) -> None:
        pieces: list[str] = []
        origins: list[int] = []
        done = 0
        for match in pattern.finditer(self.text):
            if (new := rewrite(match)) == match[0]:
                continue
            start, end = match.span()
            old = self.origins[start:end]
            self.changes.append((old[0], old[-1]))
            pieces += self.text[done:start], new
            origins += self.origins[done:start]
            # Letters are split or composed at the start of a match, so the ends line up.
            growth = len(new) - len(old)
            origins += [old[max(i - growth, 0) if i else 0] for i in range(len(new))]
            done = end
        if pieces:
            self.text = "".join(pieces) + self.text[done:]
            self.origins = [*origins, *self.origins[done:]]


def tidy(text: str, lang: str, keep_spelling: bool = False) -> Tidy:
    """`keep_spelling` leaves what is sound, though parsers stumble over it, such as capitals."""
    copy = Tidy(text, range(len(text)))
    if not text.isascii():
        characters, pattern = _characters(lang, keep_spelling)
        copy.replace(_SOFT_BREAK, _drop)
        if not unicodedata.is_normalized("NFC", text):
            copy.replace(_ACCENTED, lambda match: unicodedata.normalize("NFC", match[0]))
        copy.replace(pattern, lambda match: characters[match[0]])
        copy.replace(_IDLE_JOINER, _drop)
    if "*" in text or "_" in text:
        copy.replace(_EMPHASIS, _drop)
    copy.replace(_BROKEN_WORD, partial(_mend_word, lang))
    copy.replace(_ODD_SPACE, _plain_space)
    copy.replace(_TIGHT_STOP, partial(_space_stop, lang))
    if keep_spelling:
        return copy
    copy.replace(_WITHOUT_LOWER_CASE, _quieten)
    if conjunctions := conventions(lang).after_comma:
        before_clause = re.compile(rf" (?=(?:{'|'.join(conjunctions)}) )")
        copy.replace(before_clause, partial(_add_comma, lang))
    return copy


def is_suspect(word: str, lang: str) -> bool:
    """Whether `tidy` might rewrite this token, or what stands beside it."""
    return bool(
        _SUSPECT.search(word)
        or _characters(lang)[1].search(word)
        or _is_in_capitals(word)
        or word in conventions(lang).after_comma
        or not unicodedata.is_normalized("NFC", word)
    )


@cache
def _characters(lang: str, keep_marks: bool = False) -> tuple[dict[str, str], re.Pattern[str]]:
    characters = {**_CHARACTERS, **conventions(lang).respelt, **({} if keep_marks else _MARKS)}
    return characters, re.compile(f"[{''.join(characters)}]")


def _drop(_: re.Match[str]) -> str:
    return ""


def _word_before(match: re.Match[str]) -> str:
    start = match.start()
    last = _LAST_WORD.search(match.string, max(start - _LONGEST_WORD, 0), start)
    return last[0] if last else ""


def _mend_word(lang: str, match: re.Match[str]) -> str:
    """The hyphen of "car-ried" goes, and that of "well-known" or "souviens-toi" stays."""
    # Its word lists take a moment to load, and few texts need them.
    from simplemma import is_known

    first, rest = _word_before(match), match["rest"]
    if match["again"] or (rest[0].isupper() and not first.isupper()):
        return "-"
    try:
        whole, *parts = (is_known(word.lower(), lang) for word in (first + rest, first, rest))
    except ValueError:
        # It has no list for this language, and most hyphens at a line's end are the printer's.
        return ""
    return "-" if all(parts) and not whole else ""


def _plain_space(match: re.Match[str]) -> str:
    if match.start() == 0 or match.end() == len(match.string):
        return ""
    return "\n" if match[0].count("\n") > 1 else " "


def _space_stop(lang: str, match: re.Match[str]) -> str:
    """A space goes into "through.so", but not into "notes.txt" or "example.com"."""
    word = match["next"]
    starts_sentence = (
        match[0] != "."
        or word.istitle()
        or len(word) > _LONGEST_EXTENSION
        or (word != "com" and word.lower() in get_lang_class(lang).Defaults.stop_words)
    )
    return match[0] + " " * starts_sentence


def _is_in_capitals(word: str) -> bool:
    return word.isupper() and any(map(str.isalpha, map(str.__add__, word, word[1:])))


def _quieten(match: re.Match[str]) -> str:
    """Write runs of capitals as ordinary sentences."""
    text, (start, end) = match.string, match.span()
    before = text[max(start - 2, 0) : start]
    is_first = before[-1:] in ("", "\n")
    is_paragraph = is_first and text[end : end + 2].lstrip(" ")[:1] in ("", "\n")
    words, quiet = match[0].split(" "), []
    previous = "." if is_first else before[0]
    # The pattern knows only the lower case of ASCII.
    for no_lower_case, group in groupby(words, lambda word: word == word.upper()):
        run = list(group)
        is_long = sum(map(str.isupper, run)) >= SHOUTED_WORDS
        is_whole = is_paragraph and len(run) == len(words)
        is_shouted = no_lower_case and (is_long or is_whole) and any(map(_is_in_capitals, run))
        for word in run:
            if is_shouted:
                word = word.replace("İ", "i")
                word = word.capitalize() if previous[-1] in ".!?" else word.lower()
            quiet.append(previous := word)
    return " ".join(quiet)


def _add_comma(lang: str, match: re.Match[str]) -> str:
    word = _word_before(match).lower()
    return ", " if word and word not in conventions(lang).no_comma_after else " "
