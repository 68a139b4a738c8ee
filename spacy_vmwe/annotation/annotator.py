"""Run a model, and the pipeline that it needs, over the documents of a file."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, tee
from pathlib import Path
from typing import cast

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch
from spacy.vocab import Vocab

from ..engine.model import Model, Search, storage
from ..errors import SchemeError, VmweError
from ..expression import Expression
from ..formats import cupt
from ..formats.documents import Document
from ..parsing.parse import Parse
from ..parsing.pipelines import load_pipeline, parse_texts, parser_labels, reparse_odd
from ..parsing.surface import Surface
from ..scoring import Labelled
from ..shards import Docs, Part, Rows, Shard, Texts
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

    def annotate_shard(self, shard: Shard) -> Iterator[Annotated]:
        for is_text, run in groupby(shard, lambda part: isinstance(part, Texts)):
            # The parser is faster on a batch, however many small files it takes to fill one.
            for parts in [list(run)] if is_text else ([part] for part in run):
                try:
                    yield from self._annotate_parts(parts)
                except SchemeError as error:
                    raise SchemeError(f"{parts[0].path}: {error}") from None

    def annotate_sentences(
        self, sentences: Iterable[cupt.Sentence], check: bool = True
    ) -> Iterator[Annotated]:
        """Without `check`, their own parse is taken to be of the model's scheme."""
        for batch in minibatch(sentences, _BATCH_SIZE):
            if self.nlp is None:
                found = self._find([[Parse.from_sentence(s)] for s in batch], check)
                # A corpus may have runs of unparsed sentences, so only its start must fit.
                check = False
            else:
                surfaces = [Surface.of(sentence) for sentence in batch]
                docs = list(parse_texts(self.nlp, (surface.text for surface in surfaces)))
                found = self._find([Parse.from_doc(doc) for doc in docs])
                found = [
                    surface.from_doc(expressions, doc, self.model.forms.reflexives)
                    for surface, expressions, doc in zip(surfaces, found, docs, strict=True)
                ]
            yield from map(AnnotatedSentence, batch, found)

    def label(self, gold: Iterable[cupt.Sentence]) -> Iterator[tuple[Labelled, Labelled]]:
        """Each annotated sentence beside our own labels for it, ready to be scored."""
        originals, copies = tee(gold)
        for sentence, found in zip(originals, self.annotate_sentences(copies), strict=True):
            predicted = Labelled.from_sentence(sentence, found.expressions)
            yield Labelled.from_sentence(sentence), predicted

    def _annotate_parts(self, parts: Sequence[Part]) -> Iterator[Annotated]:
        match parts:
            case [Rows() as part]:
                return self.annotate_sentences(part.sentences(), check=part.line == 1)
            case [Docs() as part]:
                return self._annotate_parsed(part)
        texts = cast(Sequence[Texts], parts)
        return self._annotate_pieces((p.path, piece) for p in texts for piece in p.documents)

    def _annotate_pieces(self, pieces: Iterable[tuple[Path, Document]]) -> Iterator[Annotated]:
        for batch in minibatch(pieces, _BATCH_SIZE):
            if self.nlp is None:
                raise SchemeError(
                    "raw text needs a parser, and this model was trained without one; "
                    "name it with --pipeline, or better, train with --pipeline"
                )
            docs = list(parse_texts(self.nlp, (piece.text for _, piece in batch)))
            found = self._find([Parse.from_doc(doc) for doc in docs])
            for (path, piece), doc, expressions in zip(batch, docs, found, strict=True):
                place = piece.line, piece.fields, piece.start, piece.is_continued, piece.cues
                yield AnnotatedDoc(doc, expressions, path, *place)

    def _annotate_parsed(self, part: Docs) -> Iterator[Annotated]:
        docs = list(part.docs(self.nlp.vocab if self.nlp else Vocab()))
        found = self._find([self._sentences(doc) for doc in docs])
        for number, (doc, expressions) in enumerate(zip(docs, found, strict=True), part.number):
            yield AnnotatedDoc(doc, expressions, part.path, number)

    def _sentences(self, doc: Doc) -> list[Parse]:
        parses = Parse.from_doc(doc)
        return reparse_odd(self.nlp, [doc], [parses])[0] if self.nlp else parses

    def _find(self, documents: list[list[Parse]], check: bool = True) -> list[list[Expression]]:
        if check:
            self.model.check([parse for parses in documents for parse in parses])
        return self.model.find_in_documents(documents, Search(self.threshold, self.unseen))
