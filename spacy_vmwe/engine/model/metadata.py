"""What a model says about itself."""

from dataclasses import asdict, dataclass, field
from typing import Any

from ...languages import MULTILINGUAL


@dataclass(slots=True, kw_only=True)
class Metadata:
    lang: str = MULTILINGUAL
    pipeline: str | None = None
    """The pipeline that parsed the training text, or None for the corpus's own parse."""
    pipeline_version: str | None = None
    settings: dict[str, Any] = field(default_factory=dict)
    sources: list[dict[str, Any]] = field(default_factory=list)
    """Each input's name and size."""
    licences: list[str] = field(default_factory=list)
    """The inputs' credits and terms."""
    scores: dict[str, Any] = field(default_factory=dict)
    """MWE-based precision, recall and F, by the data that they were measured on."""

    @classmethod
    def from_dict(cls, values: dict[str, Any]) -> "Metadata":
        """People edit this file, so no checksum guards it."""
        meta = cls(**values)
        texts = [meta.lang, meta.pipeline or "", meta.pipeline_version or "", *meta.licences]
        texts += (source["name"] for source in meta.sources)
        numbers = [value for scores in meta.scores.values() for value in scores.values()]
        if not all(isinstance(text, str) for text in texts):
            raise ValueError("a name or a licence is not text")
        if not all(isinstance(number, int | float) for number in numbers):
            raise ValueError("a score is not a number")
        return meta

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)
