"""Train the language-neutral judge of users' entries.

Each corpus's expressions are listed as a user would type them, and then looked for in it. The
judge sees no word, so it learns only how the members of an expression hang together.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace

from ..corpus import Corpus, learn_forms
from ..engine.candidates import Candidate, Conditions, Extractor
from ..engine.lexicon import Lexicon, WordForms
from ..engine.lexicon.attested import analyse, learn_entries
from ..engine.lexicon.listed import listed_entries
from ..engine.model import Metadata, Model, Scheme
from ..expression import USER
from ..parsing.parse import Parse
from ..settings import Settings
from .examples import Sentence, assign_folds
from .judging import fit_judge
from .trainer import FOLDS, describe

# One sentence in this many is also shown without its tree, and one without tags either.
_STRIPPED = 6

Found = tuple[Sentence, Sequence[Candidate]]


def train_neutral(corpora: Mapping[str, Sequence[Corpus]]) -> Model:
    """`corpora` are by language code."""
    settings = Settings.of("neutral")
    examples = [found for lang in corpora for found in _examples(corpora[lang], lang)]
    judge, _ = fit_judge(examples, settings)
    sources = [{**describe(corpus), "lang": lang} for lang in corpora for corpus in corpora[lang]]
    extractor = Extractor(Lexicon((), WordForms()), Conditions())
    return Model(Metadata(settings=asdict(settings), sources=sources), Scheme(), extractor, judge)


def _examples(corpora: Sequence[Corpus], lang: str) -> Iterator[Found]:
    sentences, forms = assign_folds(corpora, FOLDS), learn_forms(corpora, lang)
    labelled = [(s.parse, expression) for s in sentences for expression in s.expressions]
    types = learn_entries(analyse(labelled, forms, repair=True), forms)
    entries = list(listed_entries(((t.canonical, t.category) for t in types), USER, forms))
    extract = Extractor(Lexicon(entries, forms), Conditions())
    # People list an expression to have it found, so those that are mostly literal mislead.
    balance: Counter[str] = Counter()
    for sentence in sentences:
        for candidate in extract(sentence.parse):
            if candidate.pieces == 1:
                balance[candidate.key] += 1 if sentence.label(candidate)[0] else -2
    extract = Extractor(Lexicon((e for e in entries if balance[e.key] >= 0), forms), Conditions())
    for i, sentence in enumerate(sentences):
        parses = [sentence.parse]
        if i % _STRIPPED < 2:
            parses.append(_stripped(sentence.parse, keep_tags=i % _STRIPPED == 0))
        for parse in parses:
            candidates = [c for c in extract(parse) if not (c.is_verbatim and any(parse.tags))]
            found = {candidate.members for candidate in candidates}
            expressions = [e for e in sentence.expressions if e.members in found]
            yield Sentence(parse, expressions, sentence.fold, 1.0), candidates


def _stripped(parse: Parse, keep_tags: bool) -> Parse:
    blank = [""] * len(parse.words)
    tags = parse.tags if keep_tags else blank
    return replace(parse, tags=tags, deps=blank, heads=list(range(len(blank))), _children=None)
