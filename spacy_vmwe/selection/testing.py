"""Train a system as `train` does and score it on a test corpus: the paper's Table 5."""

from collections.abc import Sequence
from typing import Any

from ..corpus import Corpus
from ..expression import Expression
from ..formats.cupt import MISSING
from ..parsing.parse import Parse
from ..scoring import Labelled, Reference, evaluate
from ..settings import Settings
from ..training import train
from ..training.trainer import describe


def score_on_test(
    corpora: Sequence[Corpus], tests: Sequence[Corpus], settings: Settings, lang: str
) -> dict[str, Any]:
    """The shared task's scores, on the parse that the study works with."""
    model = train(corpora, settings, lang=lang)
    reference = Reference(_labelled(*s) for c in corpora for s in c.sentences if s.expressions)
    sentences = [sentence for corpus in tests for sentence in corpus.sentences]
    pairs = []
    for (parse, gold), found in zip(sentences, model.find([p for p, _ in sentences]), strict=True):
        word_at = parse.positions.index
        predicted = [e._replace(members=tuple(map(word_at, e.members))) for e in found]
        pairs.append((_labelled(parse, gold), _labelled(parse, predicted)))
    scores = evaluate(pairs, reference).scores
    # An expression that the parser cuts in two sentences is still one to find.
    annotated = sum(describe(corpus)["expressions"] for corpus in tests)
    scores["mwe"].gold += annotated - sum(len(gold) for _, gold in sentences)
    return {name: scores[name].to_dict() for name in ("seen", "variant", "mwe")}


def _labelled(parse: Parse, expressions: Sequence[Expression]) -> Labelled:
    return Labelled(parse.words, [lemma or MISSING for lemma in parse.lemmas], expressions)
