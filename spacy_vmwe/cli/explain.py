"""`spacy-vmwe explain`."""

import os
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option, echo

from ..formats.files import STANDARD_STREAM, UTF8
from ..formats.outputs import check_inputs
from ..formats.wordlist import read_wordlist
from .loading import chosen_categories, chosen_context, load_annotator
from .options import (
    Categories,
    Context,
    Encoder,
    Encoding,
    Lexicon,
    LexiconEncoding,
    ModelName,
    Pipeline,
    Threshold,
    Unseen,
)
from .printing import print_json


def explain(
    text: Annotated[
        list[str] | None,
        Argument(help="A sentence or a few. Without any, standard input.", show_default=False),
    ] = None,
    file: Annotated[
        Path | None, Option(help="Take the text from a text, .jsonl, .conllu or .cupt file.")
    ] = None,
    line: Annotated[
        int | None, Option(min=1, help="Only the file's sentence or document at this line.")
    ] = None,
    model: ModelName = None,
    pipeline: Pipeline = None,
    lexicon: Lexicon = None,
    expected: Annotated[
        str | None,
        Option(metavar="EXPRESSION", help="Account for this expression, candidate or not."),
    ] = None,
    features: Annotated[int, Option(min=0, help="Features to show for each candidate.")] = 5,
    parse: Annotated[
        bool, Option("--parse", help="Show each word's lemma, tag, relation and head.")
    ] = False,
    threshold: Threshold = None,
    unseen: Unseen = None,
    categories: Categories = None,
    context: Context = None,
    encoder: Encoder = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON, with every feature.")] = False,
    encoding: Encoding = UTF8,
    lexicon_encoding: LexiconEncoding = UTF8,
) -> None:
    """Show why each expression of a sentence was found, or missed."""
    if text and (file or line):
        raise BadParameter("give a text, or --file and --line, not both")
    if text and all(map(os.path.isfile, text)):
        raise BadParameter("to explain a file, name it with --file")
    check_inputs([file, lexicon])
    from ..inspection.explanation import Explainer
    from ..inspection.explanation.reading import parse_file, parse_text

    listed = read_wordlist(lexicon, lexicon_encoding) if lexicon else None
    search = {
        "threshold": threshold,
        "unseen": unseen,
        "categories": chosen_categories(categories),
        "context": chosen_context(context, encoder),
    }
    annotator = load_annotator(model, pipeline, listed, (), **search)
    if text:
        parses = parse_text(" ".join(text), annotator.nlp)
    else:
        parses = parse_file(file or STANDARD_STREAM, annotator.nlp, line, encoding)
    annotator.model.check(parses)
    explanation = Explainer(annotator.model, annotator.search).explain(parses, expected)
    if as_json:
        print_json(explanation.to_dict())
    else:
        echo(explanation.to_text(features, parse))
