"""A parsed Doc as .cupt sentences. spacy-conll writes their ten CoNLL-U columns."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from spacy.tokens import Doc
from spacy_conll import ConllFormatter

from ..expression import Expression
from ..formats import cupt
from ..formats.files import STANDARD_STREAM, name_of
from .parse import Parse
from .surface import Surface

_ID, _XPOS, _FEATS, _HEAD, _DEPREL = map(
    cupt.CONLLU_COLUMNS.index, ("ID", "XPOS", "FEATS", "HEAD", "DEPREL")
)
_METADATA = re.compile(r"#\s*(source_sent_id|sent_id|text)\s*=(.*)")
_ATTRIBUTES: list[int | str] = ["HEAD", "DEP", "LEMMA", "POS", "TAG", "MORPH"]


def to_sentences(
    doc: Doc, expressions: Sequence[Expression], path: Path, name: str
) -> Iterator[cupt.Sentence]:
    """A Doc's sentences, labelled. `name` identifies the Doc among those of the file at `path`."""
    starting = defaultdict(list)
    for expression in expressions:
        starting[expression.members[0]].append(expression)
    values = doc.to_array(_ATTRIBUTES).view(np.int64)
    for number, parse in enumerate(Parse.from_doc(doc), 1):
        # CoNLL-U has no line for white space, so any kind counts as the space after a word.
        spaces = [
            bool(doc[i].whitespace_) or i + 1 == len(doc) or doc[i + 1].is_space
            for i in parse.positions
        ]
        text = "".join(word + " " * space for word, space in zip(parse.words, spaces, strict=True))
        comments = [_source_sent_id(path, f"{name}-{number}"), f"# text = {_plain(text)}"]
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


def with_metadata(sentence: cupt.Sentence) -> cupt.Sentence:
    """A CoNLL-U sentence with the two comments that .cupt requires."""
    known = {m[1]: m[2] for m in map(_METADATA.match, sentence.comments) if m}
    comments = list(sentence.comments)
    if "source_sent_id" not in known:
        name = known.get("sent_id", "").strip() or str(sentence.line)
        comments.append(_source_sent_id(sentence.path, name))
    if "text" not in known:
        comments.append(f"# text = {Surface.of(sentence).text}")
    return replace(sentence, comments=comments)


def _rows(doc: Doc, parse: Parse, spaces: list[bool], values: Any) -> list[cupt.Row]:
    values[:, 0] = np.subtract(parse.heads, range(len(spaces)))
    sentence = Doc(doc.vocab, words=parse.words, spaces=spaces)
    attributes = _ATTRIBUTES if parse.is_parsed else _ATTRIBUTES[2:]
    sentence.from_array(attributes, values[:, -len(attributes) :].astype(np.uint64))
    if not parse.is_parsed:
        starts: Any = np.where(np.arange(len(spaces)) == 0, 1, -1)
        sentence.from_array(["SENT_START"], starts.astype(np.uint64))
    rows, root = [], next((i for i, head in enumerate(parse.heads) if head == i), 0)
    for word, token in enumerate(chain.from_iterable(_formatter()(sentence)._.conll)):
        row = [_plain(str(value)) or cupt.MISSING for value in token.values()]
        row[_XPOS], row[_FEATS] = _without_spaces(row[_XPOS]), _sorted_features(row[_FEATS])
        # spacy-conll numbers from 1 again after each root, and has no way to say "no tree".
        row[_ID], head = str(word + 1), parse.heads[word]
        if not parse.is_parsed:
            row[_HEAD] = cupt.MISSING
        elif word == root:
            row[_HEAD], row[_DEPREL] = "0", "root"
        else:
            # A tree has one root.
            row[_HEAD] = str((root if head == word else head) + 1)
            row[_DEPREL] = "dep" if row[_DEPREL] == "root" else row[_DEPREL]
        rows.append(row)
    return rows


@cache
def _formatter() -> Any:
    return ConllFormatter(conversion_maps={"DEPREL": {"ROOT": "root"}}, disable_pandas=True)


def _sorted_features(features: str) -> str:
    """spaCy puts NumType before Number, but CoNLL-U sorts without regard to case."""
    pairs = (feature.partition("=") for feature in sorted(features.split("|"), key=str.lower))
    return "|".join(
        name + sign + ",".join(sorted(values.split(","), key=str.lower))
        for name, sign, values in pairs
    )


def _source_sent_id(path: Path, name: str) -> str:
    source = "." if path == STANDARD_STREAM else _without_spaces(name_of(path))
    return f"# source_sent_id = . {source} {_without_spaces(name)}"


def _plain(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.split()))


def _without_spaces(text: str) -> str:
    return "_".join(text.split())
