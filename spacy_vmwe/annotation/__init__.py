"""Annotate files: read their documents, find the expressions, write the results."""

from .annotator import Annotator
from .output import write_annotated
from .results import Annotated

__all__ = ["Annotated", "Annotator", "write_annotated"]
