"""The encoder's vectors for one batch of sentences, each read at most once."""

from collections.abc import Sequence

from ..candidates import Candidate
from .encoder import EncoderRecord
from .pieces import Vectors


class Readings:
    def __init__(self, record: EncoderRecord, name: str | None = None) -> None:
        """`name` is where to find the recorded encoder, if not under its own."""
        self.record = record
        self._name = name
        self._vectors: dict[tuple[str, ...], Vectors] = {}

    def of(self, candidates: Sequence[Candidate]) -> list[Vectors]:
        """For each candidate, the vectors of all the words of its sentence."""
        parses = {id(c.parse): c.parse for c in candidates}
        words = {key: tuple(parse.words) for key, parse in parses.items()}
        if new := [own for own in dict.fromkeys(words.values()) if own not in self._vectors]:
            self._vectors.update(zip(new, self.record.load(self._name).encode(new), strict=True))
        return [self._vectors[words[id(c.parse)]] for c in candidates]
