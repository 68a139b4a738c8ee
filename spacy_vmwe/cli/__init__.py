"""The `spacy-vmwe` command. Commands import spaCy and scikit-learn only when they run."""

import io
import os
import sys

import typer

from ..errors import VmweError
from . import annotate, corpora, evaluate, explain, inventory, profile, train

app = typer.Typer(
    name="spacy-vmwe",
    help="Find verbal multiword expressions, train models and discover new expressions.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(annotate.annotate)
app.command()(train.train)
app.command()(train.assemble)
app.command()(corpora.fetch)
app.command()(corpora.convert)
app.command(hidden=True)(train.train_neutral)
app.command()(evaluate.evaluate)
app.command()(evaluate.errors)
app.command()(evaluate.compare)
app.command()(evaluate.average)
app.command()(explain.explain)
app.command()(profile.profile)
app.command()(inventory.info)
app.command()(inventory.entries)


@app.callback()
def _use_utf8() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")


def main() -> None:
    try:
        app(prog_name="spacy-vmwe")
    except VmweError as error:
        sys.exit(f"error: {error}")
    except OSError as error:
        place = f"{os.fsdecode(error.filename)}: " if error.filename else ""
        sys.exit(f"error: {place}{error.strerror or error}")
