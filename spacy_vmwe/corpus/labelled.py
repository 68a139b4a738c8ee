"""Sentences with their gold expressions."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..expression import Expression
from ..parsing.parse import Parse


class LabelledParse(NamedTuple):
    parse: Parse
    expressions: list[Expression]
    """Their members are indices into the parse."""


class Review(NamedTuple):
    """What a sheet of labels says of a sentence, besides its expressions."""

    doubtful: list[Expression]
    rejected: list[Expression]
    is_complete: bool
    """Whether all its expressions are labelled, or only some matches."""


@dataclass(slots=True)
class Corpus:
    """The sentences of one file."""

    name: str
    sentences: list[LabelledParse]
    contractions: Counter[tuple[str, ...]] = field(default_factory=Counter)
    """Multiword tokens, each followed by its words: ("au", "à", "le")."""
    tally: Counter[int] = field(default_factory=Counter)
    """How many of the file's sentences hold each number of expressions."""
    reviews: list[Review] = field(default_factory=list)
    """One for each sentence, if the labels come from a sheet."""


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
