"""From parsed sentences to judged candidates. Results and explanations both read these."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from ...expression import USER
from ...parsing.parse import Parse
from ..candidates import Candidate, Extractor
from ..candidates.conditions import is_rigid
from ..candidates.rivals import overlapping
from ..context import Head, Readings, wider
from ..context.head import in_doubt
from ..context.literal import LiteralCheck, bundled_record, mark_wordings
from .judge import Judge
from .user import UserLexicon


@dataclass(frozen=True)
class Decider:
    """A model, set up for one search."""

    extractor: Extractor
    judge: Judge
    shared_judge: Judge
    """Learnt across languages. It weighs the entries that the model has no example of."""
    user: UserLexicon
    threshold: float | None
    unseen: bool
    categories: frozenset[str] | None
    """The model's that are wanted. None stands for all."""
    user_categories: frozenset[str] | None
    literal_check: LiteralCheck
    head: Head | None = None
    context: bool | str = False
    """As in `Search`."""

    def decide(self, parses: Sequence[Parse]) -> list[list[Candidate]]:
        """Each sentence's candidates, with their scores."""
        sentences = self.extractor(parses)
        if self.user.blocked or not self.unseen:
            sentences = [[c for c in found if not self.objection(c)] for found in sentences]
        readings = self._readings()
        self._score(sentences)
        if self.head and readings:
            self.head.review([c for found in sentences for c in self._to_ask(found)], readings)
        self._check(sentences, readings)
        self._compete(sentences, self.judge)
        if self.user.extractor.lexicon:
            listed = self.user.extractor(parses)
            self._score(listed)
            self._check(listed, readings)
            self._keep_up(listed, sentences)
            self._compete(listed, self.shared_judge)
            for theirs, ours in zip(listed, sentences, strict=True):
                if theirs:
                    self._let_users_win(theirs, ours)
                    ours += theirs
        return sentences

    def objection(self, candidate: Candidate) -> str | None:
        """Why one of the model's candidates is not judged."""
        if not (candidate.known or self.unseen):
            return "unseen expressions are turned off"
        return "your lexicon rejects it" if self.user.blocks(candidate) else None

    def judge_of(self, candidate: Candidate) -> Judge | None:
        """None for a user's term, which is found wherever it stands as it was listed."""
        entry = candidate.listed
        if entry is None or candidate.entry:
            return self.judge
        if entry.source == USER:
            forms = candidate.lexicon.forms
            is_term = is_rigid(candidate.parse, entry, candidate.places, forms)
            return None if is_term else self.shared_judge
        is_rare_idiom = entry.literal and entry.category == "VID" and not entry.matches
        return self.shared_judge if is_rare_idiom else self.judge

    def threshold_of(self, candidate: Candidate) -> float:
        return self._threshold(self.shared_judge if is_users(candidate) else self.judge)

    def is_wanted(self, candidate: Candidate) -> bool:
        wanted = self.user_categories if is_users(candidate) else self.categories
        return wanted is None or candidate.category in wanted

    def found(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        """Those to report."""
        lowest = self._lowest
        contenders = [c for c in candidates if c.score >= lowest and not c.is_literal]
        return [c for c in contenders if c.score >= self.threshold_of(c) and self.is_wanted(c)]

    @cached_property
    def _lowest(self) -> float:
        return min(map(self._threshold, (self.judge, self.shared_judge)))

    def _threshold(self, judge: Judge) -> float:
        return judge.threshold if self.threshold is None else self.threshold

    def _readings(self) -> Readings | None:
        if not self.context:
            return None
        name = self.context if isinstance(self.context, str) else None
        return Readings((self.head or bundled_record()).encoder, name)

    def _check(self, sentences: Sequence[list[Candidate]], readings: Readings | None) -> None:
        """Only what would be reported is worth the literal check."""
        self.literal_check.review(self.found([*chain.from_iterable(sentences)]), readings)
        for candidates in sentences:
            if len(candidates) > 1:
                mark_wordings(candidates)

    def _score(self, sentences: Sequence[list[Candidate]]) -> None:
        own: list[Candidate] = []
        shared: list[Candidate] = []
        for candidate in chain.from_iterable(sentences):
            if (judge := self.judge_of(candidate)) is None:
                candidate.own_score = candidate.score = 1.0
            else:
                (own if judge is self.judge else shared).append(candidate)
        self.judge.score(own)
        self.shared_judge.score(shared)

    def _to_ask(self, found: list[Candidate]) -> list[Candidate]:
        """A sentence's candidates for the encoder. If it is read anyway, more join `found`."""
        doubtful = [c for c in in_doubt(found) if self.judge_of(c) is self.judge]
        if not any(map(self.is_wanted, doubtful)) or not self.head:
            return []
        added = wider.propose(found, self.head.templates, self.extractor)
        added = [candidate for candidate in added if not self.objection(candidate)]
        found += added
        return doubtful + added

    def _keep_up(
        self, sentences: Sequence[list[Candidate]], earlier: Sequence[list[Candidate]]
    ) -> None:
        """None scores less than an earlier one of its words."""
        for candidates, others in zip(sentences, earlier, strict=True):
            scores = (
                {other.members: other.score for other in self.found(others)} if candidates else {}
            )
            for c in candidates:
                if c.members in scores:
                    c.own_score = c.score = max(c.own_score, scores[c.members])
                    c.is_literal, c.remark = False, ""

    def _compete(self, sentences: Sequence[list[Candidate]], referee: Judge) -> None:
        threshold = self._threshold(referee)
        for candidates in sentences:
            if len(candidates) > 1:
                contenders = [c for c in candidates if c.score >= threshold and not c.is_literal]
                if len(contenders) > 1:
                    referee.competition.settle(contenders, threshold)

    def _let_users_win(self, theirs: list[Candidate], ours: list[Candidate]) -> None:
        """The user's entry stands in for any of the model's whose words it holds."""
        for one, other in overlapping([*self.found(theirs), *ours]):
            if is_users(one) and not is_users(other) and {*other.members} <= {*one.members}:
                other.score, other.beaten_by = -1.0, one


def is_users(candidate: Candidate) -> bool:
    return candidate.listed is not None and candidate.listed.source == USER
