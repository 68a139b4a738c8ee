"""Sentences with their syntax, from Docs, pipelines and corpus files, and back."""
