"""A lemma table, as stems and the endings that they take. A form may have several lemmas."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

SHORTEST_STEM = 3
"""A shorter form is a stem of its own."""


class Inflections:
    def __init__(
        self,
        endings: Sequence[Iterable[str]] = (),
        stems: Mapping[str, str] | None = None,
        verbs: Iterable[str] = (),
    ) -> None:
        """Each stem has pairs of a lemma and an index into `endings`: "prendre 7 prenant 2"."""
        self._endings = list(map(frozenset, endings))
        self._stems = stems or {}
        self.verbs = frozenset(verbs)
        """The lemmas that can be verbs."""

    def __bool__(self) -> bool:
        return bool(self._stems)

    def lemmas(self, form: str) -> list[str]:
        found, stems = [], self._stems
        for cut in range(min(SHORTEST_STEM, len(form)), len(form) + 1):
            if (stem := form[:cut]) in stems:
                pairs, ending = iter(stems[stem].split()), form[cut:]
                for lemma in pairs:
                    if ending in self._endings[int(next(pairs))]:
                        found.append(lemma)
        return found

    def to_dict(self) -> dict[str, Any]:
        endings = list(map(sorted, self._endings))
        return {"endings": endings, "stems": self._stems, "verbs": sorted(self.verbs)}
