"""Look inside: explanations, variability profiles and what a model holds."""
