"""A model's head on the encoder. It scores anew the candidates that the judge is unsure of."""

import io
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from pydantic import BaseModel, Field

from ..candidates import Candidate, Templates
from ..classifiers import Floats
from .encoder import EncoderRecord
from .linear import logit, margins, probability
from .pieces import Vectors
from .readings import Readings
from .wider import is_wide

DOUBT = (0.03, 0.93)
"""Outside these scores the encoder seldom changes a verdict, so it is not asked."""
NUMBERS = 5
"""How many of a row's columns come before the vectors."""


class _Description(BaseModel):
    encoder: EncoderRecord
    threshold: float = Field(ge=0, le=1)
    templates: dict[str, Any]


@dataclass(slots=True)
class Head:
    encoder: EncoderRecord
    weights: Floats
    templates: Templates
    """They propose what the model's own do not."""
    threshold: float = 0.5

    def review(self, candidates: Sequence[Candidate], readings: Readings) -> None:
        if candidates:
            rows = list(map(describe, candidates, readings.of(candidates)))
            scores = probability(margins(rows, self.weights)).tolist()
            for candidate, score in zip(candidates, scores, strict=True):
                candidate.remark = f"the encoder moved its score from {candidate.score:.2f}"
                candidate.own_score = candidate.score = score

    def to_files(self, name: str) -> dict[str, bytes]:
        described = _Description(
            encoder=self.encoder, threshold=self.threshold, templates=self.templates.to_dict()
        )
        arrays = io.BytesIO()
        np.savez_compressed(arrays, weights=self.weights)
        text = described.model_dump_json()
        return {f"{name}.json": text.encode(), f"{name}.npz": arrays.getvalue()}

    @classmethod
    def from_files(cls, files: Mapping[str, bytes], name: str) -> "Head":
        described = _Description.model_validate_json(files[f"{name}.json"])
        weights = np.load(io.BytesIO(files[f"{name}.npz"]), allow_pickle=False)["weights"]
        templates = Templates.from_dict(described.templates)
        return cls(described.encoder, weights, templates, described.threshold)


def in_doubt(candidates: Iterable[Candidate]) -> list[Candidate]:
    low, high = DOUBT
    return [candidate for candidate in candidates if low <= candidate.own_score <= high]


def describe(candidate: Candidate, words: Vectors) -> Vectors:
    """The judge's opinion, the vectors of the head and of the other members, and their product."""
    odds, wide, unseen = logit(candidate.own_score), is_wide(candidate), not candidate.known
    others = [i for i in candidate.members if i != candidate.head] or [candidate.head]
    head, rest = words[candidate.head], words[others].mean(axis=0)
    numbers = [odds, wide, wide * odds, unseen, unseen * odds]
    return np.concatenate([numbers, head, rest, head * rest], dtype=np.float32)
