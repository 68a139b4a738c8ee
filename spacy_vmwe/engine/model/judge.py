"""From candidates to probabilities and verdicts."""

import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from pydantic import BaseModel, Field

from ..candidates import Candidate
from ..classifiers import Classifier, Encoder, Floats, Table
from ..features import Feature, get_feature
from .competition import Competition


class _Description(BaseModel):
    features: dict[str, list[str] | None]
    """Each with its values, or None if it is a number."""
    calibration: tuple[float, float]
    competition: dict[str, float]
    threshold: float = Field(ge=0, le=1)


@dataclass(slots=True)
class Judge:
    features: Sequence[Feature]
    encoder: Encoder
    classifier: Classifier
    calibration: tuple[float, float] = (1.0, 0.0)
    """The slope and intercept that turn a margin into log-odds."""
    competition: Competition = field(default_factory=Competition)
    threshold: float = 0.5

    def score(self, candidates: Sequence[Candidate]) -> None:
        """Give each its probability, before any competition."""
        if candidates:
            scores = self.calibrate(self.classifier.margins(self.table(candidates))).tolist()
            for candidate, score in zip(candidates, scores, strict=True):
                candidate.own_score = candidate.score = score

    def calibrate(self, margins: Floats) -> Floats:
        slope, intercept = self.calibration
        # The logistic function, in the form that cannot overflow.
        return 0.5 + 0.5 * np.tanh(0.5 * (slope * margins + intercept))

    def contributions(self, candidate: Candidate) -> dict[str, float]:
        """What each feature adds to a candidate's log-odds."""
        of_codes, of_numbers = self.classifier.contributions(self.table([candidate]))
        sides = (iter(of_codes[0].tolist()), iter(of_numbers[0].tolist()))
        return {f.name: self.calibration[0] * next(sides[f.is_numeric]) for f in self.features}

    def to_files(self, name: str) -> dict[str, bytes]:
        described = _Description(
            features=dict(zip((f.name for f in self.features), self.encoder.values, strict=True)),
            calibration=self.calibration,
            competition=dict(self.competition.factors),
            threshold=self.threshold,
        )
        arrays = io.BytesIO()
        np.savez_compressed(arrays, **self.classifier.to_arrays())  # type: ignore[arg-type]
        text = described.model_dump_json()
        return {f"{name}.json": text.encode(), f"{name}.npz": arrays.getvalue()}

    @classmethod
    def from_files(cls, files: Mapping[str, bytes], name: str) -> "Judge":
        described = _Description.model_validate_json(files[f"{name}.json"])
        judge = cls(
            [get_feature(feature) for feature in described.features],
            Encoder(list(described.features.values())),
            Classifier.from_arrays(np.load(io.BytesIO(files[f"{name}.npz"]), allow_pickle=False)),
            described.calibration,
            Competition(described.competition),
            described.threshold,
        )
        # Parts that do not fit together fail here, and not in the middle of a job.
        blank = judge.encoder.encode(([0.0 if f.is_numeric else ""] for f in judge.features), 1)
        (score,) = judge.calibrate(judge.classifier.margins(blank)).tolist()
        if not 0 <= score <= 1:
            raise ValueError("a score is not a probability")
        return judge

    def table(self, candidates: Sequence[Candidate]) -> Table:
        columns = (map(feature.function, candidates) for feature in self.features)
        return self.encoder.encode(columns, len(candidates))
