"""The user's own entries, and the expressions that they block."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ...expression import USER, Data, Listed
from ...parsing.parse import fold
from ..candidates import Candidate, Conditions, Extractor
from ..lexicon import Entry, Lexicon, WordForms
from ..lexicon.listed import listed_entries


@dataclass(frozen=True)
class UserLexicon:
    forms: WordForms
    entries: Sequence[Entry] = field(default_factory=list)
    """The latest first."""

    def with_rows(self, rows: Iterable[Listed]) -> "UserLexicon":
        """A later row replaces an earlier one for the same expression."""
        latest = {row.expression: row for row in rows}
        earlier = [entry for entry in self.entries if entry.canonical not in latest]
        added = list(listed_entries(latest.values(), "user", self.forms))
        return UserLexicon(self.forms, [*added, *earlier])

    @property
    def rows(self) -> list[Listed]:
        """What makes these entries again, for another model."""
        return list(dict.fromkeys(map(_to_row, self.entries)))

    @cached_property
    def extractor(self) -> Extractor:
        wanted = [e for e in self.entries if not e.rejected and not self._is_overruled(e)]
        return Extractor(Lexicon(wanted, self.forms), Conditions())

    @cached_property
    def blocked(self) -> frozenset[str]:
        """The names and keys of the rejected entries."""
        rejected = [entry for entry in self.entries if entry.rejected]
        return frozenset(name for e in rejected for name in (fold(e.canonical), e.key))

    def blocks(self, candidate: Candidate) -> bool:
        """Whether the user has rejected one of a model's candidates."""
        return not self.blocked.isdisjoint([candidate.key, *_names(candidate)])

    def data_for(self, candidate: Candidate) -> Data:
        """The columns of the user's row for a candidate, even if the model's entry found it."""
        if candidate.listed and candidate.listed.source == USER:
            return candidate.listed.data
        return next(filter(None, map(self._data.get, _names(candidate))), ()) if self._data else ()

    @cached_property
    def _data(self) -> dict[str, Data]:
        return {fold(entry.canonical): entry.data for entry in self.entries[::-1] if entry.data}

    @cached_property
    def _latest(self) -> dict[str, Entry]:
        return {fold(entry.canonical): entry for entry in self.entries[::-1]}

    def _is_overruled(self, entry: Entry) -> bool:
        return bool(self.blocked) and self._latest[fold(entry.canonical)].rejected


def _names(candidate: Candidate) -> list[str]:
    entries = filter(None, (candidate.listed, candidate.entry))
    return [fold(name) for entry in entries for name in (entry.canonical, entry.headword) if name]


def _to_row(entry: Entry) -> Listed:
    return Listed(
        entry.canonical,
        entry.category,
        entry.pattern,
        entry.literal,
        entry.data,
        is_fixed=entry.fixed,
        is_case_sensitive=bool(entry.written) and all(entry.written),
        is_rejected=entry.rejected,
        is_term=entry.rigid,
    )
