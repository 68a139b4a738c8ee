"""Find verbal multiword expressions with spaCy."""
