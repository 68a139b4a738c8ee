"""The `vmwe` pipeline component."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, Self

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import get_package_version, minibatch

from ..engine.model import Model, Search, storage
from ..errors import ModelError, VmweError
from ..expression import USER, Expression
from ..formats.listed import MAX_CHARACTERS, MAX_WORDS
from ..formats.wordlist import parse_wordlist, read_wordlist
from ..parsing.parse import Parse
from ..parsing.pipelines import parser_labels, parsing_components, reparse_odd
from ..parsing.spans import DEFAULT_KEY, set_expressions

Scorer = Callable[..., dict[str, Any]]


class _NoModelError(ModelError, AttributeError):
    """While a pipeline loads, spaCy asks each component for `getattr(pipe, "model", None)`."""


class VmweFinder(Pipe):
    """Finds verbal multiword expressions in parsed Docs, and sets them as spans."""

    def __init__(
        self,
        nlp: Language,
        name: str = "vmwe",
        *,
        model: str | Path | None = None,
        lexicon: str | Path | Sequence[str] | None = None,
        encoding: str = "utf-8",
        spans_key: str = DEFAULT_KEY,
        threshold: float | None = None,
        unseen: bool = True,
        scorer: Scorer | None = None,
    ) -> None:
        if threshold is not None and not 0 <= threshold <= 1:
            raise VmweError(f"the threshold must lie between 0 and 1, not {threshold}")
        self.nlp = nlp
        self.name = name
        self.key = spans_key
        self.threshold = threshold
        self.unseen = unseen
        self.scorer = scorer
        self._model_name = model
        self._model: Model | None = None
        # Entries wait here until the model is used, because it indexes them all anew each time.
        self._added: dict[str, str | None] = {}
        self._problem = ""
        self._is_lexicon_read = False
        self._is_parser_checked = False
        # `spacy.load` builds the component before it loads the saved copy, when these paths may
        # be long gone. So an error waits until a model is needed.
        try:
            self._added.update(_read_lexicon(lexicon, encoding))
            self._is_lexicon_read = True
            self.model = Model.for_language(nlp.lang, model, has_lexicon=lexicon is not None)
        except (VmweError, OSError) as error:
            self._problem = str(error)

    @property
    def model(self) -> Model:
        if self._model is None:
            raise _NoModelError(self._problem)
        if self._added:
            self._model.add_expressions(self._added.items())
            self._added = {}
        return self._model

    @model.setter
    def model(self, model: Model) -> None:
        self._model = model
        self._is_parser_checked = False

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(self.model.categories) if self._model else ()

    def add(self, expression: str, category: str | None = None) -> None:
        """Add one entry of your own, such as "keep someone posted"."""
        self.add_expressions([(expression, category)])

    def add_expressions(self, expressions: Iterable[str | tuple[str, str | None]]) -> None:
        """Add entries of your own, alone or paired with a category. They are saved with it."""
        items = [expressions] if isinstance(expressions, str) else expressions
        pairs = [_checked(item) if isinstance(item, str) else _checked(*item) for item in items]
        if self._model is None and self._is_lexicon_read and self._model_name is None:
            self.model = Model.for_language(self.nlp.lang, None, has_lexicon=True)
        self._added.update(pairs)

    def __call__(self, doc: Doc) -> Doc:
        self.set_annotations([doc], self.predict([doc]))
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        for docs in minibatch(stream, batch_size):
            try:
                self.set_annotations(docs, self.predict(docs))
            except Exception as error:
                self.get_error_handler()(self.name, self, docs, error)
            else:
                yield from docs

    def predict(self, docs: Sequence[Doc]) -> list[list[Expression]]:
        """Each Doc's expressions, without changing it."""
        return self.model.find_in_documents(
            self.sentences(docs), Search(self.threshold, self.unseen)
        )

    def sentences(self, docs: Sequence[Doc]) -> list[list[Parse]]:
        """Each Doc's sentences as the model reads them. Raises if it cannot."""
        sentences = [Parse.from_doc(doc) for doc in docs]
        labels = () if self._is_parser_checked else parser_labels(self.nlp)
        self.model.check([parse for parses in sentences for parse in parses], labels)
        self._is_parser_checked = True
        return reparse_odd(self.nlp, docs, sentences)

    def set_annotations(self, docs: Sequence[Doc], found: Sequence[list[Expression]]) -> None:
        for doc, expressions in zip(docs, found, strict=True):
            set_expressions(doc, expressions, self.key)

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        return self.scorer(examples, spans_key=self.key) if self.scorer else {}

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        settings: dict[str, Any] | None = None,
        dictionary: str | None = None,
        licences: list[str] | None = None,
    ) -> None:
        """Train on the examples' gold spans. Without any, the model stays as it is."""
        references = [eg.reference for eg in get_examples() if self.key in eg.reference.spans]
        if not any(doc.spans[self.key] for doc in references):
            return
        # scikit-learn takes seconds to import, and only training needs it.
        from ..corpus import from_docs
        from ..parsing.convert import parsed_by
        from ..settings import Settings
        from ..training import train

        if self._model is None and not self._is_lexicon_read:
            raise ModelError(self._problem)
        earlier = self._model.entries if self._model else ()
        own = {entry.canonical: entry.category for entry in earlier if entry.source == USER}
        parser = self.nlp if parsing_components(self.nlp) else None
        docs = parsed_by(parser, references, self.key) if parser else references
        listed = {Path(dictionary).name: read_wordlist(Path(dictionary))} if dictionary else {}
        chosen = Settings.of(**(settings or {}))
        model = train(from_docs(docs, self.key), chosen, parser, self.nlp.lang, listed)
        model.meta.licences = licences or []
        if model.meta.pipeline and not self.nlp.path:
            # `spacy train` takes the parser from a package, but not the package's version.
            model.meta.pipeline_version = get_package_version(model.meta.pipeline)
        self.model, self._added = model, own | self._added

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return storage.pack(self.model.to_files())

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        self.model, self._added = Model.from_files(storage.unpack(data)), {}
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        self.model.save(path)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        self.model, self._added = Model.load(Path(path)), {}
        return self


def finder_of(source: Language | VmweFinder, name: str | None = None) -> VmweFinder:
    """A pipeline's `vmwe` component: the one with this name, or else the first."""
    if isinstance(source, VmweFinder):
        return source
    for pipe_name, pipe in source.components:
        if isinstance(pipe, VmweFinder) and name in (None, pipe_name):
            return pipe
    raise VmweError(f'the pipeline has no component {name or "vmwe"!r}; call nlp.add_pipe("vmwe")')


def _checked(expression: str, category: str | None = None) -> tuple[str, str | None]:
    """Refuse what a lexicon file could not hold, nor a saved model."""
    words = expression.split()
    if not words or len(words) > MAX_WORDS or len(expression) > MAX_CHARACTERS:
        limit = f"1 to {MAX_WORDS} words and at most {MAX_CHARACTERS} characters"
        raise VmweError(f"an entry must have {limit}, unlike {expression[:40]!r}")
    if category and (category.split() != [category] or ";" in category):
        raise VmweError(f"the category {category[:40]!r} holds white space or a semicolon")
    return " ".join(words), category


def _read_lexicon(
    lexicon: str | Path | Sequence[str] | None, encoding: str
) -> list[tuple[str, str | None]]:
    if isinstance(lexicon, str | Path):
        return [row[:2] for row in read_wordlist(Path(lexicon).expanduser(), encoding)]
    return [row[:2] for row in parse_wordlist(lexicon or (), Path("lexicon"))]
