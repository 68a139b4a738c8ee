"""Verbal candidates, and the evidence for each: its association, and how little it varies."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass

import numpy as np

from .measures import Floats, associate, bigram_table, log_likelihood
from .networks import Features
from .patterns import OBJECT, PARTICLE, PATTERNS, PREPOSITION, REFLEXIVE
from .verbs import Pair, Use, VerbCounts

# It takes this many occurrences, and this share of them alike, to call a wording fixed.
_FIXED_COUNT = 3
_FIXED_SHARE = 0.8
_CATEGORIES = {PARTICLE: "VPC.full", REFLEXIVE: "IRV", PREPOSITION: "IAV"}


@dataclass
class Verbal:
    """The verbal candidates. Lists and arrays run over them."""

    pairs: list[Pair]
    expressions: list[str]
    categories: list[str]
    counts: list[int]
    measures: dict[str, Floats]
    features: Features


def find_verbal(counts: VerbCounts, min_count: int) -> Verbal:
    grouped: dict[Pair, dict[Use, int]] = defaultdict(dict)
    for use, n in counts.uses.items():
        grouped[use.pair][use] = n
    joint = {pair: sum(uses.values()) for pair, uses in grouped.items()}
    pairs = sorted(p for p in grouped if joint[p] >= min_count and _is_separable(p, grouped[p]))
    uses = [grouped[pair] for pair in pairs]
    count = np.array([joint[pair] for pair in pairs], float)

    def margin(key: Callable[[Pair], Hashable], is_distinct: bool = False) -> Floats:
        sums: Counter[Hashable] = Counter()
        for pair, n in joint.items():
            sums[key(pair)] += 1 if is_distinct else n
        return np.array([sums[key(pair)] for pair in pairs], float)

    def of_verb(pair: Pair) -> Hashable:
        return pair.pattern, pair.verb

    def of_partner(pair: Pair) -> Hashable:
        return pair.pattern, pair.partner

    # Pairs compete with those of every pattern, or a lone reflexive would be no surprise at all.
    with_verb, with_partner = margin(lambda pair: pair.verb), margin(of_partner)
    table = bigram_table(count, with_verb, with_partner, sum(joint.values()))
    measures = associate(table)
    verbs = np.array([counts.verbs[pair.verb] for pair in pairs]).clip(count)
    partners = np.array([counts.partners[pair.partner.split()[-1]] for pair in pairs]).clip(count)
    strength = np.log1p(log_likelihood(table).clip(0))
    features: Features = {
        "count": np.log(count),
        "pmi": measures["pmi"],
        "log-likelihood": strength * np.sign(measures["pmi"]),
        "share of verb": count / (verbs + 1),
        "share of partner": np.log(count / (partners + 1)),
        "share of partner's verbs": count / (with_partner + 1),
        "partner's share with verbs": np.log(with_partner / (partners + 1)).clip(max=0),
        "verb's frequency": np.log(verbs / max(counts.verbs.total(), 1)),
        "verb's share in pattern": margin(of_verb) / (verbs + 1),
        "verb's partners": np.log(margin(of_verb, True) / margin(lambda p: p.pattern, True)),
        "verb's repeats": np.log(margin(of_verb) / margin(of_verb, True)),
        "partner's repeats": np.log(with_partner / margin(of_partner, True)),
    }
    features |= {name: np.array([pair.pattern == name for pair in pairs]) for name in PATTERNS}
    features |= _variation(uses, count)
    cited = [_citation(pair, its_uses) for pair, its_uses in zip(pairs, uses, strict=True)]
    expressions, categories = [c[0] for c in cited], [c[1] for c in cited]
    return Verbal(pairs, expressions, categories, [joint[p] for p in pairs], measures, features)


def _variation(uses: list[dict[Use, int]], count: Floats) -> Features:
    def share(test: Callable[[Use], bool]) -> Floats:
        hits = [sum(n for use, n in each.items() if test(use)) for each in uses]
        return np.asarray(hits / count)

    def sameness(trait: Callable[[Use], str]) -> Floats:
        """A single occurrence shows none."""
        usual = [_usual((trait(use), n) for use, n in each.items())[1] for each in uses]
        return np.asarray((np.array(usual) - 1) / count)

    return {
        "same inflection": sameness(lambda use: use.inflection),
        "same determiner": sameness(lambda use: use.determiner),
        "bare": share(lambda use: bool(use.inflection) and not use.determiner),
        "modified": share(lambda use: use.is_modified),
        "moved": share(lambda use: use.is_moved),
        "adjacent": share(lambda use: use.is_adjacent),
        "fused": share(lambda use: use.is_fused),
        "has object": share(lambda use: use.has_object),
    }


def _is_separable(pair: Pair, uses: Iterable[Use]) -> bool:
    """A verb such as "antworten" only looks as if it held the particle "an"."""
    return pair.pattern != PARTICLE or not all(use.is_fused for use in uses)


def _citation(pair: Pair, uses: dict[Use, int]) -> tuple[str, str]:
    """The canonical form, and the category that its pattern and its variation suggest."""
    free, _ = _usual((use.free, n) for use, n in uses.items())
    if pair.pattern in _CATEGORIES:
        return free, _CATEGORIES[pair.pattern]
    fixed, alike = _usual((use.fixed, 0 if use.is_moved else n) for use, n in uses.items())
    if alike >= max(_FIXED_COUNT, _FIXED_SHARE * sum(uses.values())):
        # Without a determiner, "take place" and "receive guidance" look the same.
        return fixed, "VID" if len(fixed.replace("'", " ").split()) > len(free.split()) else ""
    return (free, "LVC.full") if pair.pattern == OBJECT else (fixed, "")


def _usual(votes: Iterable[tuple[str, int]]) -> tuple[str, int]:
    """The value with most votes. Ties do not depend on the order, and go to lower case."""
    sums: dict[str, int] = {}
    for value, count in votes:
        sums[value] = sums.get(value, 0) + count
    return max(sums.items(), key=lambda item: item[::-1])
