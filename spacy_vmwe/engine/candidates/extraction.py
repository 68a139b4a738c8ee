"""All the candidates of a sentence, known and unseen, each once."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from ...parsing.parse import Parse
from ..lexicon import Lexicon
from .candidate import Candidate
from .matching import MAX_GAP, Conditions, Matcher
from .templates import Templates


class Extractor:
    def __init__(
        self, lexicon: Lexicon, conditions: Conditions, templates: Templates | None = None
    ) -> None:
        self.lexicon = lexicon
        self.matcher = Matcher(lexicon, conditions)
        self.templates = templates or Templates()

    def __reduce__(self) -> tuple[Any, ...]:
        """Without the indices and caches, so that equal extractors pickle alike."""
        return Extractor, (self.lexicon, self.matcher.conditions, Templates(self.templates))

    def __call__(self, parse: Parse) -> list[Candidate]:
        words = self.matcher.reader.read(parse)
        found: dict[tuple[int, ...], Candidate] = {}
        for match in self.matcher.matches(parse, words):
            if (first := found.setdefault(match.members, match)) is not match:
                first.merge(match)
        for template, places in self.templates.propose(parse, words):
            places.sort()
            members = tuple(places)
            candidate = found.get(members)
            if candidate is None:
                if members[-1] - members[0] > MAX_GAP:
                    continue
                lemmas = [lemma for i in members for lemma in words[i].parts]
                if len(lemmas) > len(members):
                    places = [i for i in members for _ in words[i].parts]
                found[members] = candidate = Candidate(parse, self.lexicon, lemmas, places)
            candidate.templates.append(template)
        if len(found) > 1:
            _introduce_rivals(found.values())
        return list(found.values())


def release(sentences: Iterable[Iterable[Candidate]]) -> None:
    """Rivals refer to each other. Without that, they are freed at once and not by the collector."""
    for candidates in sentences:
        for candidate in candidates:
            candidate.rivals.clear()


def _introduce_rivals(candidates: Iterable[Candidate]) -> None:
    users: dict[int, list[Candidate]] = defaultdict(list)
    for candidate in candidates:
        for member in candidate.members:
            for rival in users[member]:
                if rival not in candidate.rivals:
                    candidate.rivals.append(rival)
                    rival.rivals.append(candidate)
            users[member].append(candidate)
