"""Find the groups of words that may be an expression."""

from .candidate import Candidate
from .extraction import Extractor
from .matching import Conditions
from .templates import Templates

__all__ = ["Candidate", "Conditions", "Extractor", "Templates"]
