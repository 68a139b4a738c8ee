"""Run a model, and the pipeline that it needs, over the documents of a file."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import tee
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch
from spacy.vocab import Vocab

from .. import cupt
from ..convert import DOCBIN, read_docs
from ..documents import Document, read_documents
from ..errors import SchemeError, VmweError
from ..expression import Expression
from ..files import UTF8, extension
from ..model import Model, storage
from ..parse import Parse
from ..pipelines import load_pipeline, parse_texts, parser_labels, reparse_odd
from ..scoring import Labelled
from ..surface import Surface
from .results import Annotated, AnnotatedDoc, AnnotatedSentence

_BATCH_SIZE = 256


@dataclass
class Annotator:
    model: Model
    nlp: Language | None = None
    """Without a pipeline, the model reads the files' own parse."""
    threshold: float | None = None
    unseen: bool = True

    @classmethod
    def load(
        cls,
        model: str | None = None,
        pipeline: str | None = None,
        lexicon: Sequence[tuple[str, str | None]] | None = None,
    ) -> "Annotator":
        """The model and the pipeline each default to the one that goes with the other."""
        if pipeline is not None:
            nlp = load_pipeline(pipeline)
            annotator = cls(Model.for_language(nlp.lang, model, lexicon is not None), nlp)
        elif model is not None:
            loaded = Model.load(model)
            name, around = loaded.meta.pipeline, storage.locate(model).parent
            if name and (around / "config.cfg").is_file() and (around / "tokenizer").exists():
                name = str(around)
            annotator = cls(loaded, load_pipeline(name) if name else None)
        else:
            raise VmweError("name a --model, such as fr, or a --pipeline, such as en_core_web_md")
        annotator.model.add_expressions(lexicon or ())
        if annotator.nlp:
            annotator.model.check((), parser_labels(annotator.nlp))
        return annotator

    def annotate_file(
        self, path: Path, encoding: str = UTF8, per_line: bool = False
    ) -> Iterator[Annotated]:
        try:
            if extension(path) in cupt.EXTENSIONS:
                yield from self.annotate_sentences(cupt.read(path, encoding))
            elif extension(path) == DOCBIN:
                yield from self._annotate_docbin(path)
            else:
                yield from self.annotate_documents(read_documents(path, encoding, per_line), path)
        except SchemeError as error:
            raise SchemeError(f"{path}: {error}") from None

    def annotate_sentences(self, sentences: Iterable[cupt.Sentence]) -> Iterator[Annotated]:
        for number, batch in enumerate(minibatch(sentences, _BATCH_SIZE)):
            if self.nlp is None:
                # A corpus may have runs of unparsed sentences, so only its start must fit.
                found = self._find([[Parse.from_sentence(s)] for s in batch], check=number == 0)
            else:
                surfaces = [Surface.of(sentence) for sentence in batch]
                docs = list(parse_texts(self.nlp, (surface.text for surface in surfaces)))
                found = self._find([Parse.from_doc(doc) for doc in docs])
                found = [
                    surface.from_doc(expressions, doc, self.model.forms.reflexives)
                    for surface, expressions, doc in zip(surfaces, found, docs, strict=True)
                ]
            yield from map(AnnotatedSentence, batch, found)

    def annotate_documents(self, documents: Iterable[Document], path: Path) -> Iterator[Annotated]:
        for batch in minibatch(documents, _BATCH_SIZE):
            if self.nlp is None:
                raise SchemeError(
                    "raw text needs a parser, and this model was trained without one; "
                    "name it with --pipeline, or better, train with --pipeline"
                )
            docs = list(parse_texts(self.nlp, (document.text for document in batch)))
            found = self._find([Parse.from_doc(doc) for doc in docs])
            for document, doc, expressions in zip(batch, docs, found, strict=True):
                yield AnnotatedDoc(doc, expressions, path, document.line, document.fields)

    def label(self, gold: Iterable[cupt.Sentence]) -> Iterator[tuple[Labelled, Labelled]]:
        """Each annotated sentence beside our own labels for it, ready to be scored."""
        originals, copies = tee(gold)
        for sentence, found in zip(originals, self.annotate_sentences(copies), strict=True):
            predicted = replace(sentence, expressions=list(found.expressions))
            yield Labelled.from_sentence(sentence), Labelled.from_sentence(predicted)

    def _annotate_docbin(self, path: Path) -> Iterator[Annotated]:
        """A Doc keeps its parse if it has one."""
        docs = read_docs(path, self.nlp.vocab if self.nlp else Vocab())
        for numbered in minibatch(enumerate(map(self._parsed, docs), 1), _BATCH_SIZE):
            found = self._find([self._sentences(doc) for _, doc in numbered])
            for (number, doc), expressions in zip(numbered, found, strict=True):
                yield AnnotatedDoc(doc, expressions, path, number)

    def _parsed(self, doc: Doc) -> Doc:
        if self.nlp is None or doc.has_annotation("DEP"):
            return doc
        return next(parse_texts(self.nlp, [doc.text]))

    def _sentences(self, doc: Doc) -> list[Parse]:
        parses = Parse.from_doc(doc)
        return reparse_odd(self.nlp, doc, parses) if self.nlp else parses

    def _find(self, documents: list[list[Parse]], check: bool = True) -> list[list[Expression]]:
        if check:
            self.model.check([parse for parses in documents for parse in parses])
        return self.model.find_in_documents(documents, self.threshold, self.unseen)
