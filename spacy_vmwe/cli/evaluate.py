"""The commands that score predictions: evaluate, errors, compare and average."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, echo

from .. import scoring
from ..errors import VmweError
from ..formats.files import UTF8
from ..formats.inputs import expand
from ..formats.outputs import check_inputs, check_name, check_outputs
from ..formats.sheets import SHEETS, write_sheet
from ..scoring.average import read_result
from ..scoring.mistakes import FALSE_HIT, KINDS
from .options import Encoding
from .printing import print_json, print_table

Gold = Annotated[Path, Argument(metavar="GOLD", help="The .cupt file with the right labels.")]
Predicted = Annotated[
    Path, Argument(metavar="PREDICTED", help="The same sentences with a system's labels.")
]
Train = Annotated[
    list[Path] | None,
    Option(metavar="FILE", help="A .cupt file whose expressions count as seen. Repeatable."),
]
Json = Annotated[bool, Option("--json", help="Print JSON instead of a table.")]


def evaluate(
    gold: Gold,
    predicted: Predicted,
    train: Train = None,
    as_json: Json = False,
    encoding: Encoding = UTF8,
) -> None:
    """Score predictions as the PARSEME shared task does."""
    check_inputs([gold, predicted])
    reference = _reference(train, encoding)
    evaluation = scoring.evaluate(scoring.read_pairs(gold, predicted, encoding), reference)
    if reference and evaluation.without_lemmas:
        count = evaluation.without_lemmas
        echo(f"warning: expressions without lemmas count as unseen ({count})", err=True)
    result = evaluation.to_dict()
    if as_json:
        print_json(result)
    else:
        _print_scores(result, ("correct", "predicted", "gold"), with_seen=bool(reference))


def errors(
    gold: Gold,
    predicted: Predicted,
    train: Train = None,
    category: Annotated[
        list[str] | None, Option(metavar="NAME", help="Only this category. Repeatable.")
    ] = None,
    window: Annotated[int, Option(min=0, help="Words of context on each side.")] = 6,
    output: Annotated[
        Path | None, Option("--output", "-o", help="Write a .tsv or .csv sheet instead.")
    ] = None,
    as_json: Json = False,
    encoding: Encoding = UTF8,
) -> None:
    """List the misses and false hits in context, by category."""
    if output and as_json:
        raise VmweError("choose either --output, for a sheet, or --json")
    if output:
        check_name(output, SHEETS)
    check_outputs([output], [gold, predicted, *expand(train or ())])
    pairs = scoring.read_pairs(gold, predicted, encoding)
    found = scoring.find_mistakes(pairs, _reference(train, encoding), window=window)
    wanted = {name.casefold() for name in category or ()}
    mistakes = sorted(
        (mistake for mistake in found if not wanted or mistake.category.casefold() in wanted),
        key=lambda mistake: (mistake.category, KINDS.index(mistake.kind), mistake.lemmas),
    )
    if output:
        write_sheet(output, scoring.Mistake._fields, mistakes)
    elif as_json:
        print_json([mistake._asdict() for mistake in mistakes])
    elif mistakes:
        _print_mistakes(mistakes)
    else:
        echo(f"No errors in {', '.join(category)}." if category else "No errors.")


def compare(
    gold: Gold,
    first: Annotated[Path, Argument(metavar="FIRST", help="One system's predictions.")],
    second: Annotated[Path, Argument(metavar="SECOND", help="Another system's predictions.")],
    train: Train = None,
    score: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="A row of `evaluate`, such as mwe, unseen or VID. Repeatable."),
    ] = None,
    samples: Annotated[int, Option(min=1, max=1_000_000, help="Bootstrap samples.")] = 10_000,
    seed: Annotated[int, Option(min=0, help="Seed of the draws.")] = 0,
    as_json: Json = False,
    encoding: Encoding = UTF8,
) -> None:
    """Test the difference in F between two systems with a paired bootstrap."""
    from ..scoring import bootstrap

    check_inputs([gold, first, second])
    reference = _reference(train, encoding)
    if not reference and set(score or ()) & set(scoring.REFERENCE_SUBSETS):
        raise VmweError("name the training files with --train, which decide what is seen")
    a, b = (list(scoring.read_pairs(gold, path, encoding)) for path in (first, second))
    results = {
        name: bootstrap.compare(a, b, reference, score=name, samples=samples, seed=seed)
        for name in score or ("mwe", "token", *(("seen", "unseen") if reference else ()))
    }
    if as_json:
        print_json({name: result._asdict() for name, result in results.items()})
        return
    rows = [
        [
            name,
            *(f"{100 * f:.2f}" for f in (result.first, result.second)),
            f"{100 * result.difference:+.2f}",
            f"{100 * result.low:+.2f} to {100 * result.high:+.2f}",
            f"{result.p_value:.2g}",
        ]
        for name, result in results.items()
    ]
    print_table([["", "first F", "second F", "difference", "95% interval", "p"], *rows])


def average(
    results: Annotated[
        list[Path],
        Argument(metavar="RESULT...", help="What `evaluate --json` printed, a file a language."),
    ],
    as_json: Json = False,
    encoding: Encoding = UTF8,
) -> None:
    """Macro-average the scores of several languages."""
    check_inputs(results)
    result = scoring.macro_average([read_result(path, encoding) for path in results])
    if as_json:
        print_json(result)
    else:
        _print_scores(result, ("languages",), with_seen=result["seen"]["languages"] > 0)


def _reference(train: list[Path] | None, encoding: str) -> scoring.Reference | None:
    paths = expand(train or ())
    check_inputs(paths)
    return scoring.Reference.from_files(paths, encoding) if paths else None


def _print_scores(result: Mapping[str, Any], counts: Sequence[str], *, with_seen: bool) -> None:
    kinds = scoring.KIND_SUBSETS if any(result["non_verbal"][key] for key in counts) else ()
    groups = [
        ("mwe", "token"),
        kinds,
        scoring.SUBSETS,
        scoring.REFERENCE_SUBSETS if with_seen else (),
    ]
    sections = [{name: result[name] for name in names} for names in groups]
    rows = [["", "P", "R", "F", *counts]]
    for section in filter(None, [*sections, result["categories"]]):
        for name, score in section.items():
            percentages = (f"{100 * score[key]:.2f}" for key in "prf")
            rows.append([name, *percentages, *(str(score[key]) for key in counts)])
        rows.append([""] * len(rows[0]))
    print_table(rows[:-1])


def _print_mistakes(mistakes: Sequence[scoring.Mistake]) -> None:
    counts = Counter((mistake.category, mistake.kind) for mistake in mistakes)
    categories = sorted({category for category, _ in counts})
    rows = [[name, *(str(counts[name, kind]) for kind in KINDS)] for name in categories]
    print_table([["", *KINDS], *rows])
    for (category, kind), group in groupby(mistakes, lambda m: (m.category, m.kind)):
        echo(f"\n{category}: {kind}")
        for mistake in group:
            notes = [mistake.lemmas, f"line {mistake.line}", mistake.novelty]
            if mistake.instead:
                notes.append(f"{'gold' if kind == FALSE_HIT else 'predicted'}: {mistake.instead}")
            echo(f"  {', '.join(filter(None, notes))}\n    {mistake.context}")
