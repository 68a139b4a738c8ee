"""`spacy-vmwe discover`."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, echo

from ..errors import VmweError
from ..formats.files import STANDARD_STREAM, UTF8
from ..formats.inputs import expand
from ..formats.outputs import check_name, check_outputs, writing
from ..formats.sheets import SHEETS
from ..formats.wordlist import read_glossary
from .loading import load_parser
from .options import (
    Encoding,
    FormatOfInput,
    LexiconEncoding,
    PerLine,
    Progress,
    Scheduler,
    SkipBroken,
    Workers,
)

if TYPE_CHECKING:
    from ..discovery import Pool, Ranker, Review


def discover(
    inputs: Annotated[
        list[Path],
        Argument(
            help="Text, .conllu, .cupt, .jsonl or .spacy files, plain or gzipped; folders or "
            "globs; - for standard input."
        ),
    ],
    pipeline: Annotated[
        str, Option(help="The spaCy pipeline, or blank:LANG for a language that has none.")
    ],
    output: Annotated[
        Path, Option("--output", "-o", help="The sheet: a .tsv or a .csv. Its verdicts are kept.")
    ] = STANDARD_STREAM,
    min_count: Annotated[int, Option(min=1, help="Leave out rarer candidates.")] = 5,
    kind: Annotated[str, Option(help="all, term, verbal or aligned.")] = "all",
    ranking: Annotated[
        str,
        Option(
            help="default, hybrid (the paper's classifier), count, or one measure: pmi, mi, "
            "poisson_stirling, t_score, chi_squared, dice, odds or fisher."
        ),
    ] = "default",
    top: Annotated[int | None, Option(min=1, help="Write only the best so many.")] = None,
    glossary: Annotated[
        Path | None, Option(help="Known terms. They are marked, and the ranking learns from them.")
    ] = None,
    report: Annotated[
        Path | None, Option(help="Write the paper's evaluation against the glossary, as JSON.")
    ] = None,
    parallel: Annotated[Path | None, Option(help="The input's translation, line by line.")] = None,
    alignments: Annotated[
        Path | None,
        Option(
            help="Links from the input to the translation, in Pharaoh format. Else eflomal runs."
        ),
    ] = None,
    save_alignments: Annotated[
        Path | None, Option(help="Keep the links, to give as --alignments next time.")
    ] = None,
    parallel_pipeline: Annotated[str | None, Option(help="The translation's pipeline.")] = None,
    parallel_output: Annotated[
        Path | None, Option(help="A sheet of the translation's candidates.")
    ] = None,
    per_line: PerLine = False,
    input_format: FormatOfInput = None,
    encoding: Encoding = UTF8,
    lexicon_encoding: LexiconEncoding = UTF8,
    skip_broken: SkipBroken = False,
    workers: Workers = 1,
    scheduler: Scheduler = None,
    progress: Progress = True,
) -> None:
    """Rank the multiword expressions of a corpus, in a sheet to review."""
    _require(report, "--report", glossary, "--glossary")
    _require(alignments, "--alignments", parallel, "--parallel")
    _require(save_alignments, "--save-alignments", parallel, "--parallel")
    _require(parallel_output, "--parallel-output", parallel, "--parallel")
    _require(parallel_output, "--parallel-output", parallel_pipeline, "--parallel-pipeline")
    _require(parallel_pipeline, "--parallel-pipeline", parallel_output, "--parallel-output")
    _require(kind == "aligned", "--kind aligned", parallel, "--parallel")
    paths = expand(inputs)
    if parallel and len(paths) > 1:
        raise VmweError(f"--parallel translates one input file, but there are {len(paths)}")
    if parallel and (workers > 1 or scheduler or skip_broken or input_format):
        raise VmweError(
            "--parallel reads whole lines of text in one process; leave out --workers, "
            "--scheduler, --skip-broken and --input-format"
        )
    for sheet in filter(None, (output, parallel_output)):
        check_name(sheet, SHEETS)
    if report:
        check_name(report, [".json"])
    outputs = list(filter(None, (output, parallel_output, report, save_alignments)))

    from ..discovery import ParallelCorpus, Pool, Ranker, Review, count_source, evaluate
    from ..discovery.verdicts import sheet_encoding
    from ..shards import Runner, Source

    def review_of(*sheets: Path | None) -> Review:
        reviews = (Review.read(sheet, lexicon_encoding) for sheet in sheets if sheet)
        return next(filter(None, reviews), Review())

    reviewed = [s for s in (output, parallel_output) if s and review_of(s).may_replace(s)]
    other_glossary = None if glossary in reviewed else glossary
    check_outputs(outputs, [*paths, other_glossary, parallel, alignments], reviewed)
    runner = Runner(workers, scheduler, progress)
    terms = (
        read_glossary(glossary, sheet_encoding(glossary, lexicon_encoding)) if glossary else None
    )
    ranker = Ranker(ranking, kind, terms)
    nlp = load_parser(pipeline, *outputs)
    other_nlp = load_parser(parallel_pipeline, *outputs) if parallel_pipeline else None
    if parallel:
        corpus = ParallelCorpus.read(paths[0], parallel, alignments, encoding)
        if save_alignments:
            corpus.write_links(save_alignments)
    with runner.resumable(output):
        if parallel:
            pool = Pool.of_parallel(corpus, nlp, min_count)
        else:
            source = Source(paths, encoding, per_line, input_format, skip_broken)
            pool = Pool(count_source(source, nlp, runner), min_count)
        # Read again, since people go on reviewing while a long job runs.
        _write(output, pool, ranker, top, lambda: review_of(output, glossary))
    if other_nlp and parallel_output:
        other_pool = Pool.of_parallel(corpus.reversed(), other_nlp, min_count)
        _write(parallel_output, other_pool, ranker, top, lambda: review_of(parallel_output))
    if report:
        results = evaluate(pool, terms or ())
        with writing(report) as file:
            file.write(json.dumps(results, indent=2) + "\n")


def _require(value: object, option: str, needed: object, needed_option: str) -> None:
    if value and not needed:
        raise VmweError(f"{option} needs {needed_option}")


def _write(
    path: Path, pool: "Pool", ranker: "Ranker", top: int | None, review: Callable[[], "Review"]
) -> None:
    from ..discovery import write_candidates

    candidates = ranker(pool)
    write_candidates(path, candidates[:top], review())
    summary = f"{len(candidates):,} candidates in {pool.counts.words:,} words"
    if ranker.glossary is not None:
        summary += f"; {sum(bool(c.is_known) for c in candidates):,} are in the glossary"
    if not candidates and pool.min_count > 1:
        summary += f"; none occurs {pool.min_count} times, so try a lower --min-count"
    echo(summary, err=True)
