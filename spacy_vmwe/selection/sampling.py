"""Draw candidates from an outside corpus for people to label: the paper's WebSample."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import chain, zip_longest
from typing import NamedTuple

import numpy as np
from spacy.util import minibatch

from ..engine.candidates import Candidate
from ..engine.lexicon import Entry
from ..engine.model import Model, Search
from ..errors import VmweError
from ..parsing.parse import Parse
from .labels import BANDS, NO, YES, Item

_WINDOW = 30
_SENTENCES_AT_ONCE = 256


class Stratum(NamedTuple):
    category: str
    band: str


def draw_sample(
    model: Model, sources: Mapping[str, Iterable[Parse]], size: int, seed: int = 0
) -> list[Item]:
    """As many from each source, and fewer than `size` if one of them runs out.

    Categories have their shares of the training corpus, in equal parts for each frequency band.
    """
    if size < len(sources):
        raise VmweError(f"a sample of {size} cannot cover {len(sources)} sources")
    least = max(model.extractor.conditions.min_frequency, 1)
    entries = [entry for entry in model.extractor.lexicon if entry.frequency >= least]
    strata = stratify(entries)
    occurrences: Counter[str] = Counter()
    for entry in entries:
        occurrences[entry.category] += entry.frequency
    bands = Counter(stratum.category for stratum in set(strata.values()))
    shares = {category: count / bands[category] for category, count in occurrences.items()}
    quota, rng = size // len(sources), random.Random(seed)
    queues = []
    for source, parses in sources.items():
        queues.append(_in_turn(_reservoirs(model, source, parses, strata, quota, rng), shares, rng))
        if not queues[-1]:
            raise VmweError(f"{source} has no candidate for any of the model's expressions")
    quota = min(quota, *map(len, queues))
    items = [item for queue in queues for item in queue[:quota]]
    # People judge the uses of one expression faster side by side.
    return sorted(items, key=lambda item: (item.category, item.expression))


def stratify(entries: Iterable[Entry]) -> dict[Entry, Stratum]:
    """A category's types in thirds by frequency. Equal frequencies stay in one band."""
    categories: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        categories[entry.category].append(entry)
    strata = {}
    for category, group in categories.items():
        frequencies = [float(entry.frequency) for entry in group]
        low = float(np.quantile(frequencies, 1 / 3))
        # Most types are rare, and often the lowest frequency alone fills two thirds.
        median = np.median([frequency for frequency in frequencies if frequency > low] or [low])
        for entry in group:
            strata[entry] = Stratum(
                category, BANDS[np.searchsorted([low, median], entry.frequency)]
            )
    return strata


def _reservoirs(
    model: Model,
    source: str,
    parses: Iterable[Parse],
    strata: Mapping[Entry, Stratum],
    size: int,
    rng: random.Random,
) -> list[list[Item]]:
    """Up to `size` of each type's candidates, each as likely as any other, in one pass."""
    kept: dict[Entry, list[Item]] = defaultdict(list)
    met: Counter[Entry] = Counter()
    decider = model.decider(Search())
    for batch in minibatch(parses, _SENTENCES_AT_ONCE):
        for candidate in chain.from_iterable(decider.decide(batch)):
            if (entry := candidate.entry) and entry in strata:
                met[entry] += 1
                place = met[entry] - 1 if met[entry] <= size else rng.randrange(met[entry])
                if place < size:
                    verdict = YES if decider.found([candidate]) else NO
                    item = Item(
                        "", entry.canonical, _context(candidate), *strata[entry], source, verdict
                    )
                    kept[entry][place : place + 1] = [item]
    return list(kept.values())


def _in_turn(
    types: list[list[Item]], shares: Mapping[str, float], rng: random.Random
) -> list[Item]:
    """An order in which every head of the list is stratified, as far as the candidates last.

    Each stratum has one item before any has two. Within a stratum, so has each type.
    """
    strata: dict[Stratum, list[list[Item]]] = defaultdict(list)
    for items in rng.sample(types, len(types)):
        strata[Stratum(items[0].category, items[0].band)].append(rng.sample(items, len(items)))
    turns = [
        (turn / shares[stratum.category], -shares[stratum.category], item)
        for stratum, groups in strata.items()
        for turn, item in enumerate(filter(None, chain.from_iterable(zip_longest(*groups))))
    ]
    return [item for *_, item in sorted(turns, key=lambda turn: turn[:2])]


def _context(candidate: Candidate) -> str:
    words, members = candidate.parse.words, candidate.members
    shown = range(max(members[0] - _WINDOW, 0), min(members[-1] + _WINDOW + 1, len(words)))
    return " ".join(f"[[{words[i]}]]" if i in members else words[i] for i in shown)
