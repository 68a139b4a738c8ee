"""The sentences of parsed Docs, as they would be if the text were tidy."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from .copies import Copy, parse_copies, token_starts
from .parse import CACHED_WORDS, Parse
from .pipelines import can_parse, reads_whole_docs
from .tidy import Tidy, is_suspect, tidy

# How many tokens away one still sways spaCy's parser: four for its encoder, two that it looks
# ahead, and two to spare.
REACH = 8

_STOPS = frozenset(".!?")


class _Odd(NamedTuple):
    doc: Doc
    sentences: list[Parse]
    """They are replaced in place."""
    tidy: Tidy
    changes: list[tuple[int, int]]
    """The first and last token of each stretch that the tidy copy spells or divides otherwise."""


class _Window(NamedTuple):
    """Numbers of sentences. Those from `start` to `end` are replaced, and the rest is context."""

    before: int
    start: int
    end: int
    after: int


def reparse_odd(nlp: Language, docs: Sequence[Doc], sentences: Sequence[list[Parse]]) -> None:
    """Replace the sentences that odd typing or merged tokens have swayed."""
    lang = str(nlp.lang)
    may_be_odd = _screen(lang)
    suspects = [pair for pair in zip(docs, sentences, strict=True) if may_be_odd(*pair)]
    odd = [found for pair in suspects if (found := _examine(*pair, lang)).changes]
    if not odd or not can_parse(nlp):
        return
    reach = max(len(found.doc) for found in odd) if reads_whole_docs(nlp) else REACH
    while odd := _reparse(nlp, odd, reach):
        reach *= 4


@cache
def _screen(lang: str) -> Callable[[Doc, list[Parse]], bool]:
    """A test that passes most clean Docs without building their text, and no odd one."""
    plain: set[str] = set()

    def may_be_odd(doc: Doc, sentences: list[Parse]) -> bool:
        if len(sentences) == 1:
            words = sentences[0].words
        else:
            words = list(chain.from_iterable(parse.words for parse in sentences))
        if len(words) != len(doc):
            # The others are white space.
            return bool(words)
        if not plain.issuperset(words):
            new = set(words).difference(plain)
            suspects = {word for word in new if is_suspect(word, lang)}
            if len(plain) > CACHED_WORDS:
                plain.clear()
            plain.update(new - suspects)
            if suspects:
                return True
        return not _STOPS.isdisjoint(words[:-1]) and any(
            word in _STOPS and words[i + 1][0].isalpha() and not doc[i].whitespace_
            for i, word in enumerate(words[:-1])
        )

    return may_be_odd


def _examine(doc: Doc, sentences: list[Parse], lang: str) -> _Odd:
    copy = tidy(doc.text, lang)
    # `merge_noun_chunks` and the like leave tokens that hold several words.
    changes = [
        (position, position)
        for parse in sentences
        for word, position in zip(parse.words, parse.positions, strict=True)
        if " " in word
    ]
    if copy.changes:
        tokens = np.searchsorted(token_starts(doc), copy.changes, "right") - 1
        changes += map(tuple, tokens.tolist())
    return _Odd(doc, sentences, copy, sorted(changes))


def _reparse(nlp: Language, odd: list[_Odd], reach: int) -> list[_Odd]:
    """Returns the Docs that need wider windows, as the new parse ends a sentence elsewhere."""
    plans = [[(w, _copy(nlp, found, w)) for w in _windows(found, reach)] for found in odd]
    parse_copies(nlp, [copy for plan in plans for _, copy in plan])
    return [found for found, plan in zip(odd, plans, strict=True) if not _splice(found, plan)]


def _windows(odd: _Odd, reach: int) -> list[_Window]:
    firsts = [parse.positions[0] for parse in odd.sentences]

    def widen(first: int, last: int) -> tuple[int, int]:
        return max(bisect_right(firsts, first - reach) - 1, 0), bisect_right(firsts, last + reach)

    windows: list[_Window] = []
    for change in odd.changes:
        start, end = widen(*change)
        end = max(end, 1)
        before, after = widen(firsts[start], odd.sentences[end - 1].positions[-1])
        if windows and before < windows[-1].after:
            last = windows.pop()
            before, start, end, after = *last[:2], max(end, last.end), max(after, last.after)
        windows.append(_Window(before, start, end, after))
    return windows


def _copy(nlp: Language, odd: _Odd, window: _Window) -> Copy:
    doc, sentences = odd.doc, odd.sentences
    start = sentences[window.before].positions[0] if window.before else 0
    end = sentences[window.after].positions[0] if window.after < len(sentences) else len(doc)
    # The space after the last token counts too.
    return Copy.of(doc, odd.tidy, nlp, doc[start].idx, doc[start:end].end_char + 1)


def _splice(odd: _Odd, plan: list[tuple[_Window, Copy]]) -> bool:
    old, starts = odd.sentences, token_starts(odd.doc)
    spliced: list[Parse] = []
    done = 0
    for window, copy in plan:
        new = copy.sentences(starts)
        if any(parse.is_parsed for parse in old[window.start : window.end]) and not any(
            parse.is_parsed for parse in new
        ):
            # The Doc was parsed elsewhere, and this pipeline cannot do as much.
            return True
        firsts = [parse.positions[0] for parse in new]
        cuts = [0, len(new)]
        for side, number in enumerate((window.start, window.end)):
            if 0 < number < len(old):
                cuts[side] = cut = bisect_left(firsts, first := old[number].positions[0])
                if firsts[cut : cut + 1] != [first]:
                    return False
        spliced += old[done : window.start] + new[cuts[0] : cuts[1]]
        done = window.end
    old[:done] = spliced
    return True
