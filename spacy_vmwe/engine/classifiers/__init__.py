"""Classifiers that scikit-learn fits and that are then nothing but arrays."""

from .classifier import Classifier
from .encoding import Column, Encoder, Floats, Table

__all__ = ["Classifier", "Column", "Encoder", "Floats", "Table"]
