"""Labelled files as training data, on their own parse or on a pipeline's."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from .engine.lexicon import WordForms
from .errors import VmweError
from .expression import Expression
from .formats.files import UTF8, extension
from .formats.inputs import expand
from .languages import MULTILINGUAL
from .parsing.convert import DOCBIN, ORIGIN, labelled_docs, read_labelled
from .parsing.parse import Parse, fold
from .parsing.pipelines import parsing_components
from .parsing.spans import DEFAULT_KEY, get_expressions


class LabelledParse(NamedTuple):
    parse: Parse
    expressions: list[Expression]
    """Their members are indices into the parse."""


@dataclass(slots=True)
class Corpus:
    """The sentences of one file."""

    name: str
    sentences: list[LabelledParse]
    contractions: Counter[tuple[str, ...]] = field(default_factory=Counter)
    """Multiword tokens, each followed by its words: ("au", "à", "le")."""
    tally: Counter[int] = field(default_factory=Counter)
    """How many of the file's sentences hold each number of expressions."""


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


def learn_forms(corpora: Sequence[Corpus], lang: str = MULTILINGUAL) -> WordForms:
    labelled = [sentence for corpus in corpora for sentence in corpus.sentences]
    return WordForms.learn(
        [parse for parse, _ in labelled],
        [(parse, expression) for parse, expressions in labelled for expression in expressions],
        lang,
        _usual_contractions(corpora),
    )


def _usual_contractions(corpora: Iterable[Corpus]) -> dict[str, list[str]]:
    """The words that the files most often split each multiword token into."""
    spellings = sum((corpus.contractions for corpus in corpora), Counter())
    usual = reversed(spellings.most_common())
    return {whole: parts for (whole, *parts), count in usual if count > 2}


def label_parses(parses: Sequence[Parse], expressions: Iterable[Expression]) -> list[LabelledParse]:
    """Share a Doc's expressions out among its sentences. One that a boundary cuts is lost."""
    labelled = [LabelledParse(parse, []) for parse in parses]
    homes = {
        position: (sentence, i)
        for sentence, parse in enumerate(parses)
        for i, position in enumerate(parse.positions)
    }
    for expression in expressions:
        places = [homes[member] for member in expression.members if member in homes]
        if len({sentence for sentence, _ in places}) == 1:
            members = tuple(i for _, i in places)
            labelled[places[0][0]].expressions.append(expression._replace(members=members))
    return labelled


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
