"""Fit a model's head on the encoder, stacked on the judge's held-out scores."""

import zlib
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from spacy.util import minibatch

from ..engine.candidates import Candidate, Extractor, Templates
from ..engine.candidates.walks import Walk, walks_of
from ..engine.candidates.words import Anchor
from ..engine.context import DEFAULT_ENCODER, EncoderRecord, Head, Readings, wider
from ..engine.context.head import NUMBERS, describe, in_doubt
from ..engine.context.linear import probability
from ..engine.context.pieces import Vectors
from ..engine.lexicon.attested import analyse
from ..engine.model import Judge
from ..errors import VmweError
from ..expression import is_nonverbal
from .judging import label
from .learner import HeldOut
from .linear import fit_linear
from .threshold import LOWEST, Scores, Trial, best_threshold

_SCALES = (0.015, 0.03)
_MIN_TYPES = 3
_MIN_PAYOFF = 0.005
_MIN_EXAMPLES = 10
_AT_ONCE = 1024


class ContextOptions(NamedTuple):
    encoder: str = DEFAULT_ENCODER
    words: int | None = None
    """At most so many words of the corpora are encoded, and as many of the sheets."""


def fit_head(
    held_out: HeldOut, judge: Judge, extractor: Extractor, options: ContextOptions
) -> tuple[Head, dict[str, Scores]]:
    """`held_out` has the scores that `fit_judge` left in it."""
    record = EncoderRecord.of(options.encoder)
    templates = _wider_templates(held_out, extractor) if extractor.templates.anchors else None
    sample, asked = [], []
    for sentence, found in _sample(held_out, options.words):
        doubtful = in_doubt(found)
        if doubtful and templates and sentence.is_complete:
            added = wider.propose([*found], templates, extractor)
            added = [candidate for candidate in added if sentence.label(candidate)[1]]
            found, doubtful = [*found, *added], doubtful + added
        sample.append((sentence, found))
        asked.append((sentence, doubtful))
    candidates = [candidate for _, doubtful in asked for candidate in doubtful]
    if len(candidates) < _MIN_EXAMPLES:
        raise VmweError(
            f"the corpus leaves only {len(candidates)} candidates in doubt, too few for an encoder "
            "to learn from; train without --context, or on more text"
        )
    rows = np.array(list(_rows(candidates, record)))
    weights, margins = fit_linear(rows, *label(asked), NUMBERS, _SCALES)
    for candidate, score in zip(candidates, probability(margins).tolist(), strict=True):
        candidate.own_score = score
    for _, found in sample:
        for candidate in found:
            candidate.score = candidate.own_score
        judge.competition.settle([c for c in found if c.score >= LOWEST], LOWEST)
    trials = Trial.of(sample)
    head = Head(record, weights, templates or Templates(), best_threshold(list(trials.values())))
    return head, {f"{name}, with context": t.measure(head.threshold) for name, t in trials.items()}


def _sample(held_out: HeldOut, words: int | None) -> HeldOut:
    """Sentences in an order that their words decide, until enough of them need the encoder."""
    spent: Counter[bool] = Counter()
    sample = []
    for sentence, found in sorted(held_out, key=lambda pair: _lot(pair[0].parse.words)):
        is_sheet = sentence.review is not None
        if words is None or spent[is_sheet] < words:
            labelled = [candidate for candidate in found if sentence.label(candidate)[1]]
            spent[is_sheet] += len(sentence.parse.words) * bool(in_doubt(labelled))
            sample.append((sentence, labelled))
    return sample


def _lot(words: list[str]) -> int:
    return zlib.crc32(" ".join(words).encode())


def _rows(candidates: list[Candidate], record: EncoderRecord) -> Iterator[Vectors]:
    for batch in minibatch(candidates, _AT_ONCE):
        yield from map(describe, batch, Readings(record).of(batch))


def _wider_templates(held_out: HeldOut, extractor: Extractor) -> Templates:
    """The walks to the expressions that no candidate holds, from any word of the right tag."""
    forms = extractor.lexicon.forms
    complete = [(sentence, found) for sentence, found in held_out if sentence.is_complete]
    missed = [
        (sentence.parse, expression)
        for sentence, found in complete
        for expression in sentence.expressions
        if not is_nonverbal(expression.category)
        and all(candidate.members != expression.members for candidate in found)
    ]
    walks = [
        (o, [(wider.any_word(a.rpartition("/")[2]), walk) for a, walk in walks_of(o, forms)[:1]])
        for o in analyse(missed, forms, repair=False)
    ]
    recurring = Templates(t for t in Templates.learn(walks, {}, 0) if t.types >= _MIN_TYPES)
    matches: Counter[tuple[Anchor, Walk]] = Counter()
    for sentence, _ in complete:
        scan = wider.scan_by_tags(extractor.reader.scan(sentence.parse), recurring)
        matches.update((template.anchor, template.walk) for template, _ in recurring.propose(scan))
    for template in recurring:
        template.matches = matches[template.anchor, template.walk]
    return Templates(template for template in recurring if template.payoff >= _MIN_PAYOFF)
