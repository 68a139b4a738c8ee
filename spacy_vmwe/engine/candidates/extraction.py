"""All the candidates of a sentence, known and unseen, each once."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import Any, Protocol

from ...expression import is_verbal
from ...parsing.parse import Parse
from ..lexicon import Entry, Lexicon
from . import rivals
from .candidate import Candidate
from .conditions import Conditions
from .matching import Matcher
from .templates import Proposer, Templates
from .words import Scan, WordReader


class Suggester(Protocol):
    """A source of candidates. It adds its own to each scan, or adds to those that are there."""

    def suggest(self, scans: Sequence[Scan]) -> None: ...


class Extractor:
    """It builds its indices when it is first used."""

    def __init__(
        self,
        lexicon: Lexicon,
        conditions: Conditions,
        templates: Templates | None = None,
        is_verbal_only: bool = False,
    ) -> None:
        self.lexicon = lexicon
        self.conditions = conditions
        self.templates = templates or Templates()
        self._is_verbal_only = is_verbal_only

    def __reduce__(self) -> tuple[Any, ...]:
        """Without the indices and caches, so that equal extractors pickle alike."""
        templates = Templates(self.templates)
        return Extractor, (self.lexicon, self.conditions, templates, self._is_verbal_only)

    def __call__(self, parses: Sequence[Parse]) -> list[list[Candidate]]:
        scans = list(map(self.reader.scan, parses))
        for suggester in self.suggesters:
            suggester.suggest(scans)
        found = [[*scan.found.values()] for scan in scans]
        for candidates in found:
            if len(candidates) > 1:
                rivals.compare(candidates)
        return found

    @cached_property
    def verbal(self) -> "Extractor":
        """One that spends no time on other kinds of expression."""
        templates = Templates(t for t in self.templates if is_verbal(t.category))
        return Extractor(self.lexicon, self.conditions, templates, is_verbal_only=True)

    @cached_property
    def suggesters(self) -> list[Suggester]:
        proposer = Proposer(self.templates, self.lexicon)
        return [self.matcher, proposer] if self.templates.anchors else [self.matcher]

    @cached_property
    def matcher(self) -> Matcher:
        return Matcher(self.lexicon, filter(self.seeks, self.lexicon), self.conditions)

    @cached_property
    def reader(self) -> WordReader:
        seen: dict[str, set[str]] = defaultdict(set)
        for entry in self.lexicon:
            for form, lemma in entry.forms.items():
                seen[form].add(lemma)
        vocabulary, anchors = self.matcher.vocabulary, self.templates.anchors
        return WordReader(
            self.lexicon.forms, vocabulary, anchors, seen if self.conditions.mend_lemmas else None
        )

    def seeks(self, entry: Entry) -> bool:
        return not self._is_verbal_only or is_verbal(entry.category)
