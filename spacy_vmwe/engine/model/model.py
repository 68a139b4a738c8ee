"""A lexicon, its templates and a judge; and the user's own entries, with a judge of their own."""

import json
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path
from typing import Any

from ...errors import ModelError, SchemeError, VmweError
from ...expression import USER, Expression, Listed
from ...languages import MULTILINGUAL
from ...parsing.parse import Parse
from ..candidates import Conditions, Extractor, Templates
from ..candidates.extraction import release
from ..lexicon import Entry, Lexicon, WordForms
from ..lexicon.entries import read_entries, write_entries
from ..lexicon.listed import listed_entries
from . import storage
from .judge import Judge
from .metadata import Metadata
from .results import merge, to_expression
from .scheme import Scheme
from .search import Search

_SENTENCES_AT_ONCE = 64


@dataclass(slots=True)
class Model:
    meta: Metadata
    scheme: Scheme
    extractor: Extractor
    judge: Judge
    user: tuple[Extractor, Judge] | None = None
    """No corpus shows how the user's entries behave, so a language-neutral judge weighs them."""

    @classmethod
    def load(cls, name: str | Path) -> "Model":
        """A folder written by training, or the bundled model of a language code."""
        folder = storage.locate(name)
        return cls.from_files(storage.read_folder(folder), folder)

    @classmethod
    def for_language(cls, lang: str | None, name: str | Path | None, has_lexicon: bool) -> "Model":
        """The named model, or the bundled one, or one for nothing but the user's entries."""
        lang = lang or MULTILINGUAL
        if name is None and lang not in storage.bundled_languages() and not has_lexicon:
            raise storage.missing(f"no model is bundled for the language {lang!r}")
        if name is None:
            name = lang if lang in storage.bundled_languages() else MULTILINGUAL
        if name != MULTILINGUAL:
            model = cls.load(name)
            if MULTILINGUAL not in (lang, model.meta.lang) and lang != model.meta.lang:
                raise ModelError(
                    f"the model is for the language {model.meta.lang!r} and the pipeline for "
                    f"{lang!r}; choose a model and a pipeline of one language"
                )
            return model
        neutral = cls.load(MULTILINGUAL)
        extractor = Extractor(Lexicon((), WordForms.of_language(lang)), Conditions())
        return replace(neutral, meta=replace(neutral.meta, lang=lang), extractor=extractor)

    @property
    def forms(self) -> WordForms:
        return self.extractor.lexicon.forms

    @property
    def entries(self) -> list[Entry]:
        return [*self.extractor.lexicon, *(self.user[0].lexicon if self.user else ())]

    @property
    def categories(self) -> list[str]:
        return sorted({entry.category for entry in self.entries})

    def add_expressions(self, expressions: Iterable[Listed]) -> None:
        """Add the user's pairs of an expression and its category. A later pair wins."""
        added = list(listed_entries(expressions, USER, self.forms))
        names = {entry.canonical for entry in added}
        earlier = self.user[0].lexicon if self.user else ()
        self._set_user_entries([*added, *(e for e in earlier if e.canonical not in names)])

    def check(self, parses: Sequence[Parse], parser_labels: Sequence[str] = ()) -> None:
        """Raise unless the sentences are annotated as the training data was."""
        problem = self.scheme.objection_to_parser(parser_labels) if parser_labels else None
        if problem := problem or self.scheme.objection(parses):
            if self.meta.pipeline:
                remedy = f"parse the text with {self.meta.pipeline} or another size of it"
            else:
                remedy = "give it files annotated as its training corpus was"
            if self.user:
                remedy += f"; for your lexicon alone, choose the model {MULTILINGUAL!r}"
            raise SchemeError(
                f"{problem}; to use this model, {remedy}. "
                "For another parser, train a model behind it: spacy-vmwe train --pipeline NAME"
            )

    def find(
        self, parses: Sequence[Parse], threshold: float | None = None, unseen: bool = True
    ) -> list[list[Expression]]:
        """Each sentence's expressions, in order. Members are positions in its Doc or file."""
        found: list[list[Expression]] = []
        for start in range(0, len(parses), _SENTENCES_AT_ONCE):
            batch = parses[start : start + _SENTENCES_AT_ONCE]
            limit = self.judge.threshold if threshold is None else threshold
            candidates = extracted = [self.extractor(parse) for parse in batch]
            if not unseen:
                candidates = [[c for c in sentence if c.known] for sentence in extracted]
            results = [
                sorted([to_expression(*winner) for winner in winners])
                for winners in self.judge.weigh(candidates, limit, limit)
            ]
            release(extracted)
            found += (
                map(merge, self._find_listed(batch, threshold), results) if self.user else results
            )
        return found

    def find_in_documents(
        self, documents: Sequence[Sequence[Parse]], search: Search
    ) -> list[list[Expression]]:
        """Like `find`, for documents of any number of sentences."""
        found = iter(
            self.find(list(chain.from_iterable(documents)), search.threshold, search.unseen)
        )
        return [list(chain.from_iterable(islice(found, len(parses)))) for parses in documents]

    def save(self, folder: str | Path) -> None:
        storage.write_folder(self.to_files(), Path(folder))

    def to_files(self) -> dict[str, bytes]:
        files = {
            storage.WORDS: _to_json(self.forms.to_dict()),
            storage.TEMPLATES: _to_json(self.extractor.templates.to_dict()),
            **self.judge.to_files(storage.JUDGE),
            **(self.user[1].to_files(storage.USER_JUDGE) if self.user else {}),
        }
        meta = {
            "format": storage.FORMAT,
            **self.meta.to_dict(),
            "scheme": {"tags": self.scheme.tags, "relations": self.scheme.relations},
            "checksums": {name: zlib.crc32(content) for name, content in files.items()},
        }
        files[storage.META] = f"{json.dumps(meta, ensure_ascii=False, indent=1)}\n".encode()
        files[storage.LEXICON] = write_entries(self.entries).encode()
        return files

    @classmethod
    def from_files(cls, files: Mapping[str, bytes], folder: Path = Path("vmwe")) -> "Model":
        with _reading(folder / storage.META):
            values = json.loads(files[storage.META])
            # JSON can spell half a character, which could not be written again.
            _to_json(values)
            if (version := values.pop("format")) > storage.FORMAT:
                raise ModelError(
                    f"{folder} has format {version}, and this release reads up to "
                    f"{storage.FORMAT}; upgrade spacy-vmwe"
                )
            checksums, scheme = dict(values.pop("checksums")), Scheme(**values.pop("scheme"))
            meta = Metadata.from_dict(values)
            conditions = Conditions(**{name: meta.settings[name] for name in Conditions.__slots__})
            if not all(isinstance(label, str) for label in (*scheme.tags, *scheme.relations)):
                raise ValueError("a label of the scheme is not text")
            if not isinstance(conditions.min_frequency, int):
                raise ValueError("min_frequency is not a whole number")
        for name, checksum in checksums.items():
            with _reading(folder / name):
                if zlib.crc32(files[name]) != checksum:
                    raise ValueError("it has changed since it was saved")
        with _reading(folder / storage.LEXICON):
            text = files[storage.LEXICON].decode("utf-8-sig")
            entries = list(read_entries(text, str(folder / storage.LEXICON)))
        with _reading(folder):
            forms = WordForms(**json.loads(files[storage.WORDS]))
            lexicon = Lexicon((entry for entry in entries if entry.source != USER), forms)
            templates = Templates.from_dict(json.loads(files[storage.TEMPLATES]))
            judge = Judge.from_files(files, storage.JUDGE)
            model = cls(meta, scheme, Extractor(lexicon, conditions, templates), judge)
            is_saved = f"{storage.USER_JUDGE}.json" in checksums
            model._set_user_entries(
                [entry for entry in entries if entry.source == USER],
                Judge.from_files(files, storage.USER_JUDGE) if is_saved else None,
            )
        return model

    def __reduce__(self) -> tuple[Any, ...]:
        return Model.from_files, (self.to_files(),)

    def _set_user_entries(self, entries: Sequence[Entry], judge: Judge | None = None) -> None:
        if entries:
            judge = judge or (self.user[1] if self.user else Model.load(MULTILINGUAL).judge)
            self.user = Extractor(Lexicon(entries, self.forms), Conditions()), judge

    def _find_listed(
        self, parses: Sequence[Parse], threshold: float | None
    ) -> Iterator[list[Expression]]:
        assert self.user is not None
        extract, judge = self.user
        limit = judge.threshold if threshold is None else threshold
        candidates = [extract(parse) for parse in parses]
        # The judge knows verbs. Any other entry is found wherever it stands as it was listed.
        doubtful = [[c for c in sentence if not c.is_verbatim] for sentence in candidates]
        for sentence, winners in zip(candidates, judge.weigh(doubtful, limit, limit), strict=True):
            verbatim = [(c, 1.0) for c in sentence if c.is_verbatim]
            yield [to_expression(*winner) for winner in (*verbatim, *winners)]
            release([sentence])


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except VmweError:
        raise
    except Exception as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        raise ModelError(f"{path}: damaged model ({cause}); restore it or train again") from None


def _to_json(value: Any) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()
