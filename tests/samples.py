"""A small model and ready-parsed sentences, for tests that should need no spaCy pipeline."""

from functools import cache
from pathlib import Path

import spacy
from spacy.tokens import Doc

from spacy_vmwe.corpus import read_corpora
from spacy_vmwe.engine.model import Model
from spacy_vmwe.settings import Settings

ROOT = Path(__file__).parent.parent
SAMPLE = ROOT / "assets" / "sample" / "FR"

# Each word is form/lemma/tag/relation/head, with heads counted from 1.
DECISION = (
    "Elle/lui/PRON/nsubj/2 prend/prendre/VERB/ROOT/2 une/un/DET/det/4 "
    "décision/décision/NOUN/obj/2 ././PUNCT/punct/2"
)
CAT = "Le/le/DET/det/2 chat/chat/NOUN/nsubj/3 miaule/miauler/VERB/ROOT/3 ././PUNCT/punct/3"
GIRAFFE = (
    "Elle/lui/PRON/nsubj/2 peigne/peigner/VERB/ROOT/2 la/le/DET/det/4 "
    "girafe/girafe/NOUN/obj/2 ././PUNCT/punct/2"
)


def parsed(vocab, sentence):
    words, lemmas, pos, deps, heads = zip(*(w.split("/") for w in sentence.split()), strict=True)
    heads = [int(head) - 1 for head in heads]
    return Doc(vocab, list(words), lemmas=list(lemmas), pos=list(pos), deps=list(deps), heads=heads)


def sample_model():
    """A model of the sample's own parse. Each caller gets a copy to change."""
    return Model.from_files(_trained())


def with_finder(lexicon=(), **config):
    """A pipeline for parsed Docs, with the sample's model."""
    nlp = spacy.blank("xx")
    finder = nlp.add_pipe("vmwe", config=config)
    finder.model = sample_model()
    finder.add_expressions(lexicon)
    return nlp


def found(doc, key="vmwe"):
    """All that the extensions tell of a Doc's expressions."""
    return [
        (
            [token.text for token in span._.vmwe_tokens],
            span.label_,
            span._.vmwe_lemma,
            span._.vmwe_score,
            span._.vmwe_source,
        )
        for span in doc.spans[key]
    ]


@cache
def _trained():
    from spacy_vmwe.training import train

    return train(read_corpora([SAMPLE / "train.cupt"]), Settings.of(), lang="fr").to_files()
