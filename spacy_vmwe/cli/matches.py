"""`spacy-vmwe matches`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option, echo

from ..formats.files import UTF8
from ..formats.inputs import expand
from ..formats.labels import index_sentences, read_labels, sentence_key
from ..formats.outputs import check_file, check_inputs
from ..formats.sheets import write_sheet
from ..formats.wordlist import read_wordlist
from .loading import chosen_categories, load_annotator
from .options import Categories, Encoding, Lexicon, LexiconEncoding, ModelName, Pipeline


def matches(
    inputs: Annotated[list[Path], Argument(help="Text with one sentence a line.")],
    output: Annotated[Path, Option("--output", "-o", help="The .tsv or .csv sheet to write.")],
    model: ModelName = None,
    pipeline: Pipeline = None,
    lexicon: Lexicon = None,
    size: Annotated[int, Option(min=1, help="How many matches to pick.")] = 2000,
    labels: Annotated[
        list[Path] | None, Option(help="Skip the sentences of this earlier sheet. Repeatable.")
    ] = None,
    categories: Categories = None,
    encoding: Encoding = UTF8,
    lexicon_encoding: LexiconEncoding = UTF8,
) -> None:
    """Pick the matches that a model is least sure of, as a sheet to label for `train --labels`."""
    paths, labels = expand(inputs), labels or []
    check_inputs([*paths, *labels, lexicon], [output])
    check_file(output)
    from ..inspection.matches import Match, pick_matches

    sentences = index_sentences(paths, encoding)
    earlier = (found for path in labels for found in read_labels(path, sentences, lexicon_encoding))
    done = {sentence_key(found.text) for found in earlier}
    listed = read_wordlist(lexicon, lexicon_encoding) if lexicon else None
    annotator = load_annotator(
        model, pipeline, listed, [output], categories=chosen_categories(categories)
    )
    if annotator.nlp is None:
        raise BadParameter("this model was trained without a pipeline; name one with --pipeline")
    picked = pick_matches(
        annotator.model, annotator.nlp, sentences.values(), annotator.search, size, done
    )
    write_sheet(output, Match._fields, picked)
    echo(f"Picked {len(picked):,} matches. Under 'verdict', write yes, no or maybe.", err=True)
