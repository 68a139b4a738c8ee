"""`spacy-vmwe annotate`."""

import os
import sys
from enum import StrEnum, auto
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..errors import VmweError
from ..formats import cupt
from ..formats.files import STANDARD_STREAM, UTF8, extension
from ..formats.inputs import expand
from ..formats.wordlist import read_wordlist
from .options import (
    Encoding,
    FormatOfInput,
    Lexicon,
    ModelName,
    PerLine,
    Pipeline,
    Progress,
    Scheduler,
    SkipBroken,
    Threshold,
    Unseen,
    Workers,
)


class OutputFormat(StrEnum):
    TEXT = auto()
    CUPT = auto()
    JSONL = auto()
    HTML = auto()


_FORMATS = {
    **dict.fromkeys(cupt.EXTENSIONS, OutputFormat.CUPT),
    **dict.fromkeys((".jsonl", ".ndjson"), OutputFormat.JSONL),
    **dict.fromkeys((".html", ".htm"), OutputFormat.HTML),
}
# Whoever asks for one of these would not expect plain text in it.
_NOT_WRITTEN = (".spacy", ".json", ".csv", ".tsv", ".xml", ".conll")


def annotate(
    inputs: Annotated[
        list[Path] | None,
        Argument(
            help="Text, .conllu, .cupt, .jsonl or .spacy files, plain or gzipped; folders or "
            "globs. Without any, standard input is read.",
            show_default=False,
        ),
    ] = None,
    model: ModelName = None,
    pipeline: Pipeline = None,
    lexicon: Lexicon = None,
    output: Annotated[
        Path,
        Option("--output", "-o", help="A file, plain or gzipped. An interrupted one is resumed."),
    ] = STANDARD_STREAM,
    output_format: Annotated[
        OutputFormat | None,
        Option("--format", help="By default, the output's extension tells, or else it is text."),
    ] = None,
    input_format: FormatOfInput = None,
    per_line: PerLine = False,
    threshold: Threshold = None,
    unseen: Unseen = True,
    encoding: Encoding = UTF8,
    skip_broken: SkipBroken = False,
    workers: Workers = 1,
    scheduler: Scheduler = None,
    progress: Progress = True,
) -> None:
    """Find the expressions in texts or corpora."""
    output_format = output_format or _format_of(output)
    paths = expand(inputs or [STANDARD_STREAM], output)
    listed = read_wordlist(lexicon, encoding) if lexicon else None
    from ..annotation import Annotator, formats, write_annotated
    from ..shards import Runner, Source

    is_shown = output == STANDARD_STREAM and sys.stdout.isatty()
    colour = is_shown and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    choices: dict[OutputFormat, formats.Format] = {
        OutputFormat.TEXT: formats.Text(colour),
        OutputFormat.CUPT: formats.Cupt(),
        OutputFormat.JSONL: formats.Jsonl(),
        OutputFormat.HTML: formats.Html(),
    }
    runner = Runner(workers, scheduler, progress and not is_shown)
    annotator = Annotator.load(model, pipeline, listed)
    annotator.threshold, annotator.unseen = threshold, unseen
    source = Source(paths, encoding, per_line, input_format, skip_broken)
    write_annotated(annotator, source, output, choices[output_format], runner)


def _format_of(output: Path) -> OutputFormat:
    if extension(output) in _NOT_WRITTEN:
        raise VmweError(
            f"{output}: cannot write {extension(output)}; "
            "end the name in .txt, .cupt, .jsonl or .html, or give --format"
        )
    return _FORMATS.get(extension(output), OutputFormat.TEXT)
