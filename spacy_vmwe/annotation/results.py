"""An annotated document, as every output format needs it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Protocol

from spacy.tokens import Doc

from ..expression import Expression
from ..formats import cupt
from ..parsing.export import to_sentences
from ..parsing.spans import offsets
from ..parsing.surface import Surface


class Annotated(Protocol):
    expressions: Sequence[Expression]

    @property
    def text(self) -> str: ...

    @property
    def fields(self) -> dict[str, Any]:
        """Those of a JSONL input, which pass through."""

    def offsets(self, expression: Expression) -> list[tuple[int, int]]:
        """Where its members stand in the text."""

    def sentences(self) -> Iterator[tuple[cupt.Sentence, Sequence[Expression]]]: ...


@dataclass
class AnnotatedDoc:
    doc: Doc
    expressions: Sequence[Expression]
    path: Path
    number: int
    """Its line, or its place in a DocBin."""
    fields: dict[str, Any] = field(default_factory=dict)
    start: int = 0
    """Where a piece of a long document starts in it."""
    is_continued: bool = False

    @cached_property
    def text(self) -> str:
        return self.doc.text

    def offsets(self, expression: Expression) -> list[tuple[int, int]]:
        return offsets(self.doc, expression.members)

    def sentences(self) -> Iterator[tuple[cupt.Sentence, Sequence[Expression]]]:
        name = f"{self.number}.{self.start}" if self.start else str(self.number)
        for sentence in to_sentences(self.doc, self.expressions, self.path, name):
            yield sentence, sentence.expressions


@dataclass
class AnnotatedSentence:
    sentence: cupt.Sentence
    expressions: Sequence[Expression]

    @cached_property
    def _surface(self) -> Surface:
        return Surface.of(self.sentence)

    @property
    def text(self) -> str:
        return self._surface.text

    @property
    def fields(self) -> dict[str, Any]:
        return {}

    def offsets(self, expression: Expression) -> list[tuple[int, int]]:
        return self._surface.offsets(expression.members)

    def sentences(self) -> Iterator[tuple[cupt.Sentence, Sequence[Expression]]]:
        yield self.sentence, self.expressions
