"""Annotate a whole corpus into one output."""

from contextlib import closing
from dataclasses import asdict
from itertools import chain
from pathlib import Path
from typing import Any

from spacy.language import Language

from ..engine.model import Model, Search
from ..formats.outputs import check_outputs, writing
from ..shards import Job, Runner, Shard, Source
from .annotator import Annotator
from .formats import Format


def write_annotated(
    annotator: Annotator, source: Source, output: Path, format: Format, runner: Runner | None = None
) -> None:
    """The output is the same whatever the runner. If it is a file, a second call resumes."""
    check_outputs([output], source.paths)
    runner = runner or Runner()
    job = Job(render_shard, annotator.nlp, annotator.model, annotator.search, format)
    with (
        runner.resumable(output),
        writing(output, scratch=runner.checkpoint) as stream,
        closing(runner.run(job, source)) as results,
    ):
        stream.writelines(format.join(chain.from_iterable(results)))


def render_shard(
    shard: Shard, nlp: Language | None, model: Model, search: Search, format: Format
) -> list[Any]:
    annotator = Annotator(model, nlp, **asdict(search))
    return list(format.render(annotator.annotate_shard(shard)))
