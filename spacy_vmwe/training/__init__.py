"""Learn a model from labelled sentences. Importing this package imports scikit-learn."""

from .trainer import train

__all__ = ["train"]
