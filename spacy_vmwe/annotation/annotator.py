"""Run a model, and the pipeline that it needs, over the documents of a file."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, tee
from pathlib import Path
from typing import Any, NamedTuple

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import load_config, minibatch

from ..engine.model import Model, Search, storage
from ..errors import SchemeError, VmweError
from ..expression import Expression
from ..formats import cupt
from ..formats.documents import Document
from ..formats.listed import as_listed
from ..parsing.pipelines import can_parse, load_pipeline, parser_labels
from ..parsing.reading import Reading, read
from ..parsing.surface import Surface
from ..scoring import Labelled
from ..shards import Docs, Shard
from ..shards.reading import is_start, read_shard
from .results import Annotated, AnnotatedDoc, AnnotatedSentence

_BATCH_SIZE = 256
_SETTINGS = ("threshold", "unseen", "categories", "context")


@dataclass
class Annotator:
    model: Model
    nlp: Language | None = None
    """Without a pipeline, the model reads the files' own parse."""
    threshold: float | None = None
    unseen: bool = True
    categories: str | Sequence[str] | None = None
    context: bool | str = False

    @classmethod
    def load(
        cls, model: str | None = None, pipeline: str | None = None, lexicon: Any = None
    ) -> "Annotator":
        """The model and the pipeline each default to the one that goes with the other.

        A saved pipeline with a `vmwe` component brings its model, entries and settings.
        """
        nlp = None if pipeline is None else load_pipeline(pipeline)
        if model is None:
            saved = _Saved.at(nlp.path) if nlp and nlp.path else None
        else:
            saved = None if model in storage.bundled_languages() else _Saved.at(Path(model))
        source = saved.folder if saved else model
        if nlp is not None:
            loaded = Model.for_language(nlp.lang, source, lexicon is not None)
        elif source is not None:
            loaded = Model.load(source)
            nlp = _parser_for(loaded, saved)
        else:
            raise VmweError("name a --model, such as fr, or a --pipeline, such as en_core_web_md")
        if lexicon is not None:
            loaded.add_expressions(as_listed(lexicon))
        if nlp:
            loaded.check((), parser_labels(nlp))
        return cls(loaded, nlp, **(saved.settings if saved else {}))

    @property
    def search(self) -> Search:
        return Search(self.threshold, self.unseen, self.categories, self.context)

    def annotate_shard(self, shard: Shard) -> Iterator[Annotated]:
        for part, readings in read_shard(shard, self.nlp):
            try:
                found = self._find(readings, check=is_start(part) or self.nlp is not None)
            except SchemeError as error:
                raise SchemeError(f"{part.path}: {error}") from None
            first = part.number if isinstance(part, Docs) else 0
            for number, (reading, expressions) in enumerate(
                zip(readings, found, strict=True), first
            ):
                match reading:
                    case (cupt.Sentence() as sentence, doc, _):
                        yield self._on_words(sentence, doc, expressions)
                    case (Document() as piece, Doc() as doc, _):
                        place = (
                            piece.line,
                            piece.fields,
                            piece.start,
                            piece.is_continued,
                            piece.cues,
                        )
                        yield AnnotatedDoc(doc, expressions, part.path, *place, piece.text)
                    case (Doc() as doc, _, _):
                        yield AnnotatedDoc(doc, expressions, part.path, number)

    def annotate_sentences(
        self, sentences: Iterable[cupt.Sentence], check: bool = True
    ) -> Iterator[Annotated]:
        """Without `check`, their own parse is taken to be of the model's scheme."""
        for batch in minibatch(sentences, _BATCH_SIZE):
            readings = list(read(batch, self.nlp))
            found = self._find(readings, check or self.nlp is not None)
            yield from map(self._on_words, batch, (reading.doc for reading in readings), found)
            # A corpus may have runs of unparsed sentences, so only its start must fit.
            check = False

    def label(self, gold: Iterable[cupt.Sentence]) -> Iterator[tuple[Labelled, Labelled]]:
        """Each annotated sentence beside our own labels for it, ready to be scored."""
        originals, copies = tee(gold)
        for sentence, found in zip(originals, self.annotate_sentences(copies), strict=True):
            predicted = Labelled.from_sentence(sentence, found.expressions)
            yield Labelled.from_sentence(sentence), predicted

    def _find(self, readings: Sequence[Reading], check: bool) -> list[list[Expression]]:
        sentences = [reading.sentences for reading in readings]
        if check:
            self.model.check(list(chain.from_iterable(sentences)))
        return self.model.find_in_documents(sentences, self.search)

    def _on_words(
        self, sentence: cupt.Sentence, doc: Doc | None, found: list[Expression]
    ) -> AnnotatedSentence:
        """What was found in a new parse of the sentence goes back to the file's own words."""
        if doc is not None and found:
            surface = Surface.of(sentence, self.nlp.lang if self.nlp else None)
            found = surface.from_doc(found, doc, self.model.forms.reflexives)
        return AnnotatedSentence(sentence, found)


class _Saved(NamedTuple):
    """The `vmwe` component of a saved pipeline."""

    folder: Path
    settings: dict[str, Any]

    @classmethod
    def at(cls, path: Path) -> "_Saved | None":
        """The component whose folder this is, or the first of the pipeline whose folder it is."""
        path = path.expanduser().resolve()
        for pipeline in (path, path.parent):
            if (pipeline / "config.cfg").is_file() and (pipeline / "vocab").is_dir():
                config = load_config(pipeline / "config.cfg", interpolate=True)
                for name in config["nlp"]["pipeline"]:
                    block = config["components"][name]
                    if block.get("factory") == "vmwe" and path in (pipeline, pipeline / name):
                        settings = {key: block[key] for key in _SETTINGS if key in block}
                        return cls(pipeline / name, settings)
        return None


def _parser_for(model: Model, saved: _Saved | None) -> Language | None:
    """A saved pipeline's own parser, or else the one that the model was trained behind."""
    if saved and can_parse(nlp := load_pipeline(str(saved.folder.parent))):
        return nlp
    return load_pipeline(model.meta.pipeline) if model.meta.pipeline else None
