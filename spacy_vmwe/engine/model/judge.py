"""From candidates to probabilities and verdicts."""

import io
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from ..candidates import Candidate
from ..classifiers import Classifier, Encoder, Floats, Table
from ..features import Feature, get_feature
from .competition import Competition, Scored


@dataclass(slots=True)
class Judge:
    features: Sequence[Feature]
    encoder: Encoder
    classifier: Classifier
    calibration: Sequence[float] = (1.0, 0.0)
    """The slope and intercept that turn a margin into log-odds."""
    competition: Competition = field(default_factory=Competition)
    threshold: float = 0.5

    def weigh(
        self, sentences: Sequence[Sequence[Candidate]], threshold: float, floor: float = 0.0
    ) -> list[list[Scored]]:
        """Each sentence's candidates with their final scores, but for those below `floor`."""
        candidates = [candidate for sentence in sentences for candidate in sentence]
        if not candidates:
            return [[] for _ in sentences]
        scores = iter(self.calibrate(self.classifier.margins(self._table(candidates))).tolist())
        weighed = []
        for sentence in sentences:
            scored = [pair for pair in zip(sentence, scores, strict=False) if pair[1] >= floor]
            if len(scored) > 1:
                scored = [s for s in self.competition.settle(scored, threshold) if s[1] >= floor]
            weighed.append(scored)
        return weighed

    def calibrate(self, margins: Floats) -> Floats:
        slope, intercept = self.calibration
        # The logistic function, in the form that cannot overflow.
        return 0.5 + 0.5 * np.tanh(0.5 * (slope * margins + intercept))

    def contributions(self, candidate: Candidate) -> dict[str, float]:
        """What each feature adds to a candidate's log-odds."""
        of_codes, of_numbers = self.classifier.contributions(self._table([candidate]))
        sides = (iter(of_codes[0].tolist()), iter(of_numbers[0].tolist()))
        return {f.name: self.calibration[0] * next(sides[f.is_numeric]) for f in self.features}

    def to_files(self, name: str) -> dict[str, bytes]:
        described = {
            "features": dict(
                zip((f.name for f in self.features), self.encoder.values, strict=True)
            ),
            "calibration": self.calibration,
            "competition": self.competition.factors,
            "threshold": self.threshold,
        }
        arrays = io.BytesIO()
        np.savez_compressed(arrays, **self.classifier.to_arrays())  # type: ignore[arg-type]
        text = json.dumps(described, ensure_ascii=False, separators=(",", ":"))
        return {f"{name}.json": text.encode(), f"{name}.npz": arrays.getvalue()}

    @classmethod
    def from_files(cls, files: Mapping[str, bytes], name: str) -> "Judge":
        described = json.loads(files[f"{name}.json"])
        judge = cls(
            [get_feature(feature) for feature in described["features"]],
            Encoder(list(described["features"].values())),
            Classifier.from_arrays(np.load(io.BytesIO(files[f"{name}.npz"]), allow_pickle=False)),
            described["calibration"],
            Competition(described["competition"]),
            described["threshold"],
        )
        # Parts that do not fit together fail here, and not in the middle of a job.
        blank = judge.encoder.encode(([0.0 if f.is_numeric else ""] for f in judge.features), 1)
        (score,) = judge.calibrate(judge.classifier.margins(blank)).tolist()
        if not (0 <= score <= 1 and 0 <= judge.threshold <= 1):
            raise ValueError("a score or the threshold is not a probability")
        return judge

    def _table(self, candidates: Sequence[Candidate]) -> Table:
        columns = (map(feature.function, candidates) for feature in self.features)
        return self.encoder.encode(columns, len(candidates))
