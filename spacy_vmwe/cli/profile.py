"""`spacy-vmwe profile`."""

from pathlib import Path
from typing import Annotated

from typer import BadParameter, Option

from ..errors import VmweError
from ..formats.files import STANDARD_STREAM, UTF8, extension
from ..formats.inputs import expand
from ..formats.outputs import check_outputs, is_stream, writing
from ..formats.sheets import SHEETS, write_sheet
from ..languages import MULTILINGUAL
from .loading import load_parser
from .options import Corpora, Encoding, TrainingPipeline

_PAGES = (".html", ".htm")


def profile(
    files: Corpora,
    outputs: Annotated[
        list[Path] | None,
        Option(
            "--output",
            "-o",
            help="An .html page, or a .tsv or .csv table. Repeatable. By default, the table "
            "is printed.",
        ),
    ] = None,
    lang: Annotated[
        str | None, Option(help="The corpus's language code, for better canonical forms.")
    ] = None,
    pipeline: TrainingPipeline = None,
    min_count: Annotated[int, Option(min=1, help="Leave out rarer expressions.")] = 1,
    lines: Annotated[int, Option(min=1, help="Concordance lines for each expression.")] = 100,
    encoding: Encoding = UTF8,
) -> None:
    """Show how each expression of an annotated corpus varies."""
    outputs = outputs or [STANDARD_STREAM]
    for output in outputs:
        if not is_stream(output) and extension(output) not in _PAGES + SHEETS:
            raise BadParameter("the name must end in .html, .tsv or .csv", param_hint="--output")
    paths = expand(files)
    check_outputs(outputs, paths)
    from ..inspection.profiles import COLUMNS, profile_corpora, read_quoted, to_page

    nlp = load_parser(pipeline, *outputs) if pipeline else None
    quoted = read_quoted(paths, nlp, encoding)
    lang = (lang or (nlp and nlp.lang) or MULTILINGUAL).lower()
    everything = profile_corpora(quoted, lang)
    if not everything:
        raise VmweError("the corpus has no annotated expression")
    profiles = [found for found in everything if found.entry.frequency >= min_count]
    for output in outputs:
        if extension(output) in _PAGES:
            with writing(output) as stream:
                stream.writelines(
                    to_page(profiles, [file.corpus.name for file in quoted], lines, lang)
                )
        else:
            write_sheet(output, COLUMNS, (found.to_row() for found in profiles))
