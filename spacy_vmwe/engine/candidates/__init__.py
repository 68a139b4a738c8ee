"""Find the groups of words that may be an expression."""

from .candidate import Candidate
from .conditions import Conditions
from .extraction import Extractor
from .templates import Templates

__all__ = ["Candidate", "Conditions", "Extractor", "Templates"]
