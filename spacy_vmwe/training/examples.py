"""Labelled candidates, each found and described with a lexicon that has not seen its sentence."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from ..corpus import Corpus
from ..engine.candidates import Candidate, Extractor, Templates
from ..engine.candidates.matching import INSERTIONS
from ..engine.candidates.templates import walks_of
from ..engine.features import ABSENT, compared_properties, get_property
from ..engine.lexicon import Entry, Lexicon, WordForms
from ..engine.lexicon.attested import analyse, learn_entries
from ..expression import Expression
from ..parsing.parse import Parse
from ..settings import Settings

# What every lexicon records of its entries, whatever the features need.
_PROFILED = ("ORDER", INSERTIONS, "INSERTSEQ", "LINK")
_BLOCKS_PER_FOLD = 4
_MAX_WEIGHT = 10.0


class Sentence(NamedTuple):
    parse: Parse
    expressions: Sequence[Expression]
    fold: int
    missing: float
    """How many sentences an ordinary co-occurrence in this one stands for."""

    def label(self, candidate: Candidate) -> tuple[bool, float]:
        """Whether a candidate is an expression, and its weight."""
        is_labelled = any(members == candidate.members for members, *_ in self.expressions)
        return is_labelled, self.weight(candidate.members)

    def weight(self, words: Sequence[int]) -> float:
        """Words of an expression are there because of it, so they stand only for themselves."""
        if self.missing > 1 and any(i in e.members for e in self.expressions for i in words):
            return 1.0
        return self.missing


def assign_folds(corpora: Iterable[Corpus], folds: int) -> list[Sentence]:
    """Folds are runs of sentences, because a text repeats its own expressions."""
    sentences = []
    for corpus in corpora:
        total = sum(len(expressions) for _, expressions in corpus.sentences) + 1
        missing, passed = _sampling_weight(corpus.tally), 0
        for parse, expressions in corpus.sentences:
            fold = passed * folds * _BLOCKS_PER_FOLD // total % folds
            sentences.append(Sentence(parse, expressions, fold, missing))
            passed += len(expressions)
    return sentences


def _sampling_weight(tally: Counter[int]) -> float:
    """A file that keeps only sentences with an expression lacks most literal co-occurrences.

    It has those that happen to share a sentence with an expression. How likely that is follows
    from the mean number of expressions in a sentence, taken as a Poisson without its zeros.
    """
    if not tally or tally[0] > 0.02 * tally.total():
        return 1.0
    rate = mean = sum(count * sentences for count, sentences in tally.items()) / tally.total()
    for _ in range(200):
        rate = mean * -math.expm1(-rate)
    return 1 / max(-math.expm1(-rate), 1 / _MAX_WEIGHT)


class Learner:
    """Learns the lexicon and the templates from all folds, or from all but some."""

    def __init__(
        self,
        sentences: Sequence[Sentence],
        forms: WordForms,
        settings: Settings,
        dictionary: Sequence[Entry] = (),
    ) -> None:
        self.sentences = sentences
        self._forms = forms
        self._dictionary = dictionary
        self._conditions = settings.conditions
        labelled = [(s.parse, expression) for s in sentences for expression in s.expressions]
        self._folds = [s.fold for s in sentences for _ in s.expressions]
        self._occurrences = analyse(labelled, forms, repair=not settings.strict)
        self._walks = [walks_of(o, forms) if settings.unseen else [] for o in self._occurrences]
        self._describe_occurrences([*_PROFILED, *compared_properties(settings.features)])
        self._matches: dict[int, dict[Hashable, float]] = defaultdict(lambda: defaultdict(float))
        self._count_matches()
        self._lemmas: dict[int, Counter[str]] = defaultdict(Counter)
        for parse, _, fold, _ in sentences:
            self._lemmas[fold].update(map(forms.lemma, parse.forms, parse.lemmas))

    def extractor(self, *without: int) -> Extractor:
        matches: dict[Any, float] = defaultdict(float)
        for fold, counts in self._matches.items():
            if fold not in without:
                for key, count in counts.items():
                    matches[key] += count
        kept = [i for i, fold in enumerate(self._folds) if fold not in without]
        entries = learn_entries((self._occurrences[i] for i in kept), self._forms)
        entries += map(replace, self._dictionary)
        for entry in entries:
            entry.matches = round(matches.get(entry.key, 0.0), 1)
        templates = Templates.learn(((self._occurrences[i], self._walks[i]) for i in kept), matches)
        return Extractor(
            Lexicon(entries, self._forms_without(without)), self._conditions, templates
        )

    def held_out(self) -> Iterator[tuple[Sentence, list[Candidate]]]:
        """Each sentence with the candidates that the other folds find in it."""
        for fold in sorted({s.fold for s in self.sentences}):
            extract = self.extractor(fold)
            yield from ((s, extract(s.parse)) for s in self.sentences if s.fold == fold)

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
            entry = Entry(o.canonical, o.lemmas, o.category, frequency=1, tags=o.tags)
            candidate = Candidate.of_entry(o.parse, lexicon, entry, o.places)
            values = ((name, value_of(candidate)) for name, value_of in properties.items())
            o.values = {name: value for name, value in values if value != ABSENT}

    def _count_matches(self) -> None:
        extract = self.extractor()
        for sentence in self.sentences:
            counts, parse = self._matches[sentence.fold], sentence.parse
            words = extract.matcher.reader.read(parse)
            for key, members in {(c.key, c.members) for c in extract.matcher.matches(parse, words)}:
                counts[key] += sentence.weight(members)
            for template, places in extract.templates.propose(parse, words):
                counts[template.anchor, template.walk] += sentence.weight(places)
