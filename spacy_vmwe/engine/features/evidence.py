"""Numeric features: what the lexicon, the corpus and competing candidates say of a candidate."""

from collections.abc import Callable
from math import log1p

from ...expression import LITERAL, USER
from ..candidates import Candidate

Measure = Callable[[Candidate], float]

MEASURES: dict[str, Measure] = {}

UNKNOWN = -1.0


def named_measure(function: Measure) -> Measure:
    MEASURES[function.__name__.upper()] = function
    return function


@named_measure
def is_seen(c: Candidate) -> float:
    return c.entry is not None


@named_measure
def is_listed(c: Candidate) -> float:
    return c.listed is not None


@named_measure
def frequency(c: Candidate) -> float:
    return log1p(c.entry.frequency) if c.entry else 0.0


@named_measure
def misses(c: Candidate) -> float:
    """How often the corpus has these words together without a label."""
    known = c.known
    return log1p(max(known.matches - known.frequency, 0)) if known else 0.0


@named_measure
def idiomaticity(c: Candidate) -> float:
    known = c.known
    return min((known.frequency + 0.5) / (known.matches + 1), 1) if known else UNKNOWN


@named_measure
def size(c: Candidate) -> float:
    return len(c.members)


@named_measure
def gap(c: Candidate) -> float:
    return log1p(len(c.inserted))


@named_measure
def pieces(c: Candidate) -> float:
    return c.pieces


@named_measure
def distance(c: Candidate) -> float:
    return len(c.path) if c.path else 6


@named_measure
def verb_first(c: Candidate) -> float:
    return c.head < c.partner


@named_measure
def disorder(c: Candidate) -> float:
    """How many words beside the verb are out of the entry's order."""
    verb = c.head
    if len(c.members) < 3:
        return 0
    places = [place for place in c.places if place != verb]
    return sum(map(int.__gt__, places, places[1:]))


@named_measure
def wrong_tags(c: Candidate) -> float:
    if not c.entry:
        return 0
    tags = c.parse.tags
    pairs = zip(c.entry.tags, c.places, strict=False)
    return len([tag for tag, place in pairs if tag and tag != tags[place]])


@named_measure
def has_verb(c: Candidate) -> float:
    return c.parse.tags[c.head] in c.lexicon.forms.verb_tags


@named_measure
def breaks(c: Candidate) -> float:
    """Punctuation, verbs and conjunctions in the gap."""
    tags = c.parse.tags
    return len([i for i in c.inserted if tags[i] in ("PUNCT", "VERB", "CCONJ", "SCONJ")])


@named_measure
def hyphens(c: Candidate) -> float:
    forms = c.parse.forms
    return len([i for i in c.inserted if forms[i] == "-"])


@named_measure
def is_parsed(c: Candidate) -> float:
    return c.parse.is_parsed


@named_measure
def verb_types(c: Candidate) -> float:
    return log1p(c.lexicon.types_with.get(c.head_lemma, 0))


@named_measure
def partner_types(c: Candidate) -> float:
    return log1p(c.lexicon.types_with.get(c.partner_lemma, 0))


@named_measure
def partner_listings(c: Candidate) -> float:
    return log1p(c.lexicon.listed_with.get(c.partner_lemma, 0))


@named_measure
def verb_count(c: Candidate) -> float:
    return log1p(c.lexicon.forms.counts.get(c.head_lemma, 1))


@named_measure
def partner_count(c: Candidate) -> float:
    return log1p(c.lexicon.forms.counts.get(c.partner_lemma, 1))


@named_measure
def verb_share(c: Candidate) -> float:
    """The share of the verb's uses that lie in an expression."""
    lemma, lexicon = c.head_lemma, c.lexicon
    return lexicon.occurrences_with.get(lemma, 0) / (lexicon.forms.counts.get(lemma, 1) + 1)


@named_measure
def partner_share(c: Candidate) -> float:
    lemma, lexicon = c.partner_lemma, c.lexicon
    return lexicon.occurrences_with.get(lemma, 0) / (lexicon.forms.counts.get(lemma, 1) + 1)


@named_measure
def templates(c: Candidate) -> float:
    return len(c.templates)


@named_measure
def template_types(c: Candidate) -> float:
    return log1p(max([t.types for t in c.templates])) if c.templates else UNKNOWN


@named_measure
def template_yield(c: Candidate) -> float:
    return max([t.payoff for t in c.templates]) if c.templates else UNKNOWN


@named_measure
def in_longer(c: Candidate) -> float:
    """Whether a known expression holds all its words and more: 2 if that one hangs together."""
    return c.in_longer


@named_measure
def known_rivals(c: Candidate) -> float:
    """Other known expressions that hang together and claim one of its words."""
    return c.known_rivals


@named_measure
def closer_twin(c: Candidate) -> float:
    """Whether the same expression can be had from one of its words and a closer one."""
    return c.has_closer_twin


@named_measure
def literalness(c: Candidate) -> float:
    """What its list says, from 0 for rarely literal to 2 for often."""
    listed = c.listed
    if listed and listed.literal:
        return LITERAL.index(listed.literal)
    # People list an expression to have it found.
    return 0 if listed and listed.source == USER else UNKNOWN


@named_measure
def slot_fit(c: Candidate) -> float:
    return c.slot_fit


named_measure(Candidate.changed_words)


@named_measure
def inner_gap(c: Candidate) -> float:
    """The words inserted among the members beside the head, which seldom part."""
    if len(c.members) < 3 or not c.inserted:
        return 0
    others = [i for i in c.members if i != c.head]
    return len([i for i in c.inserted if others[0] < i < others[-1]])
