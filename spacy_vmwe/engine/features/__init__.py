"""Features by name, for training, prediction, selection and explanation alike.

A property, such as INSERTSEQ, gives three features. ABS_INSERTSEQ is its value, REL_INSERTSEQ
says whether the entry has been seen with that value, and SHARE_INSERTSEQ how often. Saved models
refer to features by name, so a feature that changes must take a new one.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from ...errors import VmweError
from ..candidates import Candidate
from ..lexicon import Entry
from .evidence import MEASURES, UNKNOWN, Measure
from .families import ABSENT as ABSENT
from .families import generated_property
from .properties import PROPERTIES, Property

ABSOLUTE, RELATIVE, SHARE = "ABS", "REL", "SHARE"


class Feature(NamedTuple):
    name: str
    function: Callable[[Candidate], str | float]
    is_numeric: bool


def get_feature(name: str) -> Feature:
    if name in MEASURES:
        return Feature(name, MEASURES[name], True)
    kind, _, subject = name.partition("_")
    if kind in (ABSOLUTE, RELATIVE, SHARE) and (value_of := get_property(subject)):
        if kind == SHARE:
            return Feature(name, _share(subject, value_of), True)
        return Feature(name, value_of if kind == ABSOLUTE else _relative(subject, value_of), False)
    raise VmweError(f"unknown feature {name!r}")


def get_property(name: str) -> Property | None:
    return PROPERTIES.get(name) or generated_property(name)


def compared_properties(features: Iterable[str]) -> list[str]:
    """The properties that entries must have a profile of, for these features to work."""
    parts = (name.partition("_") for name in features)
    return [subject for kind, _, subject in parts if kind in (RELATIVE, SHARE)]


def _relative(name: str, value_of: Property) -> Property:
    def is_attested(c: Candidate) -> str:
        return "true" if c.entry and _times_seen(c.entry, name, value_of(c)) else "false"

    return is_attested


def _times_seen(entry: Entry, name: str, value: str) -> int:
    """A profile leaves out absent values, which would be most of it."""
    counts = entry.profile.get(name, {})
    return entry.frequency - sum(counts.values()) if value == ABSENT else counts.get(value, 0)


def _share(name: str, value_of: Property) -> Measure:
    def share(c: Candidate) -> float:
        entry = c.entry
        if entry and name in entry.profile:
            return entry.profile[name].get(value_of(c), 0) / entry.frequency
        return UNKNOWN

    return share
