"""`spacy-vmwe fetch` and `convert`: get a corpus, and parse it once for several runs."""

from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

from ..formats.files import UTF8
from ..formats.inputs import expand
from ..formats.outputs import check_file, check_inputs
from .loading import load_parser
from .options import Encoding, TrainingPipeline


def fetch(
    source: Annotated[str, Argument(help="An address or a folder that holds LANG/train.cupt.")],
    lang: Annotated[str, Argument(help="The language's folder there, such as FR.")],
    output: Annotated[Path, Option("--output", "-o", help="The folder to write.")],
) -> None:
    """Gather and check one language of a PARSEME release."""
    from ..formats import parseme

    parseme.fetch(source, lang, output)


def convert(
    files: Annotated[list[Path], Argument(help="Annotated .cupt files, folders or globs.")],
    output: Annotated[Path, Option("--output", "-o", help="The .spacy file to write.")],
    pipeline: TrainingPipeline = None,
    without: Annotated[
        list[str] | None,
        Option(metavar="CATEGORY", help="Drop the labels of this category. Repeatable."),
    ] = None,
    encoding: Encoding = UTF8,
) -> None:
    """Save annotated corpora as a DocBin, so that they are parsed only once."""
    from ..parsing.convert import DOCBIN, labelled_docs, without_categories, write_docs

    if output.suffix != DOCBIN:
        raise BadParameter(f"the name must end in {DOCBIN}", param_hint="--output")
    paths = expand(files)
    check_inputs(paths, [output])
    check_file(output)
    nlp = load_parser(pipeline, output) if pipeline else None
    docs = (doc for path in paths for doc in labelled_docs(path, nlp, encoding))
    write_docs((without_categories(doc, without) if without else doc for doc in docs), output)
