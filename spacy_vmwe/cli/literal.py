"""`spacy-vmwe train-literal`."""

import re
from collections import Counter
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..formats.labels import index_sentences, read_labels
from ..formats.magpie import read_magpie
from .loading import load_parser

_ENGLISH = "en"


def train_literal(
    languages: Annotated[list[str], Argument(help="Languages that have a bundled model.")],
    magpie: Annotated[list[Path], Option(help="A table of MAGPIE's uses. Repeatable.")],
    labels: Annotated[Path, Option(help="A folder with the sheets LANG/*.tsv.")],
    text: Annotated[str, Option(help="Their sentences' file, with {} for the language.")],
    output: Annotated[Path, Option("--output", "-o")],
    vectors: Annotated[str, Option(help="The pipeline for English vectors.")] = "en_core_web_lg",
    licence: Annotated[list[str] | None, Option()] = None,
) -> None:
    """Rebuild the check for literal uses that all languages share, and its word vectors."""
    from ..annotation import Annotator
    from ..corpus.reviewed import reviewed_corpus
    from ..engine.context import DEFAULT_ENCODER, EncoderRecord
    from ..engine.context.literal import LiteralRecord
    from ..training import literal
    from ..training.meanings import Space, shortened

    encoder = EncoderRecord.of(DEFAULT_ENCODER)
    uses: list[literal.Use] = []
    spaces = {}
    for lang in dict.fromkeys([_ENGLISH, *languages]):
        annotator, sentences = Annotator.load(lang), index_sentences([Path(text.format(lang))])
        model, nlp = annotator.model, annotator.nlp
        assert nlp is not None
        paths = sorted((labels / lang).glob("*.tsv"))
        sheets = [reviewed_corpus(path.name, read_labels(path, sentences), nlp) for path in paths]
        uses += literal.sheet_uses(model, sheets)
        if lang == _ENGLISH:
            texts = literal.thinned(row for path in magpie for row in read_magpie(path))
            uses += literal.magpie_uses(model, reviewed_corpus(literal.MAGPIE, texts, nlp))
            nlp = load_parser(vectors)
        counts = Counter(re.findall(r"\w+", " ".join(sentences.values())))
        spaces[lang] = Space.of(nlp.vocab, [word for word, _ in counts.most_common()])
    meanings = {lang: shortened(space, spaces[_ENGLISH]) for lang, space in spaces.items()}
    criteria = literal.fit_criteria(uses, meanings, encoder)
    output.mkdir(parents=True, exist_ok=True)
    for parts in (meanings, criteria):
        for name, part in parts.items():
            part.save(output, name)
    LiteralRecord(encoder=encoder, sources=literal.tally(uses), licences=licence or []).save(output)
