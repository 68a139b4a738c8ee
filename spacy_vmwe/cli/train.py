"""`spacy-vmwe train`."""

import re
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, BadParameter, Option, echo

from ..errors import VmweError
from ..formats.files import UTF8
from ..formats.inputs import expand
from ..formats.labels import index_sentences, read_labels
from ..formats.outputs import check_inputs
from ..formats.wordlist import read_wordlist
from .loading import load_parser, model_folder
from .options import Encoder, Encoding, Lexicon, LexiconEncoding, Pipeline, TrainingPipeline
from .printing import score_lines


def train(
    output: Annotated[Path, Option("--output", "-o", help="The folder to write the model to.")],
    files: Annotated[
        list[Path] | None,
        Argument(help="Annotated .cupt or .spacy files, folders or globs.", show_default=False),
    ] = None,
    pipeline: TrainingPipeline = None,
    preset: Annotated[str | None, Option(help="default, dictionary or paper.")] = None,
    config: Annotated[
        Path | None, Option(help="Settings in a [vmwe] section, such as select's best.cfg.")
    ] = None,
    lexicon: Lexicon = None,
    dictionary: Annotated[
        list[Path] | None,
        Option(help="A list of expressions that the model learns how far to trust. Repeatable."),
    ] = None,
    labels: Annotated[
        list[Path] | None,
        Option(help="A labelled sheet from `matches`, or a folder of them. Repeatable."),
    ] = None,
    text: Annotated[
        list[Path] | None,
        Option(help="Sentences, one a line, for labels that give only their keys. Repeatable."),
    ] = None,
    verbal: Annotated[
        bool,
        Option("--verbal", help="Have the model report other kinds only when asked for them."),
    ] = False,
    context: Annotated[
        bool, Option("--context", help="Also learn to judge with an encoder, when asked to.")
    ] = False,
    encoder: Encoder = None,
    context_words: Annotated[
        int | None,
        Option(min=1, help="Encode only so many words of the corpora, and as many of the sheets."),
    ] = None,
    lang: Annotated[
        str | None, Option(help="The corpus's language code, if there is no pipeline to tell it.")
    ] = None,
    licence: Annotated[
        list[str] | None, Option(help="A source's credit and terms, to record. Repeatable.")
    ] = None,
    test: Annotated[
        Path | None, Option(help="A .cupt file to score the finished model on, for its record.")
    ] = None,
    encoding: Encoding = UTF8,
    lexicon_encoding: LexiconEncoding = UTF8,
) -> None:
    """Train a model on annotated corpora, or on labelled matches of a dictionary."""
    if not (files or labels):
        raise BadParameter("name an annotated corpus, or a sheet with --labels")
    if labels and not pipeline:
        raise BadParameter("--labels needs a --pipeline to parse its sentences")
    if preset and config:
        raise BadParameter("give --preset or --config, not both")
    from ..annotation import Annotator
    from ..corpus import read_corpora
    from ..corpus.reviewed import reviewed_corpus
    from ..engine.context import DEFAULT_ENCODER, EncoderRecord
    from ..engine.model.search import ALL, VERBAL
    from ..engine.model.storage import check_destination
    from ..parsing.convert import read_labelled
    from ..scoring import evaluate
    from ..settings import DEFAULT, Settings

    # Whatever can fail quickly does so before the slow steps.
    settings = Settings.from_file(config) if config else Settings.of(preset or DEFAULT)
    paths, dictionary, labels, text = (
        expand(files or ()),
        dictionary or [],
        expand(labels or ()),
        text or [],
    )
    check_inputs([*paths, *dictionary, *labels, *text, lexicon, config, test], [output])
    check_destination(output)
    listed = read_wordlist(lexicon, lexicon_encoding) if lexicon else []
    dictionaries = {path.name: read_wordlist(path, lexicon_encoding) for path in dictionary}
    sentences = index_sentences(text, encoding)
    sheets = [(path.name, read_labels(path, sentences, lexicon_encoding)) for path in labels]
    nlp = load_parser(pipeline, output) if pipeline else None
    from .. import training
    from ..training.context import ContextOptions

    options = None
    if context or encoder or context_words:
        options = ContextOptions(EncoderRecord.of(encoder or DEFAULT_ENCODER).name, context_words)
    corpora = read_corpora(paths, nlp, encoding)
    corpora += (reviewed_corpus(name, texts, nlp) for name, texts in sheets if nlp)
    model = training.train(corpora, settings, nlp, lang, dictionaries, options)
    model.meta.reports = VERBAL if verbal else ALL
    model.meta.licences = list(filter(None, licence or ()))
    model.add_expressions(listed)
    model.save(output)
    if test:
        score = evaluate(Annotator(model, nlp).label(read_labelled(test, encoding))).scores["mwe"]
        model.meta.scores[test.name] = {name: round(getattr(score, name), 4) for name in "prf"}
        model.save(output)
    echo(f"Wrote {output}: {len(model.entries):,} entries, threshold {model.judge.threshold:.2f}.")
    echo("\n".join(score_lines(model.meta.scores)))


def train_neutral(
    languages: Annotated[list[str], Argument(help="Languages that have a bundled model.")],
    labels: Annotated[Path, Option(help="A folder with the sheets LANG/*.tsv.")],
    text: Annotated[str, Option(help="Their sentences' file, with {} for the language.")],
    output: Annotated[Path, Option("--output", "-o")],
    licence: Annotated[list[str] | None, Option()] = None,
) -> None:
    """Rebuild the language-neutral model that judges users' entries and rare idioms."""
    from ..annotation import Annotator
    from ..corpus.reviewed import reviewed_corpus
    from ..training import neutral

    data = {}
    for lang in languages:
        annotator, sentences = Annotator.load(lang), index_sentences([Path(text.format(lang))])
        sheets = [
            (p.name, read_labels(p, sentences)) for p in sorted((labels / lang).glob("*.tsv"))
        ]
        corpora = [reviewed_corpus(*sheet, annotator.nlp) for sheet in sheets if annotator.nlp]
        data[lang] = annotator.model.extractor.lexicon, corpora
    model = neutral.train_neutral(data)
    model.meta.licences = licence or []
    model.save(output)


def assemble(
    model: Annotated[str, Argument(metavar="DIR|LANG", help="A trained or a bundled model.")],
    output: Annotated[Path, Option("--output", "-o", help="The folder to write the pipeline to.")],
    pipeline: Pipeline = None,
    version: Annotated[
        str | None, Option(help="The new pipeline's version, such as 1.0.0.")
    ] = None,
) -> None:
    """Save a model behind its spaCy pipeline, for `spacy.load` and `spacy package`."""
    if version and re.fullmatch(r"\d+\.\d*[1-9]", version):
        raise VmweError(
            f"write the version in three parts, as {version}.0 or {version}0.0: "
            f"`spacy project` reads {version}0 as the number {version}"
        )
    from ..component.assembly import save_pipeline
    from ..engine.model import Model
    from ..parsing.pipelines import load_pipeline, parser_labels

    check_inputs([model_folder(model)], [output])
    pipeline = pipeline or Model.load(model).meta.pipeline
    if pipeline is None:
        raise VmweError("this model was trained without a pipeline; name one with --pipeline")
    nlp = load_pipeline(pipeline, exclude=["vmwe"])
    check_inputs([nlp.path], [output])
    finder: Any = nlp.add_pipe("vmwe", config={"model": model})
    finder.model.check((), parser_labels(nlp))
    save_pipeline(nlp, output, version)
