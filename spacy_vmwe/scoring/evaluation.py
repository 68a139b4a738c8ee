"""A corpus's scores, overall and for each subset and category."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from ..expression import is_verbal
from ..formats.cupt import MISSING
from .pairs import Labelled, Pair
from .reference import Reference
from .score import Members, Score

SUBSETS = ("continuous", "discontinuous", "multi_token", "single_token")
REFERENCE_SUBSETS = ("seen", "unseen", "variant", "identical")
KIND_SUBSETS = ("verbal", "non_verbal")
SCORES = ("mwe", "token", *KIND_SUBSETS, *SUBSETS, *REFERENCE_SUBSETS)

_Sides = tuple[set[Members], set[Members]]


@dataclass
class Evaluation:
    """Scores that grow sentence by sentence. Without a reference, nothing is seen."""

    reference: Reference = field(default_factory=Reference)
    scores: dict[str, Score] = field(default_factory=lambda: {name: Score() for name in SCORES})
    categories: dict[str, Score] = field(default_factory=lambda: defaultdict(Score))
    category_tokens: dict[str, Score] = field(default_factory=lambda: defaultdict(Score))
    without_lemmas: int = 0
    """Gold and predicted expressions that lack a lemma, and so count as unseen."""

    def add(self, gold: Labelled, predicted: Labelled) -> None:
        if not gold.expressions and not predicted.expressions:
            return
        subsets: dict[str, _Sides] = defaultdict(lambda: (set(), set()))
        categories: dict[str, _Sides] = defaultdict(lambda: (set(), set()))
        for side, sentence in enumerate((gold, predicted)):
            for members, category, *_ in sentence.expressions:
                self.without_lemmas += any(sentence.lemmas[i] == MISSING for i in members)
                categories[category][side].add(members)
                for name in (
                    "mwe",
                    "verbal" if is_verbal(category) else "non_verbal",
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


def evaluate(pairs: Iterable[Pair], reference: Reference | None = None) -> Evaluation:
    """Score pairs of a gold and a predicted sentence."""
    evaluation = Evaluation(reference or Reference())
    for gold, predicted in pairs:
        evaluation.add(gold, predicted)
    return evaluation
