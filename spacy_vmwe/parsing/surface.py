"""The running text of a corpus sentence, and labels carried between its words and a Doc's."""

import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import NamedTuple

from spacy.tokens import Doc

from ..expression import Expression
from ..formats.cupt import Sentence
from ..languages import MULTILINGUAL, Conventions, conventions, described_languages
from .alignment import align
from .parse import fold
from .spans import covering

_NO_SPACE = "SpaceAfter=No"
_CLOSING = frozenset(".,;:!?)]%") | {"..."}
_OPENING = frozenset("([¿¡")


class Token(NamedTuple):
    """What stands between spaces or punctuation: "du" is one token and two words."""

    form: str
    words: range
    space_after: bool


@dataclass(slots=True)
class Surface:
    text: str
    _forms: list[str]
    tokens: list[Token]
    _starts: list[int]
    _ends: list[int]

    @classmethod
    def of(cls, sentence: Sentence, lang: str | None = None) -> "Surface":
        """With its language, words that the corpus has cut up are written as text has them."""
        tokens, known = _tokens(sentence), conventions(lang or MULTILINGUAL)
        if all(token.space_after for token in tokens):
            tokens = _usual_spacing(_joined(tokens, partial(_contraction, known)))
        if known.enclitic == "":
            tokens = _joined(tokens, partial(_with_clitic, known))
        pieces, starts, ends, offset = [], [], [], 0
        for token in tokens:
            starts.append(offset)
            ends.append(offset + len(token.form))
            pieces.append(token.form + " " * token.space_after)
            offset += len(pieces[-1])
        return cls("".join(pieces).rstrip(), sentence.column("FORM"), tokens, starts, ends)

    def offsets(self, members: Iterable[int]) -> list[tuple[int, int]]:
        """The characters of some words. The words of a contraction share theirs."""
        words = set(members)
        held = (i for i, token in enumerate(self.tokens) if not words.isdisjoint(token.words))
        return [(self._starts[i], self._ends[i]) for i in held]

    def to_doc(self, expressions: Iterable[Expression], doc: Doc) -> list[Expression]:
        """Expressions over the sentence's words, as expressions over the Doc's tokens."""
        carried, carry = [], align(self.text, doc.text)
        for expression in expressions:
            if tokens := covering(doc, map(carry, self.offsets(expression.members))):
                carried.append(expression._replace(members=tuple(token.i for token in tokens)))
        return carried

    def from_doc(
        self, expressions: Iterable[Expression], doc: Doc, reflexives: Sequence[str]
    ) -> list[Expression]:
        """Expressions over the Doc's tokens, as expressions over the sentence's words."""
        carried: dict[tuple[int, ...], Expression] = {}
        carry = align(doc.text, self.text)
        for expression in expressions:
            members: set[int] = set()
            # "darse cuenta" has the pronoun of "darse", but "deber hacer" not that of "hacerse".
            cited = expression.lemma.split()
            is_reflexive = any(word.endswith(tuple(reflexives[:1])) for word in cited)
            for position in expression.members:
                token = doc[position]
                start, end = carry((token.idx, token.idx + len(token)))
                first, last = bisect_right(self._ends, start), bisect_left(self._starts, end)
                words = [word for covered in self.tokens[first:last] for word in covered.words]
                # The hyphen of "s-" may be a word of the corpus.
                words = [w for w in words if self._forms[w] != "-"] or words
                # What is fused to a verb or to a closing preposition is seldom lexicalised:
                # "le" in "darle importancia", "el" in "contribuir al".
                is_open = token.pos_ in ("VERB", "AUX") or (
                    position == expression.members[-1] and token.pos_ == "ADP"
                )
                members.update(words[:1])
                members.update(
                    word
                    for word in words[1:]
                    if not is_open or (is_reflexive and fold(self._forms[word]) in reflexives)
                )
            key = tuple(sorted(members))
            carried.setdefault(key, expression._replace(members=key))
        return [expression for expression in carried.values() if expression.members]


def _tokens(sentence: Sentence) -> list[Token]:
    forms, misc = sentence.column("FORM"), sentence.column("MISC")
    tokens, start = [], 0
    while start < len(forms):
        form, notes, end = forms[start], misc[start], start + 1
        if start in sentence.ranges:
            end, row = sentence.ranges[start]
            form, notes = sentence.column("FORM", [row])[0], sentence.column("MISC", [row])[0]
        elif repeated := _repeated_parts(forms, start):
            start, end = start + 1, start + 1 + repeated
            notes = misc[end - 1]
        tokens.append(Token(form, range(start, end), _NO_SPACE not in notes))
        start = end
    return tokens


def _repeated_parts(forms: list[str], start: int) -> int:
    """How many of the next words spell this one again.

    The Spanish corpus writes ranges as ordinary words: "volverse volver se", "del de el".
    """
    if start + 2 >= len(forms) or forms[start][:1].lower() != forms[start + 1][:1].lower():
        return 0
    whole = _unaccented(forms[start])
    for count in (2, 3):
        parts = _unaccented("".join(forms[start + 1 : start + 1 + count]))
        if whole.isalpha() and whole in (parts, _contractions().get(parts)):
            return count
    return 0


def _joined(tokens: list[Token], join: Callable[[str, str], str | None]) -> list[Token]:
    joined: list[Token] = []
    for token in tokens:
        if joined and (form := join(joined[-1].form, token.form)):
            token = Token(
                form, range(joined.pop().words.start, token.words.stop), token.space_after
            )
        joined.append(token)
    return joined


def _contraction(known: Conventions, first: str, second: str) -> str | None:
    return known.contractions.get(f"{first} {second}")


def _with_clitic(known: Conventions, first: str, second: str) -> str | None:
    """The Italian corpus writes "schierar-si"."""
    is_host = first.endswith("-") and first[:-1].isalpha()
    return first[:-1] + second if is_host and second in known.clitics else None


@cache
def _contractions() -> dict[str, str]:
    """A corpus file does not name its language, so these are of all."""
    tables = (conventions(lang).contractions for lang in described_languages())
    return {parts.replace(" ", ""): whole for table in tables for parts, whole in table.items()}


@cache
def _attached() -> set[str]:
    return {word for lang in described_languages() for word in conventions(lang).attached}


def _unaccented(word: str) -> str:
    return unicodedata.normalize("NFD", word.lower()).replace("\u0301", "")


def _usual_spacing(tokens: list[Token]) -> list[Token]:
    """Spacing for a sentence whose file does not record it."""
    forms = [token.form for token in tokens] + ["", ""]

    def is_clitic(form: str) -> bool:
        return form.lstrip("-'’") in _attached()

    def joins_next(i: int) -> bool:
        form, following = forms[i], forms[i + 1]
        return (
            following in _CLOSING
            or form in _OPENING
            or (form[-1:] in "'’" and form[:1].isalpha())
            or (following[:1] in "-'’" and is_clitic(following))
            or (following == "-" and is_clitic(forms[i + 2]))
            or (form == "-" and is_clitic(following))
        )

    return [token._replace(space_after=not joins_next(i)) for i, token in enumerate(tokens)]
