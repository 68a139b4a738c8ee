"""Read a shard of raw or parsed text as sentences."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import cast

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training.batchers import minibatch_by_words

from ..formats import cupt
from ..formats.documents import Document
from ..formats.pieces import MAX_CHARACTERS, cut_document
from ..parsing.parse import Parse, fold
from ..parsing.pipelines import parse_texts
from ..parsing.surface import Surface
from ..shards import Rows, Shard, Texts
from .words import Fragment, TermSentence, join_tokens


def read_shard(shard: Shard, nlp: Language) -> Iterator[TermSentence]:
    """What a file has parsed keeps its parse. The pipeline parses the rest."""
    for part in shard:
        if isinstance(part, Texts):
            yield from read_texts((document.text for document in part.documents), nlp)
        elif isinstance(part, Rows):
            for is_parsed, run in groupby(part.sentences(), lambda sentence: bool(sentence.heads)):
                if is_parsed:
                    yield from (_from_columns(sentence, str(nlp.lang)) for sentence in run)
                else:
                    yield from read_texts((Surface.of(sentence).text for sentence in run), nlp)
        else:
            yield from read_mixed(part.docs(nlp.vocab), nlp)


def read_mixed(texts: Iterable[str | Doc], nlp: Language) -> Iterator[TermSentence]:
    for is_parsed, run in groupby(texts, lambda t: isinstance(t, Doc) and t.has_annotation("DEP")):
        if is_parsed:
            yield from read_docs(cast(Iterable[Doc], run), str(nlp.lang))
        else:
            yield from read_texts(map(str, run), nlp)


def read_texts(texts: Iterable[str], nlp: Language) -> Iterator[TermSentence]:
    return read_docs(parse_pieces(texts, nlp), str(nlp.lang))


def parse_pieces(texts: Iterable[str], nlp: Language) -> Iterator[Doc]:
    documents = (Document(" ".join(text.split()), {}, 0) for text in texts)
    pieces = (piece.text for document in documents for piece in cut_document(document))
    # The parser's memory grows with a batch's length.
    for batch in minibatch_by_words(filter(None, pieces), size=MAX_CHARACTERS):
        yield from parse_texts(nlp, batch)


def read_docs(docs: Iterable[Doc], lang: str) -> Iterator[TermSentence]:
    for doc in docs:
        spaces = doc.to_array("SPACY").tolist()
        for parse in Parse.from_doc(doc):
            positions = [*parse.positions, len(doc)]
            tokens = [
                Fragment(word, i, bool(spaces[positions[i]]) or positions[i + 1] > positions[i] + 1)
                for i, word in enumerate(parse.words)
            ]
            yield join_tokens(tokens, parse, lang)


def _from_columns(sentence: cupt.Sentence, lang: str) -> TermSentence:
    parse = Parse.from_sentence(sentence)
    tokens = []
    for form, places, space_after in Surface.of(sentence).tokens:
        tokens.append(Fragment(form or cupt.MISSING, places[0], space_after))
        if len(places) > 1 and parse.tags[places[0]] == "ADP":
            # Canonical forms are spelt as the text is: "mettre au point", not "à le point".
            parse.forms[places[0] : places.stop] = [fold(form)] + [""] * (len(places) - 1)
    return join_tokens(tokens, parse, lang)
