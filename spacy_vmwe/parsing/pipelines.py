"""Load a spaCy pipeline, and find the part of it that parses."""

import gc
import hashlib
import inspect
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any

import spacy
from spacy.language import Language
from spacy.pipeline import DependencyParser, Pipe
from spacy.tokenizer import Tokenizer  # type: ignore[import-not-found]
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..errors import VmweError
from ..languages import MULTILINGUAL

BATCH_SIZE = 64

_SYNTAX = frozenset(f"token.{name}" for name in ("dep", "lemma", "pos", "tag", "is_sent_start"))


def load_pipeline(name: str, exclude: Iterable[str] = ("ner", "vmwe")) -> Language:
    """An installed pipeline, or one in a folder, without the components that we do not need."""
    try:
        return spacy.load(name, exclude=list(exclude))
    except OSError:
        raise VmweError(
            f"cannot load the spaCy pipeline {name!r}; "
            f"install it with: python -m spacy download {name}"
        ) from None
    except Exception as error:
        raise VmweError(f"cannot load the spaCy pipeline {name!r} ({error})") from None


def pipeline_name(nlp: Language) -> str:
    """What `spacy.load` takes to load it again."""
    name = f"{nlp.lang}_{nlp.meta['name']}"
    if spacy.util.is_package(name):
        return name
    # During `spacy train` it has no folder yet, but our configs name its source.
    return str(nlp.path.resolve() if nlp.path else nlp.config["paths"].get("pipeline", name))


@cache
def tokenizer(lang: str) -> Callable[[str], Doc]:
    try:
        return spacy.blank(lang).make_doc
    except ImportError:
        return spacy.blank(MULTILINGUAL).make_doc


def parser_labels(nlp: Language) -> list[str]:
    parsers = (pipe for _, pipe in nlp.components if isinstance(pipe, DependencyParser))
    return [label for parser in parsers for label in parser.labels]


def parsing_components(nlp: Language) -> list[tuple[str, Any]]:
    """The components up to the last that tags, parses or lemmatises, frozen ones included."""
    components, needed = [], 0
    for name, pipe in nlp.components:
        meta = nlp.get_pipe_meta(name)
        if meta.factory == "vmwe":
            break
        if meta.factory != "senter" or name not in nlp.disabled:
            components.append((name, pipe))
            if meta.factory == "attribute_ruler" or not _SYNTAX.isdisjoint(meta.assigns):
                needed = len(components)
    return components[:needed]


def parser_digest(nlp: Language) -> str:
    """It changes with the tokenizer's rules, and with the components that parse."""
    digest = hashlib.sha256()
    for name, part in [("tokenizer", nlp.tokenizer), *parsing_components(nlp)]:
        if name != "ner":
            digest.update(f"{name} {type(part).__name__}".encode())
            if isinstance(part, Tokenizer | Pipe) and hasattr(part, "to_bytes"):
                # The vocabulary grows with use, and a lemmatizer's tables are slow to pack.
                digest.update(part.to_bytes(exclude=["vocab", "lookups"]))
    return digest.hexdigest()


def annotates_in_tokenizer(nlp: Language) -> bool:
    """As spacy-udpipe and spacy-stanza do."""
    if isinstance(nlp.tokenizer, Tokenizer):
        return False
    probe = nlp.make_doc("a")
    return any(map(probe.has_annotation, ("LEMMA", "POS", "TAG", "DEP")))


def can_parse(nlp: Language) -> bool:
    return bool(parsing_components(nlp)) or annotates_in_tokenizer(nlp)


def reads_whole_docs(nlp: Language) -> bool:
    """Whether a word sways the parse of others however far away, as under a transformer."""
    return any("doc._.trf_data" in nlp.get_pipe_meta(name).assigns for name in nlp.component_names)


def run_parser(nlp: Language, docs: Iterable[Doc]) -> list[Doc]:
    for _, pipe in parsing_components(nlp) if docs else ():
        docs = pipe.pipe(docs, batch_size=BATCH_SIZE) if hasattr(pipe, "pipe") else map(pipe, docs)
    return list(docs)


def pipeline_calling(component: object) -> Language | None:
    """The pipeline that is running a component now. A sourced one belongs to two, untold."""
    frame = inspect.currentframe()
    while frame and frame.f_globals.get("__name__") != Language.__module__:
        frame = frame.f_back
    for value in frame.f_locals.values() if frame else ():
        # A worker of `n_process` has the pipeline only as the owner of a method.
        nlp = value.__self__ if inspect.ismethod(value) else value
        if isinstance(nlp, Language):
            return nlp if _holds(nlp, component) else None
    return None


def pipeline_holding(component: object, vocab: Vocab) -> Language | None:
    """For a sourced component that is called by itself, on a Doc of its new pipeline."""
    return next((nlp for nlp in _holders(component) if nlp.vocab is vocab), None)


def record_setting(component: object, setting: str, value: Any) -> None:
    """Write it in the config of each pipeline that has the component, so that it is saved."""
    for nlp in _holders(component):
        name = next(name for name, pipe in nlp.components if pipe is component)
        nlp.get_pipe_config(name)[setting] = value


def _holders(component: object) -> Iterator[Language]:
    pipelines = (found for found in gc.get_objects() if issubclass(type(found), Language))
    # One may be only half built.
    return (nlp for nlp in pipelines if hasattr(nlp, "_components") and _holds(nlp, component))


def _holds(nlp: Language, component: object) -> bool:
    return any(component is pipe for _, pipe in nlp.components)
