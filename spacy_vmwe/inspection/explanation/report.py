"""An explanation as plain values, and as text."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from typing import Any

from ...views.terminal import printable

FOUND = "found"
LOW_SCORE = "low score"
OUTRANKED = "outranked"
LITERAL = "literal"
STOPPED = "stopped"
OUTCOMES = (FOUND, LITERAL, OUTRANKED, LOW_SCORE, STOPPED)


@dataclass(slots=True)
class Weight:
    feature: str
    value: str | float
    weight: float
    """What it adds to the log-odds."""


@dataclass(slots=True)
class Verdict:
    lemma: str
    category: str
    members: tuple[int, ...]
    """Positions in the Doc, or in the file's sentence."""
    words: str
    origin: str
    """The entry or the template that proposed it."""
    outcome: str
    reason: str
    score: float | None = None
    """None if it was stopped before it was judged."""
    features: list[Weight] = field(default_factory=list)
    """The strongest first."""

    def lines(self, features: int) -> Iterator[str]:
        score = "" if self.score is None else f"  {self.score:.2f}"
        yield f"{self.outcome.upper()}  {self.lemma}  {self.category}{score}  [{self.words}]"
        yield f"  {self.origin}"
        yield f"  {self.reason}"
        for item in self.features[:features]:
            value = f'"{item.value}"' if isinstance(item.value, str) else f"{item.value:.3g}"
            yield f"    {item.weight:+.2f}  {item.feature} = {value}"


@dataclass(slots=True)
class ParsedWord:
    form: str
    lemma: str
    tag: str
    relation: str
    head: int
    """Its head's place among the sentence's words, counted from 1. A root has 0."""


@dataclass(slots=True)
class ExplainedSentence:
    words: list[ParsedWord]
    candidates: list[Verdict]
    notes: list[str]
    """Why something is not among the candidates."""

    def lines(self, features: int, parse: bool) -> Iterator[str]:
        yield " ".join(word.form for word in self.words)
        if parse:
            rows = [[str(i), *map(str, asdict(w).values())] for i, w in enumerate(self.words, 1)]
            widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
            yield ""
            yield from ("  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
        for block in [[note] for note in self.notes] + [c.lines(features) for c in self.candidates]:
            yield ""
            yield from (f"  {line}" for line in block)


@dataclass(slots=True, repr=False)
class Explanation:
    sentences: list[ExplainedSentence]

    @property
    def candidates(self) -> list[Verdict]:
        return [verdict for sentence in self.sentences for verdict in sentence.candidates]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def to_text(self, features: int = 5, parse: bool = False) -> str:
        """A report with this many features for each candidate, and each word's parse if asked."""
        reports = ("\n".join(sentence.lines(features, parse)) for sentence in self.sentences)
        return printable("\n\n".join(reports)) or "The text has no words."

    def __repr__(self) -> str:
        return self.to_text()
