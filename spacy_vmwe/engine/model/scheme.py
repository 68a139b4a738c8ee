"""The annotation that a model learnt from. Behind another, it would quietly do badly."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from spacy.parts_of_speech import IDS as UPOS

from ...languages import conventions
from ...languages.base import ParserScheme
from ...parsing.parse import Parse
from .rewriting import base, is_universal, rewrite

# A few unknown labels are rare ones of the same scheme.
_MIN_UNKNOWN = 4
_MAX_UNKNOWN_WORDS = 0.1
_MAX_UNKNOWN_LABELS = 1 / 3


@dataclass
class Scheme:
    tags: Sequence[str] = ()
    """Empty if the model does without tags."""
    relations: Sequence[str] = ()
    """Without their subtypes. Empty if the model does without trees."""
    _known: set[str] = field(default_factory=set, init=False, repr=False, compare=False)

    @classmethod
    def learn(cls, parses: Sequence[Parse], parser_labels: Iterable[str] = ()) -> "Scheme":
        tags: Counter[str] = Counter()
        relations: Counter[str] = Counter()
        for parse in parses:
            tags.update(parse.tags)
            relations.update(parse.deps)
        relations.update(label.lower() for label in parser_labels)
        return cls(_labels(tags), sorted({base(label) for label in _labels(relations)}))

    def adapt(self, parses: Sequence[Parse], lang: str) -> Sequence[Parse]:
        """The sentences, with those in Universal Dependencies rewritten if this is not."""
        if (target := self._target(lang)) is None:
            return parses
        own = self._relations
        return [rewrite(p, target) if _needs_rewriting(p, own) else p for p in parses]

    def objection(self, parses: Sequence[Parse]) -> str | None:
        """Why these sentences are not of this scheme, if they are not."""
        if not parses:
            return None
        if self.relations and not any(parse.is_parsed for parse in parses):
            return "the text has no dependency parse"
        if self.tags and not any(any(parse.tags) for parse in parses):
            return "the text has no part-of-speech tags"
        known = self._known
        if all(known.issuperset(p.deps) and known.issuperset(p.tags) for p in parses):
            return None
        for kind, expected, labels in (
            ("dependency labels", self.relations, Counter(d for p in parses for d in p.deps)),
            ("tags", self.tags, Counter(tag for p in parses for tag in p.tags)),
        ):
            if kind == "tags" and {"NOUN", "VERB"} <= set(expected):
                # A run of web text may be full of a universal tag that the corpus never had.
                expected = [*expected, *UPOS]
            known.update(label for label in labels if _is_among(label, expected))
            unknown = Counter({label: n for label, n in labels.items() if label not in known})
            if unknown.total() >= max(_MIN_UNKNOWN, _MAX_UNKNOWN_WORDS * labels.total()):
                return _foreign(kind, [label for label, _ in unknown.most_common()])
        return None

    def objection_to_parser(self, labels: Collection[str], lang: str) -> str | None:
        """Surer than `objection`, which a short text may get past."""
        if not labels:
            return None
        bases = sorted({base(label.lower()) for label in labels})
        unknown = [label for label in bases if not _is_among(label, self.relations)]
        if self._target(lang) and is_universal(unknown):
            return None
        if len(unknown) > _MAX_UNKNOWN_LABELS * len(bases):
            return _foreign("dependency labels", unknown)
        return None

    @cached_property
    def _relations(self) -> frozenset[str]:
        return frozenset(["", *self.relations])

    def _target(self, lang: str) -> ParserScheme | None:
        scheme = conventions(lang).parser_scheme
        return scheme if scheme and self._relations.issuperset(scheme.signature) else None


def _needs_rewriting(parse: Parse, own: frozenset[str]) -> bool:
    if not own.issuperset(parse.deps):
        return is_universal(filter(None, parse.deps))
    # English pipelines keep this label for a possessive's ending.
    return (
        "case" in parse.deps
        and ("case", "ADP") in zip(parse.deps, parse.tags, strict=True)
        and is_universal(parse.deps)
    )


def _labels(counts: Counter[str]) -> list[str]:
    return sorted(filter(None, counts)) if 2 * counts[""] < counts.total() else []


def _is_among(label: str, expected: Sequence[str]) -> bool:
    return not label or not expected or label in expected or base(label) in expected


def _foreign(kind: str, labels: Sequence[str]) -> str:
    return f"the text has {kind} of another scheme ({', '.join(labels[:4])})"
