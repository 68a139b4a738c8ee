"""The PARSEME scores for spaCy's `evaluate` and `train`."""

from collections.abc import Iterable
from typing import Any

from spacy.training import Example

from ..parsing.spans import DEFAULT_KEY, get_expressions
from ..scoring import Evaluation, Labelled


def score_examples(
    examples: Iterable[Example], *, spans_key: str = DEFAULT_KEY, **_: Any
) -> dict[str, Any]:
    """Unlike `Scorer.score_spans`, this compares members, not outer bounds."""
    evaluation, is_annotated = Evaluation(), False
    for example in examples:
        if spans_key not in example.reference.spans:
            continue
        is_annotated = True
        words, aligned = [token.text for token in example.predicted], example.alignment.y2x
        gold = [
            expression._replace(members=tuple(members))
            for expression in get_expressions(example.reference, spans_key)
            if (members := sorted({int(i) for word in expression.members for i in aligned[word]}))
        ]
        predicted = get_expressions(example.predicted, spans_key)
        evaluation.add(Labelled(words, words, gold), Labelled(words, words, predicted))
    measures = ("p", "r", "f")
    scores: dict[str, Any] = {name: getattr(evaluation.scores["mwe"], name) for name in measures}
    scores["per_type"] = {
        category: {name: getattr(score, name) for name in measures}
        for category, score in sorted(evaluation.categories.items())
    }
    return {f"spans_{spans_key}_{k}": v if is_annotated else None for k, v in scores.items()}
