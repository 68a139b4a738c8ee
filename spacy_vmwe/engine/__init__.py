"""From parsed sentences to expressions: lexicon, classifiers, candidates, features and model."""
