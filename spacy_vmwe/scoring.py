"""The PARSEME shared task's scores."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple

from . import cupt
from .errors import InputError
from .expression import Expression
from .files import UTF8

SUBSETS = ("continuous", "discontinuous", "multi_token", "single_token")
REFERENCE_SUBSETS = ("seen", "unseen", "variant", "identical")

Members = tuple[int, ...]


class Labelled(NamedTuple):
    """What scoring needs of a sentence."""

    forms: Sequence[str]
    lemmas: Sequence[str]
    expressions: Sequence[Expression]

    @classmethod
    def from_sentence(cls, sentence: cupt.Sentence) -> "Labelled":
        rows, expressions = sentence.words, sentence.expressions
        if len(sentence.rows) > len(rows) + len(sentence.ranges):
            # The official scorer counts empty nodes as words.
            ids = sentence.column("ID", sentence.rows)
            rows = [row for row, row_id in zip(sentence.rows, ids, strict=True) if "-" not in row_id]
            moved = [i for i, row_id in enumerate(sentence.column("ID", rows)) if "." not in row_id]
            expressions = [
                e._replace(members=tuple(moved[i] for i in e.members)) for e in expressions
            ]
        return cls(sentence.column("FORM", rows), sentence.column("LEMMA", rows), expressions)

    def stretch(self, members: Members) -> tuple[str, ...]:
        return tuple(self.forms[members[0] : members[-1] + 1])


@dataclass(slots=True)
class Score:
    correct: int = 0
    predicted: int = 0
    gold: int = 0

    @property
    def p(self) -> float:
        return self.correct / self.predicted if self.predicted else 0.0

    @property
    def r(self) -> float:
        return self.correct / self.gold if self.gold else 0.0

    @property
    def f(self) -> float:
        return f_score(self.p, self.r)

    def add_expressions(self, gold: set[Members], predicted: set[Members]) -> None:
        self.correct += len(gold & predicted)
        self.predicted += len(predicted)
        self.gold += len(gold)

    def add_tokens(self, gold: set[Members], predicted: set[Members]) -> None:
        self.correct += _shared_tokens(gold, predicted)
        self.predicted += sum(map(len, predicted))
        self.gold += sum(map(len, gold))

    def to_dict(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in ("p", "r", "f", "correct", "predicted", "gold")}


def f_score(precision: float, recall: float) -> float:
    return 2 * precision * recall / (precision + recall) if precision + recall else 0.0


class Reference:
    """The expressions of the training data, which decide what counts as seen."""

    def __init__(self, sentences: Iterable[Labelled]) -> None:
        self._lemma_sets: set[tuple[str, ...]] = set()
        self._stretches: set[tuple[str, ...]] = set()
        for sentence in sentences:
            for members, *_ in sentence.expressions:
                lemmas = (
                    sentence.forms[i] if sentence.lemmas[i] == cupt.MISSING else sentence.lemmas[i]
                    for i in members
                )
                self._lemma_sets.add(tuple(sorted(lemmas)))
                self._stretches.add(sentence.stretch(members))

    @classmethod
    def from_files(cls, paths: Iterable[Path], encoding: str = UTF8) -> "Reference":
        sentences = (sentence for path in paths for sentence in cupt.read(path, encoding))
        return cls(Labelled.from_sentence(s) for s in sentences if s.expressions)

    def subsets(self, sentence: Labelled, members: Members) -> tuple[str, ...]:
        if tuple(sorted(sentence.lemmas[i] for i in members)) not in self._lemma_sets:
            return ("unseen",)
        return ("seen", "identical" if sentence.stretch(members) in self._stretches else "variant")


@dataclass
class Evaluation:
    """Scores that grow sentence by sentence. Without a reference, nothing is seen."""

    reference: Reference = field(default_factory=lambda: Reference(()))
    scores: dict[str, Score] = field(
        default_factory=lambda: {
            name: Score() for name in ("mwe", "token", *SUBSETS, *REFERENCE_SUBSETS)
        }
    )
    categories: dict[str, Score] = field(default_factory=lambda: defaultdict(Score))
    category_tokens: dict[str, Score] = field(default_factory=lambda: defaultdict(Score))

    def add(self, gold: Labelled, predicted: Labelled) -> None:
        if not gold.expressions and not predicted.expressions:
            return
        subsets: dict[str, tuple[set[Members], set[Members]]] = defaultdict(lambda: (set(), set()))
        categories = defaultdict(lambda: (set(), set()), subsets)
        for side, sentence in enumerate((gold, predicted)):
            for members, category, *_ in sentence.expressions:
                categories[category][side].add(members)
                for name in (
                    "mwe",
                    "continuous" if members[-1] - members[0] < len(members) else "discontinuous",
                    "multi_token" if len(members) > 1 else "single_token",
                    *self.reference.subsets(sentence, members),
                ):
                    subsets[name][side].add(members)
        self.scores["token"].add_tokens(*subsets["mwe"])
        for name, sides in subsets.items():
            self.scores[name].add_expressions(*sides)
        for name, sides in categories.items():
            self.categories[name].add_expressions(*sides)
            self.category_tokens[name].add_tokens(*sides)

    def to_dict(self) -> dict[str, Any]:
        categories = {
            name: {**score.to_dict(), "token": self.category_tokens[name].to_dict()}
            for name, score in sorted(self.categories.items())
        }
        return {name: s.to_dict() for name, s in self.scores.items()} | {"categories": categories}


def evaluate(
    pairs: Iterable[tuple[Labelled, Labelled]], reference: Reference | None = None
) -> Evaluation:
    """Score pairs of a gold and a predicted sentence."""
    evaluation = Evaluation(reference) if reference else Evaluation()
    for gold, predicted in pairs:
        evaluation.add(gold, predicted)
    return evaluation


def read_pairs(
    gold_path: Path, predicted_path: Path, encoding: str = UTF8
) -> Iterator[tuple[Labelled, Labelled]]:
    """The sentences of two .cupt files side by side. They must hold the same words."""
    sentences = zip_longest(cupt.read(gold_path, encoding), cupt.read(predicted_path, encoding))
    for gold, predicted in sentences:
        if gold is None or predicted is None:
            extra, short = (gold, predicted_path) if gold else (predicted, gold_path)
            raise InputError.at(extra.path, extra.line, f"{short} ends before this sentence")
        if not gold.is_annotated:
            raise InputError.at(gold_path, gold.line, "the gold sentence has no MWE annotation")
        if cupt.MWE not in predicted.columns:
            raise InputError.at(predicted_path, predicted.line, f"there is no {cupt.MWE} column")
        if gold.column("FORM") != predicted.column("FORM"):
            problem = f"the words differ from those at {gold_path}:{gold.line}"
            raise InputError.at(predicted_path, predicted.line, problem)
        yield Labelled.from_sentence(gold), Labelled.from_sentence(predicted)


def _shared_tokens(gold: set[Members], predicted: set[Members]) -> int:
    """The tokens that the best one-to-one pairing of expressions shares."""
    if not gold or not predicted:
        return 0
    overlaps = [[len(set(g).intersection(p)) for p in predicted] for g in gold]
    best = [(max(row), row.index(max(row))) for row in overlaps if any(row)]
    if len({column for _, column in best}) == len(best):
        return sum(shared for shared, _ in best)
    # Rarely needed, and slower to import than most files are to score.
    from scipy.optimize import linear_sum_assignment

    pairing = zip(*linear_sum_assignment(overlaps, maximize=True), strict=True)
    return sum(overlaps[row][column] for row, column in pairing)
