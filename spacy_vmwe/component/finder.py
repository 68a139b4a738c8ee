"""The `vmwe` pipeline component."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import fields
from itertools import chain
from pathlib import Path
from typing import Any, Self

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import get_package_version, minibatch
from spacy.vocab import Vocab

from ..engine.context import DEFAULT_ENCODER
from ..engine.model import Model, Search, storage
from ..errors import ModelError, VmweError
from ..expression import Expression, Listed
from ..formats.listed import as_listed
from ..formats.wordlist import parse_wordlist, read_wordlist
from ..parsing.parse import Parse
from ..parsing.pipelines import (
    can_parse,
    parser_labels,
    pipeline_calling,
    pipeline_holding,
    record_setting,
)
from ..parsing.reparse import reparse_odd
from ..parsing.spans import DEFAULT_KEY, set_expressions

Scorer = Callable[..., dict[str, Any]]

_SETTINGS = frozenset(field.name for field in fields(Search))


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
        categories: str | Sequence[str] | None = None,
        context: bool | str = False,
        scorer: Scorer | None = None,
    ) -> None:
        self.nlp = nlp
        self.name = name
        self.key = spans_key
        self.threshold = threshold
        self.unseen = unseen
        self.categories = categories
        self.context = context
        self.scorer = scorer
        self._config = model, lexicon, encoding
        self._model: Model | None = None
        self._problem = ""
        self._last_host = nlp.vocab, nlp
        self._checked_host: Language | None = None
        try:
            self._load(has_entries=lexicon is not None)
        except (VmweError, OSError) as error:
            # `spacy.load` builds the component before it loads the saved copy, when the config's
            # paths may be long gone. So the error waits until a model is needed.
            self._problem = str(error)

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "threshold" and value is not None and not 0 <= (value := float(value)) <= 1:
            raise VmweError(f"the threshold must lie between 0 and 1, not {value:g}")
        if name in _SETTINGS and hasattr(self, name):
            record_setting(self, name, sorted(value) if isinstance(value, set) else value)
        super().__setattr__(name, value)

    @property
    def model(self) -> Model:
        if self._model is None:
            raise _NoModelError(self._problem)
        return self._model

    @model.setter
    def model(self, model: Model) -> None:
        self._model, self._checked_host = model, None

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(self._model.categories) if self._model else ()

    @property
    def search(self) -> Search:
        return Search(self.threshold, self.unseen, self.categories, self.context)

    def add(
        self,
        expression: str,
        category: str | None = None,
        *,
        data: Mapping[str, Any] | None = None,
        fixed: bool = False,
        case_sensitive: bool = False,
    ) -> None:
        """Add one entry of your own, such as "keep someone posted"."""
        columns = tuple((str(name), str(value)) for name, value in (data or {}).items())
        entry = Listed(
            expression, category, data=columns, is_fixed=fixed, is_case_sensitive=case_sensitive
        )
        self.add_expressions([entry])

    def add_expressions(self, expressions: Any) -> None:
        """Add strings, pairs with a category, dicts or a DataFrame. They are saved with it."""
        entries = as_listed(expressions)
        if self._model is None:
            self._load(has_entries=True)
        self.model.add_expressions(entries)

    def remove(self, expression: str) -> None:
        """Never report this entry, be it yours or the model's, until you add it again."""
        self.model.add_expressions(as_listed([Listed(expression, is_rejected=True)]))

    def __call__(self, doc: Doc) -> Doc:
        self._annotate([doc])
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        for docs in minibatch(stream, batch_size):
            if self._annotate(docs):
                yield from docs

    def predict(self, docs: Sequence[Doc]) -> list[list[Expression]]:
        """Each Doc's expressions, without changing it."""
        sentences = self.sentences(docs)
        return self.model.find_in_documents(sentences, self.search)

    def sentences(self, docs: Sequence[Doc], nlp: Language | None = None) -> list[list[Parse]]:
        """Each Doc's sentences as the model reads them. Raises if it cannot."""
        nlp = nlp or (self._host(docs[0].vocab) if docs else self.nlp)
        sentences = Parse.from_docs(docs)
        labels = () if nlp is self._checked_host else parser_labels(nlp)
        self.model.check(list(chain.from_iterable(sentences)), labels)
        self._checked_host = nlp
        reparse_odd(nlp, docs, sentences)
        return sentences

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
        from ..training.context import ContextOptions

        nlp = nlp or self.nlp
        own = self._own_entries()
        parser = nlp if can_parse(nlp) else None
        docs = parsed_by(parser, references, self.key) if parser else references
        listed = {Path(dictionary).name: read_wordlist(Path(dictionary))} if dictionary else {}
        chosen = Settings.of(**(settings or {}))
        encoder = self.context if isinstance(self.context, str) else DEFAULT_ENCODER
        context = ContextOptions(encoder) if self.context else None
        model = train(from_docs(docs, self.key), chosen, parser, nlp.lang, listed, context)
        model.meta.licences = licences or []
        if model.meta.pipeline and not nlp.path:
            # `spacy train` takes the parser from a package, but not the package's version.
            model.meta.pipeline_version = get_package_version(model.meta.pipeline)
        model.add_expressions(own)
        self.model = model

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return storage.pack(self.model.to_files())

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        self.model = Model.from_files(storage.unpack(data))
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        self.model.save(path)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        self.model = Model.load(Path(path))
        return self

    def _load(self, has_entries: bool) -> None:
        name, lexicon, encoding = self._config
        entries = _read_lexicon(lexicon, encoding)
        model = Model.for_language(self.nlp.lang, name, has_entries)
        model.add_expressions(entries)
        self.model = model

    def _own_entries(self) -> list[Listed]:
        if self._model is None:
            _, lexicon, encoding = self._config
            return _read_lexicon(lexicon, encoding)
        return self._model.user_rows

    def _annotate(self, docs: list[Doc]) -> bool:
        """Whether it went well. The error handler may pass over a failure."""
        try:
            self.set_annotations(docs, self.predict(docs))
        except Exception as error:
            self.get_error_handler()(self.name, self, docs, error)
            return False
        return True

    def _host(self, vocab: Vocab) -> Language:
        """The pipeline that runs the component on Docs of this vocabulary."""
        if caller := pipeline_calling(self):
            return caller
        if vocab is self.nlp.vocab or not vocab.lang:
            return self.nlp
        if vocab is not self._last_host[0]:
            self._last_host = vocab, pipeline_holding(self, vocab) or self.nlp
        return self._last_host[1]


def finder_of(source: Language | VmweFinder, name: str | None = None) -> VmweFinder:
    """A pipeline's `vmwe` component: the one with this name, or else the first."""
    if isinstance(source, VmweFinder):
        return source
    for pipe_name, pipe in source.components:
        if isinstance(pipe, VmweFinder) and name in (None, pipe_name):
            return pipe
    raise VmweError(f'the pipeline has no component {name or "vmwe"!r}; call nlp.add_pipe("vmwe")')


def _read_lexicon(lexicon: str | Path | Sequence[str] | None, encoding: str) -> list[Listed]:
    if not isinstance(lexicon, str | Path):
        return list(parse_wordlist(lexicon, Path("lexicon"))) if lexicon else []
    try:
        return read_wordlist(Path(lexicon).expanduser(), encoding, option="the config's `encoding`")
    except OSError as error:
        raise ModelError(f"cannot read the lexicon {lexicon} ({error.strerror})") from None
