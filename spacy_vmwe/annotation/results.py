"""An annotated document, as every output format needs it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Protocol

from spacy.tokens import Doc

from ..expression import Expression
from ..formats import cupt
from ..formats.subtitles import Cue, Time, time_of
from ..parsing.alignment import Range, align
from ..parsing.export import to_sentences, with_metadata
from ..parsing.spans import offsets
from ..parsing.surface import Surface


class Annotated(Protocol):
    expressions: Sequence[Expression]

    @property
    def text(self) -> str: ...

    @property
    def path(self) -> Path: ...

    @property
    def line(self) -> int:
        """Where it starts in its file, or its place in a DocBin."""

    @property
    def fields(self) -> dict[str, Any]:
        """Those of a JSONL input, which pass through."""

    def offsets(self, expression: Expression) -> list[tuple[int, int]]:
        """Where its members stand in the text."""

    def time(self, expression: Expression) -> Time | None:
        """When it is shown, in subtitles."""

    def sentence_of(self, expression: Expression) -> Range:
        """Where its sentence stands in the text."""

    def sentences(self) -> Iterator[tuple[cupt.Sentence, Sequence[Expression]]]: ...


@dataclass
class AnnotatedDoc:
    doc: Doc
    expressions: Sequence[Expression]
    path: Path
    line: int
    fields: dict[str, Any] = field(default_factory=dict)
    start: int = 0
    """Where a piece of a long document starts in it."""
    is_continued: bool = False
    cues: Sequence[Cue] = ()
    typed: str | None = None
    """The text that the Doc was made from. Some tokenizers respell it."""

    @cached_property
    def text(self) -> str:
        return self.doc.text if self.typed is None else self.typed

    @cached_property
    def _to_text(self) -> Callable[[Range], Range]:
        return align(self.doc.text, self.text)

    @cached_property
    def _has_sentences(self) -> bool:
        return self.doc.has_annotation("SENT_START")

    def offsets(self, expression: Expression) -> list[tuple[int, int]]:
        return list(dict.fromkeys(map(self._to_text, offsets(self.doc, expression.members))))

    def time(self, expression: Expression) -> Time | None:
        if not self.cues:
            return None
        ranges = self.offsets(expression)
        return time_of(self.cues, self.start + ranges[0][0], self.start + ranges[-1][1])

    def sentence_of(self, expression: Expression) -> Range:
        if not self._has_sentences:
            return 0, len(self.text)
        sentence = self.doc[expression.members[0]].sent
        return self._to_text((sentence.start_char, sentence.end_char))

    def sentences(self) -> Iterator[tuple[cupt.Sentence, Sequence[Expression]]]:
        name = f"{self.line}.{self.start}" if self.start else str(self.line)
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
    def path(self) -> Path:
        return self.sentence.path

    @property
    def line(self) -> int:
        return self.sentence.line

    @property
    def fields(self) -> dict[str, Any]:
        return {}

    def offsets(self, expression: Expression) -> list[tuple[int, int]]:
        return self._surface.offsets(expression.members)

    def time(self, expression: Expression) -> None:
        return None

    def sentence_of(self, expression: Expression) -> Range:
        return 0, len(self.text)

    def sentences(self) -> Iterator[tuple[cupt.Sentence, Sequence[Expression]]]:
        is_cupt = cupt.MWE in self.sentence.columns
        yield self.sentence if is_cupt else with_metadata(self.sentence), self.expressions
