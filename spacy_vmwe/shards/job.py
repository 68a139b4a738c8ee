"""The work on one shard. It is the same function wherever it runs."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from spacy.language import Language
from spacy.util import get_package_path, is_package, load_config_from_str, load_model_from_config

from ..errors import VmweError
from ..parsing.pipelines import annotates_in_tokenizer, load_pipeline, parser_digest, pipeline_name
from . import serial
from .parts import Shard
from .release import Release

Result = TypeVar("Result")

_CACHED_LEMMAS = 50_000


class Job(Generic[Result]):
    """Calls `function(shard, nlp, *arguments)`.

    The function is a module's, and its arguments pickle. Its result is plain data: see `serial`.
    A worker that does not share our memory loads the pipeline by its name.
    """

    def __init__(
        self, function: Callable[..., Result], nlp: Language | None, *arguments: Any
    ) -> None:
        self.function = function
        self.nlp = nlp
        self.arguments = arguments
        self._is_warm = False

    def __call__(self, shard: Shard) -> bytes:
        with self._forgetting():
            result = self.function(shard, self.nlp, *self.arguments)
            return serial.dumps((result, [error for part in shard for error in part.skipped]))

    def __reduce__(self) -> tuple[Any, ...]:
        nlp = self.nlp and _portable(self.nlp)
        return _rebuild, (Release.here(), self.function, nlp, self.arguments)

    @contextmanager
    def _forgetting(self) -> Iterator[None]:
        """Keep spaCy's vocabulary from growing with the corpus."""
        if self.nlp is None or not self._is_warm:
            # The tokenizer caches nothing inside a zone, so the first shard's words stay.
            self._is_warm = True
            yield
            return
        with self.nlp.memory_zone():
            yield
        for _, component in self.nlp.components:
            # Lemmatizers remember every word, zone or no zone.
            if isinstance(cache := getattr(component, "cache", None), dict):
                while len(cache) > _CACHED_LEMMAS:
                    cache.popitem()


class _Installed(NamedTuple):
    """A pipeline's package or its folder."""

    name: str
    version: str
    digest: str

    @classmethod
    def of(cls, nlp: Language) -> "_Installed":
        name, folder = pipeline_name(nlp), Path(nlp.path or "").resolve()
        is_packaged = is_package(name) and folder.is_relative_to(get_package_path(name).resolve())
        return cls(name if is_packaged else str(folder), nlp.meta["version"], parser_digest(nlp))

    def load(self) -> Language:
        nlp = load_pipeline(self.name)
        if (version := nlp.meta["version"]) != self.version:
            raise VmweError(f"a worker has {self.name} {version}; install {self.version} there")
        if parser_digest(nlp) != self.digest:
            raise VmweError(
                f"a worker's {self.name} differs from the one in use here; "
                "save a pipeline that you have changed, and load it from its folder"
            )
        return nlp


class _Configured(NamedTuple):
    """A pipeline that is in no folder, and whose tokenizer may not pickle."""

    config: str
    data: bytes

    def load(self) -> Language:
        return load_model_from_config(load_config_from_str(self.config)).from_bytes(self.data)


def _portable(nlp: Language) -> _Installed | _Configured | Language:
    if nlp.path:
        return _Installed.of(nlp)
    if nlp.components and not annotates_in_tokenizer(nlp):
        return nlp
    # A vocabulary of no component is only the words met so far, and would spoil a checkpoint.
    exclude = [] if nlp.components else ["vocab"]
    return _Configured(nlp.config.to_str(), nlp.to_bytes(exclude=exclude))


def _rebuild(
    _: Release,
    function: Callable[..., Result],
    nlp: _Installed | _Configured | Language | None,
    arguments: tuple[Any, ...],
) -> Job[Result]:
    loaded = nlp.load() if isinstance(nlp, _Installed | _Configured) else nlp
    return Job(function, loaded, *arguments)
