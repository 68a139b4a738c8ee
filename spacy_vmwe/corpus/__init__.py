"""Labelled files as training data."""

from .examples import read_examples
from .forms import learn_forms
from .labelled import Corpus, LabelledParse, label_parses
from .reading import from_docs, read_corpora

__all__ = [
    "Corpus",
    "LabelledParse",
    "from_docs",
    "label_parses",
    "learn_forms",
    "read_corpora",
    "read_examples",
]
