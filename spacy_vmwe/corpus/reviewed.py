"""Sheets of labelled matches as training data."""

from collections.abc import Sequence

from spacy.language import Language

from ..expression import Expression
from ..formats.labels import MAYBE, NO, YES, LabelledText
from ..parsing.spans import covering
from ..parsing.texts import read_texts
from .labelled import Corpus, Review, label_parses


def reviewed_corpus(name: str, texts: Sequence[LabelledText], nlp: Language) -> Corpus:
    corpus = Corpus(name, [])
    readings = read_texts(nlp, (labelled.text for labelled in texts))
    for labelled, (doc, parses) in zip(texts, readings, strict=True):
        groups: dict[str, list[Expression]] = {YES: [], MAYBE: [], NO: []}
        for ranges, headword, category, verdict in labelled.labels:
            members = tuple(token.i for token in covering(doc, ranges))
            groups[verdict].append(Expression(members, category, headword=headword))
        corpus.tally[len(groups[YES])] += 1
        shared_out = (label_parses(parses, group) for group in groups.values())
        for sure, (_, doubtful), (_, rejected) in zip(*shared_out, strict=True):
            corpus.sentences.append(sure)
            corpus.reviews.append(Review(doubtful, rejected, labelled.is_complete))
    return corpus
