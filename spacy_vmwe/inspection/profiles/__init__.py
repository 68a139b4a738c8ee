"""Variability profiles: the ways in which a corpus words each of its expressions."""

from .concordance import read_quoted
from .page import to_page
from .profile import COLUMNS, Profile, profile_corpora

__all__ = ["COLUMNS", "Profile", "profile_corpora", "read_quoted", "to_page"]
