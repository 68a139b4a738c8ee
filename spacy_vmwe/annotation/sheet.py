"""Annotate a whole corpus into a sheet of its distinct expressions."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import asdict
from itertools import chain
from pathlib import Path

from spacy.language import Language

from ..engine.model import Model, Search
from ..expression import Expression
from ..formats.files import name_of
from ..formats.outputs import check_name, check_outputs
from ..formats.sheets import SHEETS, write_sheet
from ..shards import Job, Runner, Shard, Source
from ..views.glossary import Example, Glossary
from ..views.marking import mark
from ..views.passages import excerpt
from .annotator import Annotator
from .results import Annotated


def write_glossary(annotator: Annotator, source: Source, output: Path, runner: Runner) -> None:
    """With tabs, or with commas in a .csv. Only the sheet's own rows are kept in memory."""
    check_name(output, SHEETS)
    check_outputs([output], source.paths)
    glossary = Glossary()
    job = Job(shard_examples, annotator.nlp, annotator.model, annotator.search)
    with runner.resumable(output), closing(runner.run(job, source)) as results:
        for found, example in chain.from_iterable(results):
            glossary.add(found, example)
        write_sheet(output, glossary.header(), glossary.rows())


def shard_examples(
    shard: Shard, nlp: Language | None, model: Model, search: Search
) -> list[tuple[Expression, Example]]:
    annotator = Annotator(model, nlp, **asdict(search))
    return list(chain.from_iterable(map(examples, annotator.annotate_shard(shard))))


def examples(document: Annotated) -> Iterator[tuple[Expression, Example]]:
    for _, found, ranges, time in mark(document):
        sentence = excerpt(document.text, document.sentence_of(found), ranges[0][0], ranges[-1][1])
        clock = time.clock if time else ""
        yield found, Example(found.score, sentence, clock, name_of(document.path))
