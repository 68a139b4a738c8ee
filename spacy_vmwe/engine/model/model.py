"""A lexicon, its templates and a judge, with the user's own entries on top."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain, islice
from pathlib import Path
from typing import Any

from ...errors import ModelError, SchemeError
from ...expression import Expression, Listed, is_verbal
from ...languages import MULTILINGUAL
from ...parsing.copies import on_whole_words
from ...parsing.parse import Parse
from ..candidates import Conditions, Extractor
from ..context import Head, check_installed
from ..context.idioms import Idioms
from ..context.literal import LiteralCheck
from ..lexicon import Entry, Lexicon, WordForms
from . import saving, storage
from .decision import Decider
from .judge import Judge
from .metadata import Metadata
from .results import to_expression
from .scheme import Scheme
from .search import Search, chosen_categories
from .user import UserLexicon

# More would keep so many candidates alive that Python's collector went looking at them.
_SENTENCES_AT_ONCE = 128


class Model:
    def __init__(
        self,
        meta: Metadata,
        scheme: Scheme,
        extractor: Extractor,
        judge: Judge,
        user_entries: Sequence[Entry] = (),
        head: Head | None = None,
    ) -> None:
        self.meta = meta
        self.scheme = scheme
        self.extractor = extractor
        self.judge = judge
        self.head = head
        self._user = UserLexicon(self.forms, user_entries)
        self._last: tuple[Search, Decider] | None = None

    @classmethod
    def load(cls, name: str | Path) -> "Model":
        """A folder written by training, or the bundled model of a language code."""
        folder = storage.locate(name)
        return cls.from_files(storage.read_folder(folder), folder)

    @classmethod
    def for_language(cls, lang: str | None, name: str | Path | None, has_lexicon: bool) -> "Model":
        """The named model, or the bundled one, or one for nothing but the user's entries."""
        lang = lang or MULTILINGUAL
        is_bundled = lang in storage.bundled_languages()
        if name is None and not is_bundled and not has_lexicon:
            raise storage.missing(f"no model is bundled for the language {lang!r}")
        if name is None:
            name = lang if is_bundled else MULTILINGUAL
        model = cls.load(name)
        if name == MULTILINGUAL:
            forms = WordForms.of_language(lang)
            if is_bundled:
                forms = saving.read_forms(storage.read_folder(storage.locate(lang)))
            model.meta.lang = lang
            extractor = Extractor(Lexicon((), forms), Conditions())
            return cls(model.meta, model.scheme, extractor, model.judge)
        if MULTILINGUAL not in (lang, model.meta.lang) and lang != model.meta.lang:
            raise ModelError(
                f"the model is for the language {model.meta.lang!r} and the pipeline for "
                f"{lang!r}; choose a model and a pipeline of one language"
            )
        return model

    @property
    def forms(self) -> WordForms:
        return self.extractor.lexicon.forms

    @property
    def entries(self) -> list[Entry]:
        return [*self.extractor.lexicon, *self._user.extractor.lexicon]

    @property
    def user_rows(self) -> list[Listed]:
        return self._user.rows

    @property
    def categories(self) -> list[str]:
        return sorted({entry.category for entry in self.entries})

    def add_expressions(self, rows: Iterable[Listed]) -> None:
        """Add the user's entries. A later row replaces an earlier one."""
        self._user, self._last = self._user.with_rows(rows), None

    def adapt(self, parses: Sequence[Parse]) -> Sequence[Parse]:
        """The sentences as the model reads them."""
        return self.scheme.adapt(parses, self.meta.lang)

    def check(self, parses: Sequence[Parse], parser_labels: Sequence[str] = ()) -> None:
        """Raise unless the sentences are annotated as the training data was."""
        problem = self.scheme.objection_to_parser(parser_labels, self.meta.lang)
        if problem := problem or self.scheme.objection(self.adapt(parses)):
            if self.meta.pipeline:
                remedy = f"parse the text with {self.meta.pipeline} or another size of it"
            else:
                remedy = "give it files annotated as its training corpus was"
            if self._user.entries:
                remedy += f"; for your lexicon alone, choose the model {MULTILINGUAL!r}"
            raise SchemeError(
                f"{problem}; to use this model, {remedy}. "
                "For another parser, train a model behind it: spacy-vmwe train --pipeline NAME"
            )

    def decider(self, search: Search) -> Decider:
        if (last := self._last) is None or last[0] != search:
            self._last = last = search, self._decider(search)
        return last[1]

    def find(self, parses: Sequence[Parse], search: Search | None = None) -> list[list[Expression]]:
        """Each sentence's expressions, in order. Members are positions in its Doc or file."""
        decider, data_for = self.decider(search or Search()), self._user.data_for
        parses = self.adapt(parses)
        expressions = [
            sorted([to_expression(c, data_for(c)) for c in decider.found(found)]) if found else []
            for start in range(0, len(parses), _SENTENCES_AT_ONCE)
            for found in decider.decide(parses[start : start + _SENTENCES_AT_ONCE])
        ]
        return list(map(on_whole_words, expressions, parses))

    def find_in_documents(
        self, documents: Sequence[Sequence[Parse]], search: Search
    ) -> list[list[Expression]]:
        """Like `find`, for documents of any number of sentences."""
        found = iter(self.find(list(chain.from_iterable(documents)), search))
        return [
            next(found) if len(parses) == 1 else [*chain.from_iterable(islice(found, len(parses)))]
            for parses in documents
        ]

    def save(self, folder: str | Path) -> None:
        storage.write_folder(self.to_files(), Path(folder))

    def to_files(self) -> dict[str, bytes]:
        entries = list(self._user.entries)
        parts = saving.Parts(self.meta, self.scheme, self.extractor, self.judge, entries, self.head)
        return saving.to_files(parts)

    @classmethod
    def from_files(cls, files: Mapping[str, bytes], folder: Path = Path("vmwe")) -> "Model":
        return cls(*saving.from_files(files, folder))

    def __reduce__(self) -> tuple[Any, ...]:
        return Model.from_files, (self.to_files(),)

    def _decider(self, search: Search) -> Decider:
        own = {item.category for item in (*self.extractor.lexicon, *self.extractor.templates)}
        asked = None
        if search.categories is not None:
            asked = chosen_categories(search.categories, own.union(self.categories))
        wanted = own & (chosen_categories(self.meta.reports, own) if asked is None else asked)
        is_narrowed = wanted < own and all(map(is_verbal, wanted))
        head = self._head() if search.context else None
        return Decider(
            self.extractor.verbal if is_narrowed else self.extractor,
            replace(self.judge, threshold=head.threshold) if head else self.judge,
            _shared_judge(),
            self._user,
            search.threshold,
            search.unseen,
            None if wanted == own else frozenset(wanted),
            asked,
            LiteralCheck(Idioms(self.dictionary), self.meta.lang),
            head,
            search.context,
        )

    def dictionary(self) -> Lexicon:
        """What tells idioms from other entries: its own lexicon, or else its language's."""
        lexicon, lang = self.extractor.lexicon, self.meta.lang
        is_lent = not lexicon and lang in storage.bundled_languages()
        return Model.load(lang).extractor.lexicon if is_lent else lexicon

    def _head(self) -> Head | None:
        """A model without entries needs none: users' entries have one that all models share."""
        check_installed()
        if self.head is None and self.extractor.lexicon:
            raise ModelError(
                "this model was trained without an encoder; train it again with --context, "
                "or leave `context` off"
            )
        return self.head


@cache
def _shared_judge() -> Judge:
    return Judge.from_files(storage.read_folder(storage.locate(MULTILINGUAL)), storage.JUDGE)
