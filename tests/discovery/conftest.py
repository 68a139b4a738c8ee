from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc


@pytest.fixture(scope="session")
def sample():
    return Path(__file__).parents[2] / "assets" / "discovery"


@pytest.fixture(scope="session")
def english():
    return spacy.blank("en")


@pytest.fixture(scope="session")
def tree():
    """A Doc from words written form/lemma/tag/head/relation[/features]. Heads count from 1."""

    def build(nlp, text):
        rows = [[*word.split("/"), ""][:6] for word in text.split()]
        words, lemmas, tags, heads, deps, morphs = map(list, zip(*rows, strict=True))
        heads = [int(head) - 1 if int(head) else i for i, head in enumerate(heads)]
        lemmas = [lemma or word for lemma, word in zip(lemmas, words, strict=True)]
        return Doc(nlp.vocab, words, lemmas=lemmas, pos=tags, heads=heads, deps=deps, morphs=morphs)

    return build
