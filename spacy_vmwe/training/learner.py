"""Lexicons that have not seen some folds, so that training meets candidates as new text does."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from ..engine.candidates import Candidate, Extractor, Templates
from ..engine.candidates.conditions import INSERTIONS, TAGSET
from ..engine.candidates.walks import walks_of
from ..engine.features import ABSENT, compared_properties, get_property
from ..engine.lexicon import Entry, Lexicon, WordForms
from ..engine.lexicon.attested import learn_entries
from ..engine.lexicon.soundness import is_sound
from ..expression import is_verbal
from ..settings import Settings
from .alignment import align
from .sentences import TrainingSentence

HeldOut = Sequence[tuple[TrainingSentence, Sequence[Candidate]]]

# What every lexicon records of its entries, whatever the features need.
_PROFILED = ("INSERTSEQ", "LINK")


class Learner:
    """Learns the lexicon and the templates from all folds, or from all but some."""

    def __init__(
        self,
        sentences: Sequence[TrainingSentence],
        forms: WordForms,
        settings: Settings,
        dictionary: Sequence[Entry] = (),
    ) -> None:
        self._forms = forms
        self._dictionary = dictionary
        self._conditions = settings.conditions
        self._min_payoff = settings.min_payoff
        listed = Extractor(Lexicon(dictionary, forms), self._conditions)
        self.sentences, self._occurrences = align(sentences, listed)
        self._folds = [s.fold for s in self.sentences for _ in s.expressions]
        # Only a fully labelled sentence can show how often a template is wrong.
        self._walks = [
            walks_of(occurrence, forms) if settings.unseen and is_complete else []
            for occurrence, is_complete in zip(self._occurrences, self._generalises(), strict=True)
        ]
        needed = (INSERTIONS, TAGSET) if settings.strict else ()
        self._describe_occurrences([*_PROFILED, *needed, *compared_properties(settings.features)])
        self._matches: dict[int, dict[Hashable, float]] = defaultdict(lambda: defaultdict(float))
        self._count_matches()
        self._lemmas: dict[int, Counter[str]] = defaultdict(Counter)
        for parse, _, fold, *_ in self.sentences:
            self._lemmas[fold].update(map(forms.lemma, parse.forms, parse.lemmas))

    def extractor(self, *without: int) -> Extractor:
        matches: dict[Any, float] = defaultdict(float)
        for fold, counts in self._matches.items():
            if fold not in without:
                for key, count in counts.items():
                    matches[key] += count
        kept = [i for i, fold in enumerate(self._folds) if fold not in without]
        entries = self._entries(kept)
        conditions = self._conditions
        if without and conditions.min_frequency > 1:
            entries, conditions = self._frequent(entries), replace(conditions, min_frequency=1)
        for i, entry in enumerate(entries):
            if count := round(matches.get(entry.identity, 0.0), 1):
                entries[i] = replace(entry, matches=count)
        walks = ((self._occurrences[i], self._walks[i]) for i in kept)
        templates = Templates.learn(walks, matches, self._min_payoff)
        return Extractor(Lexicon(entries, self._forms_without(without)), conditions, templates)

    def held_out(self, *without: int) -> Iterator[tuple[TrainingSentence, list[Candidate]]]:
        """Each sentence with the candidates that the other folds find in it."""
        for fold in sorted({s.fold for s in self.sentences}.difference(without)):
            sentences = [s for s in self.sentences if s.fold == fold]
            found = self.extractor(fold, *without)([s.parse for s in sentences])
            yield from zip(sentences, found, strict=True)

    def _generalises(self) -> Iterator[bool]:
        """For each expression, whether templates are made from it."""
        for sentence in self.sentences:
            for expression in sentence.expressions:
                is_idiom = sentence.review is not None and not is_verbal(expression.category)
                yield sentence.is_complete and not is_idiom

    def _entries(self, kept: Iterable[int]) -> list[Entry]:
        learnt = learn_entries((self._occurrences[i] for i in kept), self._forms)
        entries = {entry.identity: entry for entry in learnt if is_sound(entry, self._forms)}
        for entry in self._dictionary:
            if not (attested := entries.setdefault(entry.identity, entry)).is_listed:
                entries[entry.identity] = replace(
                    entry,
                    frequency=attested.frequency,
                    forms=attested.forms,
                    profile=attested.profile,
                )
        return [entry for entry in entries.values() if not entry.rejected]

    def _frequent(self, entries: Iterable[Entry]) -> list[Entry]:
        """As in the paper, the whole corpus decides which types occur often enough."""
        own = {entry.identity: entry for entry in entries}
        return [
            own.get(entry.identity) or replace(entry, frequency=0, profile={}, forms={})
            for entry in self._entries(range(len(self._folds)))
            if entry.is_listed or entry.frequency >= self._conditions.min_frequency
        ]

    def _forms_without(self, folds: Sequence[int]) -> WordForms:
        """New text has not been counted, so a held-out fold must not be either."""
        counts = Counter(self._forms.counts)
        for fold in folds:
            counts.subtract(self._lemmas[fold])
        return replace(self._forms, counts={lemma: n for lemma, n in counts.items() if n > 1})

    def _describe_occurrences(self, names: Iterable[str]) -> None:
        properties = {name: value_of for name in names if (value_of := get_property(name))}
        lexicon = Lexicon((), self._forms)
        for o in self._occurrences:
            candidate = Candidate(o.parse, lexicon, o.entry.lemmas, o.places, o.entry)
            values = ((name, value_of(candidate)) for name, value_of in properties.items())
            o.values = {name: value for name, value in values if value != ABSENT}

    def _count_matches(self) -> None:
        extract = self.extractor()
        for sentence in self.sentences:
            counts, scan = self._matches[sentence.fold], extract.reader.scan(sentence.parse)
            matches = extract.matcher.matches(scan)
            distinct = {(c.known.identity, c.members): c for c in matches if c.known}
            for (identity, _), match in distinct.items():
                # A corpus has no say on an entry that nobody has labelled.
                if match.entry or not sentence.overlooks(match):
                    counts[identity] += sentence.label(match)[1]
            for template, places in extract.templates.propose(scan):
                if sentence.covers(template.category):
                    counts[template.anchor, template.walk] += sentence.weight(places)
