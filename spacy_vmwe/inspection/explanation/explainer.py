"""Follow each candidate of a sentence through the steps that a model takes."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from ...engine.candidates import Candidate, Extractor
from ...engine.candidates.matching import MAX_GAP
from ...engine.lexicon import Entry
from ...engine.lexicon.listed import listed_entries
from ...engine.model import Judge, Model
from ...engine.model.results import to_expression
from ...expression import USER
from ...parsing.parse import Parse, fold
from .report import (
    FOUND,
    LOW_SCORE,
    OUTCOMES,
    OUTRANKED,
    STOPPED,
    Explanation,
    Sentence,
    Verdict,
    Weight,
    Word,
)

_NOTHING = "No entry has all its words in this sentence, and no template proposed anything."


@dataclass(slots=True)
class Explainer:
    model: Model
    threshold: float | None = None
    unseen: bool = True

    def explain(self, parses: Iterable[Parse], expected: str | None = None) -> Explanation:
        return Explanation([self._sentence(parse, expected) for parse in parses])

    def _sentence(self, parse: Parse, expected: str | None) -> Sentence:
        model = self.model
        listed = list(self._verdicts(parse, *model.user)) if model.user else []
        learnt = list(self._verdicts(parse, model.extractor, model.judge))
        self._let_listed_win(parse, listed, learnt)
        verdicts = sorted(
            listed + learnt, key=lambda v: (OUTCOMES.index(v.outcome), -(v.score or 0), v.members)
        )
        notes = [] if verdicts else [_NOTHING]
        if expected:
            notes.append(self._account_for(expected, parse))
        heads = (0 if head == i else head + 1 for i, head in enumerate(parse.heads))
        words = map(Word, parse.words, parse.lemmas, parse.tags, parse.deps, heads)
        return Sentence(list(words), verdicts, notes)

    def _verdicts(self, parse: Parse, extract: Extractor, judge: Judge) -> Iterator[Verdict]:
        matcher, proposed = extract.matcher, extract(parse)
        reported = {(c.members, c.key) for c in proposed}
        for match in matcher.co_occurrences(parse, matcher.reader.read(parse)):
            objection, key = matcher.objection(match), (match.members, match.key)
            if objection and key not in reported:
                reported.add(key)
                yield _verdict(match, STOPPED, objection)
        candidates = [c for c in proposed if c.known or self.unseen]
        for candidate in proposed:
            if not (candidate.known or self.unseen):
                yield _verdict(candidate, STOPPED, "unseen expressions are turned off")
        limit = judge.threshold if self.threshold is None else self.threshold
        # In a sentence of its own, a candidate has no competitor.
        alone = dict(scored for (scored,) in judge.weigh([[c] for c in candidates], limit))
        final = dict(judge.weigh([candidates], limit)[0])
        for candidate, score in final.items():
            own = alone[candidate]
            if candidate.is_verbatim and _source(candidate) == USER:
                yield _verdict(candidate, FOUND, "it has no verb and stands as listed", 1.0)
                continue
            if score >= limit:
                outcome, reason = FOUND, f"the score reaches the threshold of {limit:.2f}"
            elif own < limit:
                outcome, score = LOW_SCORE, own
                reason = f"the score is below the threshold of {limit:.2f}"
            else:
                winners = (r for r in candidate.rivals if final.get(r, 0) >= limit)
                names = " and ".join(_name(r) for r in winners if alone[r] >= own)
                outcome = OUTRANKED
                reason = f"it would score {own:.2f} alone, but shares a word with {names}"
            verdict = _verdict(candidate, outcome, reason, score)
            verdict.features = _weights(candidate, judge)
            yield verdict

    def _let_listed_win(
        self, parse: Parse, listed: Sequence[Verdict], learnt: Sequence[Verdict]
    ) -> None:
        if not listed:
            return
        (results,) = self.model.find([parse], self.threshold, self.unseen)
        own = {found.members: found for found in results if found.source == USER}
        kept = {found.members for found in results if found.source != USER}
        for verdict in listed:
            if verdict.outcome == FOUND and verdict.members in own:
                verdict.score = own[verdict.members].score
        for verdict in learnt:
            if verdict.outcome == FOUND and verdict.members not in kept:
                holders = (f for members, f in own.items() if {*verdict.members} <= {*members})
                names = " and ".join(f'"{found.lemma}"' for found in holders)
                verdict.outcome, verdict.reason = OUTRANKED, f"your entry {names} holds its words"

    def _account_for(self, expression: str, parse: Parse) -> str:
        model = self.model
        keys = {entry.key for entry in listed_entries([(expression, None)], USER, model.forms)}
        accounts = [
            _account_for_entry(entry, extract, parse)
            for extract in (model.extractor, *(model.user[:1] if model.user else ()))
            for entry in extract.lexicon
            if entry.key in keys or fold(entry.canonical) == fold(expression)
        ]
        return min(accounts, default=(0, ""))[1] or (
            f'"{expression}" is in no lexicon, so only a template can propose it. '
            "To have it looked for, add it to a lexicon of your own."
        )


def _account_for_entry(entry: Entry, extract: Extractor, parse: Parse) -> tuple[int, str]:
    """How far the entry is from being a candidate, and why."""
    matcher, start = extract.matcher, f'"{entry.canonical}" is an entry'
    words = matcher.reader.read(parse)
    if any(match.known is entry for match in matcher.co_occurrences(parse, words)):
        return 0, f"{start}, and its words are here."
    present = [key for word in words for key in {*word.keys, *word.parts}]
    lemmas = entry.lemmas
    if missing := [f'"{w}"' for w in dict.fromkeys(lemmas) if lemmas.count(w) > present.count(w)]:
        return 1 + len(missing), f"{start}, but no word here is read as {' or '.join(missing)}."
    return 1, f"{start}, but its words are not separate words within a gap of {MAX_GAP}."


def _verdict(
    candidate: Candidate, outcome: str, reason: str, score: float | None = None
) -> Verdict:
    members, category, lemma, rounded, *_ = to_expression(candidate, score or 0.0)
    shown = None if score is None else rounded
    origin = _origin(candidate)
    return Verdict(lemma, category, members, _words(candidate), origin, outcome, reason, shown)


def _source(candidate: Candidate) -> str | None:
    return candidate.known.source if candidate.known else None


def _origin(candidate: Candidate) -> str:
    if _source(candidate) == USER:
        return "your entry"
    origins = ["an entry of the model's dictionary"] if candidate.listed else []
    if entry := candidate.entry:
        times = "once" if entry.frequency == 1 else f"{entry.frequency} times"
        origins.insert(0, f"labelled {times} in the training corpus")
    if origins:
        return ", and ".join(origins)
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
    return f'"{to_expression(candidate, 0).lemma}" [{_words(candidate)}]'


def _words(candidate: Candidate) -> str:
    members, words = candidate.members, candidate.parse.words
    return " ".join(
        f"… {words[i]}" if i > members[0] and i - 1 not in members else words[i] for i in members
    )
