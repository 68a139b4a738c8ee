"""From the folds' outcomes to curves, and to the best point of each."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import Any

import numpy as np

from .plan import CLASSIFIERS
from .search import ACCEPT_ALL, PAPER_SET, WITHOUT_LEMMAS, Outcome, Trial

_DIGITS = 4


def summarize(
    outcomes: Sequence[Outcome],
    category: str | None,
    rankings: Mapping[str, Mapping[str, float]],
    sizes: Sequence[int],
) -> dict[str, Any]:
    """`rankings` are the whole corpus's. The folds only tell how far down them to go."""

    def system(trial: Trial) -> dict[str, Any]:
        ranking, classifier, size = trial
        chosen = Counter(name for o in outcomes for name in o.rankings[ranking][:size])
        features = {name: chosen[name] for name in list(rankings[ranking])[:size]}
        named = {"ranking": ranking, "classifier": classifier, "size": size}
        return {**named, **scores[trial], "features": features}

    def best(trials: Iterable[Trial]) -> Trial:
        return max(trials, key=lambda trial: (scores[trial]["f"], -trial[2]))

    scores = {t: mean_score(outcomes, t, category) for t in product(rankings, CLASSIFIERS, sizes)}
    combinations = []
    for ranking, classifier in product(rankings, CLASSIFIERS):
        trials = [(ranking, classifier, size) for size in sizes]
        curve = [{"size": trial[2], **scores[trial]} for trial in trials]
        combinations.append({**system(best(trials)), "curve": curve})
    winner = system(best(scores))
    # The curves are flat at the top, where the highest point is largely luck.
    enough = winner["f"] - winner["sd"] / (len(outcomes) - 1) ** 0.5
    near = (trial for trial, score in scores.items() if score["f"] >= enough)
    baselines = (PAPER_SET, WITHOUT_LEMMAS, ACCEPT_ALL)
    return {
        "winner": winner,
        "compact": system(min(near, key=lambda trial: (trial[2], -scores[trial]["f"]))),
        "baselines": {trial[0]: mean_score(outcomes, trial, category) for trial in baselines},
        "combinations": combinations,
        "rankings": rankings,
    }


def mean_score(
    outcomes: Iterable[Outcome], trial: Trial, category: str | None = None
) -> dict[str, float]:
    """The folds' mean precision, recall and F, and the standard deviation of their F."""
    scores = np.array([score for o in outcomes if (score := o.score(trial, category))])
    values = zip(("p", "r", "f", "sd"), [*scores.mean(axis=0), scores[:, 2].std()], strict=True)
    return {name: round(float(value), _DIGITS) for name, value in values}
