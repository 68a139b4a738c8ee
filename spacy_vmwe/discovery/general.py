"""How frequent words are in the language at large."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from ..formats.files import read_lines

DATA = Path(__file__).with_name("data")
RAREST = 3.0
"""Rarer words than this, on the Zipf scale, are not listed."""


def list_path(lang: str) -> Path:
    return DATA / f"frequencies-{lang}.json.gz"


@cache
def zipf_frequencies(lang: str) -> Mapping[str, float]:
    """The log10 of each word's count in a billion words. Empty for a language without a list."""
    if not list_path(lang).exists():
        return {}
    bands = json.loads("".join(read_lines(list_path(lang))))["words"]
    return {word: float(zipf) for zipf, words in bands.items() for word in words.split()}
