"""Read labelled files, and quote each occurrence as it is written, with contractions whole."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, pairwise
from pathlib import Path
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc

from ...corpus import Corpus, LabelledParse, from_docs
from ...formats.cupt import Sentence
from ...formats.files import UTF8, extension
from ...formats.inputs import expand
from ...parsing.convert import DOCBIN, labelled_docs, read_labelled
from ...parsing.parse import Parse, fold
from ...parsing.spans import offsets
from ...parsing.surface import Surface
from ...views.marking import Ranges, runs

_CONTEXT = 10
_SPACE = re.compile(r"\s+")


class Line(NamedTuple):
    """An occurrence in its context."""

    before: str
    words: list[tuple[str, bool]]
    """The text from the first member to the last, in runs that are members or are not."""
    after: str
    place: str

    def __str__(self) -> str:
        words = (f"[{text}]" if is_member else text for text, is_member in self.words)
        return "".join([self.before, *words, self.after])


@dataclass(slots=True)
class Quoted:
    corpus: Corpus
    lines: list[Line] = field(default_factory=list)
    """One for each of its expressions."""

    def add(
        self, labelled: LabelledParse, text: str, locate: Callable[[Sequence[int]], Ranges]
    ) -> None:
        """`locate` gives the characters of the words at some positions."""
        self.corpus.sentences.append(labelled)
        place = f"{self.corpus.name}, sentence {len(self.corpus.sentences)}"
        positions = labelled.parse.positions
        for members, *_ in labelled.expressions:
            first, last = max(0, members[0] - _CONTEXT), members[-1] + 1 + _CONTEXT
            context = locate(positions[first:last])
            marked = runs(text, locate([positions[i] for i in members])) or context[:1]
            cuts = [context[0][0], *chain.from_iterable(marked), context[-1][1]]
            before, *inside, after = (_SPACE.sub(" ", text[a:b]) for a, b in pairwise(cuts))
            words = [(run, i % 2 == 0) for i, run in enumerate(inside)]
            before, after = "… " * (first > 0) + before, after + " …" * (last < len(positions))
            self.lines.append(Line(before, words, after, place))


def read_quoted(
    paths: Iterable[Path], nlp: Language | None = None, encoding: str = UTF8
) -> list[Quoted]:
    """With `nlp`, a file's own parse is set aside and its text is parsed again."""
    quoted: list[Quoted] = []
    for path in expand(paths):
        if nlp or extension(path) == DOCBIN:
            quoted += _quote_docs(labelled_docs(path, nlp, encoding))
        else:
            quoted.append(_quote_sentences(path.name, read_labelled(path, encoding)))
    return quoted


def _quote_sentences(name: str, sentences: Iterable[Sentence]) -> Quoted:
    quoted = Quoted(Corpus(name, []))
    for sentence in sentences:
        parse, surface = Parse.from_sentence(sentence), Surface.of(sentence)
        quoted.add(LabelledParse(parse, sentence.expressions), surface.text, surface.offsets)
        quoted.corpus.contractions.update(
            (fold(form), *parse.forms[words.start : words.stop])
            for form, words, _ in surface.tokens
            if words.start in sentence.ranges
        )
    return quoted


def _quote_docs(docs: Iterable[Doc]) -> Iterable[Quoted]:
    files: dict[str, Quoted] = {}
    for doc in docs:
        (part,), text = from_docs([doc]), doc.text
        quoted = files.setdefault(part.name, Quoted(Corpus(part.name, [])))
        for labelled in part.sentences:
            quoted.add(labelled, text, partial(offsets, doc))
    return files.values()
