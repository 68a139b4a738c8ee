"""Winning candidates as expressions, and the user's entries over the model's."""

from collections.abc import Sequence

from ...expression import CORPUS, UNSEEN, USER, Expression
from ..candidates import Candidate
from ..lexicon import Entry
from ..lexicon.citation import cite, components

SCORE_DIGITS = 3


def to_expression(candidate: Candidate, score: float) -> Expression:
    parse, category, forms = candidate.parse, candidate.category, candidate.lexicon.forms
    if entry := _named_by(candidate):
        lemma, source = entry.canonical, USER if entry.source == USER else CORPUS
    else:
        found = components(parse, candidate.lemmas, candidate.places, category, forms)
        lemma, source = cite(found, forms), UNSEEN
    members = tuple([parse.positions[i] for i in candidate.members])
    return Expression(members, category, lemma, round(score, SCORE_DIGITS), source)


def _named_by(candidate: Candidate) -> Entry | None:
    """People write better canonical forms than a corpus yields, but list verbs uninflected."""
    entry = candidate.entry
    is_clause = entry and "PRON" in entry.tags[:1] and candidate.verb_lemma not in entry.canonical
    return entry if is_clause else candidate.listed or entry


def merge(listed: Sequence[Expression], learnt: list[Expression]) -> list[Expression]:
    """The user's entry stands in for any of the model's whose words it holds."""
    if not listed:
        return learnt
    holders: dict[int, list[set[int]]] = {}
    for expression in listed:
        for member in expression.members:
            holders.setdefault(member, []).append(set(expression.members))
    same = {expression.members: expression for expression in learnt}
    merged = [_inherit(expression, same.get(expression.members)) for expression in listed]
    for expression in learnt:
        members = set(expression.members)
        rivals = (rival for member in members for rival in holders.get(member, ()))
        if not any(members <= rival for rival in rivals):
            merged.append(expression)
    return sorted(merged)


def _inherit(listed: Expression, learnt: Expression | None) -> Expression:
    return listed._replace(score=max(listed.score, learnt.score)) if learnt else listed
