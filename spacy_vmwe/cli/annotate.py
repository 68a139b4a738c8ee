"""`spacy-vmwe annotate`."""

import os
import sys
from contextlib import nullcontext
from enum import StrEnum, auto
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..formats import cupt
from ..formats.files import STANDARD_STREAM, UTF8, extension, name_of
from ..formats.inputs import expand
from ..formats.outputs import check_name, check_outputs
from ..formats.sheets import SHEETS
from ..formats.wordlist import read_wordlist
from .loading import chosen_categories, chosen_context, load_annotator
from .options import (
    Categories,
    Context,
    Encoder,
    Encoding,
    FormatOfInput,
    Lexicon,
    LexiconEncoding,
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
from .printing import verbatim


class OutputFormat(StrEnum):
    TEXT = auto()
    CUPT = auto()
    JSONL = auto()
    HTML = auto()
    SHEET = auto()


_FORMATS = {
    ".txt": OutputFormat.TEXT,
    **dict.fromkeys(cupt.EXTENSIONS, OutputFormat.CUPT),
    **dict.fromkeys((".jsonl", ".ndjson"), OutputFormat.JSONL),
    **dict.fromkeys((".html", ".htm"), OutputFormat.HTML),
    **dict.fromkeys(SHEETS, OutputFormat.SHEET),
}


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
    unseen: Unseen = None,
    categories: Categories = None,
    context: Context = None,
    encoder: Encoder = None,
    encoding: Encoding = UTF8,
    lexicon_encoding: LexiconEncoding = UTF8,
    skip_broken: SkipBroken = False,
    workers: Workers = 1,
    scheduler: Scheduler = None,
    progress: Progress = True,
) -> None:
    """Find the expressions in texts or corpora."""
    if output_format is None:
        check_name(output, _FORMATS)
        output_format = _FORMATS.get(extension(output), OutputFormat.TEXT)
    paths = expand(inputs or [STANDARD_STREAM])
    check_outputs([output], [*paths, lexicon])
    listed = read_wordlist(lexicon, lexicon_encoding) if lexicon else None
    from ..annotation import formats, write_annotated
    from ..annotation.sheet import write_glossary
    from ..shards import Runner, Source

    is_shown = output == STANDARD_STREAM and sys.stdout.isatty()
    colour = is_shown and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    runner = Runner(workers, scheduler, progress and not is_shown)
    search = {
        "threshold": threshold,
        "unseen": unseen,
        "categories": chosen_categories(categories),
        "context": chosen_context(context, encoder),
    }
    annotator = load_annotator(model, pipeline, listed, [output], **search)
    source = Source(paths, encoding, per_line, input_format, skip_broken)
    if output_format is OutputFormat.SHEET:
        write_glossary(annotator, source, output, runner)
        return
    names = [] if paths == [STANDARD_STREAM] else list(map(name_of, paths))
    choices: dict[OutputFormat, formats.Format] = {
        OutputFormat.TEXT: formats.Text(colour),
        OutputFormat.CUPT: formats.Cupt(),
        OutputFormat.JSONL: formats.Jsonl(),
        OutputFormat.HTML: formats.Html(names, (annotator.nlp or annotator.model.meta).lang or ""),
    }
    # Text is printable as it comes, and a redirected corpus must stay as it was.
    is_verbatim = output_format is OutputFormat.TEXT or not is_shown
    with verbatim() if is_verbatim else nullcontext():
        write_annotated(annotator, source, output, choices[output_format], runner)
