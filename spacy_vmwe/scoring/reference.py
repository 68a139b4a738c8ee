"""Which expressions count as seen in training."""

from collections.abc import Iterable
from pathlib import Path

from ..formats import cupt
from ..formats.files import UTF8
from .pairs import Labelled
from .score import Members


class Reference:
    """The expressions of the training data."""

    def __init__(self, sentences: Iterable[Labelled] = ()) -> None:
        self._lemma_sets: set[tuple[str, ...]] = set()
        self._stretches: set[tuple[str, ...]] = set()
        for sentence in sentences:
            for members, *_ in sentence.expressions:
                lemmas = (
                    sentence.forms[i] if sentence.lemmas[i] == cupt.MISSING else sentence.lemmas[i]
                    for i in members
                )
                self._lemma_sets.add(tuple(sorted(lemmas)))
                self._stretches.add(_stretch(sentence, members))

    @classmethod
    def from_files(cls, paths: Iterable[Path], encoding: str = UTF8) -> "Reference":
        files = (cupt.read(path, encoding, needs_trees=False) for path in paths)
        sentences = (sentence for file in files for sentence in cupt.annotated(file))
        return cls(Labelled.from_sentence(s) for s in sentences if s.expressions)

    def subsets(self, sentence: Labelled, members: Members) -> tuple[str, ...]:
        if tuple(sorted(sentence.lemmas[i] for i in members)) not in self._lemma_sets:
            return ("unseen",)
        is_identical = _stretch(sentence, members) in self._stretches
        return ("seen", "identical" if is_identical else "variant")


def _stretch(sentence: Labelled, members: Members) -> tuple[str, ...]:
    return tuple(sentence.forms[members[0] : members[-1] + 1])
