"""Gold and predicted sentences, side by side."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError
from ..expression import Expression
from ..formats import cupt
from ..formats.files import UTF8


class Labelled(NamedTuple):
    """What scoring needs of a sentence."""

    forms: Sequence[str]
    lemmas: Sequence[str]
    expressions: Sequence[Expression]
    line: int = 0

    @classmethod
    def from_sentence(
        cls, sentence: cupt.Sentence, expressions: Sequence[Expression] | None = None
    ) -> "Labelled":
        """With the sentence's own expressions, or with others over its words."""
        # The official scorer counts empty nodes as words.
        nodes = sentence.nodes
        if len(nodes) == len(sentence.words):
            expressions = sentence.expressions if expressions is None else expressions
        elif expressions is None:
            expressions = sentence.expressions_over(nodes)
        else:
            moved = [i for i, node in enumerate(sentence.column("ID", nodes)) if "." not in node]
            expressions = [
                e._replace(members=tuple(moved[i] for i in e.members)) for e in expressions
            ]
        forms, lemmas = sentence.column("FORM", nodes), sentence.column("LEMMA", nodes)
        return cls(forms, lemmas, expressions, sentence.line)


Pair = tuple[Labelled, Labelled]


def read_pairs(gold_path: Path, predicted_path: Path, encoding: str = UTF8) -> Iterator[Pair]:
    """The sentences of two .cupt files, which must hold the same words."""
    is_blind = None
    files = (cupt.read(path, encoding, needs_trees=False) for path in (gold_path, predicted_path))
    for gold, predicted in zip_longest(*files):
        if gold is None or predicted is None:
            extra, short = (gold, predicted_path) if gold else (predicted, gold_path)
            raise InputError.at(extra.path, extra.line, f"{short} ends before this sentence")
        if not gold.is_annotated:
            raise InputError.at(gold_path, gold.line, "the gold sentence has no MWE annotation")
        if cupt.MWE not in predicted.columns:
            raise InputError.at(predicted_path, predicted.line, f"there is no {cupt.MWE} column")
        if is_blind is not False:
            is_blind = not predicted.is_annotated
        pair = Labelled.from_sentence(gold), Labelled.from_sentence(predicted)
        if pair[0].forms != pair[1].forms:
            raise _misalignment(gold, predicted)
        yield pair
    if is_blind:
        raise InputError.at(predicted_path, 1, f"no sentence has a {cupt.MWE} annotation")


def _misalignment(gold: cupt.Sentence, predicted: cupt.Sentence) -> InputError:
    """Point at the first word that differs."""
    sides = [[*map(repr, s.column("FORM", s.nodes)), "no more words"] for s in (gold, predicted)]
    i, expected, found = next(
        (i, a, b) for i, (a, b) in enumerate(zip(*sides, strict=False)) if a != b
    )
    gold_row, row = (s.nodes[min(i, len(s.nodes) - 1)] for s in (gold, predicted))
    place = f"{gold.path}:{gold.line_of(gold_row)}"
    return predicted.error(row, f"found {found} where {place} has {expected}")
