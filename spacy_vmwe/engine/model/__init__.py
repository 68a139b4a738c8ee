"""Everything that turns parsed sentences into expressions, and its one saved form."""

from .judge import Judge
from .metadata import Metadata
from .model import Model
from .scheme import Scheme
from .search import Search

__all__ = ["Judge", "Metadata", "Model", "Scheme", "Search"]
