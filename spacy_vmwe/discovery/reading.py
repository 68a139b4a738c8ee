"""Read a shard of raw or parsed text as sentences."""

from collections.abc import Iterable, Iterator

from spacy.language import Language
from spacy.tokens import Doc

from ..formats import cupt
from ..formats.documents import Document
from ..formats.pieces import cut_document
from ..parsing.parse import Parse, fold
from ..parsing.reading import Item, read
from ..parsing.surface import Surface
from ..parsing.texts import parse_texts
from ..parsing.tidy import tidy
from ..shards import Shard
from ..shards.reading import items_of
from .words import Fragment, TermSentence, join_tokens


def read_shard(shard: Shard, nlp: Language) -> Iterator[TermSentence]:
    return _read((item for part in shard for item in items_of(part, nlp)), nlp)


def read_texts(texts: Iterable[str | Doc], nlp: Language) -> Iterator[TermSentence]:
    return _read((t if isinstance(t, Doc) else Document(t, {}, 0) for t in texts), nlp)


def parse_pieces(texts: Iterable[str], nlp: Language) -> Iterator[Doc]:
    return parse_texts(nlp, (piece.text for text in texts for piece in _pieces(text, nlp)))


def _read(items: Iterable[Item], nlp: Language) -> Iterator[TermSentence]:
    """What a file has parsed keeps its parse. The pipeline parses the rest."""
    prepared = (piece for item in items for piece in _prepare(item, nlp))
    for item, doc, parses in read(prepared, nlp, keep_parse=True):
        if isinstance(item, cupt.Sentence):
            yield _from_columns(item, parses[0], str(nlp.lang))
        elif doc is not None:
            yield from read_docs([doc], str(nlp.lang))


def _prepare(item: Item, nlp: Language) -> Iterable[Item]:
    if isinstance(item, cupt.Sentence):
        return [item] if item.heads else _pieces(Surface.of(item).text, nlp)
    return (
        [item] if isinstance(item, Doc) and item.has_annotation("DEP") else _pieces(item.text, nlp)
    )


def _pieces(text: str, nlp: Language) -> Iterator[Document]:
    """A term broken across a line, or set with a ligature, counts with the whole ones."""
    plain = tidy(text, str(nlp.lang), keep_spelling=True).text.replace("\n", " ").strip()
    return (piece for piece in cut_document(Document(plain, {}, 0)) if piece.text)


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


def _from_columns(sentence: cupt.Sentence, parse: Parse, lang: str) -> TermSentence:
    tokens = []
    for form, places, space_after in Surface.of(sentence).tokens:
        tokens.append(Fragment(form or cupt.MISSING, places[0], space_after))
        if len(places) > 1 and parse.tags[places[0]] == "ADP":
            # Canonical forms are spelt as the text is: "mettre au point", not "à le point".
            parse.forms[places[0] : places.stop] = [fold(form)] + [""] * (len(places) - 1)
    return join_tokens(tokens, parse, lang)
