"""spaCy's entry points. Every `spacy.blank()` imports this module, so it imports little."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.training import Example
from spacy.util import registry

from .parsing.spans import DEFAULT_KEY, register_extensions

register_extensions()


@Language.factory(
    "vmwe",
    # It needs token.pos too, but an attribute ruler, which sets it in English, does not say so.
    requires=["token.lemma", "token.dep", "token.head"],
    assigns=["doc.spans"],
    default_config={
        "model": None,
        "lexicon": None,
        "encoding": "utf-8",
        "spans_key": DEFAULT_KEY,
        "threshold": None,
        "unseen": True,
        "categories": None,
        "context": False,
        "scorer": {"@scorers": "spacy_vmwe.Scorer.v1"},
    },
    default_score_weights={"spans_vmwe_f": 1.0, "spans_vmwe_p": 0.0, "spans_vmwe_r": 0.0},
)
def make_vmwe(
    nlp: Language,
    name: str,
    model: str | None,
    lexicon: str | list[str] | None,
    encoding: str,
    spans_key: str,
    threshold: float | None,
    unseen: bool,
    categories: str | list[str] | None,
    context: bool | str,
    scorer: Callable[..., dict[str, Any]] | None,
) -> Pipe:
    from .component.finder import VmweFinder

    return VmweFinder(
        nlp,
        name,
        model=model,
        lexicon=lexicon,
        encoding=encoding,
        spans_key=spans_key,
        threshold=threshold,
        unseen=unseen,
        categories=categories,
        context=context,
        scorer=scorer,
    )


def make_scorer() -> Callable[..., dict[str, Any]]:
    from .component.scorer import score_examples

    return score_examples


def make_corpus_reader(
    path: Path | None, encoding: str = "utf-8"
) -> Callable[[Language], Iterator[Example]]:
    """Examples from .cupt or .spacy files: raw text for a pipeline that parses, else parsed."""
    from .corpus.examples import example_reader

    return example_reader(path, encoding)


def make_given_parse() -> Callable[[Language], Language]:
    """For a pipeline without a parser: `spacy evaluate` hands it the corpus's own parse."""
    from .corpus.examples import evaluating_on_given_parse

    return evaluating_on_given_parse


registry.callbacks.register("spacy_vmwe.GivenParse.v1", func=make_given_parse)
registry.scorers.register("spacy_vmwe.Scorer.v1", func=make_scorer)
registry.readers.register("spacy_vmwe.Corpus.v1", func=make_corpus_reader)
