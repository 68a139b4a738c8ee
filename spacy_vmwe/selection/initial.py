"""The initial feature set: whatever some candidate of the corpus has a value for."""

from collections.abc import Callable, Iterable, Sequence

from ..corpus import Corpus
from ..engine.candidates import Candidate
from ..engine.features.families import active_properties
from ..parsing.parse import Parse
from .frequencies import features_of

# A heading or a list of figures has no morphology even in a file that records it.
_COVERED = 0.9

_LAYERS: dict[str, tuple[Callable[[Parse], bool], tuple[str, ...]]] = {
    "part-of-speech tags": (lambda parse: any(parse.tags), ("POS_", "INSERT_")),
    "morphology": (lambda parse: any(parse.morphs), ("MORPH_",)),
    "trees": (
        lambda parse: parse.is_parsed,
        ("SYNTACTIC", "DEP_", "CONNECTION", "QUASICONNECTION"),
    ),
}


def initial_features(
    candidates: Iterable[Candidate], corpora: Sequence[Corpus]
) -> tuple[list[str], list[str]]:
    """The features' names, and a note on each family that is left out.

    If only some files have morphology, its absence tells which file a sentence is from, and files
    differ in how often a candidate is an expression. So every file must have it.
    """
    properties = dict.fromkeys(name for c in candidates for name in active_properties(c))
    left_out: tuple[str, ...] = ()
    notes = []
    for layer, (has_layer, prefixes) in _LAYERS.items():
        if lacking := [corpus.name for corpus in corpora if not _covers(corpus, has_layer)]:
            left_out += prefixes
            notes.append(f"No feature uses {layer}, which many sentences of {lacking[0]} lack.")
    kept = (name for name in properties if not name.startswith(left_out))
    return [feature.name for name in kept for feature in features_of(name)], notes


def _covers(corpus: Corpus, has_layer: Callable[[Parse], bool]) -> bool:
    parses = [parse for parse, expressions in corpus.sentences if expressions]
    return sum(map(has_layer, parses)) >= _COVERED * len(parses)
