"""Count the orders, insertions and inflections of each expression in a corpus."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from ...corpus import learn_forms
from ...engine.candidates import Candidate
from ...engine.lexicon import Entry, Lexicon
from ...engine.lexicon.attested import Occurrence, analyse, learn_entries
from ...formats.sheets import Cell
from .concordance import Line, Quoted

COLUMNS = (
    "expression", "category", "frequency", "variants", "discontinuous", "longest_gap",
    "categories", "orders", "insertions", "inflections", "links", "example",
)  # fmt: skip


@dataclass(slots=True)
class Profile:
    entry: Entry
    categories: Counter[str] = field(default_factory=Counter)
    orders: Counter[str] = field(default_factory=Counter)
    """The lemmas in the order of the text. A + joins those of one word: "auf+geben"."""
    insertions: Counter[str] = field(default_factory=Counter)
    """The tags of the words between the members."""
    gaps: Counter[int] = field(default_factory=Counter)
    links: Counter[str] = field(default_factory=Counter)
    """The way through the tree from the verb to its partner."""
    inflections: dict[str, Counter[str]] = field(default_factory=dict)
    """Each lemma's forms."""
    variants: dict[tuple[str, ...], list[Line]] = field(default_factory=dict)
    """The lines of each wording from the first member to the last."""

    @property
    def discontinuous(self) -> int:
        return self.entry.frequency - self.gaps[0]

    def concordance(self, limit: int) -> list[Line]:
        """Grouped by variant, the commonest first. If not all fit, as many variants as can."""
        groups = sorted(self.variants.values(), key=len, reverse=True)
        places = ((depth, rank) for rank, lines in enumerate(groups) for depth in range(len(lines)))
        kept = sorted((rank, depth) for depth, rank in sorted(places)[:limit])
        return [groups[rank][depth] for rank, depth in kept]

    def to_row(self) -> list[Cell]:
        entry = self.entry
        return [
            entry.canonical,
            entry.category,
            entry.frequency,
            len(self.variants),
            self.discontinuous,
            max(self.gaps),
            *map(_listed, (self.categories, self.orders, self.insertions)),
            " | ".join(
                f"{lemma}: {_listed(forms, ' / ')}" for lemma, forms in self.inflections.items()
            ),
            _listed(self.links),
            str(self.concordance(1)[0]),
        ]

    def add(self, occurrence: Occurrence, lexicon: Lexicon, line: Line) -> None:
        parse, lemmas, places = occurrence.parse, occurrence.entry.lemmas, occurrence.places
        candidate = Candidate(parse, lexicon, lemmas, places, occurrence.entry)
        members, inserted = candidate.members, candidate.inserted
        self.categories[occurrence.category] += 1
        held = (
            [lemma for lemma, at in zip(lemmas, places, strict=True) if at == i] for i in members
        )
        self.orders[" ".join(map("+".join, held))] += 1
        self.insertions[" ".join(parse.tags[i] or parse.forms[i] for i in inserted) or "none"] += 1
        self.gaps[len(inserted)] += 1
        if parse.is_parsed and candidate.link:
            self.links[candidate.link] += 1
        for lemma, word in zip(lemmas, places, strict=True):
            self.inflections[lemma][parse.forms[word]] += 1
        wording = tuple(parse.forms[members[0] : members[-1] + 1])
        self.variants.setdefault(wording, []).append(line)


def profile_corpora(quoted: Sequence[Quoted], lang: str) -> list[Profile]:
    """One for each entry that training would learn, the most frequent first."""
    corpora = [file.corpus for file in quoted]
    sentences = [sentence for corpus in corpora for sentence in corpus.sentences]
    labelled = [(parse, found) for parse, expressions in sentences for found in expressions]
    forms = learn_forms(corpora, lang)
    occurrences = analyse(labelled, forms, repair=True)
    profiles = {
        entry.key: Profile(entry, inflections={lemma: Counter() for lemma in entry.lemmas})
        for entry in learn_entries(occurrences, forms)
    }
    lexicon = Lexicon((), forms)
    lines = (line for file in quoted for line in file.lines)
    for occurrence, line in zip(occurrences, lines, strict=True):
        profiles[occurrence.key].add(occurrence, lexicon, line)
    return list(profiles.values())


def _listed(counts: Counter[str], separator: str = " | ") -> str:
    return separator.join(f"{value} ({count})" for value, count in counts.most_common())
