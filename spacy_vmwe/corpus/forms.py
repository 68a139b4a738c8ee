"""What corpora show about the forms of words."""

from collections import Counter
from collections.abc import Iterable, Sequence

from ..engine.lexicon import WordForms
from ..languages import MULTILINGUAL
from .labelled import Corpus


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
