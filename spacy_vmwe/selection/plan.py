"""The choices that define a study."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..settings import Settings

RANKINGS = ("FREQ", "CHI2", "GAIN", "FOREST")
CLASSIFIERS = ("naive_bayes", "svm", "tree")
PAPER = "paper"

_GROWTH = 1.3


@dataclass(frozen=True, slots=True, kw_only=True)
class Plan:
    folds: int = 10
    seed: int = 0
    every: int = 20
    """Every number of features is tried up to this one."""
    by_category: bool = True

    def sizes(self, features: int) -> list[int]:
        """The numbers of features to try. Far down a ranking, one more changes little."""
        sizes = list(range(1, min(self.every, features) + 1))
        while sizes[-1] < features:
            sizes.append(min(max(round(sizes[-1] * _GROWTH), sizes[-1] + 1), features))
        return sizes

    def settings(self, features: Sequence[str], classifier: str = "svm") -> Settings:
        """The paper's system, with other features and another classifier."""
        return Settings.of(PAPER, features=list(features), classifier=classifier, seed=self.seed)
