"""Expression types: what is known of each, and how they are learnt, listed and stored."""

from .entries import DICTIONARY, Entry, Lexicon
from .wordforms import WordForms

__all__ = ["DICTIONARY", "Entry", "Lexicon", "WordForms"]
