"""The steps from corpora to a model."""

import re
from collections.abc import Mapping, Sequence
from pathlib import PurePath
from typing import Any

from spacy.language import Language

from ..corpus import Corpus, learn_forms
from ..engine.lexicon import DICTIONARY, Entry, WordForms
from ..engine.lexicon.entries import Identity
from ..engine.lexicon.listed import listed_entries
from ..engine.model import Metadata, Model, Scheme
from ..errors import VmweError
from ..expression import Listed
from ..languages import MULTILINGUAL
from ..parsing.parse import fold
from ..parsing.pipelines import parser_labels, pipeline_name
from ..settings import Settings
from .context import ContextOptions, fit_head
from .judging import fit_judge
from .learner import Learner
from .sentences import assign_folds

FOLDS = 10

_WORD = re.compile(r"\w+")

Dictionaries = Mapping[str, Sequence[Listed]]


def train(
    corpora: Sequence[Corpus],
    settings: Settings,
    nlp: Language | None = None,
    lang: str | None = None,
    dictionaries: Dictionaries | None = None,
    context: ContextOptions | None = None,
) -> Model:
    """`nlp` is the pipeline that parsed the corpora, if their own parse was set aside.

    `dictionaries` are named lists of expressions and categories, which the model learns how far
    to trust. With `context`, it also learns a head on an encoder.
    """
    if not any(expressions for corpus in corpora for _, expressions in corpus.sentences):
        raise VmweError("the corpus has no annotated expression to learn from")
    lang = lang or (nlp and nlp.lang) or MULTILINGUAL
    dictionaries = dictionaries or {}
    # A parse that is given has good lemmas, and words that no table knows.
    has_table = nlp is not None and settings.mend_lemmas
    forms = learn_forms(corpora, lang, dictionary_words(dictionaries) if has_table else None)
    sentences = assign_folds(corpora, FOLDS, settings.weigh_filtered)
    learner = Learner(sentences, forms, settings, dictionary_entries(dictionaries, forms))
    held_out = list(learner.held_out())
    judge, scores = fit_judge(held_out, settings)
    extractor = learner.extractor()
    head, context_scores = fit_head(held_out, judge, extractor, context) if context else (None, {})
    meta = Metadata(
        lang=lang,
        pipeline=pipeline_name(nlp) if nlp else None,
        pipeline_version=nlp.meta["version"] if nlp else None,
        settings=settings.model_dump(),
        sources=[
            *map(describe, corpora),
            *({"name": name, "entries": len(pairs)} for name, pairs in dictionaries.items()),
        ],
        scores=scores | context_scores,
    )
    parses = [sentence.parse for sentence in learner.sentences]
    scheme = Scheme.learn(parses, parser_labels(nlp) if nlp else ())
    return Model(meta, scheme, extractor, judge, head=head)


def dictionary_words(dictionaries: Dictionaries) -> set[str]:
    rows = (row for rows in dictionaries.values() for row in rows)
    return {word for row in rows for word in _WORD.findall(fold(f"{row.expression} {row.pattern}"))}


def dictionary_entries(dictionaries: Dictionaries, forms: WordForms) -> list[Entry]:
    """Of two entries with the same words, the earlier stays. A rejected one keeps out the later."""
    entries: dict[Identity, Entry] = {}
    for name, rows in dictionaries.items():
        for entry in listed_entries(rows, DICTIONARY, forms):
            entry.dictionary = PurePath(name).stem
            entries.setdefault(entry.identity, entry)
    return list(entries.values())


def describe(corpus: Corpus) -> dict[str, Any]:
    expressions = sum(count * sentences for count, sentences in corpus.tally.items())
    return {"name": corpus.name, "sentences": corpus.tally.total(), "expressions": expressions}
