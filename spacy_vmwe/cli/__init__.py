"""The `spacy-vmwe` command. Commands import spaCy and scikit-learn only when they run."""

import gc
import logging
import os
import signal
import sys
from typing import NoReturn

import typer

from ..errors import VmweError
from . import (
    annotate,
    corpora,
    discover,
    evaluate,
    explain,
    inventory,
    literal,
    matches,
    profile,
    select,
    train,
)
from .printing import prepare_streams

app = typer.Typer(
    name="spacy-vmwe",
    help="Find verbal multiword expressions, train models and discover new expressions.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    # Or `echo` would drop what looks like a colour from a text, instead of showing it.
    context_settings={"color": True},
)
app.command()(annotate.annotate)
app.command()(train.train)
app.command()(matches.matches)
app.command()(train.assemble)
app.command()(corpora.fetch)
app.command()(corpora.convert)
app.command(hidden=True)(train.train_neutral)
app.command(hidden=True)(literal.train_literal)
app.command()(select.select)
app.command()(select.compare_studies)
app.command()(select.sample)
app.command()(select.score_sample)
app.command()(discover.discover)
app.command()(evaluate.evaluate)
app.command()(evaluate.errors)
app.command()(evaluate.compare)
app.command()(evaluate.average)
app.command()(explain.explain)
app.command()(profile.profile)
app.command()(inventory.info)
app.command()(inventory.entries)


class _Note(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return ("warning: " if record.levelno >= logging.WARNING else "") + record.getMessage()


def main() -> None:
    prepare_streams()
    # At Python's default, the collector walks a shard's sentences for two fifths of the run.
    gc.set_threshold(50_000)
    handler, log = logging.StreamHandler(), logging.getLogger("spacy_vmwe")
    handler.setFormatter(_Note())
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    # Dask's background tasks print tracebacks of the failures that a command reports itself.
    for name in ("distributed.client", "distributed.batched", "tornado.application"):
        logging.getLogger(name).disabled = True
    # Like Ctrl-C, so that a half-written output is cleared away.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        app(prog_name="spacy-vmwe")
    except VmweError as error:
        _fail(str(error))
    except MemoryError:
        _fail("out of memory")
    except OSError as error:
        place = f"{os.fsdecode(error.filename)}: " if error.filename else ""
        _fail(f"{place}{error.strerror or error}")


def _fail(problem: str) -> NoReturn:
    try:
        sys.stdout.flush()
    except OSError:
        # Python would try again on its way out, and print a second error.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.exit(f"error: {' '.join(problem.splitlines())}")
