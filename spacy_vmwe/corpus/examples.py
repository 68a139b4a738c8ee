"""Labelled files as Examples, for spaCy's own commands."""

from collections.abc import Iterator
from pathlib import Path

from spacy.language import Language
from spacy.training import Example

from ..errors import VmweError
from ..formats.files import UTF8
from ..formats.inputs import expand
from ..parsing.convert import labelled_docs
from ..parsing.pipelines import parsing_components
from ..parsing.spans import DEFAULT_KEY


def read_examples(nlp: Language, path: Path | None, encoding: str = UTF8) -> Iterator[Example]:
    """For `spacy train`. A pipeline that parses gets raw text, any other the file's parse."""
    if path is None:
        raise VmweError("no corpus was named; pass --paths.train and --paths.dev")
    parses = bool(parsing_components(nlp))
    configs = map(nlp.get_pipe_config, nlp.component_names)
    keys = {config["spans_key"] for config in configs if config.get("factory") == "vmwe"}
    for file in expand([Path(path)]):
        for gold in labelled_docs(file, nlp if parses else None, encoding, nlp.vocab):
            for key in keys - gold.spans.keys() if DEFAULT_KEY in gold.spans else ():
                gold.spans[key] = list(gold.spans[DEFAULT_KEY])
            predicted = nlp.make_doc(gold.text) if parses else gold.copy()
            predicted.spans.clear()
            yield Example(predicted, gold)
