"""`spacy-vmwe annotate`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

from ..files import STANDARD_STREAM, UTF8, extension, writing
from ..inputs import expand
from ..wordlist import read_wordlist
from .options import Encoding, Lexicon, ModelName, Pipeline, Threshold, Unseen


def annotate(
    inputs: Annotated[
        list[Path] | None,
        Argument(
            help="Text, .conllu, .cupt, .jsonl or .spacy files, plain or gzipped; folders or "
            "globs. Without any, text is read from standard input.",
            show_default=False,
        ),
    ] = None,
    model: ModelName = None,
    pipeline: Pipeline = None,
    lexicon: Lexicon = None,
    output: Annotated[
        Path, Option("--output", "-o", help="Its extension sets the format.")
    ] = STANDARD_STREAM,
    format_name: Annotated[str | None, Option("--format", help="text, cupt or jsonl.")] = None,
    per_line: Annotated[
        bool, Option("--per-line", help="In plain text, a document is a line, not a paragraph.")
    ] = False,
    threshold: Threshold = None,
    unseen: Unseen = True,
    encoding: Encoding = UTF8,
) -> None:
    """Find the expressions in texts or corpora."""
    from ..annotation import Annotator
    from ..annotation.formats import EXTENSIONS, FORMATS

    format_name = format_name or EXTENSIONS.get(extension(output), "text")
    if format_name not in FORMATS:
        raise BadParameter(f"choose from {', '.join(FORMATS)}", param_hint="--format")
    paths = expand(inputs or [STANDARD_STREAM])
    listed = read_wordlist(lexicon, encoding) if lexicon else None
    annotator = Annotator.load(model, pipeline, listed)
    annotator.threshold, annotator.unseen = threshold, unseen
    documents = (d for path in paths for d in annotator.annotate_file(path, encoding, per_line))
    with writing(output) as stream:
        stream.writelines(FORMATS[format_name](documents))
