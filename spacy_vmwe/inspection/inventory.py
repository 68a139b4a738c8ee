"""What a model holds: its entries, and what it says about itself."""

from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

from spacy.language import Language

from ..component.finder import VmweFinder, finder_of
from ..engine.model import Model

Source = str | Path | Language | VmweFinder


class Listing(NamedTuple):
    expression: str
    """The canonical form."""
    category: str
    source: str
    """`corpus`, `dictionary` or `user`."""
    frequency: int
    """How often the training corpus labels it."""
    lemmas: tuple[str, ...]
    headword: str


def entries(model: Source) -> list[Listing]:
    """The entries of a bundled model, a folder, a pipeline or a component, most frequent first."""
    return _listings(_resolve(model))


def info(model: Source) -> dict[str, Any]:
    """A model's language, pipeline, sources, licences, scores, settings and size."""
    loaded = _resolve(model)
    listings = _listings(loaded)
    return {
        **loaded.meta.model_dump(),
        "threshold": loaded.judge.threshold,
        "entries": dict(Counter(listing.source for listing in listings).most_common()),
        "categories": dict(Counter(listing.category for listing in listings).most_common()),
    }


def _resolve(model: Source) -> Model:
    return Model.load(model) if isinstance(model, str | Path) else finder_of(model).model


def _listings(model: Model) -> list[Listing]:
    # "take a walk" is matched with and without its article, and is one entry all the same.
    listings: dict[tuple[str, str], Listing] = {}
    for e in model.entries:
        name = e.canonical if e.is_listed else e.key, e.source
        new = Listing(e.canonical, e.category, e.source, 0, e.lemmas, e.headword or e.canonical)
        listing = listings.get(name, new)
        listings[name] = listing._replace(frequency=listing.frequency + e.frequency)
    return sorted(listings.values(), key=lambda listing: (-listing.frequency, listing.expression))
