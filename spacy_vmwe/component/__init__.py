"""The spaCy component, its scorer, and its results as plain values."""
