"""The steps from corpora to a model."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import PurePath
from typing import Any

from spacy.language import Language

from ..corpus import Corpus, learn_forms
from ..engine.lexicon import DICTIONARY, Entry, WordForms
from ..engine.lexicon.listed import listed_entries
from ..engine.model import Metadata, Model, Scheme
from ..errors import VmweError
from ..languages import MULTILINGUAL
from ..parsing.pipelines import parser_labels, pipeline_name
from ..settings import Settings
from .examples import Learner, assign_folds
from .judging import fit_judge

FOLDS = 10

Dictionaries = Mapping[str, Sequence[tuple[str, str | None]]]


def train(
    corpora: Sequence[Corpus],
    settings: Settings,
    nlp: Language | None = None,
    lang: str | None = None,
    dictionaries: Dictionaries | None = None,
) -> Model:
    """`nlp` is the pipeline that parsed the corpora, if their own parse was set aside.

    `dictionaries` are named lists of expressions and categories, which the model learns how far
    to trust.
    """
    if not any(expressions for corpus in corpora for _, expressions in corpus.sentences):
        raise VmweError("the corpus has no annotated expression to learn from")
    lang = lang or (nlp and nlp.lang) or MULTILINGUAL
    dictionaries = dictionaries or {}
    forms = learn_forms(corpora, lang)
    listed = dictionary_entries(dictionaries, forms)
    learner = Learner(assign_folds(corpora, FOLDS), forms, settings, listed)
    judge, scores = fit_judge(list(learner.held_out()), settings)
    extractor = learner.extractor()
    meta = Metadata(
        lang=lang,
        pipeline=pipeline_name(nlp) if nlp else None,
        pipeline_version=nlp.meta["version"] if nlp else None,
        settings=asdict(settings),
        sources=[
            *map(describe, corpora),
            *({"name": name, "entries": len(pairs)} for name, pairs in dictionaries.items()),
        ],
        scores={"cross-validation": scores},
    )
    parses = [sentence.parse for sentence in learner.sentences]
    return Model(meta, Scheme.learn(parses, parser_labels(nlp) if nlp else ()), extractor, judge)


def dictionary_entries(dictionaries: Dictionaries, forms: WordForms) -> list[Entry]:
    """Of two entries with the same words, the earlier stays."""
    entries: dict[tuple[str | int, ...], Entry] = {}
    for name, pairs in dictionaries.items():
        for entry in listed_entries(pairs, DICTIONARY, forms):
            entry.dictionary = PurePath(name).stem
            entries.setdefault((*entry.lemmas, *entry.slots), entry)
    return list(entries.values())


def describe(corpus: Corpus) -> dict[str, Any]:
    expressions = sum(count * sentences for count, sentences in corpus.tally.items())
    return {"name": corpus.name, "sentences": corpus.tally.total(), "expressions": expressions}
