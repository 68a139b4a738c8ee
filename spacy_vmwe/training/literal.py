"""Learn the literal check that all languages share, from MAGPIE and the labelled sheets."""

import hashlib
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from sklearn.neural_network import MLPClassifier
from spacy.util import minibatch

from ..corpus import Corpus
from ..engine.candidates import Candidate
from ..engine.context import EncoderRecord, Readings
from ..engine.context.idioms import UNGRADED, Idioms
from ..engine.context.literal import BY_ENCODER, BY_WORDS, Criterion, encoded
from ..engine.context.meanings import NO_MEANINGS, Meanings
from ..engine.context.network import Network
from ..engine.context.pieces import Vectors
from ..engine.context.scene import scene_of
from ..engine.model import Model
from ..engine.model.user import UserLexicon
from ..expression import Listed, share_most
from ..formats.labels import LabelledText
from .alignment import align
from .sentences import assign_folds

MAGPIE = "MAGPIE"

# The share of figurative uses that may be lost, by how often the idiom is literal.
_LOSSES = {
    BY_WORDS: {"rarely": 0.025, "sometimes": 0.05, "often": 0.1, UNGRADED: 0.1},
    BY_ENCODER: {"rarely": 0.025, "sometimes": 0.06, "often": 0.1, UNGRADED: 0.07},
}
_USES_OF_AN_IDIOM = 6
# Many of these are no literal uses, but coincidences that the judge rejects anyway.
_EVERYDAY_REJECTION = 0.2
_WRITTEN = "written.tsv"
_FOLDS, _UNITS, _EPOCHS = 3, 64, 12
_PENALTY, _RATE = 1.5, 4e-4
_BARE = 8
_AT_ONCE = 1024


class Use(NamedTuple):
    candidate: Candidate
    is_figurative: bool
    grade: str
    lang: str
    kind: str
    """The name of its sheet."""


def fit_criteria(
    uses: Sequence[Use], meanings: Mapping[str, Meanings], encoder: EncoderRecord
) -> dict[str, Criterion]:
    rows = {
        BY_WORDS: [scene_of(use.candidate, meanings[use.lang]).row for use in uses],
        BY_ENCODER: [*_encoded(uses, meanings, encoder)],
    }
    return {name: _criterion(uses, np.array(own), _LOSSES[name]) for name, own in rows.items()}


def tally(uses: Iterable[Use]) -> list[dict[str, Any]]:
    counts = Counter((use.kind, use.lang) for use in uses)
    return [{"name": name, "lang": lang, "uses": n} for (name, lang), n in counts.items()]


def thinned(texts: Iterable[LabelledText]) -> list[LabelledText]:
    """A few uses of each idiom in each sense, since many idioms teach more than many uses."""
    groups: dict[tuple[str, str], list[LabelledText]] = defaultdict(list)
    for text in sorted(texts, key=lambda text: hashlib.md5(text.text.encode()).digest()):
        groups[text.labels[0].headword, text.labels[0].verdict].append(text)
    return [text for group in groups.values() for text in group[:_USES_OF_AN_IDIOM]]


def magpie_uses(model: Model, corpus: Corpus) -> Iterator[Use]:
    """Its idioms are matched as a user's entries would be."""
    labelled = [
        (sentence.parse, expression, is_figurative)
        for sentence, review in zip(corpus.sentences, corpus.reviews, strict=True)
        for is_figurative, group in ((True, sentence.expressions), (False, review.rejected))
        for expression in group
    ]
    rows = [Listed(name) for name in dict.fromkeys(e.headword for _, e, _ in labelled)]
    extract = UserLexicon(model.forms).with_rows(rows).extractor
    idioms = Idioms(model.dictionary)
    for parse, expression, is_figurative in labelled:
        matches = [c for c in extract([parse])[0] if share_most(c.members, expression.members)]
        if matches:
            match = min(matches, key=lambda c: len({*c.members} ^ {*expression.members}))
            yield Use(match, is_figurative, idioms.grade(match) or "", "en", MAGPIE)


def sheet_uses(model: Model, sheets: Sequence[Corpus]) -> Iterator[Use]:
    """A match whose words do not hang together is a coincidence, and the judge's business."""
    extract, idioms = model.extractor, Idioms(model.dictionary)
    for sheet in sheets:
        for sentence in align(assign_folds([sheet], 1), extract).sentences:
            for match in extract.matcher.matches(extract.reader.scan(sentence.parse)):
                is_figurative, weight = sentence.label(match)
                if (
                    weight
                    and (is_figurative or _is_sound(match))
                    and (grade := idioms.grade(match))
                ):
                    yield Use(match, is_figurative, grade, model.meta.lang, sheet.name)


def _encoded(
    uses: Sequence[Use], meanings: Mapping[str, Meanings], encoder: EncoderRecord
) -> Iterator[Vectors]:
    """Some are shown without word vectors, as all uses are in a language that has none."""
    for batch in minibatch(uses, _AT_ONCE):
        sentences = Readings(encoder).of([use.candidate for use in batch])
        for i, (use, words) in enumerate(zip(batch, sentences, strict=True)):
            yield encoded(use.candidate, words, meanings[use.lang] if i % _BARE else NO_MEANINGS)


def _criterion(uses: Sequence[Use], rows: Vectors, losses: Mapping[str, float]) -> Criterion:
    """Its limits come from idioms that the network has not met, in text that people wrote."""
    labels = np.array([use.is_figurative for use in uses])
    is_everyday = np.array([use.kind not in (MAGPIE, _WRITTEN) for use in uses])
    weights = np.where(is_everyday & ~labels, _EVERYDAY_REJECTION, 1)
    folds = np.array([zlib.crc32(use.candidate.key.encode()) % _FOLDS for use in uses])
    margins = np.zeros(len(uses))
    for held in (folds == fold for fold in range(_FOLDS)):
        network = _fit(rows[~held], labels[~held], weights[~held])
        margins[held] = list(map(network.margin, rows[held]))
    grades = np.array([use.grade if use.kind != _WRITTEN else "" for use in uses])
    limits = {g: float(np.quantile(margins[labels & (grades == g)], q)) for g, q in losses.items()}
    return Criterion(_fit(rows, labels, weights), limits)


def _fit(rows: Vectors, labels: Any, weights: Any) -> Network:
    mean, spread = rows.mean(axis=0), rows.std(axis=0) + 1e-3
    inputs = (rows - mean) / spread
    seed = np.random.RandomState(0)
    fitted = MLPClassifier((_UNITS,), alpha=_PENALTY, learning_rate_init=_RATE, random_state=seed)
    for _ in range(_EPOCHS):
        fitted.partial_fit(inputs, labels, sample_weight=weights, classes=[False, True])
    (hidden, output), (hidden_bias, bias) = fitted.coefs_, fitted.intercepts_
    hidden = hidden / spread[:, None]
    return Network(hidden, hidden_bias - mean @ hidden, output[:, 0], bias[0])


def _is_sound(match: Candidate) -> bool:
    return match.pieces == 1 or not match.inserted
