"""`spacy-vmwe info` and `entries`: what a model holds."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, BadParameter, Option, echo

from ..expression import CORPUS, USER
from ..formats.files import STANDARD_STREAM
from ..formats.outputs import check_outputs
from ..formats.sheets import write_sheet
from .loading import model_folder
from .printing import print_json, score_lines

_MODEL_HELP = "A trained model's folder, a saved pipeline's, or a bundled language."


def info(
    model: Annotated[
        str | None,
        Argument(metavar="[DIR|LANG]", help=f"{_MODEL_HELP} By default, each bundled model."),
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON, with the settings too.")] = False,
) -> None:
    """Show a model's language, pipeline, size, scores, sources and licences."""
    from ..engine.model.storage import bundled_languages
    from ..inspection import inventory

    described = {name: inventory.info(name) for name in ([model] if model else bundled_languages())}
    if as_json:
        print_json(described[model] if model else described)
    else:
        echo("\n\n".join("\n".join(_lines(*item)) for item in described.items()))


def entries(
    model: Annotated[str, Argument(metavar="DIR|LANG", help=_MODEL_HELP)],
    category: Annotated[
        list[str] | None, Option(metavar="NAME", help="Only this category. Repeatable.")
    ] = None,
    source: Annotated[str | None, Option(help="Only corpus, dictionary or user entries.")] = None,
    search: Annotated[
        str, Option(metavar="TEXT", help="Only the expressions that hold this text.")
    ] = "",
    output: Annotated[
        Path, Option("--output", "-o", help="A .tsv or .csv sheet.")
    ] = STANDARD_STREAM,
) -> None:
    """List a model's entries, the most frequent first."""
    from ..engine.lexicon import DICTIONARY
    from ..inspection import inventory
    from ..parsing.parse import fold

    if source not in (None, CORPUS, DICTIONARY, USER):
        raise BadParameter(f"choose {CORPUS}, {DICTIONARY} or {USER}", param_hint="--source")
    check_outputs([output], [model_folder(model)])
    wanted = {name.casefold() for name in category or ()}
    rows = [
        list((listing._asdict() | {"lemmas": " ".join(listing.lemmas)}).values())
        for listing in inventory.entries(model)
        if (not wanted or listing.category.casefold() in wanted)
        and source in (None, listing.source)
        and fold(search) in fold(listing.expression)
    ]
    write_sheet(output, inventory.Listing._fields, rows)


def _lines(name: str, described: Mapping[str, Any]) -> Iterator[str]:
    pipeline = f"{described['pipeline'] or ''} {described['pipeline_version'] or ''}".strip()
    rows = {
        "model": [name],
        "language": [described["lang"]],
        "pipeline": [pipeline or "none: it reads the parse that it is given"],
        "threshold": [f"{described['threshold']:.2f}"],
        "entries": [_counts(described["entries"]) or "none"],
        "categories": [_counts(described["categories"])],
        "scores": score_lines(described["scores"]),
        "sources": [f"{source['name']}: {_counts(source)}" for source in described["sources"]],
        "licences": described["licences"] or ["none recorded"],
    }
    for heading, values in rows.items():
        for i, value in enumerate(filter(None, values)):
            yield f"{'' if i else heading:12}{value}"


def _counts(counts: Mapping[str, Any]) -> str:
    return ", ".join(f"{n:,} {name}" for name, n in counts.items() if isinstance(n, int))
