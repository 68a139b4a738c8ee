"""The output formats. Each turns annotated documents into pieces of text."""

import json
from collections.abc import Callable, Iterable, Iterator

from .. import cupt
from .results import Annotated

Format = Callable[[Iterable[Annotated]], Iterator[str]]


def as_text(documents: Iterable[Annotated]) -> Iterator[str]:
    for document in documents:
        yield f"{document.text}\n"
        for expression in document.expressions:
            words = " ".join(document.text[a:b] for a, b in document.offsets(expression))
            yield f"  {expression.lemma}\t{expression.category}\t{expression.score:.2f}\t{words}\n"
        yield "\n"


def as_cupt(documents: Iterable[Annotated]) -> Iterator[str]:
    columns = None
    for document in documents:
        for sentence, expressions in document.sentences():
            yield cupt.serialize(sentence, expressions, header=sentence.columns != columns)
            columns = sentence.columns


def as_jsonl(documents: Iterable[Annotated]) -> Iterator[str]:
    for document in documents:
        found = [
            {
                "lemma": expression.lemma,
                "category": expression.category,
                "score": expression.score,
                "source": expression.source,
                "members": document.offsets(expression),
            }
            for expression in document.expressions
        ]
        fields = {**document.fields, "text": document.text, "vmwes": found}
        yield f"{json.dumps(fields, ensure_ascii=False)}\n"


FORMATS: dict[str, Format] = {"text": as_text, "cupt": as_cupt, "jsonl": as_jsonl}
EXTENSIONS = {".jsonl": "jsonl", **dict.fromkeys(cupt.EXTENSIONS, "cupt")}
