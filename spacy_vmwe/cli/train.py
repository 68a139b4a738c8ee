"""`spacy-vmwe train`."""

import re
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, BadParameter, Option, echo

from ..errors import VmweError
from ..formats.files import UTF8
from ..formats.inputs import expand
from ..formats.outputs import check_inputs
from ..formats.wordlist import read_wordlist
from .loading import load_parser, model_folder
from .options import Corpora, Encoding, Lexicon, LexiconEncoding, Pipeline, TrainingPipeline
from .printing import score_lines


def train(
    files: Corpora,
    output: Annotated[Path, Option("--output", "-o", help="The folder to write the model to.")],
    pipeline: TrainingPipeline = None,
    preset: Annotated[str | None, Option(help="default or paper.")] = None,
    config: Annotated[
        Path | None, Option(help="Settings in a [vmwe] section, such as select's best.cfg.")
    ] = None,
    lexicon: Lexicon = None,
    dictionary: Annotated[
        list[Path] | None,
        Option(help="A list of expressions that the model learns how far to trust. Repeatable."),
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
    """Train a model on annotated corpora."""
    if preset and config:
        raise BadParameter("give --preset or --config, not both")
    from ..annotation import Annotator
    from ..corpus import read_corpora
    from ..engine.model.storage import check_destination
    from ..parsing.convert import read_labelled
    from ..scoring import evaluate
    from ..settings import DEFAULT, Settings

    # Whatever can fail quickly does so before the slow steps.
    settings = Settings.from_file(config) if config else Settings.of(preset or DEFAULT)
    paths, dictionary = expand(files), dictionary or []
    check_inputs([*paths, *dictionary, lexicon, config, test], [output])
    check_destination(output)
    listed = read_wordlist(lexicon, lexicon_encoding) if lexicon else []
    dictionaries = {path.name: read_wordlist(path, lexicon_encoding) for path in dictionary}
    nlp = load_parser(pipeline, output) if pipeline else None
    from .. import training

    model = training.train(read_corpora(paths, nlp, encoding), settings, nlp, lang, dictionaries)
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
    corpora: Annotated[list[str], Argument(help="Parsed corpora, each as LANG=FILE.")],
    output: Annotated[Path, Option("--output", "-o")],
    licence: Annotated[list[str] | None, Option()] = None,
) -> None:
    """Rebuild the language-neutral model that judges users' entries."""
    from ..corpus import read_corpora
    from ..training import neutral

    pairs = (corpus.partition("=") for corpus in corpora)
    model = neutral.train_neutral({lang: read_corpora([Path(file)]) for lang, _, file in pairs})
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
