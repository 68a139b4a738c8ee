"""Read labelled files, on their own parse or on a pipeline's."""

from collections.abc import Iterable
from pathlib import Path, PurePath

from spacy.language import Language
from spacy.tokens import Doc

from ..formats.files import UTF8, extension
from ..formats.inputs import expand
from ..parsing.convert import DOCBIN, ORIGIN, labelled_docs, read_labelled
from ..parsing.parse import Parse, fold
from ..parsing.spans import DEFAULT_KEY, get_expressions
from .labelled import Corpus, LabelledParse, label_parses


def read_corpora(
    paths: Iterable[Path], nlp: Language | None = None, encoding: str = UTF8
) -> list[Corpus]:
    """With `nlp`, a file's own parse is set aside and its text is parsed again."""
    corpora: list[Corpus] = []
    for path in expand(paths):
        if nlp is None and extension(path) != DOCBIN:
            corpora.append(_with_own_parse(path, encoding))
        else:
            corpora += from_docs(labelled_docs(path, nlp, encoding))
    return corpora


def from_docs(docs: Iterable[Doc], key: str = DEFAULT_KEY) -> list[Corpus]:
    """A corpus for each file that the Docs came from."""
    corpora: dict[str, Corpus] = {}
    for doc in docs:
        origin = doc.user_data.get(ORIGIN, "examples")
        corpus = corpora.setdefault(origin, Corpus(PurePath(origin).name, []))
        expressions = get_expressions(doc, key)
        corpus.tally[len(expressions)] += 1
        corpus.sentences += label_parses(Parse.from_doc(doc), expressions)
    return list(corpora.values())


def _with_own_parse(path: Path, encoding: str) -> Corpus:
    corpus = Corpus(path.name, [])
    for sentence in read_labelled(path, encoding):
        corpus.tally[len(sentence.expressions)] += 1
        parse = Parse.from_sentence(sentence)
        corpus.sentences.append(LabelledParse(parse, sentence.expressions))
        for start, (end, row) in sentence.ranges.items():
            whole = fold(sentence.column("FORM", [row])[0])
            corpus.contractions[whole, *parse.forms[start:end]] += 1
    return corpus
