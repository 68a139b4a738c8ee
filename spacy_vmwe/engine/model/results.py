"""A winning candidate as an expression."""

from ...expression import CORPUS, UNSEEN, USER, Data, Expression
from ..candidates import Candidate
from ..lexicon import Entry
from ..lexicon.citation import cite, components, headword

SCORE_DIGITS = 3


def to_expression(candidate: Candidate, data: Data = ()) -> Expression:
    parse, category, forms = candidate.parse, candidate.category, candidate.lexicon.forms
    if entry := _named_by(candidate):
        lemma, printed = entry.canonical, entry.headword or entry.canonical
        source = USER if entry.source == USER else CORPUS
    else:
        found = components(parse, candidate.lemmas, candidate.places, category, forms)
        lemma, printed = cite(found, category, forms), headword(parse, found, category, forms)
        source = UNSEEN
    members = tuple(map(parse.positions.__getitem__, candidate.members))
    score = round(candidate.score, SCORE_DIGITS)
    return Expression(members, category, lemma, score, source, printed, data)


def _named_by(candidate: Candidate) -> Entry | None:
    """People write better canonical forms than a corpus yields, but list verbs uninflected."""
    entry, listed = candidate.entry, candidate.listed
    if entry and listed and entry is not listed and not listed.literal:
        is_clause = "PRON" in entry.tags[:1] and candidate.head_lemma not in entry.canonical
        return entry if is_clause else listed
    return listed or candidate.known
