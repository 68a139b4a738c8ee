"""Pick the matches whose labels would teach a model most."""

import heapq
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from itertools import count
from typing import NamedTuple

from spacy.language import Language
from spacy.util import minibatch

from ..engine.candidates import Candidate
from ..engine.model import Model, Search
from ..engine.model.results import to_expression
from ..formats.labels import bracket, can_bracket, sentence_key
from ..parsing.spans import offsets
from ..parsing.texts import read_texts

_BATCH_SIZE = 256
_LONGEST_SENTENCE = 400
_LOWEST_SCORE = 0.03
_MOST_OF_AN_ENTRY = 12
# An entry without labels may be wrong in a way that its scores do not show.
_NOVELTY = 0.25
# Each further match of an entry teaches this share of what the one before did.
_DECAY = 0.75


class Match(NamedTuple):
    """A row of the sheet."""

    verdict: str
    text: str
    headword: str
    category: str
    score: float


def pick_matches(
    model: Model,
    nlp: Language,
    sentences: Iterable[str],
    search: Search,
    size: int,
    done: Container[str] = (),
) -> list[Match]:
    """By entry, as people judge its uses faster side by side. `done` holds sentences' keys."""
    usable = (s for s in sentences if len(s) <= _LONGEST_SENTENCE and can_bracket(s))
    fresh = (s for s in usable if sentence_key(s) not in done)
    best: dict[str, list[tuple[float, int, Match]]] = defaultdict(list)
    for serial, (worth, match) in zip(count(), _matches(model, nlp, fresh, search)):
        kept = best[match.headword]
        heapq.heappush(kept, (worth, -serial, match))
        if len(kept) > _MOST_OF_AN_ENTRY:
            heapq.heappop(kept)
    ranked = (
        (worth * _DECAY**rank, match)
        for kept in best.values()
        for rank, (worth, _, match) in enumerate(sorted(kept, reverse=True))
    )
    return sorted((match for _, match in heapq.nlargest(size, ranked)), key=lambda m: m.headword)


def _matches(
    model: Model, nlp: Language, sentences: Iterable[str], search: Search
) -> Iterator[tuple[float, Match]]:
    decider = model.decider(search)
    for batch in minibatch(read_texts(nlp, sentences), _BATCH_SIZE):
        parses = [(doc, parse) for doc, parses in batch for parse in parses]
        judged = decider.decide(model.adapt([parse for _, parse in parses]))
        for (doc, _), candidates in zip(parses, judged, strict=True):
            for c in candidates:
                if c.score >= _LOWEST_SCORE and decider.is_wanted(c):
                    found = to_expression(c)
                    text = bracket(doc.text, offsets(doc, sorted({*found.members})))
                    yield _worth(c), Match("", text, found.headword, found.category, found.score)


def _worth(candidate: Candidate) -> float:
    score = candidate.score
    is_novel = candidate.listed is not None and not candidate.listed.matches
    return min(score, 1 - score) + _NOVELTY * score * is_novel
