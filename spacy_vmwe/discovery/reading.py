"""Read a shard of raw or parsed text as sentences."""

import re
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby, islice
from pathlib import Path
from typing import cast

from spacy.language import Language
from spacy.tokens import Doc, DocBin

from .. import cupt
from ..documents import read_documents
from ..errors import InputError
from ..files import UTF8, extension, open_binary
from ..parse import Parse, fold
from ..pipelines import parse_texts
from ..surface import Surface
from .words import Sentence, Token, join_tokens

# The parser's memory grows with a text's length, so longer texts are parsed in pieces.
PIECE_CHARACTERS = 5_000

_PIECE = re.compile(
    rf".{{1,{PIECE_CHARACTERS}}}\Z"
    rf"|.{{1,{PIECE_CHARACTERS}}}[.!?](?=\s)"
    rf"|.{{1,{PIECE_CHARACTERS}}}\s"
    rf"|.{{{PIECE_CHARACTERS}}}",
    re.DOTALL,
)


@dataclass(frozen=True, slots=True)
class Shard:
    """A file, or its documents from `start` up to `stop`. In CoNLL-U, a sentence is a document."""

    path: Path
    encoding: str = UTF8
    per_line: bool = False
    start: int = 0
    stop: int | None = None


def read_shard(shard: Shard, nlp: Language) -> Iterator[Sentence]:
    """What a file has parsed keeps its parse. The pipeline parses the rest."""
    path, bounds = shard.path, (shard.start, shard.stop)
    if extension(path) in cupt.EXTENSIONS:
        sentences = islice(cupt.read(path, shard.encoding), *bounds)
        for is_parsed, run in groupby(sentences, lambda sentence: bool(sentence.heads)):
            if is_parsed:
                yield from (_from_columns(sentence, str(nlp.lang)) for sentence in run)
            else:
                yield from read_texts((Surface.of(sentence).text for sentence in run), nlp)
    elif extension(path) == ".spacy":
        yield from read_mixed(islice(_read_docbin(path, nlp), *bounds), nlp)
    else:
        documents = islice(read_documents(path, shard.encoding, shard.per_line), *bounds)
        yield from read_texts((document.text for document in documents), nlp)


def read_mixed(texts: Iterable[str | Doc], nlp: Language) -> Iterator[Sentence]:
    for is_parsed, run in groupby(texts, lambda t: isinstance(t, Doc) and t.has_annotation("DEP")):
        if is_parsed:
            yield from read_docs(cast(Iterable[Doc], run), str(nlp.lang))
        else:
            yield from read_texts(map(str, run), nlp)


def read_texts(texts: Iterable[str], nlp: Language) -> Iterator[Sentence]:
    return read_docs(parse_pieces(texts, nlp), str(nlp.lang))


def parse_pieces(texts: Iterable[str], nlp: Language) -> Iterator[Doc]:
    pieces = (piece[0] for text in texts for piece in _PIECE.finditer(" ".join(text.split())))
    return parse_texts(nlp, pieces)


def read_docs(docs: Iterable[Doc], lang: str) -> Iterator[Sentence]:
    for doc in docs:
        spaces = doc.to_array("SPACY").tolist()
        for parse in Parse.from_doc(doc):
            positions = [*parse.positions, len(doc)]
            tokens = [
                Token(word, i, bool(spaces[positions[i]]) or positions[i + 1] > positions[i] + 1)
                for i, word in enumerate(parse.words)
            ]
            yield join_tokens(tokens, parse, lang)


def _from_columns(sentence: cupt.Sentence, lang: str) -> Sentence:
    parse = Parse.from_sentence(sentence)
    tokens = []
    for form, places, space_after in Surface.of(sentence)._tokens:
        tokens.append(Token(form or cupt.MISSING, places[0], space_after))
        if len(places) > 1 and parse.tags[places[0]] == "ADP":
            # Canonical forms are spelt as the text is: "mettre au point", not "à le point".
            parse.forms[places[0] : places.stop] = [fold(form)] + [""] * (len(places) - 1)
    return join_tokens(tokens, parse, lang)


def _read_docbin(path: Path, nlp: Language) -> Iterator[Doc]:
    try:
        with open_binary(path) as file:
            return DocBin().from_bytes(file.read()).get_docs(nlp.vocab)
    except (ValueError, KeyError, TypeError, EOFError, zlib.error):
        raise InputError(f"{path}: not a DocBin, or a damaged one") from None
