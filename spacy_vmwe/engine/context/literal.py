"""Tell "broke the ice" from breaking ice. One check serves all models and users' entries."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from pydantic import BaseModel

from ..candidates import Candidate
from ..candidates.rivals import overlapping
from .encoder import EncoderRecord
from .idioms import Idioms, is_guessed
from .linear import probability
from .meanings import DATA, Meanings, bundled_meanings
from .network import Network
from .pieces import Vectors
from .readings import Readings
from .scene import Scene, content_members, scene_of, telling_words

BY_WORDS, BY_ENCODER = "by-words", "by-encoder"

_RECORD = "literal.json"
# In log-odds. To lose a plain entry of a user's list is worse than to report a literal use.
_BENEFIT_OF_DOUBT = 0.75
_REACH = 8
_WORDS_SHOWN = 3


class LiteralRecord(BaseModel):
    """What the check was made from."""

    encoder: EncoderRecord
    sources: list[dict[str, Any]]
    licences: list[str]

    def save(self, folder: Path) -> None:
        (folder / _RECORD).write_text(f"{self.model_dump_json(indent=1)}\n", encoding="utf-8")


class Criterion(NamedTuple):
    network: Network
    """It gives a use's log-odds of being figurative."""
    limits: dict[str, float]
    """By an idiom's grade, the log-odds below which a use is literal."""

    def marks(self, candidate: Candidate, grade: str, row: Vectors, doubt: float = 0) -> bool:
        """Whether the use is literal. If so, it is marked and its score lowered."""
        shortfall = self.network.margin(row) + doubt - self.limits[grade]
        if shortfall < 0:
            candidate.is_literal = True
            candidate.score *= float(probability(shortfall))
        return candidate.is_literal

    def save(self, folder: Path, name: str) -> None:
        arrays: dict[str, Any] = self.network._asdict() | self.limits
        np.savez_compressed(folder / f"{name}.npz", **arrays)


@dataclass(frozen=True)
class LiteralCheck:
    idioms: Idioms
    lang: str

    def review(self, candidates: Sequence[Candidate], readings: Readings | None) -> None:
        graded = {c: grade for c in candidates if (grade := self.idioms.grade(c))}
        if not graded:
            return
        meanings = bundled_meanings(self.lang)
        if readings and readings.record.fingerprint == bundled_record().encoder.fingerprint:
            criterion = _bundled(BY_ENCODER)
            for (c, grade), words in zip(graded.items(), readings.of([*graded]), strict=True):
                if criterion.marks(c, grade, encoded(c, words, meanings)):
                    c.remark = "the encoder reads it as literal"
        elif meanings.rows:
            criterion = _bundled(BY_WORDS)
            for c, grade in graded.items():
                scene = scene_of(c, meanings)
                if criterion.marks(c, grade, scene.row, _BENEFIT_OF_DOUBT * is_guessed(c)):
                    c.remark = _account(c, scene, criterion.network)


def mark_wordings(candidates: Sequence[Candidate]) -> None:
    """Where "drop the ball" is literal, so is its shorter wording "drop ball"."""
    if any(candidate.is_literal for candidate in candidates):
        for pair in overlapping(candidates):
            for one, other in (pair, pair[::-1]):
                names = {c.listed and c.listed.canonical for c in pair}
                is_same = len(names) == 1 and one.listed
                if is_same and one.is_literal and {*other.members} < {*one.members}:
                    other.is_literal, other.remark = True, one.remark
                    other.score = min(other.score, one.score)


def encoded(candidate: Candidate, words: Vectors, meanings: Meanings) -> Vectors:
    """The mean vectors of its members, of the content words among them and of its neighbours."""
    members = candidate.members
    around = range(max(members[0] - _REACH, 0), min(members[-1] + _REACH + 1, len(words)))
    groups = members, content_members(candidate) or members, around
    means = [words[[*group]].mean(axis=0) for group in groups]
    return np.concatenate([*means, scene_of(candidate, meanings).row])


@cache
def bundled_record() -> LiteralRecord:
    return LiteralRecord.model_validate_json((DATA / _RECORD).read_bytes())


@cache
def _bundled(name: str) -> Criterion:
    with np.load(DATA / f"{name}.npz", allow_pickle=False) as file:
        arrays = dict(file)
    network = Network(*map(arrays.pop, Network._fields))
    return Criterion(network, {grade: float(limit) for grade, limit in arrays.items()})


def _account(candidate: Candidate, scene: Scene, network: Network) -> str:
    places = telling_words(scene, network.slopes(scene.row))[:_WORDS_SHOWN]
    words = ", ".join(f'"{candidate.parse.words[place]}"' for place in places)
    return "its sentence reads as literal" + (f", above all for {words}" if words else "")
