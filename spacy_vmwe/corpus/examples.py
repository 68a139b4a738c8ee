"""Labelled files as Examples, for spaCy's own commands."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..errors import VmweError
from ..formats.files import UTF8
from ..formats.inputs import expand
from ..parsing.convert import labelled_docs
from ..parsing.pipelines import can_parse
from ..parsing.spans import DEFAULT_KEY


def read_examples(nlp: Language, path: Path | None, encoding: str = UTF8) -> Iterator[Example]:
    """For `spacy train`. A pipeline that parses gets raw text, any other the file's parse."""
    return _examples(nlp, _references(nlp, path, encoding))


def example_reader(path: Path | None, encoding: str) -> Callable[[Language], Iterator[Example]]:
    """It parses the corpus once, and first: `spacy debug data` goes on to reset the parser."""

    @lru_cache(maxsize=1)
    def references(nlp: Language) -> list[Doc]:
        return list(_references(nlp, path, encoding))

    return lambda nlp: _examples(nlp, references(nlp))


def _references(nlp: Language, path: Path | None, encoding: str) -> Iterator[Doc]:
    if path is None:
        raise VmweError("no corpus was named; pass --paths.train and --paths.dev")
    parser = nlp if can_parse(nlp) else None
    configs = map(nlp.get_pipe_config, nlp.component_names)
    keys = {config["spans_key"] for config in configs if config.get("factory") == "vmwe"}
    for file in expand([Path(path)]):
        for gold in labelled_docs(file, parser, encoding, nlp.vocab):
            for key in keys - gold.spans.keys() if DEFAULT_KEY in gold.spans else ():
                gold.spans[key] = list(gold.spans[DEFAULT_KEY])
            yield gold


def _examples(nlp: Language, references: Iterable[Doc]) -> Iterator[Example]:
    parses = can_parse(nlp)
    for gold in references:
        yield Example(nlp.make_doc(gold.text) if parses else _without_spans(gold), gold)


def evaluating_on_given_parse(nlp: Language) -> Language:
    """`spacy evaluate` has a reader of its own, which gives a pipeline nothing but raw text."""
    nlp.evaluate = partial(_evaluate, nlp)  # type: ignore[method-assign]
    return nlp


def _evaluate(nlp: Language, examples: Iterable[Example], **options: Any) -> dict[str, Any]:
    if not can_parse(nlp):
        examples = [
            eg if eg.x.has_annotation("LEMMA") else Example(_without_spans(eg.y), eg.y)
            for eg in examples
        ]
    return Language.evaluate(nlp, examples, **options)


def _without_spans(doc: Doc) -> Doc:
    copy = doc.copy()
    copy.spans.clear()
    return copy
