"""A parsed Doc as .cupt sentences. spacy-conll writes their ten CoNLL-U columns."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from spacy.tokens import Doc
from spacy_conll import ConllFormatter

from ..expression import Expression
from ..formats import cupt
from ..formats.files import STANDARD_STREAM
from .parse import Parse

_ID, _HEAD = map(cupt.CONLLU_COLUMNS.index, ("ID", "HEAD"))
_ATTRIBUTES: list[int | str] = ["HEAD", "DEP", "LEMMA", "POS", "TAG", "MORPH"]


def to_sentences(
    doc: Doc, expressions: Sequence[Expression], path: Path, name: str
) -> Iterator[cupt.Sentence]:
    """A Doc's sentences, labelled. `name` identifies the Doc among those of the file at `path`."""
    starting = defaultdict(list)
    for expression in expressions:
        starting[expression.members[0]].append(expression)
    source = "." if path == STANDARD_STREAM else _without_spaces(path)
    values = doc.to_array(_ATTRIBUTES).view(np.int64)
    for number, parse in enumerate(Parse.from_doc(doc), 1):
        # CoNLL-U has no line for white space, so any kind counts as the space after a word.
        spaces = [
            bool(doc[i].whitespace_) or i + 1 == len(doc) or doc[i + 1].is_space
            for i in parse.positions
        ]
        text = "".join(word + " " * space for word, space in zip(parse.words, spaces, strict=True))
        comments = [
            f"# source_sent_id = . {source} {name}-{number}",
            f"# text = {' '.join(text.split())}",
        ]
        rows = _rows(doc, parse, spaces, values[parse.positions])
        sentence = cupt.Sentence.from_rows(cupt.CONLLU_COLUMNS, comments, rows, path, 1)
        word_at = {position: word for word, position in enumerate(parse.positions)}
        sentence.expressions = [
            expression._replace(members=tuple(word_at[i] for i in expression.members))
            for position in parse.positions
            for expression in starting.get(position, ())
            if all(i in word_at for i in expression.members)
        ]
        yield sentence


def _rows(doc: Doc, parse: Parse, spaces: list[bool], values: Any) -> list[cupt.Row]:
    values[:, 0] = np.subtract(parse.heads, range(len(spaces)))
    sentence = Doc(doc.vocab, words=parse.words, spaces=spaces)
    attributes = _ATTRIBUTES if parse.is_parsed else _ATTRIBUTES[2:]
    sentence.from_array(attributes, values[:, -len(attributes) :].astype(np.uint64))
    if not parse.is_parsed:
        starts: Any = np.where(np.arange(len(spaces)) == 0, 1, -1)
        sentence.from_array(["SENT_START"], starts.astype(np.uint64))
    rows = []
    for word, token in enumerate(chain.from_iterable(_formatter()(sentence)._.conll)):
        row = [" ".join(str(value).split()) or cupt.MISSING for value in token.values()]
        # spacy-conll numbers from 1 again after each root, and has no way to say "no tree".
        head = parse.heads[word]
        row[_ID], row[_HEAD] = str(word + 1), str(head + 1 if head != word else 0)
        if not parse.is_parsed:
            row[_HEAD] = cupt.MISSING
        rows.append(row)
    return rows


@cache
def _formatter() -> Any:
    return ConllFormatter(conversion_maps={"DEPREL": {"ROOT": "root"}}, disable_pandas=True)


def _without_spaces(path: Path) -> str:
    return "_".join(path.as_posix().encode(errors="replace").decode().split())
