"""Annotate files: read their documents, find the expressions, write the results."""

from .annotator import Annotator
from .results import Annotated

__all__ = ["Annotated", "Annotator"]
