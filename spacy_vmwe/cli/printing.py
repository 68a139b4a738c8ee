"""Results on standard output."""

import json
from collections.abc import Mapping, Sequence

from typer import echo


def print_json(value: object) -> None:
    echo(json.dumps(value, ensure_ascii=False, indent=2))


def print_table(rows: Sequence[Sequence[str]]) -> None:
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    for name, *cells in rows:
        echo("  ".join([name.ljust(first), *map(str.rjust, cells, widths)]).rstrip())


def score_lines(recorded: Mapping[str, Mapping[str, float]]) -> list[str]:
    """A model's scores, a line for each data set that they were measured on."""
    return [
        f"{data}: " + ", ".join(f"{name.upper()} {100 * v:.1f}" for name, v in scores.items())
        for data, scores in recorded.items()
    ]
