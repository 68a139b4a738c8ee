"""An encoder by its name. It is loaded when first needed, once in a process."""

from collections.abc import Sequence
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from threading import Lock
from typing import Protocol

from pydantic import BaseModel, ConfigDict

from ...errors import ModelError
from .pieces import Vectors

DEFAULT_ENCODER = "FacebookAI/xlm-roberta-base"

_LOADING = Lock()


class WordEncoder(Protocol):
    fingerprint: int

    def encode(self, sentences: Sequence[Sequence[str]]) -> list[Vectors]: ...


class EncoderRecord(BaseModel):
    """Which encoder a head was learnt on."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    name: str
    fingerprint: int

    @classmethod
    def of(cls, name: str) -> "EncoderRecord":
        return cls(name=_located(name), fingerprint=load_encoder(name).fingerprint)

    def load(self, name: str | None = None) -> WordEncoder:
        """`name` may be any copy of it."""
        encoder = load_encoder(name or self.name)
        if encoder.fingerprint != self.fingerprint:
            raise ModelError(
                f"the model was trained with the encoder {self.name!r}, and {name or self.name!r} "
                "has other weights; name a copy of that one, or train with --context --encoder NAME"
            )
        return encoder


def check_installed() -> None:
    if not all(map(find_spec, ("torch", "transformers"))):
        raise ModelError("context needs an encoder; run: pip install 'spacy-vmwe[context]'")


def load_encoder(name: str) -> WordEncoder:
    with _LOADING:
        return _load(_located(name))


@lru_cache(2)
def _load(name: str) -> WordEncoder:
    check_installed()
    from .transformer import Transformer

    return Transformer(name)


def _located(name: str) -> str:
    folder = Path(name).expanduser()
    return str(folder.resolve()) if folder.is_dir() else name
