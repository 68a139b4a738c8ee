"""Labelled files as training data, on their own parse or on a pipeline's."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from spacy.language import Language

from . import cupt, markup
from .errors import InputError
from .expression import Expression
from .files import UTF8, extension
from .parse import Parse, fold
from .pipelines import parse_texts
from .surface import Surface


class LabelledParse(NamedTuple):
    parse: Parse
    expressions: list[Expression]
    """Their members are indices into the parse."""


@dataclass(slots=True)
class Corpus:
    """The sentences of one file."""

    name: str
    sentences: list[LabelledParse]
    contractions: Counter[tuple[str, ...]] = field(default_factory=Counter)
    """Multiword tokens, each followed by its words: ("au", "à", "le")."""
    tally: Counter[int] = field(default_factory=Counter)
    """How many of the file's sentences hold each number of expressions."""


def read_labelled(path: Path, encoding: str = UTF8) -> Iterator[cupt.Sentence]:
    """The annotated sentences of a .cupt file, or of marked-up text."""
    read = markup.read if extension(path) == ".txt" else cupt.read
    first, found = None, False
    for sentence in read(path, encoding):
        first = first or sentence
        if sentence.is_annotated:
            found = True
            yield sentence
    if first and not found:
        raise InputError.at(path, first.line, f"no sentence has a {cupt.MWE} annotation")


def read_corpus(path: Path, nlp: Language | None = None, encoding: str = UTF8) -> Corpus:
    """With `nlp`, the file's own parse is set aside and its text is parsed again."""
    corpus = Corpus(path.name, [])
    if nlp is None:
        for sentence in read_labelled(path, encoding):
            corpus.tally[len(sentence.expressions)] += 1
            parse = Parse.from_sentence(sentence)
            corpus.sentences.append(LabelledParse(parse, sentence.expressions))
            for start, (end, row) in sentence.ranges.items():
                whole = fold(sentence.column("FORM", [row])[0])
                corpus.contractions[whole, *parse.forms[start:end]] += 1
        return corpus
    labelled = [(Surface.of(s), s.expressions) for s in read_labelled(path, encoding)]
    docs = parse_texts(nlp, (surface.text for surface, _ in labelled))
    for (surface, expressions), doc in zip(labelled, docs, strict=True):
        corpus.tally[len(expressions)] += 1
        corpus.sentences += label_parses(Parse.from_doc(doc), surface.to_doc(expressions, doc))
    return corpus


def label_parses(parses: Sequence[Parse], expressions: Iterable[Expression]) -> list[LabelledParse]:
    """Share a Doc's expressions out among its sentences. One that a boundary cuts is lost."""
    labelled = [LabelledParse(parse, []) for parse in parses]
    homes = {
        position: (sentence, i)
        for sentence, parse in enumerate(parses)
        for i, position in enumerate(parse.positions)
    }
    for expression in expressions:
        places = [homes[member] for member in expression.members if member in homes]
        if len({sentence for sentence, _ in places}) == 1:
            members = tuple(i for _, i in places)
            labelled[places[0][0]].expressions.append(expression._replace(members=members))
    return labelled
