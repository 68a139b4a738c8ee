"""The annotation that a model learnt from. Behind another, it would quietly do badly."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

from spacy.parts_of_speech import IDS as UPOS

from ...parsing.parse import Parse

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
        return cls(_labels(tags), sorted({_base(label) for label in _labels(relations)}))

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

    def objection_to_parser(self, labels: Collection[str]) -> str | None:
        """Surer than `objection`, which a short text may get past."""
        bases = sorted({_base(label.lower()) for label in labels})
        unknown = [label for label in bases if not _is_among(label, self.relations)]
        if len(unknown) > _MAX_UNKNOWN_LABELS * len(bases):
            return _foreign("dependency labels", unknown)
        return None


def _labels(counts: Counter[str]) -> list[str]:
    return sorted(filter(None, counts)) if 2 * counts[""] < counts.total() else []


def _base(label: str) -> str:
    return label.partition(":")[0]


def _is_among(label: str, expected: Sequence[str]) -> bool:
    return not label or not expected or label in expected or _base(label) in expected


def _foreign(kind: str, labels: Sequence[str]) -> str:
    return f"the text has {kind} of another scheme ({', '.join(labels[:4])})"
