"""`spacy-vmwe select`, and the commands that compare studies and check one on outside text."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, BadParameter, Option, echo

from ..errors import VmweError
from ..formats.files import UTF8
from ..formats.inputs import expand
from ..formats.outputs import check_inputs, check_name, check_outputs
from ..formats.sheets import SHEETS
from .evaluate import Json
from .loading import load_annotator, load_parser
from .options import (
    Corpora,
    Encoding,
    PerLine,
    Pipeline,
    Progress,
    Scheduler,
    SkipBroken,
    TrainingPipeline,
)
from .printing import print_json, print_table

if TYPE_CHECKING:
    from ..parsing.parse import Parse
    from ..selection.tables import Grid

Folder = Annotated[Path, Option("--output", "-o", help="The folder to write to.")]
Seed = Annotated[int, Option(min=0, max=2**32 - 1, help="Equal seeds give equal results.")]


def select(
    files: Corpora,
    output: Folder,
    pipeline: TrainingPipeline = None,
    unlabelled: Annotated[
        list[Path] | None,
        Option(
            metavar="FILE",
            help="Text for FREQ to count on, raw or parsed: a file, folder or glob. Repeatable. "
            "By default, the training text.",
        ),
    ] = None,
    test: Annotated[
        list[Path] | None,
        Option(metavar="FILE", help="An annotated corpus to score the winner on. Repeatable."),
    ] = None,
    lang: Annotated[
        str | None, Option(help="The corpus's language code, if there is no pipeline to tell it.")
    ] = None,
    folds: Annotated[int, Option(min=3, max=100, help="Folds of cross-validation.")] = 10,
    every: Annotated[
        int,
        Option(min=1, help="Try every number of features up to this one, then steps of 30%."),
    ] = 20,
    by_category: Annotated[bool, Option(help="Repeat the study for each category.")] = True,
    seed: Seed = 0,
    workers: Annotated[
        int | None, Option(min=1, help="How many processes to use. By default, one a core.")
    ] = None,
    scheduler: Scheduler = None,
    per_line: PerLine = False,
    skip_broken: SkipBroken = False,
    progress: Progress = True,
    encoding: Encoding = UTF8,
) -> None:
    """Find the best features and classifier for a corpus: report.html, results.json, best.cfg."""
    if not unlabelled and (scheduler or skip_broken or per_line):
        raise VmweError("--scheduler, --skip-broken and --per-line are for --unlabelled text")
    paths, test_paths, texts = expand(files), expand(test or ()), expand(unlabelled or ())
    check_inputs([*paths, *test_paths, *texts])
    from joblib import cpu_count

    from ..corpus import read_corpora
    from ..engine.model import Scheme
    from ..languages import MULTILINGUAL
    from ..parsing.pipelines import parser_labels
    from ..selection import report, tables
    from ..selection.frequencies import count_source
    from ..selection.plan import Plan
    from ..selection.study import run_study
    from ..selection.texts import check_readable
    from ..shards import Runner, Source

    report.check_study_folder(output)
    nlp = load_parser(pipeline, output / report.REPORT) if pipeline else None
    check_readable(texts, nlp)
    if nlp and progress:
        echo("Reading and parsing the corpus…", err=True)
    corpora, tests = (read_corpora(side, nlp, encoding) for side in (paths, test_paths))
    parses = [parse for corpus in corpora for parse, _ in corpus.sentences]
    scheme = Scheme.learn(parses, parser_labels(nlp) if nlp else ())
    for corpus in tests:
        if problem := scheme.objection([parse for parse, _ in corpus.sentences]):
            raise VmweError(f"{corpus.name}: {problem}; parse both corpora with --pipeline")
    source = Source(texts, encoding, per_line, skip_broken=skip_broken)
    runner = Runner(1 if scheduler else workers or cpu_count(), scheduler, progress)
    with runner.resumable(output):
        results = run_study(
            corpora,
            Plan(folds=folds, seed=seed, every=every, by_category=by_category),
            lang=lang or (nlp and nlp.lang) or MULTILINGUAL,
            tests=tests,
            count_unlabelled=partial(count_source, source, scheme, nlp, runner) if texts else None,
            workers=workers,
            progress=progress,
        )
        report.write_study(results, output)
    for note in results["notes"]:
        echo(f"warning: {note}", err=True)
    _print(tables.best_scores(results["search"]))
    echo(f"\nBest: {tables.system_name(results['search']['winner'])}. See {output / report.REPORT}")
    best = output / report.BEST
    echo(f"To train it, give `train` the same input with --config {best}")


def compare_studies(
    studies: Annotated[list[Path], Argument(help="Folders that `select` wrote, one a language.")],
    output: Folder,
    category: Annotated[
        str | None, Option(metavar="NAME", help="Compare the selections for this category.")
    ] = None,
) -> None:
    """Compare the selected features across languages: comparison.html and comparison.json."""
    from ..languages import MULTILINGUAL
    from ..selection import report, tables
    from ..selection.comparison import compare_searches
    from ..selection.results import read_results

    read = {path: read_results(path) for path in studies}
    if len(read) < 2:
        raise BadParameter("name at least two studies")
    searches = {}
    languages = [results["language"] for results in read.values()]
    for (path, results), lang in zip(read.items(), languages, strict=True):
        if category and category not in results["categories"]:
            have = ", ".join(results["categories"]) or "none"
            raise VmweError(f"{path} has no study of {category}; it has {have}")
        name = lang if lang != MULTILINGUAL and languages.count(lang) == 1 else str(path)
        searches[name] = results["categories"][category] if category else results["search"]
    comparison = compare_searches(searches)
    report.write_comparison(comparison, output)
    _print(tables.winners(comparison))


def sample(
    sources: Annotated[
        list[Path],
        Argument(help="Raw or parsed text. Each file, folder or quoted glob is one source."),
    ],
    output: Annotated[Path, Option("--output", "-o", help="The .tsv or .csv sheet to write.")],
    model: Annotated[str, Option(metavar="DIR|LANG", help="The model to check.")],
    pipeline: Pipeline = None,
    size: Annotated[int, Option(min=1, help="How many candidates to draw.")] = 1000,
    seed: Seed = 0,
    progress: Progress = True,
    encoding: Encoding = UTF8,
) -> None:
    """Draw a stratified sample of a model's candidates, as a sheet for people to label."""
    files = {str(source): expand([source]) for source in sources}
    check_name(output, SHEETS)
    check_outputs([output], chain(*files.values()))
    from tqdm import tqdm

    from ..selection.labels import write_sample
    from ..selection.sampling import draw_sample
    from ..selection.texts import check_readable, read_parses
    from ..shards import Source

    annotator = load_annotator(model, pipeline, outputs=[output])
    check_readable(chain(*files.values()), annotator.nlp)

    def read(source: str, paths: Sequence[Path]) -> Iterator["Parse"]:
        shards = Source(paths, encoding).shards()
        parses = (read_parses(shard, annotator.model.scheme, annotator.nlp) for shard in shards)
        yield from tqdm(
            chain.from_iterable(parses), source, unit=" sentences", delay=2, disable=not progress
        )

    streams = {source: read(source, paths) for source, paths in files.items()}
    items = draw_sample(annotator.model, streams, size, seed)
    write_sample(items, output)
    each = len(items) // len(files)
    if each < size // len(files):
        echo(f"warning: the smallest source has only {each:,} candidates", err=True)
    echo(f"Drew {len(items):,} candidates. Under 'label', write yes, no or skip.", err=True)


def score_sample(
    sheet: Annotated[Path, Argument(help="The sheet of `sample`, with its labels.")],
    study: Annotated[
        Path | None, Option(metavar="DIR", help="Also add the scores to this study's report.")
    ] = None,
    as_json: Json = False,
    encoding: Encoding = UTF8,
) -> None:
    """Score a model on a labelled sample, per category."""
    from ..selection import labels, report, tables
    from ..selection.results import read_results

    check_inputs([sheet])
    scores = labels.score_sample(labels.read_sample(sheet, encoding))
    if count := scores["labels"]["unlabelled"]:
        echo(f"warning: rows without a label are left out ({count:,})", err=True)
    if study:
        report.add_sample(read_results(study), scores, study if study.is_dir() else study.parent)
    if as_json:
        print_json(scores)
    else:
        _print(tables.sample_scores(scores))


def _print(grid: "Grid") -> None:
    print_table([grid.header, *grid.rows])
