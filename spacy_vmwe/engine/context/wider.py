"""Propose expressions of which no word is known: any verb with a particle, say."""

from dataclasses import replace

from ..candidates import Candidate, Extractor, Templates
from ..candidates.templates import Proposer
from ..candidates.words import Anchor, Scan, anchor_of


def any_word(tag: str) -> Anchor:
    return anchor_of(("",), tag)


def scan_by_tags(scan: Scan, templates: Templates) -> Scan:
    known = templates.anchors
    return replace(scan, anchors=[a * (a in known) for a in map(any_word, scan.parse.tags)])


def propose(found: list[Candidate], templates: Templates, extractor: Extractor) -> list[Candidate]:
    """More candidates for the sentence of these. Each scores as its template does on average."""
    scan = scan_by_tags(extractor.reader.scan(found[0].parse), templates)
    Proposer(templates, extractor.lexicon).suggest([scan])
    taken = {candidate.members for candidate in found}
    added = [candidate for members, candidate in scan.found.items() if members not in taken]
    for candidate in added:
        payoff = max(template.payoff for template in candidate.templates)
        candidate.own_score = candidate.score = min(payoff, 1.0)
    return added


def is_wide(candidate: Candidate) -> bool:
    return any(template.anchor.startswith(any_word("")) for template in candidate.templates)
