"""Train the judge that all languages share, of users' entries and of rare idioms.

It sees no word of the entry, so it learns only what a well-formed match of one is worth.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ..corpus import Corpus
from ..engine.candidates import Candidate, Conditions, Extractor
from ..engine.lexicon import Lexicon, WordForms
from ..engine.model import Metadata, Model, Scheme
from ..expression import is_verbal
from ..parsing.parse import Parse
from ..settings import Settings
from .alignment import align
from .judging import fit_judge
from .sentences import TrainingSentence, assign_folds
from .trainer import FOLDS, describe

# One sentence in this many is also shown without its tree, and one without tags either.
_STRIPPED = 8

Found = tuple[TrainingSentence, Sequence[Candidate]]


def train_neutral(languages: Mapping[str, tuple[Lexicon, Sequence[Corpus]]]) -> Model:
    """Each language has a lexicon, whose graded entries are looked for in its corpora."""
    settings = Settings.of("neutral")
    examples = [found for language in languages.values() for found in _examples(*language)]
    judge, scores = fit_judge(examples, settings)
    sources = [
        {**describe(corpus), "lang": lang}
        for lang, (_, corpora) in languages.items()
        for corpus in corpora
    ]
    meta = Metadata(settings=settings.model_dump(), sources=sources, scores=scores)
    return Model(meta, Scheme(), Extractor(Lexicon((), WordForms()), Conditions()), judge)


def _examples(lexicon: Lexicon, corpora: Sequence[Corpus]) -> Iterator[Found]:
    entries = [
        replace(entry, frequency=0, matches=0.0, forms={}, profile={})
        for entry in lexicon
        if entry.literal and is_verbal(entry.category)
    ]
    extract = Extractor(Lexicon(entries, lexicon.forms), Conditions())
    sentences = align(assign_folds(corpora, FOLDS), extract).sentences
    sentences += [
        sentence._replace(parse=_stripped(sentence.parse, keep_tags=i % _STRIPPED == 0))
        for i, sentence in enumerate(sentences)
        if i % _STRIPPED < 2
    ]
    for sentence, candidates in zip(sentences, extract([s.parse for s in sentences]), strict=True):
        found = {candidate.members for candidate in candidates}
        expressions = [
            e for e in sentence.expressions if e.members in found and is_verbal(e.category)
        ]
        yield sentence._replace(expressions=expressions), candidates


def _stripped(parse: Parse, keep_tags: bool) -> Parse:
    blank = [""] * len(parse.words)
    tags = parse.tags if keep_tags else blank
    return replace(parse, tags=tags, deps=blank, heads=list(range(len(blank))), _children=None)
