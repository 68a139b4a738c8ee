"""Variability profiles: the ways in which a corpus words each of its expressions."""

from .page import to_page
from .profile import COLUMNS, Profile, profile_corpora

__all__ = ["COLUMNS", "Profile", "profile_corpora", "to_page"]
