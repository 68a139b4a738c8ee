"""What a model says about itself."""

from typing import Any

from pydantic import BaseModel, ConfigDict, field_validator

from ...languages import MULTILINGUAL
from .search import ALL


class Metadata(BaseModel):
    """People edit its file, so no checksum guards it."""

    model_config = ConfigDict(extra="forbid")

    lang: str = MULTILINGUAL
    pipeline: str | None = None
    """The pipeline that parsed the training text, or None for the corpus's own parse."""
    pipeline_version: str | None = None
    reports: str = ALL
    """The categories that it reports unless others are asked for."""
    settings: dict[str, Any] = {}
    sources: list[dict[str, str | int]] = []
    """Each input's name and size."""
    licences: list[str] = []
    """The inputs' credits and terms."""
    scores: dict[str, dict[str, float]] = {}
    """MWE-based precision, recall and F, by the data that they were measured on."""

    @field_validator("sources")
    @classmethod
    def _are_named(cls, sources: list[dict[str, str | int]]) -> list[dict[str, str | int]]:
        if not all(isinstance(source.get("name"), str) for source in sources):
            raise ValueError("each needs a name")
        return sources
