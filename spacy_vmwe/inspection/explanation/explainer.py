"""Put into words what a model decided of each candidate of a sentence."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from ...engine.candidates import Candidate, Extractor
from ...engine.candidates.matching import MAX_GAP
from ...engine.candidates.rivals import holds
from ...engine.context.wider import is_wide
from ...engine.lexicon import Entry
from ...engine.lexicon.listed import listed_entries
from ...engine.model import Judge, Model, Search
from ...engine.model.decision import is_users
from ...engine.model.results import SCORE_DIGITS, to_expression
from ...expression import Listed
from ...parsing.parse import Parse, fold
from .report import (
    FOUND,
    LITERAL,
    LOW_SCORE,
    OUTCOMES,
    OUTRANKED,
    STOPPED,
    ExplainedSentence,
    Explanation,
    ParsedWord,
    Verdict,
    Weight,
)

_NOTHING = "No entry has all its words in this sentence, and no template proposed anything."


class Explainer:
    def __init__(self, model: Model, search: Search) -> None:
        self._forms = model.forms
        self._adapt = model.adapt
        self._decider = decider = model.decider(search)
        self._extractors = (decider.user.extractor, decider.extractor)

    def explain(self, parses: Iterable[Parse], expected: str | None = None) -> Explanation:
        return Explanation([self._sentence(parse, expected) for parse in self._adapt([*parses])])

    def _sentence(self, parse: Parse, expected: str | None) -> ExplainedSentence:
        (judged,) = self._decider.decide([parse])
        verdicts = sorted(
            [*map(self._judged, judged), *self._stopped(parse, judged)],
            key=lambda v: (OUTCOMES.index(v.outcome), -(v.score or 0), v.members),
        )
        notes = [] if verdicts else [_NOTHING]
        if expected:
            notes.append(self._account_for(expected, parse))
        heads = (0 if head == i else head + 1 for i, head in enumerate(parse.heads))
        words = map(ParsedWord, parse.words, parse.lemmas, parse.tags, parse.deps, heads)
        return ExplainedSentence(list(words), verdicts, notes)

    def _judged(self, candidate: Candidate) -> Verdict:
        decider = self._decider
        judge, limit = decider.judge_of(candidate), decider.threshold_of(candidate)
        if not decider.is_wanted(candidate):
            return _verdict(candidate, STOPPED, "its category was not asked for")
        if decider.found([candidate]):
            outcome, reason = FOUND, f"the score reaches the threshold of {limit:.2f}"
            reason = reason if judge else "it has no verb and stands as listed"
        elif candidate.is_literal:
            outcome, reason = LITERAL, f"it would score {candidate.own_score:.2f} as an idiom"
        elif candidate.own_score >= limit and (winner := candidate.beaten_by):
            outcome, reason = OUTRANKED, _lost_to(candidate, winner)
        else:
            outcome, reason = LOW_SCORE, f"the score is below the threshold of {limit:.2f}"
        verdict = _verdict(candidate, outcome, "; ".join(filter(None, (reason, candidate.remark))))
        verdict.score = round(max(candidate.score, 0), SCORE_DIGITS)
        verdict.features = _weights(candidate, judge) if judge and not is_wide(candidate) else []
        return verdict

    def _stopped(self, parse: Parse, judged: Sequence[Candidate]) -> Iterator[Verdict]:
        reported = {(c.members, c.key) for c in judged}
        for extract in self._extractors:
            scan = extract.reader.scan(parse)
            stopped = [(c, self._decider.objection(c)) for c in extract([parse])[0]]
            for entry, places in extract.matcher.co_occurrences(scan):
                match = Candidate(parse, extract.lexicon, entry.lemmas, places, entry)
                stopped.append((match, extract.matcher.objection(scan, entry, places)))
            for candidate, objection in stopped:
                if objection and (candidate.members, candidate.key) not in reported:
                    reported.add((candidate.members, candidate.key))
                    yield _verdict(candidate, STOPPED, objection)

    def _account_for(self, expression: str, parse: Parse) -> str:
        keys = {entry.key for entry in listed_entries([Listed(expression)], "user", self._forms)}
        accounts = [
            _account_for_entry(entry, extract, parse)
            for extract in self._extractors
            for entry in extract.lexicon
            if entry.key in keys or fold(expression) in map(fold, (entry.canonical, entry.headword))
        ]
        return min(accounts, default=(0, ""))[1] or (
            f'"{expression}" is in no lexicon, so only a template can propose it. '
            "To have it looked for, add it to a lexicon of your own."
        )


def _account_for_entry(entry: Entry, extract: Extractor, parse: Parse) -> tuple[int, str]:
    """How far the entry is from being a candidate, and why."""
    scan, start = extract.reader.scan(parse), f'"{entry.canonical}" is an entry'
    if not extract.seeks(entry):
        return 1, f"{start}, but of the category {entry.category}, which was not asked for."
    if any(found is entry for found, _ in extract.matcher.co_occurrences(scan)):
        return 0, f"{start}, and its words are here."
    present = [key for word in zip(scan.keys, scan.parts, strict=True) for key in {*chain(*word)}]
    lemmas = entry.lemmas
    if missing := [f'"{w}"' for w in dict.fromkeys(lemmas) if lemmas.count(w) > present.count(w)]:
        return 1 + len(missing), f"{start}, but no word here is read as {' or '.join(missing)}."
    return 1, f"{start}, but its words are not separate words within a gap of {MAX_GAP}."


def _verdict(candidate: Candidate, outcome: str, reason: str) -> Verdict:
    members, category, lemma, *_ = to_expression(candidate)
    return Verdict(lemma, category, members, _words(candidate), _origin(candidate), outcome, reason)


def _lost_to(candidate: Candidate, winner: Candidate) -> str:
    if is_users(winner) and not is_users(candidate):
        return f'your entry "{to_expression(winner).lemma}" holds its words'
    relation = "lies inside" if holds(winner, candidate) else "shares a word with"
    return f"it would score {candidate.own_score:.2f} alone, but {relation} {_name(winner)}"


def _origin(candidate: Candidate) -> str:
    if is_users(candidate):
        return "your entry"
    origins = ["an entry of the model's dictionary"] if candidate.listed else []
    if entry := candidate.entry:
        times = "once" if entry.frequency == 1 else f"{entry.frequency} times"
        origins.insert(0, f"labelled {times} in the training corpus")
    if origins:
        return ", and ".join(origins)
    if is_wide(candidate):
        return "in no lexicon; proposed for the encoder, by its syntax alone"
    lemmas = (template.anchor.rpartition("/")[0] for template in candidate.templates)
    anchors = dict.fromkeys(f'"{lemma}"' for lemma in lemmas)
    return f"in no lexicon; a template proposed it, after expressions with {', '.join(anchors)}"


def _weights(candidate: Candidate, judge: Judge) -> list[Weight]:
    contributions = judge.contributions(candidate)
    weights = []
    for name, function, is_numeric in judge.features:
        if weight := round(contributions[name], 3):
            value = function(candidate)
            weights.append(Weight(name, round(float(value), 3) if is_numeric else value, weight))
    return sorted(weights, key=lambda item: -abs(item.weight))


def _name(candidate: Candidate) -> str:
    return f'"{to_expression(candidate).lemma}" [{_words(candidate)}]'


def _words(candidate: Candidate) -> str:
    members, words = candidate.members, candidate.parse.words
    return " ".join(
        f"… {words[i]}" if i > members[0] and i - 1 not in members else words[i] for i in members
    )
