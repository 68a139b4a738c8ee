"""The little that a corpus cannot teach: a language's small words, and how it cites expressions.

Each module here is named for a language code and defines CONVENTIONS. A language without one
works too: its reflexives, particles and word order are learnt from the training corpus.
"""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from .base import Conventions

MULTILINGUAL = "xx"

__all__ = ["MULTILINGUAL", "Conventions", "conventions", "described_languages"]


@cache
def described_languages() -> list[str]:
    return [module.name for module in iter_modules(__path__) if module.name != "base"]


@cache
def conventions(lang: str) -> Conventions:
    if lang not in described_languages():
        return Conventions()
    found: Conventions = import_module(f".{lang}", __name__).CONVENTIONS
    return found
