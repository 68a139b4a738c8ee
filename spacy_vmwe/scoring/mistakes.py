"""What a system missed and what it wrongly found, in context."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..formats.cupt import MISSING
from .pairs import Labelled, Pair
from .reference import Reference
from .score import Members

MISS = "miss"
FALSE_HIT = "false hit"
WRONG_CATEGORY = "wrong category"
KINDS = (MISS, FALSE_HIT, WRONG_CATEGORY)


class Mistake(NamedTuple):
    category: str
    """The gold one, except for a false hit."""
    kind: str
    lemmas: str
    line: int
    """Where the sentence's words start in the gold file."""
    context: str
    """The members in brackets, among their neighbours."""
    instead: str
    """What the other side has on some of these words."""
    novelty: str
    """One of unseen, variant and identical; empty without a reference."""


def find_mistakes(
    pairs: Iterable[Pair], reference: Reference | None = None, *, window: int = 6
) -> Iterator[Mistake]:
    """The mistakes in the order of the text, with `window` words of context on each side."""
    for gold, predicted in pairs:
        for kind, sentence, other in (MISS, gold, predicted), (FALSE_HIT, predicted, gold):
            own, others = _categories(sentence), _categories(other)
            for members, categories in sorted(own.items()):
                is_matched = members in others
                if is_matched and (kind == FALSE_HIT or categories & others[members]):
                    continue
                yield Mistake(
                    category=min(categories),
                    kind=WRONG_CATEGORY if is_matched else kind,
                    lemmas=" ".join(_lemma(sentence, i) for i in members),
                    line=gold.line,
                    context=_context(sentence, members, window),
                    instead="; ".join(
                        f"{' '.join(other.forms[i] for i in rival)} ({min(others[rival])})"
                        for rival in sorted(others)
                        if not set(rival).isdisjoint(members)
                    ),
                    novelty=reference.subsets(sentence, members)[-1] if reference else "",
                )


def _categories(sentence: Labelled) -> dict[Members, set[str]]:
    """Equal sets of words count once, as in the scores."""
    categories: dict[Members, set[str]] = {}
    for members, category, *_ in sentence.expressions:
        categories.setdefault(members, set()).add(category)
    return categories


def _lemma(sentence: Labelled, i: int) -> str:
    return sentence.forms[i].lower() if sentence.lemmas[i] == MISSING else sentence.lemmas[i]


def _context(sentence: Labelled, members: Members, window: int) -> str:
    forms = sentence.forms
    start, end = max(members[0] - window, 0), min(members[-1] + window + 1, len(forms))
    words = " ".join(f"[{forms[i]}]" if i in members else forms[i] for i in range(start, end))
    return ("… " if start else "") + words + (" …" if end < len(forms) else "")
