"""Save a model behind a spaCy pipeline, under the terms of both."""

from pathlib import Path

from spacy.language import Language

from ..engine.model import Model
from ..expression import USER
from ..formats.outputs import replacing_folder
from ..languages import MULTILINGUAL
from .finder import finder_of

_CREDITS = ("author", "email", "url")
_HEADING = b"\n\nThe vmwe component was learnt from data under these terms, which apply too:\n\n"
_UNKNOWN = "terms not recorded"
# Where the meta keeps what the pipeline said of itself, for when it is given another model.
_BASE = "vmwe_base"


def save_pipeline(nlp: Language, folder: Path, version: str | None = None) -> None:
    """`spacy package` takes its wheel's licence and author from what this writes."""
    terms = _terms(finder_of(nlp).model)
    meta = nlp.meta
    base = meta.setdefault(
        _BASE,
        {
            "name": f"{nlp.lang}_{meta['name']} {meta['version']}",
            "license": meta["license"] or _UNKNOWN,
            **{key: meta[key] for key in _CREDITS},
            "sources": meta.get("sources") or [],
        },
    )
    credit = {key: value for key, value in base.items() if key != "sources"}
    meta.update(dict.fromkeys(_CREDITS, ""))
    meta["version"] = version or meta["version"]
    meta["description"] = f"{base['name']}, with a finder of multiword expressions"
    meta["license"] = " | ".join([f"{base['name']}: {base['license']}", *terms])
    meta["sources"] = [credit, *base["sources"], *({"name": "vmwe", "license": t} for t in terms)]
    with replacing_folder(folder) as scratch:
        nlp.to_disk(scratch)
        # Most licences ask that their text travel with the work.
        licence, sources = (_notice(nlp, name) for name in ("LICENSE", "LICENSES_SOURCES"))
        added = "".join(f"- {term}\n" for term in terms).encode()
        (scratch / "LICENSE").write_bytes(licence.partition(_HEADING)[0] + _HEADING + added)
        if sources:
            (scratch / "LICENSES_SOURCES").write_bytes(sources)


def _notice(nlp: Language, name: str) -> bytes:
    return (nlp.path / name).read_bytes() if nlp.path and (nlp.path / name).is_file() else b""


def _terms(model: Model) -> list[str]:
    terms = model.meta.licences or [f"The vmwe model's training data: {_UNKNOWN}"]
    if any(entry.source == USER for entry in model.entries):
        # The judge of the user's entries is saved with them.
        terms = [*terms, *Model.load(MULTILINGUAL).meta.licences]
    return [" ".join(term.split()) for term in dict.fromkeys(terms)]
