"""Counts of verbs with their partners, and of the ways in which each pair varies."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..engine.lexicon.citation import cite, components
from ..engine.lexicon.wordforms import NOUN, WordForms
from ..languages import conventions
from ..parsing.parse import Parse
from .ngrams import example_order
from .patterns import OBJECT, PHRASE, PREDICATE, REFLEXIVE, Match, find_matches, is_verb
from .words import TermSentence

_NEVER_MODIFIERS = ("DET", "ADP", "PUNCT", "CCONJ")
_FREE_NOUN, _FIXED_NOUN = "LVC", "VID"


class Pair(NamedTuple):
    pattern: str
    verb: str
    partner: str
    """A lemma, after its preposition if it has one."""


class Use(NamedTuple):
    """One way in which a pair occurs."""

    pair: Pair
    free: str
    """The canonical form if the noun varies: "take decision"."""
    fixed: str
    """The canonical form if it does not: "kick the bucket"."""
    inflection: str
    determiner: str
    is_modified: bool
    is_moved: bool
    is_adjacent: bool
    is_fused: bool
    has_object: bool
    """Whether the verb has an object besides."""


@dataclass(slots=True)
class VerbCounts:
    uses: Counter[Use] = field(default_factory=Counter)
    examples: dict[Pair, str] = field(default_factory=dict)
    verbs: Counter[str] = field(default_factory=Counter)
    partners: Counter[str] = field(default_factory=Counter)
    """How often each lemma occurs, with a verb or without."""

    @classmethod
    def of_sentences(cls, sentences: Iterable[TermSentence], lang: str) -> "VerbCounts":
        counts, forms = cls(), WordForms.of_language(lang)
        for sentence in sentences:
            parse = sentence.parse
            if not parse.is_parsed:
                continue
            counts.partners.update(map(forms.lemma, parse.forms, parse.lemmas))
            for verb in range(len(parse.words)):
                if is_verb(parse, verb):
                    counts.verbs[_lemmas(parse, verb, forms)[0]] += 1
                    for _, use in find_uses(parse, verb, forms):
                        counts.uses[use] += 1
                        counts._offer(use.pair, sentence.text)
        return counts

    @classmethod
    def merge(cls, parts: Sequence["VerbCounts"]) -> "VerbCounts":
        counts = cls()
        for part in parts:
            counts.uses.update(part.uses)
            counts.verbs.update(part.verbs)
            counts.partners.update(part.partners)
            for pair, example in part.examples.items():
                counts._offer(pair, example)
        return counts

    def _offer(self, pair: Pair, example: str) -> None:
        self.examples[pair] = min(self.examples.get(pair, example), example, key=example_order)


def find_uses(parse: Parse, verb: int, forms: WordForms) -> list[tuple[Match, Use]]:
    matches = list(find_matches(parse, verb, forms))
    objects = [match for match in matches if match.pattern == OBJECT]
    return [(m, _use(parse, m, forms, any(other != m for other in objects))) for m in matches]


def _use(parse: Parse, match: Match, forms: WordForms, has_object: bool) -> Use:
    pattern, verb, partner, link, is_moved = match
    stem, *fused = _lemmas(parse, verb, forms)
    if pattern in (OBJECT, PHRASE, PREDICATE):
        lemma = forms.lemma(parse.forms[partner], parse.lemmas[partner])
    elif pattern == REFLEXIVE:
        lemma = forms.reflexives[0]
    else:
        lemma = fused[0] if partner == verb else parse.forms[partner]
    members = [(stem, verb), (lemma, partner)]
    if fused and fused[0] in forms.particles and partner != verb:
        # With any other partner, "aufgeben" is a verb of its own.
        stem = fused[0] + stem
        members[0] = stem, verb
    if link is not None:
        members.append((parse.forms[link], link))
    dependents = parse.children[partner] if parse.tags[partner] == NOUN else []
    determiners = [i for i in dependents if parse.tags[i] == "DET" or parse.deps[i] == "poss"]
    determiner = " ".join(filter(None, (parse.forms[i] for i in determiners)))
    free = fixed = _cite(parse, members, _FREE_NOUN, forms)
    if parse.tags[partner] == NOUN and not is_moved:
        # An indefinite article varies even where a few occurrences do not show it.
        kept = [] if determiner in conventions(forms.lang).articles else determiners
        words = [(parse.forms[i], i) for i in kept if parse.forms[i]]
        if words or parse.forms[partner] != lemma:
            fixed = _cite(parse, members + words, _FIXED_NOUN, forms)
    places = {*determiners, *(place for _, place in members)}
    return Use(
        Pair(pattern, stem, lemma if link is None else f"{parse.forms[link]} {lemma}"),
        free,
        fixed,
        inflection=parse.forms[partner] if parse.tags[partner] == NOUN else "",
        determiner=determiner,
        is_modified=any(
            i not in places and parse.tags[i] not in _NEVER_MODIFIERS for i in dependents
        ),
        is_moved=is_moved,
        is_adjacent=max(places) - min(places) < len(places),
        is_fused=partner == verb,
        has_object=has_object,
    )


def _lemmas(parse: Parse, verb: int, forms: WordForms) -> tuple[str, ...]:
    return forms.parts(parse.forms[verb], parse.lemmas[verb], parse.tags[verb])


def _cite(parse: Parse, members: list[tuple[str, int]], category: str, forms: WordForms) -> str:
    lemmas, places = zip(*members, strict=True)
    return cite(components(parse, lemmas, places, category, forms), category, forms)
