"""Compare the features that several searches select: those of languages, or of categories."""

from collections import Counter
from collections.abc import Mapping
from itertools import combinations
from typing import Any

import numpy as np

from .plan import RANKINGS

TOP = 10
_FEWEST_TO_CORRELATE = 3

SearchSummary = Mapping[str, Any]


def compare_searches(searches: Mapping[str, SearchSummary]) -> dict[str, Any]:
    winners = {name: search["winner"] for name, search in searches.items()}
    chosen = {name: list(winner["features"]) for name, winner in winners.items()}
    votes = Counter(feature for features in chosen.values() for feature in features)
    families = {name: Counter(map(_family, features)) for name, features in chosen.items()}
    return {
        "winners": winners,
        "baselines": {name: search["baselines"] for name, search in searches.items()},
        "features": {
            feature: [name for name in chosen if feature in chosen[name]]
            for feature, _ in votes.most_common()
        },
        "families": {
            family: {name: counts[family] for name, counts in families.items()}
            for family, _ in sum(families.values(), Counter()).most_common()
        },
        "ranks": {ranking: _top_ranks(searches, ranking) for ranking in RANKINGS},
        "pairs": [
            {"names": [a, b], **_agreement(searches[a], searches[b])}
            for a, b in combinations(searches, 2)
        ],
    }


def _family(feature: str) -> str:
    """REL_MORPH for REL_MORPH_NOUN_Number. Languages share it even if their tags differ."""
    return "_".join(feature.split("_")[:2])


def _top_ranks(searches: Mapping[str, SearchSummary], ranking: str) -> dict[str, dict[str, int]]:
    """The ranks of the features that any search has near its top, the most agreed on first."""
    ranks: dict[str, dict[str, int]] = {}
    for name, search in searches.items():
        for rank, feature in enumerate(search["rankings"][ranking], 1):
            ranks.setdefault(feature, {})[name] = rank
    tops = {f: [rank for rank in own.values() if rank <= TOP] for f, own in ranks.items()}
    order = sorted(filter(tops.get, tops), key=lambda f: (-len(tops[f]), sum(tops[f])))
    return {feature: ranks[feature] for feature in order}


def _agreement(a: SearchSummary, b: SearchSummary) -> dict[str, Any]:
    ours, theirs = (set(search["winner"]["features"]) for search in (a, b))
    return {
        "shared": len(ours & theirs),
        "jaccard": round(len(ours & theirs) / len(ours | theirs), 4),
        "spearman": {r: _spearman(a["rankings"][r], b["rankings"][r]) for r in RANKINGS},
    }


def _spearman(ours: Mapping[str, float], theirs: Mapping[str, float]) -> float | None:
    """The correlation of the ranks of the features that both have."""
    common = [feature for feature in ours if feature in theirs]
    if len(common) < _FEWEST_TO_CORRELATE:
        return None
    places = [common.index(feature) for feature in theirs if feature in ours]
    return round(float(np.corrcoef(places, range(len(places)))[0, 1]), 4)
